"""The answer to a command that does not exist."""

import re

from evennia.commands.cmdhandler import CMD_NOMATCH
from evennia.commands.command import Command
from evennia.utils.utils import string_suggestions

from lamush.combat.words import listed
from lamush.conf.names import renamed
from lamush.delivery.wire import send
from lamush.game import habits

_LONGEST_WORD = 60
_ALIKE = 0.7
# A guess is typed without a second thought, so none may delete, disconnect or give away.
_RISKY_CATEGORIES = ("admin", "building", "system")
_RISKY = ("chardelete", "charcreate", "drop", "give", "quit", "home", "unpuppet", "unquell")


class Unknown(Command):
    """Repeats only the first word. After a mistyped `connect`, the rest is a password."""

    key = CMD_NOMATCH
    locks = "cmd:all()"
    auto_help = False

    def func(self) -> None:
        word = re.split(r"(?<=.)[\s=]", self.args.strip())[0][:_LONGEST_WORD]
        known = [
            name
            for command in self.cmdset
            if command.help_category.lower() not in _RISKY_CATEGORIES
            and command.key.lstrip("@") not in _RISKY
            and command.access(self.caller, "cmd")
            for name in (command.key, *command.aliases)
            if not name.startswith("__")
        ]
        close = string_suggestions(word, known, cutoff=_ALIKE, maxnum=3)
        advice = f"Maybe you meant {listed(close, 'or')}?" if close else 'Type "help" for help.'
        if self.account and (ours := habits.advice(self.args)):
            advice = renamed(ours)
        send(self.session or self.caller, f"Command '{word}' is not available. {advice}")
