"""Small aids for playing over telnet."""

import re

from tests.mush import flat, records

__all__ = ["NO_CHANCE", "flat", "number_in", "records"]

NO_CHANCE = """
import sys, types
mechanic = sys.modules["no_chance"] = types.ModuleType("no_chance")
def _higher_wins(a, a_advantage, b, b_advantage):
    lead = a + 2 * a_advantage - b - 2 * b_advantage
    return int(lead > 0), int(lead == 0), int(lead < 0)
mechanic.contest = _higher_wins
LAMUSH_CONTEST = "no_chance.contest"
"""
"""Settings under which the higher total always wins, and each Advantage is worth 2."""


def number_in(text, label):
    return int(re.search(rf"{label} (\d+)", text)[1])
