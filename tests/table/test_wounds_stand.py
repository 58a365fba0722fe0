"""What the dice did stays done. A blow from Mara deals Dom 4 levels."""

import pytest

from tests.mush import flat, records


@pytest.fixture
def beaten(mara, dom, approve):
    """Dom has lost a round to Mara, and the fight is still on."""
    approve(mara, dom)
    mara("+combat/attack dom"), dom("+combat/attack mara")
    assert dom.body.lethal == 4


def test_the_fallen_cannot_leave_heal_and_attack_again(game, beaten, mara, dom, refused):
    mara("+combat/again"), dom("+combat/again")
    assert "concedes" in dom("+combat/leave")
    told = refused(dom, "+hurt/heal all")
    assert "aftermath" in told
    assert "or by staff" in told
    game.wait(minutes=31)
    assert "wounds stand" in refused(dom, "+hurt/heal all")
    assert "Incapacitated" in refused(dom, "+combat/attack mara")


def test_a_sham_fight_with_a_friend_heals_nothing(game, beaten, mara, dom, iris, refused):
    dom("+combat/leave")
    game.wait(minutes=31)
    iris("+combat/attack dom")
    assert "wounds stand" in refused(dom, "+hurt/heal 4")


def test_a_friendly_storyteller_heals_only_what_came_in_the_fight(game, beaten, dom, iris, refused):
    dom("+combat/leave")
    game.wait(minutes=31)
    iris("+judge/start"), dom("+combat/join"), iris("+hurt dom=2")
    assert "wounds stand" in refused(iris, "+hurt/heal dom=3")
    iris("+hurt/heal dom=2")
    assert dom.body.wounds == 4


def test_a_takeover_gives_no_power_over_earlier_wounds(game, beaten, mara, dom, iris, refused):
    iris("+judge/takeover"), mara("+combat/agree"), dom("+combat/agree")
    assert "wounds stand" in refused(iris, "+hurt/heal dom=4")


def test_opponents_can_agree_to_undo_their_own_fights_wounds(beaten, mara, dom):
    assert "Nothing is done yet" in dom("+hurt/heal all")
    mara("+combat/agree")
    assert dom.body.wounds == 0


def test_a_dealer_who_has_left_still_has_a_say(beaten, mara, dom, iris):
    iris("+combat/join"), mara("+combat/leave")
    dom("+hurt/heal all"), iris("+combat/agree")
    assert dom.body.wounds == 4


def test_a_self_typed_wound_can_be_taken_back_and_no_more(beaten, mara, dom, refused):
    dom("+combat/leave"), dom("+hurt 2")
    assert "and the wounds stand" in refused(dom, "+hurt/heal 3")
    dom("+hurt/heal 2")
    assert dom.body.wounds == 4


def test_a_self_typed_wound_that_blood_has_healed_is_no_credit(mara, iris, approve, refused):
    approve(mara, iris)
    iris("+hurt 2"), iris("+blood/heal 2")
    mara("+combat/attack iris"), iris("+combat/pass"), iris("+combat/leave")
    assert "and the wounds stand" in refused(iris, "+hurt/heal 2")


def test_filling_ones_own_track_soaks_up_no_blow(mara, dom, approve, refused):
    approve(mara, dom)
    dom("+hurt 6")
    mara("+combat/attack dom"), dom("+combat/pass"), dom("+combat/leave")
    assert "and the wounds stand" in refused(dom, "+hurt/heal 4")
    dom("+hurt/heal 3")
    assert dom.body.wounds == 4


def test_whoever_dealt_a_wound_may_forgive_it(beaten, mara, dom, iris, refused):
    dom("+combat/leave"), dom("+hurt 1")
    assert "no wound of your dealing" in refused(iris, "+combat/forgive dom")
    assert "Mara forgives Dom 4 levels" in flat(mara("+combat/forgive dom"))
    assert dom.body.wounds == 1
    assert "no wound of your dealing" in refused(mara, "+combat/forgive dom")


def test_forgiving_in_a_fight_needs_the_others_in_it(beaten, mara, dom, iris, approve):
    approve(iris), iris("+combat/attack dom")
    assert "+combat/agree from Iris" in flat(mara("+combat/forgive dom"))


def test_an_undone_round_leaves_nothing_to_forgive(beaten, mara, dom, refused):
    mara("+judge/undo oops"), dom("+combat/agree")
    assert "no wound of your dealing" in refused(mara, "+combat/forgive dom")


def test_a_healing_cannot_be_taken_back_once_the_fight_is_over(vesper, dom, refused):
    vesper("+hurt dom=3"), vesper("+hurt/heal dom=3"), vesper("+judge/end")
    assert "You have no power over Dom" in refused(vesper, "+hurt/undo")


def test_an_outsiders_refusal_does_not_say_which_kinds_of_wound_there_are(dom, iris, refused):
    dom("+hurt 1A")
    answers = {refused(iris, f"+hurt/heal dom={levels}") for levels in ("1A", "1B", "1", "all")}
    assert len(answers) == 1
    assert "+feedback" in answers.pop()


def test_a_storyteller_forgives_an_npcs_blow_after_the_fight(vesper, mara, dom):
    vesper("+npc/add Brute=brawler"), vesper("+npc/do brute=attack dom")
    mara("+combat/pass"), dom("+combat/attack brute"), vesper("+judge/resolve")
    vesper("+judge/end")
    assert "Vesper forgives Dom 4 levels" in flat(vesper("+combat/forgive dom"))
    assert dom.body.wounds == 0


def test_two_newcomers_can_duel_heal_and_go_again(mara, dom):
    for _ in range(2):
        mara("+combat/attack dom")
        assert records(dom("+combat/attack mara"))
        dom("+combat/leave"), dom("+hurt/heal all"), dom("+stat/template mortal")
        assert dom.body.wounds == 0


def test_a_practice_character_is_named_and_bound_by_a_real_fight(game, mara, dom, approve, refused):
    approve(mara)
    assert "Dom's sheet is unapproved" in flat(mara("+combat/attack dom"))
    dom("+combat/attack mara"), dom("+combat/leave")
    for typed in ("+hurt/heal all", "+stat brawl=10", "+stat/template vampire", "+blood/daybreak"):
        assert "aftermath of a fight for another 30 minutes" in refused(dom, typed)
    game.wait(minutes=30)
    dom("+hurt/heal all")
    assert dom.body.wounds == 0


def test_a_threat_that_is_withdrawn_binds_its_target_to_nothing(mara, iris, approve):
    approve(mara, iris)
    mara("+combat/attack iris"), mara("+combat/withdraw")
    assert "A day passes" in iris("+blood/daybreak")


def test_the_honor_system_frees_a_sheet_outside_a_fight_and_not_in_one(game, beaten, dom):
    game.rules("[table]\nhonor_system = true")
    assert "Nothing is done yet" in dom("+hurt/heal all")
    dom("+combat/leave"), dom("+hurt/heal all")
    assert dom.body.wounds == 0
    assert all("A day passes" in dom("+blood/daybreak") for _ in range(2))


def test_a_graver_self_typed_wound_is_no_credit_for_a_rolled_one(beaten, dom, refused):
    dom("+combat/leave"), dom("+hurt 2A")
    assert "and the wounds stand" in refused(dom, "+hurt/heal 2")


def test_one_wound_is_not_both_healed_and_forgiven(game, beaten, dom, iris, refused):
    dom("+combat/leave")
    game.wait(minutes=31)
    iris("+judge/start"), dom("+combat/join"), iris("+hurt dom=2"), iris("+hurt/heal dom=2")
    assert "no wound of your dealing" in refused(iris, "+combat/forgive dom")


@pytest.mark.parametrize("typed", ["+hurt/heal all", "+judge/undo no"])
def test_taking_over_ones_own_fight_undoes_nothing(game, dom, iris, approve, refused, typed):
    approve(dom)
    iris("+judge/start"), dom("+combat/join"), iris("+npc/add Thug=brawler")
    iris("+npc/do thug=attack dom"), dom("+combat/pass"), iris("+judge/resolve"), iris.disconnect()
    assert "takes over" in dom("+judge/takeover")
    assert refused(dom, typed)
    assert dom.body.wounds == 4


def test_wounds_that_were_rolled_land_though_the_fight_ends_before_their_pass(game, mara, dom):
    game.rules('ruleset = "revised"')
    mara("+stat dex=10, wits=10, brawl=10, potence=3"), dom("+stat sta=0")
    dom("+combat/attack mara"), dom("+combat/default take")
    assert "will land at the end of the pass" in flat(mara("+combat/declare punch dom, punch dom"))
    mara("+combat/leave")
    assert dom.body.wounds >= 3
