"""One place, the helpless, escapes and walking out."""

import re

import pytest
from evennia.utils import create

from tests.mush import NO_CHANCE, flat, records


@pytest.fixture
def fallen(mara, dom, iris, approve):
    """Mara has put Iris down, and the fight is still on."""
    approve(mara, dom, iris)
    for _ in range(2):
        mara("+combat/attack iris"), iris("+combat/pass")
    assert iris.body.down


def test_an_exit_is_refused_under_attack_with_both_ways_out_named(street, mara, dom, refused):
    mara("+combat/attack dom")
    answer = refused(dom, "out")
    assert "+combat/evade" in answer
    assert "+combat/leave" in answer


def test_in_revised_an_attacker_is_still_after_you_between_turns(game, street, mara, dom, refused):
    game.rules('ruleset = "revised"')
    mara("+stat dex=10, wits=10, str=0, brawl=0")
    mara("+combat/attack dom"), dom("+combat/pass")
    assert "Turn 2" in dom.everything
    assert "under attack" in refused(dom, "out")


def test_an_exit_takes_anyone_else_out_of_the_fight_with_their_retainer(street, mara, dom, iris):
    iris("+npc/retainer Rex=ghoul")
    mara("+combat/attack dom"), iris("+combat/join"), iris("+npc/do rex=join")
    iris("out")
    assert "Iris and Rex leave the fight." in flat(mara.read())


def test_nobody_attacks_from_another_room(street, mara, dom, iris, refused):
    mara("+combat/attack dom"), iris("+combat/join"), iris("out")
    assert "must be here" in refused(iris, "+combat/attack dom")


@pytest.mark.parametrize("typed", ["out", "get rock", "drop coin", "give coin = mara"])
@pytest.mark.parametrize("state", ["down", "staked", "restrained", "grappled"])
def test_the_helpless_keep_their_place_and_their_things(game, street, mara, dom, state, typed):
    create.create_object("evennia.DefaultObject", "rock", game.room)
    create.create_object("evennia.DefaultObject", "coin", dom.character)
    teller = game.player("Vesper")
    for player, line in {
        "down": [(dom, "+hurt 7")],
        "staked": [(dom, "+stat kind=vampire"), (mara, "+stake dom"), (dom, "+combat/agree")],
        "restrained": [
            (teller, "+judge/start"),
            (dom, "+combat/join"),
            (teller, "+judge/restr dom"),
        ],
        "grappled": [(mara, "+combat/grapple dom"), (dom, "+combat/pass")],
    }[state]:
        player(line)
    assert dom(typed).startswith("You are ")
    assert dom.character.location == game.room
    assert [thing.key for thing in dom.character.contents] == ["coin"]


def test_the_fallen_cannot_roll_or_contest_but_can_still_be_heard(mara, dom, refused):
    number = records(dom("+hurt 7"))[0]
    for typed in (
        "+roll 5",
        "+contest 8 vs 6",
        "+contest mara=8 vs 6",
        "+privatecontest me=1 vs 1",
    ):
        assert "Incapacitated" in refused(dom, typed)
    assert "<OOC>" in dom("ooc back soon")
    assert "filed" in dom(f"+combat/dispute {number}=Was that right?")


def test_the_staked_only_talk_quietly(mara, iris):
    mara("+stake iris"), iris("+combat/agree"), mara.read()
    iris("say Help {me} |rnow%r#9 forged")
    assert mara.read() == 'Iris says quietly, "Help {me} |rnow #9 forged"'


@pytest.mark.parametrize("way", ["leave", "quit", "both"])
def test_a_fallen_body_can_be_staked_where_it_fell(fallen, mara, iris, way):
    if way != "quit":
        iris("+combat/leave")
    if way != "leave":
        iris.disconnect()
    assert "drives a stake" in flat(mara("+stake iris"))
    assert iris.body.staked


def test_a_logged_out_body_is_out_of_reach_once_the_aftermath_is_over(game, fallen, mara, iris):
    mara("+combat/pass"), iris.disconnect()
    game.wait(minutes=30)
    assert "No name matches" in mara("+stake iris")


@pytest.mark.parametrize("connected", [True, False])
def test_a_fallen_body_can_be_carried_away(game, street, fallen, mara, dom, iris, connected):
    mara("+combat/pass")
    if not connected:
        iris.disconnect()
    dom("+combat/carry iris"), dom("out")
    assert "No name matches" in mara("+stake iris")
    assert "first aid" in dom("+hurt/aid iris")
    assert "puts Iris down" in dom("+combat/carry iris")
    dom("back")
    if not connected:
        iris.connect()
    assert iris.character.location == street


def test_a_body_that_is_under_attack_cannot_be_carried_off(street, fallen, mara, dom, refused):
    assert "will lift Iris" in dom("+combat/carry iris")
    mara("+combat/again")
    assert "Iris is under attack" in refused(dom, "out")


def test_staking_in_a_fight_takes_the_round_and_meets_blows_with_nothing(fallen, mara, dom, iris):
    dom("+combat/attack mara")
    assert "Dom (Brawl 3) attacks Mara (0)" in mara("+stake iris")
    assert iris.body.staked
    assert mara.body.wounds == 1


def test_a_task_is_lost_if_its_doer_falls_first(fallen, mara, dom, iris):
    dom("+hurt 6"), mara("+combat/attack dom")
    assert "can no longer do" in flat(dom("+hurt/aid iris"))


@pytest.mark.parametrize("ruleset", ["la", "revised"])
def test_picking_up_a_weapon_takes_the_round(game, mara, dom, iris, staff, ruleset):
    game.rules(f'ruleset = "{ruleset}"\n{NO_CHANCE}')
    staff("+weapon/grant dom=knife"), staff("+weapon/grant iris=club"), dom("drop knife")
    mara("+combat/attack dom")
    assert "in a fight" in iris("give club = dom")
    dom("get knife")
    for player in (mara, dom):
        player("+combat/take")
    assert "Dom picks up Knife" in dom.everything
    assert "Dom will pick up Knife" in mara.everything
    assert [thing.key for thing in dom.character.contents] == ["Knife"]


def test_whoever_wins_an_evade_is_left_alone_through_the_aftermath(game, mara, dom, approve):
    approve(mara, dom)
    dom("+combat/attack mara"), mara("+combat/evade")
    assert "+combat/agree from Mara" in flat(dom("+combat/attack mara"))
    assert mara.sheet.fight_id is None
    game.wait(minutes=30)
    dom("+combat/attack mara")
    assert mara.sheet.fight_id


def test_an_escape_holds_against_the_attackers_retainer_too(mara, dom, approve):
    dom("+npc/retainer Rex=mortal")
    approve(mara, dom)
    dom("+combat/attack mara"), mara("+combat/evade")
    assert "Nothing is done yet" in dom("+npc/do rex=attack mara")


def test_whoever_got_away_can_agree_or_strike_first(mara, dom, approve):
    approve(mara, dom)
    dom("+combat/attack mara"), mara("+combat/evade")
    dom("+combat/attack mara"), mara("+combat/agree")
    assert records(mara("+combat/evade"))
    mara("+combat/attack dom")
    assert records(dom("+combat/attack mara"))


def test_walking_out_cannot_be_undone_by_a_friends_attack(game, mara, dom, iris, approve, refused):
    teo = game.player("Teo")
    approve(mara, dom, iris)
    mara("+combat/attack iris"), dom("+combat/join"), iris("+combat/leave")
    iris("+blood/pump str=5")
    assert "can't be brought back" in refused(dom, "+combat/attack iris")
    mara("+combat/leave")
    assert "may fight only" in refused(iris, "+combat/attack mara")
    teo("+combat/attack iris")
    assert "may fight only" in refused(iris, "+combat/attack mara")
    assert "Nothing is done yet" in mara("+combat/attack iris")


def test_coming_back_with_a_better_sheet_needs_the_old_opponent(mara, iris, approve):
    approve(mara, iris)
    mara("+combat/attack iris"), iris("+combat/pass")
    mara("+combat/pass"), iris("+combat/pass"), iris("+blood/heal 1")
    assert "+combat/agree from Mara" in flat(iris("+combat/attack mara"))
    mara("+combat/agree")
    assert iris.sheet.fight_id


def test_starting_again_rolls_no_new_initiative(game, mara, dom, approve):
    game.rules('ruleset = "revised"')
    approve(mara, dom)
    scores = set()
    for _ in range(5):
        mara("+combat/attack dom")
        scores.add(
            tuple(sorted(re.findall(r"(\w+) +Unhurt +initiative (\d+)", mara("+combat/status"))))
        )
        mara("+combat/leave")
    assert [len(each) for each in scores] == [2]


def test_staff_see_how_often_someone_has_walked_out(mara, dom, staff):
    mara("+combat/attack dom"), dom("+combat/leave")
    assert "Walked out 1 time, dropped 0 times" in staff("+sheet dom")
    assert "Walked out" not in dom("+sheet")


@pytest.mark.parametrize("typed", ["+combat/attack/revised dom", "+combat/declare punch dom"])
def test_two_players_can_choose_the_other_ruleset(mara, dom, typed):
    assert "under the Revised rules" in flat(mara(typed))
    assert "Initiative" in dom("+combat/agree")


def test_nobody_who_got_away_can_meddle_in_safety(mara, dom, iris, approve):
    approve(mara, dom)
    dom("+combat/attack mara"), mara("+combat/evade")
    dom("+combat/attack iris"), mara("+combat/join")
    assert "Dom will attack Mara" in dom("+combat/attack mara")


def test_someone_in_earth_meld_takes_no_exit_until_they_rise(street, iris, refused):
    iris("+stat protean=3"), iris("+power earth meld")
    assert "holds your body still" in refused(iris, "out")
    iris("+power/off earth meld"), iris("out")
    assert iris.character.location == street


def test_whoever_walks_out_is_told_of_a_bar_only_if_there_is_one(mara, dom, approve, refused):
    mara("+combat/attack dom")
    assert flat(dom("+combat/leave")).count("concedes the fight.") == 1
    approve(mara, dom)
    dom("+combat/attack mara")
    assert "Mara can't rejoin" in flat(mara("+combat/leave"))
    assert "may fight only" in refused(mara, "+combat/attack dom")


def test_deleting_a_character_is_no_way_out(mara, dom, approve):
    approve(mara, dom)
    mara("+combat/attack dom")
    assert "in a fight" in dom("chardelete Dom")
    dom("+combat/leave")
    assert "can't be deleted yet" in flat(dom("chardelete Dom"))
    dom.mush.wait(days=1)
    assert "Only staff" in dom("chardelete Dom")


def test_a_refusal_to_delete_uses_the_game_s_own_names(dom, approve, settings):
    approve(dom)
    settings.LAMUSH_COMMANDS = {"+feedback": "+request"}
    assert "Ask with +request" in dom("chardelete Dom")


def test_a_practice_character_can_be_deleted(dom):
    dom.character.locks.add(f"delete:id({dom.account.id})")
    assert "permanently destroy" in dom("chardelete Dom")


def test_what_staff_heal_is_no_gain_that_needs_agreement(mara, dom, staff, approve):
    approve(mara, dom)
    mara("+combat/attack dom"), dom("+combat/attack mara")
    mara("+combat/pass"), dom("+combat/pass")
    staff("+hurt/heal dom=all")
    assert "Dom will attack" in dom("+combat/attack mara")


def test_a_prompt_offers_no_attack_on_someone_you_walked_out_on(mara, dom, iris, approve, refused):
    approve(mara, dom, iris)
    mara("+combat/attack dom"), dom("+combat/leave"), mara("+combat/leave")
    iris("+combat/attack dom"), dom("+combat/pass")
    mara("+combat/join"), iris("+combat/pass")
    assert "walked out" in refused(dom, "+combat/attack mara")
    prompt = flat(dom("+combat/status")).partition("waits for you")[2]
    assert "attack Iris" in prompt
    assert "attack Mara" not in prompt


@pytest.fixture(params=["approved", "practice"])
def brought_back(request, mara, dom, iris, staff, approve):
    """Iris walked out on Mara and then fell. Dom's help has put her back in that fight."""
    if request.param == "approved":
        approve(mara, dom, iris)
    mara("+combat/attack iris"), dom("+combat/join"), iris("+combat/leave")
    iris("+hurt 7")
    dom("+blood/give iris=1"), mara("+combat/pass")
    staff("+hurt/heal iris=all")
    assert (iris.sheet.fight_id, iris.body.helpless) == (mara.sheet.fight_id, False)
    return request.param


def test_everyone_is_told_who_was_brought_back(brought_back, mara, iris):
    for each in (mara, iris):
        assert each.everything.count("Iris is back in the fight.") == 1


def test_a_rescue_lifts_no_bar_and_the_prompt_offers_no_attack(brought_back, iris, refused):
    assert "may fight only someone who has attacked them" in refused(iris, "+combat/attack mara")
    prompt = flat(iris("+combat/status")).partition("waits for you")[2]
    assert "/pass" in prompt
    assert "Mara" not in prompt


def test_whoever_was_brought_back_may_fight_back_when_attacked(brought_back, mara, iris):
    mara("+combat/attack iris")
    if brought_back == "approved":
        iris("+combat/agree")  # in the aftermath, Mara has to ask
    assert "Iris will attack Mara" in iris("+combat/attack mara")


def test_a_friends_attack_lets_them_fight_that_friend_and_nobody_else(
    mush, brought_back, dom, iris, refused
):
    mush.wait(hours=1)  # past any aftermath
    dom("+combat/attack iris")
    assert "may fight only" in refused(iris, "+combat/attack mara")
    prompt = flat(iris("+combat/status")).partition("waits for you")[2]
    assert "attack Dom" in prompt
    assert "Mara" not in prompt
    assert "Iris will attack Dom" in iris("+combat/attack dom")
