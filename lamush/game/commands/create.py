"""Signing up in one line."""

import re

from django.conf import settings
from evennia.commands.default.unloggedin import CmdUnconnectedCreate
from evennia.utils.ansi import strip_ansi
from evennia.utils.utils import class_from_module

from lamush.combat.words import fold
from lamush.delivery.wire import send
from lamush.services.characters import look_alikes
from lamush.services.host import people

# A password with a quote in it is left out, because Evennia's `connect` could not read it.
_ARGUMENTS = re.compile(r'(?:"(?P<quoted>[^"]+)"|(?P<name>[^\s"]+))\s+"?(?P<password>[^"]+)"?')
_STRAIGHT_QUOTES = str.maketrans("\u201c\u201d", '""')


class Create(CmdUnconnectedCreate):
    """
    Make an account and a character, and enter the game.

    Usage:
      create <name> <password>
      create "<name with spaces>" <password>
    """

    def func(self) -> None:
        # Evennia's version prints the password, asks "are you sure", and then does not log in.
        session = self.caller
        typed = _ARGUMENTS.fullmatch(self.args.strip().translate(_STRAIGHT_QUOTES))
        if not typed:
            send(session, "Type: create <name> <password>")
            return
        name, password = typed["quoted"] or typed["name"], typed["password"].strip()
        if typed["name"] and " " in password:
            # `create Mara Voss secret` would otherwise make a Mara whose password is a surprise.
            send(session, 'Put the name in quotes: create "<name>" <password>')
            return
        if _taken(name):
            send(session, "That name is taken. If it is yours, type: connect <name> <password>")
            return
        if problem := look_alike(name):
            send(session, problem)
            return
        account, errors = class_from_module(settings.BASE_ACCOUNT_TYPECLASS).create(
            username=name, password=password, ip=session.address, session=session
        )
        if account:
            session.sessionhandler.login(session, account)
        else:
            send(session, strip_ansi("\n".join(errors)))


def _taken(name: str) -> bool:
    """Evennia would find this out only after making the account, and leave it with no character."""
    key = class_from_module(settings.BASE_CHARACTER_TYPECLASS).normalize_name(
        " ".join(name.split())
    )
    return fold(key) in map(fold, people.everyone().values_list("db_key", flat=True))


def look_alike(name: str) -> str:
    """Why a new character can't have a name that could pass for another's, or nothing."""
    taken = look_alikes.looks_of_all(people.everyone().values_list("db_key", flat=True))
    if taken.isdisjoint(look_alikes.looks(name) - {""}):
        return ""
    return "Someone has that name, or one that looks the same. Choose another."
