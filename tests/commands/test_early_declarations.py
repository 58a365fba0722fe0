"""A Revised declaration that is typed before its place, and revealed by an NPC's."""

import pytest

from tests.mush import flat


@pytest.fixture
def fight(mush):
    """Mara is too quick to declare before the guard, whatever the dice say."""
    vesper, mara = mush.players("Vesper", "Mara")
    mara("+stat kind=vampire, dex=10, wits=10, brawl=3, celerity=1")
    vesper("+judge/start Gate=revised")
    vesper("+npc/add Guard=mortal")
    mara("+combat/join")
    assert "held unseen" in mara("+combat/declare celerity, punch guard")
    return vesper, mara


def test_its_blood_is_told_and_logged(fight):
    vesper, mara = fight
    vesper("+judge/resolve")
    assert "Mara spends 1 blood on Celerity." in mara.read()
    assert "Mara spends 1 blood on Celerity." in mara("+combat/log")
    assert mara.body.blood == 9


def test_one_that_no_longer_works_comes_back_with_the_reason(fight):
    vesper, mara = fight
    mara("+blood/pump strength=1")
    vesper("+judge/resolve")
    assert "early declaration no longer works. You can spend 1 blood" in flat(mara.read())


def test_one_by_a_fighter_who_can_no_longer_act_is_dropped_with_the_reason(fight):
    vesper, mara = fight
    vesper("+judge/restrain mara")
    assert "can't act this turn, so the early declaration is dropped" in flat(mara.read())


def test_the_blood_of_npcs_who_choose_for_themselves_is_logged(mush):
    vesper = mush.player("Vesper")
    vesper("+judge/start Gate=revised")
    vesper("+npc/add Red, Blue=vampire")
    vesper("+stat red/celerity=2, protean=0")
    vesper("+npc/auto red=blue")
    vesper("+judge/resolve")
    assert "Red spends 1 blood on Celerity." in vesper("+combat/log")
