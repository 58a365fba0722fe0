"""Casts for the plugin's tests. The higher total always wins, so results follow from sheets.

brawler  Brawl CBT 6, DMT 8, HIGH 4, LOW 2, Evade 5, soak 5
mortal   Brawl CBT 3, DMT 5, HIGH 2, LOW 1, Evade 3, soak 3
"""

from tests.commands.conftest import dom, game, iris, mara, refused, staff, vesper

__all__ = ["dom", "game", "iris", "mara", "refused", "staff", "vesper"]
