"""Silence, the last word, and ways to keep a round from ever being played."""

import pytest

from tests.mush import flat, records


@pytest.fixture
def revised(game, mara, dom):
    """A Revised duel in which Mara is always the faster, and Dom has declared."""
    game.rules('ruleset = "revised"')
    mara("+stat dex=10, wits=10, brawl=0")
    dom("+combat/attack mara")


def outwait(game, player, silent):
    player(f"+combat/nudge {silent.name}")
    game.wait(minutes=10)
    return flat(player(f"+combat/drop {silent.name}"))


def test_a_drop_takes_a_nudge_and_the_patience_from_the_latest_question(game, mara, dom, refused):
    mara("+combat/attack dom")
    game.wait(minutes=60)
    dom("+combat/claim mara=x"), dom("+combat/evade")
    assert "+combat/nudge Mara" in refused(dom, "+combat/drop mara")
    assert "Dom nudges Mara" in dom("+combat/nudge mara")
    game.wait(minutes=7)
    assert "another 3 minutes" in refused(dom, "+combat/drop mara")


def test_a_drop_cancels_no_attack_that_was_declared(game, mara, dom):
    mara("+combat/attack dom"), dom("+combat/claim mara=x"), dom("+combat/attack mara")
    told = outwait(game, dom, mara)
    assert "The claim by Dom lapses" in told
    assert (dom.body.wounds, mara.sheet.fight_id, mara.sheet.data.drops) == (4, None, 1)


def test_a_drop_ends_no_hold_and_lets_nobody_hit_the_holder(game, mara, dom):
    mara("+combat/grapple dom"), dom("+combat/pass"), dom("+combat/escape")
    assert "Mara is in control" in outwait(game, dom, mara)
    assert records(dom("+combat/hold"))
    assert (mara.body.wounds, dom.body.wounds) == (0, 0)
    assert "in a grapple" in flat(dom("+combat/status"))


def test_a_silent_holder_is_out_once_the_hold_is_broken(game, mara, dom):
    dom("+stat str=10")
    mara("+combat/grapple dom"), dom("+combat/pass"), dom("+combat/escape")
    assert "Mara is dropped" in outwait(game, dom, mara)


def test_a_drop_cancels_no_revised_attack(game, revised, mara, dom):
    game.seed(1)
    mara("+stat str=0"), dom("+combat/agree")
    assert "Waiting for Dom" in mara("+combat/declare punch dom, dodge")
    assert "Dom punches" in outwait(game, mara, dom)
    assert dom.sheet.fight_id is None


def test_taking_back_ones_answer_buys_no_more_time(game, mara, dom, iris):
    mara("+combat/attack dom"), iris("+combat/join"), mara("+combat/nudge dom")
    game.wait(minutes=9)
    dom("+combat/evade"), dom("+combat/withdraw")
    game.wait(minutes=1)
    assert "Mara drops Dom" in mara("+combat/drop dom")


def test_cycling_cover_reopens_an_answer_once(mara, dom, refused):
    mara("+combat/attack dom"), dom("+combat/cover good"), mara("+combat/accept")
    dom("+combat/cover none")
    assert "once this round" in refused(dom, "+combat/cover good")


def test_a_weapon_cannot_be_slipped_past_a_second_answer(mara, dom, staff, refused):
    staff("+weapon/grant dom=heavy pistol")
    mara("+combat/attack dom"), dom("wield"), mara("+combat/again"), dom("unwield")
    assert "wait for the next" in refused(dom, "wield")


def test_drawing_a_gun_and_firing_it_both_let_the_target_answer(mara, dom, staff):
    staff("+weapon/grant dom=heavy pistol")
    mara("+combat/attack dom"), dom("wield"), mara("+combat/again")
    assert not records(dom("+combat/attack mara"))
    assert records(mara("+combat/evade"))


@pytest.mark.parametrize(("answer", "counts"), [("object", False), ("accept", True)])
def test_the_last_declarers_claim_can_be_objected_to(revised, mara, dom, answer, counts):
    mara("+combat/range dom=far"), mara("+combat/evade")
    assert "+combat/accept or /object" in flat(dom.read())
    assert ("too far away" in flat(dom(f"+combat/{answer}"))) == counts


def test_a_revised_claim_reopens_an_answer_once(revised, mara, dom, refused):
    mara("+combat/range dom=far"), dom("+combat/object")
    assert "once this round" in refused(mara, "+combat/range dom=running")


@pytest.mark.parametrize("power", ["+contest dom=cha vs willpower", "+roll presence+cha"])
def test_a_power_is_not_slipped_in_beside_an_attack_either_way_round(iris, dom, refused, power):
    iris("+combat/attack dom")
    assert "can't slip in" in refused(iris, power)
    dom("+combat/attack iris"), iris(power)
    assert "can't also attack" in refused(iris, "+combat/again")


def test_disputes_hold_a_round_once(vesper, mara, dom):
    mara("+combat/attack dom"), dom("+combat/pass")
    (number,) = records(vesper("+judge/resolve"))
    dom(f"+combat/dispute {number}=No"), vesper(f"+judge/rule {number}=stands")
    assert "filed" in dom(f"+combat/dispute {number}=Still no")
    mara("+combat/again"), dom("+combat/again")
    assert records(vesper("+judge/resolve"))


def test_a_storyteller_who_is_losing_cannot_just_stop_calling_rounds(game, mara, dom):
    dom("+judge/start"), dom("+combat/join"), mara("+combat/join")
    mara("+combat/attack dom"), dom("+combat/evade")
    assert "drops Dom as storyteller" in outwait(game, mara, dom)
    assert dom.body.wounds == 4


def test_those_who_joined_a_fair_fight_leave_its_pace_to_the_storyteller(game, vesper, mara, dom):
    mara("+combat/attack dom"), dom("+combat/evade")
    assert "its pace is the storyteller's" in outwait(game, mara, vesper)


def test_terms_cannot_be_swapped_under_an_agreement(iris, dom):
    iris("+blood/give dom=1"), iris("+stake dom")
    assert "asked something else" in flat(dom("+combat/agree"))
    assert not dom.body.staked
    dom("+combat/agree")
    assert dom.body.staked


def test_a_challenge_that_has_grown_since_it_was_made_lapses(iris, dom):
    iris("+contest dom=str vs str")
    assert "with a total of 3" in flat(dom("+combat/status"))
    iris("+blood/pump str=5")
    assert "not in a fight" in dom("+combat/status")
    assert "lapses" in dom("+contest/accept")
