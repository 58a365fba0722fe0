"""Evennia's view and search locks, and the host's word on who fights, where, and who hears."""

import pytest

from lamush import api
from tests.mush import committed, flat


@pytest.mark.parametrize("lock", ["view:false()", "search:false()"])
def test_someone_hidden_can_no_more_be_named_than_someone_absent(mara, dom, refused, lock):
    dom.character.locks.add(lock)
    for command in ("+combat/attack dom", "+contest dom=3", "+prove brawl=1 to dom", "+stake dom"):
        hidden = refused(mara, command)
        assert hidden == refused(mara, command.replace("dom", "xyz")).replace("xyz", "dom")
    assert "Dom" not in refused(mara, "+combat/attack don")


def test_a_hidden_attacker_can_be_fought_back_but_not_by_bystanders(mara, dom, iris, refused):
    mara.character.locks.add("view:false()")
    mara("+combat/attack dom")
    assert "No name matches" in refused(iris, "+combat/attack mara")
    dom("+combat/attack mara")
    assert dom.body.wounds


def test_a_barred_character_neither_attacks_nor_is_attacked(mara, dom, refused, settings):
    settings.LAMUSH_HOOKS = {"may_fight": lambda character: character.key != "Dom"}
    for player, target in ((mara, "dom"), (dom, "mara")):
        assert "does not let Dom fight" in refused(player, f"+combat/attack {target}")
    assert "spar" in dom("+combat/spar")


def test_no_fight_begins_where_the_host_allows_none(game, mara, dom, refused, settings):
    settings.LAMUSH_HOOKS = {"may_fight_in": lambda room: room != game.room}
    for command in ("+combat/attack dom", "+judge/start"):
        assert "no fights in that place" in refused(mara, command)


def test_whoever_does_not_hear_gets_nothing_of_a_fight(mara, dom, iris, refused, settings):
    settings.LAMUSH_HOOKS = {"hears": lambda one, other: one.db.umbra == other.db.umbra}
    iris.character.db.umbra = True
    iris.read()
    mara("+roll 3"), mara("+combat/attack dom"), dom("+combat/evade")
    with committed():
        assert api.record_pose(mara.character, "grins.")
    iris("+contest 3 vs 3")
    assert "Iris" not in mara.read() + mara("+scene/log")
    assert "Mara" not in iris.read() + iris("+scene/log") + iris("+combat/log")
    assert "not in a fight" in refused(iris, "+combat/status")
    assert "No name matches" in refused(iris, "+combat/attack dom")
    iris.character.db.umbra = None
    assert "Wounded" in iris("+combat/status")


def test_a_hook_that_raises_has_said_no(game, mara, dom, settings):
    game.expect_errors = True
    settings.LAMUSH_HOOKS = {"may_fight": "tests.plugin.host.broken"}
    assert "does not let" in flat(mara("+combat/attack dom"))
    assert "no such column" in game.errors[0]
