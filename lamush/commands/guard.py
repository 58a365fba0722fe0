"""Keeping the helpless and the hard-pressed from the host's own commands: exits, get, drop, say.

It wraps the game's command parser, so it needs no change to any class. Where a command is not
allowed, the parser is handed a stand-in that says why. A `look` at an NPC is answered that way too.
"""

import inspect
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from django.conf import settings
from evennia.commands import cmdparser
from evennia.commands.command import Command
from evennia.utils import logger
from evennia.utils.utils import class_from_module

from lamush.combat import limits
from lamush.combat.character import health
from lamush.combat.refusal import Refusal
from lamush.commands import dispatch, speaking
from lamush.commands.registry import VERBS
from lamush.conf import names, options
from lamush.delivery import grouping, post, wire
from lamush.render.typed import one_line
from lamush.services.fights import moving
from lamush.services.host import people
from lamush.services.permissions import authority
from lamush.services.state.unit_of_work import Work
from lamush.services.storytelling import portrayal

_HANDLING = ("get", "give", "drop", "put", "take")
_SPEAKING = ("say", "shout", "yell")


class _StandIn(Command):
    arg_regex = None
    instead: Callable[[], object]

    def func(self) -> None:
        self.instead()


def parse(raw: str, cmdset: Any, caller: Any, *args: Any, session: Any = None, **more: Any) -> Any:
    """The host's matches for a line, with a stand-in for a command that its caller may not use."""
    # Evennia imports its parser before there is enough of it to define a command set.
    from lamush.commands import sessionless
    from lamush.commands.cmdset import VerbCommand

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
    if is_plain and people.is_character(caller):
        name, typed, command, *rest = matches[0]
        instead = sessionless.help_in_session(caller, command, raw) if is_sessionless else None
        if instead := instead or _instead(caller, command, typed):
            return [(name, typed, _StandIn(key=command.key, instead=instead), *rest)]
        if options.logs_poses():
            return [(name, typed, speaking.with_logging(command), *rest)]
    return matches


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


def _instead(caller: people.Character, command: Command, typed: str) -> Callable[[], object] | None:
    """What to do in place of a command, if anything. It only reads, so it never waits."""
    walks = command.is_exit or command.key == "home"
    looks = one_line(typed).removeprefix("at ") if command.key == "look" else ""
    if not walks and not looks and command.key not in (*_HANDLING, *_SPEAKING):
        return None
    work = Work(caller)
    try:
        if looks:
            npc = portrayal.meant_by(work, looks)
            return (
                partial(dispatch.run, VERBS["+npc"], caller, f"/look {npc.name}") if npc else None
            )
        if not (sheet := work.existing_sheet(caller.id)):
            return None
        if command.key not in _SPEAKING:
            health.require_conscious(sheet.fighter)  # which also says how to get back up
        if walks:
            moving.require_free_to_walk(work)
        elif command.key in _HANDLING:
            authority.require(work, "handle", sheet)
        elif health.can_only_murmur(sheet.fighter):
            return partial(_murmur, caller, typed)
        else:
            health.require_awake(sheet.fighter)
    except Refusal as refusal:
        reason = names.worded(refusal, work.name)
        return partial(post.send, caller, lambda _: [reason])
    except Exception:  # trouble of ours must not take the host's commands away
        logger.log_trace()
    return None


def _murmur(speaker: people.Character, typed: str) -> None:
    if not (words := one_line(typed)) or len(words) > limits.TEXT:
        wire.send(speaker, f"Give some words to say, up to {limits.TEXT:,} characters.")
        return
    speaking.speak(speaker, words.replace("%", "%%"), "murmur")
