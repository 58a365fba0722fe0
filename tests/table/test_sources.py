"""Everything gained has a source, and time belongs to the game."""

import pytest

from lamush import api
from tests.mush import NO_CHANCE, flat
from tests.rules.scripted import rating


@pytest.fixture
def hungry(iris, approve):
    """Iris, approved, with a ghoul and 2 blood."""
    iris("+npc/retainer Rex=ghoul")
    approve(iris)
    iris("+blood/expend 8")
    return iris


def test_a_retainer_is_no_endless_well(hungry, refused):
    hungry("+blood/feed rex=5")
    assert "wounds stand" in refused(hungry, "+hurt/heal rex=3")
    assert "no wound of your dealing" in refused(hungry, "+combat/forgive rex")
    assert "approved" in refused(hungry, "+stat rex/blood=10")
    assert "Blood: 5/10" in hungry("+blood rex")
    hungry("+blood/daybreak rex")
    assert "Blood: 5/10" in hungry("+blood rex")


def test_a_practice_donor_is_told_why_their_blood_ends_no_torpor(game, hungry):
    donor = game.player("Teo", template="vampire")
    hungry("+blood/expend 2"), hungry("+hurt 8")
    assert hungry.body.torpor
    assert "Such blood ends no torpor" in flat(donor("+blood/give iris"))
    assert hungry.body.torpor


def test_a_practice_characters_blood_does_an_approved_one_no_good(hungry, dom):
    hungry("+blood/feed dom=2")
    assert "no lasting blood" in flat(dom("+combat/agree") + hungry.read())
    assert hungry.body.blood == 2


def test_an_approved_donor_loses_what_the_drinker_gains(hungry, dom, approve):
    approve(dom)
    hungry("+blood/feed dom=2"), dom("+combat/agree")
    assert (hungry.body.blood, dom.body.blood) == (4, 8)


def test_a_hunt_is_private_and_works_once_a_game_day(game, hungry, dom, refused):
    game.rules("[hunt]\ndifficulty = 2\nblood = 3\nblood_per_success = 0")
    dom.read()
    assert "gains 3 blood" in hungry("+blood/hunt")
    assert (hungry.body.blood, dom.read()) == (5, "")
    game.wait(hours=23)
    assert "in 60 minutes" in refused(hungry, "+blood/hunt")
    game.wait(hours=1)
    hungry("+blood/hunt")
    assert hungry.body.blood == 8


def test_nobody_hunts_in_a_fight_or_its_aftermath(hungry, mara, dom, refused):
    assert "Only a vampire" in refused(dom, "+blood/hunt")
    hungry("+combat/attack mara")
    assert "middle of a fight" in refused(hungry, "+blood/hunt")
    mara("+combat/pass"), hungry("+combat/leave")
    assert "aftermath" in refused(hungry, "+blood/hunt")


def test_daybreak_works_once_a_game_day_of_any_length(game, hungry, refused):
    game.rules("[table]\nday_hours = 0.5")
    hungry("+blood/daybreak")
    assert "once a game day" in refused(hungry, "+blood/daybreak")
    game.wait(minutes=30)
    hungry("+blood/daybreak")
    assert hungry.body.blood == 0


def test_being_away_costs_a_vampire_nothing_and_heals_nothing(game, hungry):
    hungry("+hurt 2")
    game.wait(days=100)
    assert (hungry.body.blood, hungry.body.wounds) == (2, 2)


def test_staff_award_blood_up_to_the_pool(hungry, staff, mara, refused):
    assert "Only staff" in refused(mara, "+blood/award iris=1")
    assert "Only staff" in refused(hungry, "+blood/award me=1")
    staff("+blood/award iris=50")
    assert hungry.body.blood == 10


def test_a_storyteller_gives_back_only_what_the_fight_cost_and_is_not_told(vesper, hungry):
    hungry("+combat/join"), hungry("+blood/expend 1")
    assert "Blood" not in vesper("+blood/award iris=8")
    assert hungry.body.blood == 2


@pytest.mark.parametrize("spent", ["+blood/heal 1", "+blood/pump str=1"])
def test_blood_whose_worth_remains_is_not_given_back(vesper, hungry, spent):
    api.sheet(hungry.character).hurt(1)
    hungry("+combat/join"), hungry(spent), vesper("+blood/award iris=1")
    assert hungry.body.blood == 1


def test_blood_that_was_passed_on_is_not_given_back(vesper, hungry, dom):
    hungry("+combat/join"), hungry("+blood/give dom=2"), dom("+combat/agree")
    vesper("+judge/skip all"), vesper("+judge/resolve"), vesper("+blood/award iris=2")
    assert hungry.body.blood == 0


def test_the_living_heal_a_level_at_a_time_and_the_lightest_first(game, dom, approve):
    approve(dom)
    dom("+hurt 1B"), dom("+hurt 2"), dom("+hurt 1A")
    left = []
    for days in (0.2, 0.05, 1.9, 0.1, 2, 6.9, 0.1):
        game.wait(days=days)
        dom("+hurt")
        left.append(dom.body.wounds)
    assert left == [4, 3, 3, 2, 1, 1, 0]


def test_a_donor_makes_a_point_of_blood_a_day(game, hungry):
    hungry("+blood/feed rex=2")
    game.wait(hours=36)
    assert "Blood: 9/10" in hungry("+blood rex")
    game.wait(hours=12)
    assert "Blood: 10/10" in hungry("+blood rex")


def test_time_spent_unhurt_is_not_saved_up(game, dom):
    game.wait(days=30)
    dom("+hurt 2")
    game.wait(days=1)
    assert dom.body.wounds == 2


def test_time_left_over_from_one_recovery_does_not_go_to_the_next(game, hungry, dom):
    hungry("+blood/feed rex=2"), dom("+hurt 2B")
    game.wait(days=100)
    hungry("+blood/feed rex=3"), dom("+hurt 1B")
    assert "Blood: 7/10" in hungry("+blood rex")
    assert dom.body.wounds == 1


def test_nobody_heals_by_time_in_a_fight(game, mara, dom):
    mara("+combat/attack dom"), dom("+combat/pass")
    game.wait(days=30)
    dom("+combat/leave")
    assert dom.body.wounds == 4


def test_a_threat_does_not_spoil_the_rest_that_someone_has_had(game, mara, dom):
    dom("+hurt 1")
    game.wait(days=1)
    mara("+combat/attack dom"), mara("+combat/withdraw")
    game.wait(days=1)
    assert dom.body.wounds == 0


def test_a_pump_lapses_out_of_a_fight_and_not_in_one(game, iris, dom):
    iris("+blood/pump str=2"), iris("+combat/attack dom")
    game.wait(hours=5)
    assert rating(iris.sheet.fighter, "strength") == 5
    iris("+combat/withdraw")
    game.wait(minutes=29)
    assert rating(iris.sheet.fighter, "strength") == 5
    game.wait(minutes=1)
    assert rating(iris.sheet.fighter, "strength") == 3


def test_a_proof_says_when_it_counts_pumped_dots(iris, dom):
    iris("+blood/pump str=7")
    assert "pumped" not in iris("+prove str=3 to dom")
    assert "counting pumped dots" in flat(iris("+prove str=10 to dom"))
    assert "counting pumped dots" in flat(iris("+combat/show dom"))


@pytest.mark.parametrize(
    ("kind", "wounds", "told"),
    [
        ("mortal", "7", "as the days pass"),
        ("mortal", "8", "someone's +hurt/aid"),
        ("vampire", "7", "+blood/heal"),
        ("vampire", "17", "give"),
    ],
)
def test_the_fallen_are_told_their_way_back(game, dom, kind, wounds, told):
    game.rules(NO_CHANCE)
    dom(f"+stat kind={kind}"), dom(f"+hurt {wounds}")
    assert told in flat(dom("+hurt"))


def test_lending_out_all_ones_blood_buys_no_free_healing(game, iris, approve):
    friend = game.player("Teo", template="vampire")
    friend("+stat generation=8"), approve(iris, friend)
    friend("+blood/expend 10"), iris("+hurt 1A")
    iris("+blood/give teo=10"), friend("+combat/agree")
    assert iris.body.blood == 0
    iris("+blood/daybreak"), iris("+blood/daybreak"), friend("+blood/give iris=10")
    assert iris.body.aggravated == 1
