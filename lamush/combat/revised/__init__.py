"""The Revised ruleset: initiative, dice pools and interrupts."""

from lamush.combat.revised.events import EVENTS
from lamush.combat.revised.moves import MOVES
from lamush.combat.revised.position import RevisedPosition
from lamush.combat.revised.ruleset import Revised

__all__ = ["EVENTS", "MOVES", "Revised", "RevisedPosition"]
