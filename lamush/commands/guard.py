"""The wrapper around the game's command parser. It is a setting, so no class has to change."""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Any

from django.conf import settings
from evennia.commands import cmdparser
from evennia.utils.utils import class_from_module


def parse(raw: str, cmdset: Any, caller: Any, *args: Any, session: Any = None, **more: Any) -> Any:
    """The host's matches for a line, with a stand-in for a command that its caller may not use."""
    # Evennia imports its parser before there is enough of it to define a command set, and in the
    # Portal too, which has no use for our commands.
    from lamush.commands import sessionless, stand_ins
    from lamush.commands.cmdset import VerbCommand
    from lamush.delivery import grouping
    from lamush.services.host import people

    parser, takes_session = _host_parser()
    is_sessionless = people.is_character(caller) and sessionless.lacks_ours(cmdset)
    if is_sessionless:
        cmdset = sessionless.with_ours(cmdset, raw)
    if parser is cmdparser.cmdparser and hasattr(cmdset, "candidates"):
        cmdset = _narrowed(cmdset, raw)
    matches = parser(
        raw, cmdset, caller, *args, **more, **{"session": session} if takes_session else {}
    )
    is_plain = isinstance(matches, list) and len(matches) == 1
    grouping.parsed(is_ours=is_plain and isinstance(matches[0][2], VerbCommand))
    if not is_plain or not people.is_character(caller):
        return matches
    name, typed, command, *rest = matches[0]
    return [(name, typed, stand_ins.to_run(caller, command, typed, raw * is_sessionless), *rest)]


def _narrowed(cmdset: Any, raw: str) -> Any:
    """The one command that a line plainly calls for, or else them all.

    Evennia's parser would come to the same, by calling a method of each command.
    """
    found = cmdparser.build_matches(raw, cmdset.candidates(raw), include_prefixes=True)
    return [found[0][2]] if len(found) == 1 else cmdset


@cache
def _host_parser() -> tuple[Callable[..., Any], bool]:
    parser = class_from_module(settings.LAMUSH_HOST_COMMAND_PARSER)
    return parser, "session" in inspect.signature(parser).parameters
