"""Random rivals, against the auditor."""

from collections import Counter
from random import Random

import pytest

from tests.robust.effort import EFFORT
from tests.robust.evening import evening
from tests.table.rivalry import Rivals


@pytest.mark.parametrize("ruleset", ["la", "revised"])
def test_no_player_or_gang_can_break_a_principle(db, ruleset):
    reached, wanted = Counter(), {"time", "blood", "healing", "harm", "ended", "ends", "pace"}
    # The first seed reaches all that is wanted. Those after it are for when the rules change.
    for played, random in enumerate(map(Random, range(6, 12 + EFFORT))):
        if played >= EFFORT and reached.keys() >= wanted:
            break
        with evening(ruleset, random) as night:
            rivals = Rivals(night)
            rivals.play(random, 300)
        reached += rivals.auditor.reached
    assert reached.keys() >= wanted, reached
