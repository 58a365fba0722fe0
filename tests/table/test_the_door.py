"""Whoever meets terms that they did not choose is asked, by whatever way they come in."""

import pytest

from lamush.services.state.unit_of_work import Work
from tests.mush import NO_CHANCE, flat

REVISED = f'ruleset = "revised"\n{NO_CHANCE}'


def under(player):
    return {each.card for each in player.body.conditions}


def position(player):
    return Work(None).fight(player.sheet.fight_id).data.position


@pytest.mark.parametrize(
    "way", ["+combat/attack dom", "+combat/power dread gaze=dom", "+npc/do rex=attack dom"]
)
def test_a_bystander_is_asked_about_the_other_ruleset(iris, dom, way):
    iris("+stat presence=2"), iris("+npc/retainer Rex=ghoul")
    iris("+judge/start x=revised"), iris("+combat/join"), iris("+npc/do rex=join")
    iris(way)
    assert "under the Revised rules" in flat(dom.read())
    assert not dom.sheet.fight_id
    dom("+combat/agree")
    assert dom.sheet.fight_id


def test_so_is_someone_who_attacks_into_it_unless_they_name_it(game, mara, dom, iris):
    mara("+judge/start x=revised"), mara("+combat/join")
    assert "not this game's own" in flat(dom("+combat/attack mara"))
    assert not dom.sheet.fight_id
    dom("+combat/agree"), iris("+combat/attack/revised mara")
    assert dom.sheet.fight_id == iris.sheet.fight_id == mara.sheet.fight_id


def test_an_initiative_cannot_be_picked_before_choosing_a_victim(game, mara, dom):
    game.rules(REVISED)
    mara("+judge/start x"), mara("+combat/join")
    who = mara.sheet.id
    before = position(mara).ranks[who]
    mara("+combat/attack dom")
    assert position(mara).ranks[who].roll_off != before.roll_off


def test_an_attacker_fresh_from_another_fight_throws_once(game, mara, dom, iris, approve):
    game.rules(REVISED), approve(mara, dom, iris)
    dom("+combat/attack mara"), mara("+combat/leave")
    assert flat(dom("+combat/attack iris")).count("Initiative: Dom") == 1


@pytest.mark.parametrize("seed", range(6))
def test_attacking_a_friend_is_no_second_throw_against_a_foe(game, mara, dom, iris, seed):
    game.rules(REVISED), game.seed(seed)
    dom("+combat/attack mara")
    before = position(mara).ranks[mara.sheet.id]
    mara("+combat/attack iris")
    assert position(mara).ranks[mara.sheet.id] <= before


def test_a_new_storyteller_has_power_only_over_those_who_join_again(game, vesper, mara, refused):
    gus = game.player("Gus")
    vesper("+judge/handover gus")
    assert "until you join again" in flat(mara.read())
    assert "has not joined" in refused(gus, "+hurt mara=7A")
    gus("+npc/add Thug=brawler")
    mara("+combat/join"), gus("+hurt mara=1")
    assert mara.body.wounds == 1


def test_a_bystander_is_asked_about_a_storytellers_hazard(vesper, mara, iris):
    assert "moke" in vesper("+judge/effect all=smoke")
    mara("+combat/attack iris")
    assert "the storyteller has put smoke" in flat(iris.read())
    assert not iris.sheet.fight_id


def test_declining_a_practice_character_costs_nothing(mara, dom, approve):
    approve(dom)
    mara("+combat/attack dom")
    assert "whose sheet is unapproved" in flat(dom.read())
    dom("+combat/refuse")
    assert (dom.sheet.fight_id, dom.sheet.data.walkouts, dom.sheet.data.aftermaths) == (None, 0, [])


def test_a_practice_character_is_agreed_to_once(mara, dom, approve):
    approve(dom)
    mara("+combat/attack dom"), dom("+combat/agree"), dom("+combat/attack mara")
    assert "Nothing is done yet" not in mara("+combat/again")


@pytest.mark.parametrize("deed", ["+stake dom", "+blood/feed dom=2", "+power mesmerize=dom"])
def test_a_practice_character_needs_even_the_helpless_to_agree(iris, dom, approve, deed):
    iris("+stat dominate=2"), approve(dom), dom("+hurt 7")
    before = dom.body
    iris(deed)
    assert dom.body == before
    assert "Waiting for your answer" in dom("+combat/status")


def test_a_practice_friend_pulls_no_stake_without_the_opponent(mara, dom, iris, approve):
    approve(mara, iris)
    mara("+combat/attack iris"), iris("+hurt 7"), mara("+stake iris")
    assert iris.body.staked
    assert "+combat/agree from Mara" in flat(dom("+stake/remove iris"))


@pytest.mark.parametrize("bound_friend", [False, True])
def test_a_practice_friends_cloak_is_not_carried_into_an_attack(
    mara, dom, iris, approve, bound_friend
):
    iris("+stat obfuscate=5")
    approve(mara, dom, *[iris] * bound_friend)
    iris("+power cloak the gathering=mara"), mara("+contest/yield")
    assert under(mara) == {"cloak the gathering"}
    assert ("came from practice" in flat(mara("+combat/attack dom"))) != bound_friend
    assert bool(under(mara)) == bound_friend


def test_nor_is_vanishing_from_a_practice_friend(mara, dom, iris, approve):
    iris("+stat obfuscate=4"), approve(iris, dom)
    iris("+power vanish=mara"), mara("+contest/yield")
    assert under(iris)
    iris("+combat/attack dom")
    assert not under(iris)


@pytest.mark.parametrize("refunded", [False, True])
def test_refunded_powers_are_not_carried_against_a_bystander(game, iris, dom, approve, refunded):
    iris("+stat vicissitude=4, generation=8"), approve(iris, dom)
    friend = game.player("Fay")
    friend("+judge/start x"), iris("+combat/join")
    iris("+power horrid form"), iris("+combat/pass"), friend("+judge/resolve")
    assert under(iris) == {"horrid form"}
    if refunded:
        friend("+blood/award iris=2")
    iris("+combat/attack dom")
    assert bool(under(iris)) != refunded


def test_leaving_and_attacking_again_loads_no_clip(game, mara, dom, staff, approve):
    game.rules(f"{REVISED}[revised]\nammunition = true")
    mara("+stat firearms=1, dexterity=1"), dom("+stat stamina=5")
    staff("+weapon/grant mara=light revolver"), mara("wield"), approve(mara, dom)
    dom("+combat/default take")
    mara("+combat/attack dom"), dom("+combat/pass")
    fired = position(mara).fired
    assert sum(fired.values()) == 1
    mara("+combat/leave"), mara("+combat/attack dom")
    assert position(mara).fired == fired
