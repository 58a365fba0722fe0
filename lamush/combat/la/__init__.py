"""The rules of Los Angeles: A House Divided, where a round is a set of opposed contests."""

from lamush.combat.la.events import EVENTS
from lamush.combat.la.moves import MOVES
from lamush.combat.la.position import LaPosition
from lamush.combat.la.ruleset import La

__all__ = ["EVENTS", "MOVES", "La", "LaPosition"]
