"""`lamush.api`, as a host's code uses it."""

import threading

import pytest
from django.db import transaction
from twisted.internet import reactor

from lamush import api
from tests.mush import committed, flat
from tests.plugin import host


def test_any_character_has_a_sheet_and_the_mixin_gives_the_same(game, mara):
    teo = game.player("Teo", typeclass=host.Plain)
    own = api.sheet(teo.character)
    assert (own.kind, own.level, own.blood, own.trait("Str")) == ("mortal", "Unhurt", 10, 2)
    assert mara.character.sheet.trait("brawl") == 3


def test_a_sheet_is_never_stale(iris):
    own = api.sheet(iris.character)
    iris("+hurt 2A"), iris("+blood/pump dex=2")
    assert own.wounds == {"bashing": 0, "lethal": 0, "aggravated": 2}
    assert (own.level, own.blood, own.trait("dexterity")) == ("Hurt", 8, 5)


def test_traits_that_are_set_show_in_the_game(dom):
    api.sheet(dom.character).set_traits({"dexterity": 4, "Brawl": 3}, kind="ghoul")
    assert "Brawl 7 7" in flat(dom("+combat"))
    assert "Kind: ghoul" in dom("+sheet")


def test_hurting_and_healing_are_announced_and_recorded(mara, dom):
    own = api.sheet(dom.character)
    with committed():
        own.hurt(3)
        own.hurt(1, "aggravated")
        own.heal(5)
    assert own.wounds == {"bashing": 0, "lethal": 0, "aggravated": 1}
    assert "#1 Dom takes 3" in mara.read()
    assert "Dom heals 3" in mara("+verify 3")
    own.heal(1, "aggravated")
    assert own.level == "Unhurt"


def test_a_fight_notices_a_knockout(mara, dom):
    mara("+combat/attack dom")
    with committed():
        api.sheet(dom.character).hurt(7)
    assert "round 1" in mara.read()


def test_a_spar_leaves_the_real_sheet_to_the_api(mara):
    mara("+combat/spar")
    api.sheet(mara.character).hurt(2)
    assert mara.body.wounds == 2


def test_blood_stops_at_the_pool_and_the_last_point_can_bring_torpor(iris):
    own = api.sheet(iris.character)
    own.change_blood(-4)
    assert own.blood == 6
    with committed():
        own.change_blood(9)
    assert "Blood: 10/10" in iris.read()
    own.hurt(7)
    own.change_blood(-10)
    assert iris.body.torpor


def test_a_contest_uses_both_sheets_and_their_wounds(mara, dom):
    own = api.sheet(mara.character)
    assert [own.contest("dex+brawl", total) for total in (5, 6, "5+adv")] == ["win", "tie", "loss"]
    own.hurt(4)  # Wounded costs 3
    with committed():
        assert own.contest("dex+brawl", "dex+dodge", against=dom.character) == "tie"
    assert flat(dom.read()).endswith("Tie.")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda own: own.trait("charm"), "No trait matches 'charm'"),
        (lambda own: own.set_traits({"wits": 3, "brawl": 11}), "Brawl must be a whole number"),
        (lambda own: own.set_traits({}, kind="wizard"), "mortal, ghoul, vampire, werewolf"),
        (lambda own: own.hurt(0), "from 1 to 100"),
        (lambda own: own.hurt(1.5), "whole number"),
        (lambda own: own.hurt(1, "blood"), "bashing, lethal or aggravated"),
        (lambda own: own.heal(1), "^Dom has no normal damage"),
        (lambda own: own.change_blood(-11), "^Dom has only 10 blood"),
        (lambda own: own.contest(3, "dex+brawl"), "need a sheet"),
    ],
)
def test_a_bad_call_names_its_cause_and_changes_nothing(game, dom, call, cause):
    before = game.stored()
    with pytest.raises(api.Refusal, match=cause):
        call(api.sheet(dom.character))
    assert game.stored() == before


def test_only_a_living_character_has_a_sheet(game, dom):
    with pytest.raises(api.Refusal, match="Only a character"):
        api.sheet(game.room)
    own = api.sheet(dom.character)
    dom.character.delete()
    with pytest.raises(api.Refusal, match="deleted"):
        own.hurt(1)


def test_a_call_is_undone_with_the_hosts_own_transaction_and_nobody_hears(dom):
    dom.read()
    with committed(), pytest.raises(KeyError), transaction.atomic():
        api.sheet(dom.character).hurt(3)
        raise KeyError
    assert (dom.body.wounds, dom.read()) == (0, "")


def test_a_call_from_a_view_is_told_by_the_games_thread(mara, dom, monkeypatch):
    """A send from another thread can garble the link to the Portal, and lose anyone's next line."""
    handed_over = []
    dom.read()
    with monkeypatch.context() as patch, committed():
        patch.setattr(reactor, "running", True)
        patch.setattr(reactor, "callFromThread", handed_over.append)
        patch.setattr(threading, "main_thread", object)
        api.sheet(mara.character).hurt(2)
    assert (mara.body.wounds, dom.read()) == (2, "")
    (tell,) = handed_over
    tell()
    assert "Mara is Hurt" in flat(dom.read())
