"""Whole evenings of random play, with undo, rulings, dropped links and reloads.

`make trust` plays a million commands of these and of the rivals' evenings.
"""

from random import Random

import pytest

from tests.robust.effort import EFFORT
from tests.robust.evening import evening


@pytest.mark.parametrize("seed", range(EFFORT))
@pytest.mark.parametrize("ruleset", ["la", "revised"])
def test_no_run_of_commands_breaks_a_fight_or_a_sheet_or_gives_away_a_secret(db, ruleset, seed):
    random = Random(seed)
    with evening(ruleset, random) as night:
        night.play(random, 250)
    assert night.refused < night.typed / 2
