"""Evennia's commands for making and deleting a character, mended."""

from typing import Any

from evennia.commands.default import account

from lamush.combat.refusal import Refusal
from lamush.conf import names
from lamush.delivery.wire import send
from lamush.game.commands.create import look_alike
from lamush.services.permissions import authority
from lamush.services.state.unit_of_work import Work


class CharCreate(account.CmdCharCreate):
    """
    Make a character, if your account has room for one.

    Usage:
      charcreate <name> [= <description>]
    """

    def func(self) -> None:
        if problem := look_alike(self.lhs or ""):
            self.msg(problem)
        else:
            super().func()

    def msg(self, text: Any = None, **more: Any) -> None:
        # Evennia's version prints its list of errors as Python would.
        super().msg("\n".join(text) if isinstance(text, list) else text, **more)


class CharDelete(account.CmdCharDelete):
    """
    Delete a character of yours for good. Once it is approved, only staff can.

    Usage:
      chardelete <name>
    """

    def func(self) -> None:
        for character in self.account.characters:
            if character.key.lower() != self.args.lower():
                continue
            work = Work(character)
            work.account = self.account
            if sheet := work.existing_sheet(character.id):
                try:
                    authority.require(work, "delete", sheet)
                except Refusal as refusal:
                    send(self.session or self.account, names.worded(refusal, work.name))
                    return
        super().func()
