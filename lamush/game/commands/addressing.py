"""Finding the accounts that a page, a letter or a `+finger` is for."""

from typing import Any

import evennia
from evennia.accounts.models import AccountDB

from lamush.combat.refusal import Refusal
from lamush.combat.words import echoed, fold, matches, pick
from lamush.game import limits


def account_with_whole_name(name: str) -> Any:
    """The account of that very name, in any case, or None.

    Evennia's `get_account_from_name` raises if `@name` has left two that differ only in case.
    """
    return AccountDB.objects.filter(username__iexact=name).first()


def account_named(typed: str) -> Any:
    """The account of that very name, or else the one connected whose name starts so."""
    name = typed.strip().strip('"')
    if exact := account_with_whole_name(name):
        return exact
    connected = {each.key: each for each in evennia.SESSION_HANDLER.all_connected_accounts()}
    if not fold(name) or not matches(name, connected):
        raise Refusal(f"Nobody is called {echoed(name)}. For someone offline, give the whole name.")
    return pick(name, connected, "name")


def recipients(typed: str, sender: Any) -> list[Any]:
    """The accounts in a list of names, parted by commas or, failing that, by spaces."""
    names = typed.split(",")
    if len(names) == 1 and not account_with_whole_name(typed.strip('" ')):
        names = typed.split() or names
    if len(names) > limits.RECIPIENTS:
        raise Refusal(f"That is {len(names)} names, and the limit is {limits.RECIPIENTS}.")
    found = [sender if fold(name) == "me" else account_named(name) for name in names]
    for account in found:
        if not account.access(sender, "msg"):
            raise Refusal(f"{account.key} takes no messages from you.")
    return list(dict.fromkeys(found))
