"""The Python interface for a host game.

Each call is one transaction, is journalled and is announced like the command that it stands
for, with no check of who may. A call that can't be carried out raises `Refusal`.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from lamush.combat.fighter import LEVELS, Fighter
from lamush.combat.refusal import Refusal
from lamush.delivery.post import perform
from lamush.services import sheet as stored
from lamush.services.work import Work

__all__ = ["Refusal", "Sheet", "sheet"]

T = TypeVar("T")


class Sheet:
    """A character's sheet. It holds nothing itself, so it is never stale."""

    def __init__(self, character: Any) -> None:
        self._character = character

    @property
    def level(self) -> str:
        """The health level, from "Unhurt" to "Incapacitated"."""
        return LEVELS[self._fighter().body.level]

    def _fighter(self) -> Fighter:
        return self._do(lambda _, own: own.fighter)

    def _do(self, deed: Callable[[Work, stored.Sheet], T]) -> T:
        return perform(Work(None), lambda work: deed(work, work.sheet_of(self._character)))


def sheet(character: Any) -> Sheet:
    return Sheet(character)
