"""Our verbs as Evennia commands.

They live in the session's command set. It is there for every character, old or new, whatever
its class, and it ranks below the others, so a host's command of the same name wins.
"""

from django.conf import settings
from evennia.commands.command import Command
from evennia.utils.utils import class_from_module

from lamush.commands import dispatch
from lamush.commands.registry import VERBS
from lamush.commands.verb import Verb
from lamush.conf import names
from lamush.delivery import wire
from lamush.services import people


class VerbCommand(Command):
    verb: Verb
    help_category = "Combat"
    locks = "cmd:all()"
    arg_regex = r"[\s/]|$"

    def func(self) -> None:
        character = self.session.puppet if self.session else self.caller
        if people.is_character(character):
            dispatch.run(self.verb, character, self.args, self.session)
        else:
            wire.send(self.caller, f"{self.key} needs a character. Enter the game as one first.")


def commands() -> list[Command]:
    """A command for each verb that this game keeps, under the name that it has here."""
    chosen = names.chosen()
    return [
        type("VerbCommand", (VerbCommand,), {"key": key, "verb": verb, "__doc__": verb.about})()
        for verb in VERBS.values()
        if (key := chosen.get(verb.key, verb.key))
    ]


class SessionCmdSet(class_from_module(settings.LAMUSH_HOST_SESSION_CMDSET)):  # type: ignore[misc]
    def at_cmdset_creation(self) -> None:
        # Adding replaces a command of the same name, so the host's go in last.
        self.add(commands())
        super().at_cmdset_creation()
