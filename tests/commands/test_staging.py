"""Called rolls, moving a fight, chases, skips and forecasts. The higher total always wins."""

import re

import pytest
from django.conf import settings
from evennia.utils import create

from lamush.services.state.unit_of_work import Work
from tests.mush import NO_CHANCE, flat, records


def table(text):
    return [line.split()[:2] for line in text.splitlines() if re.search(r"  #\d+$", line)]


def test_a_called_contest_gives_one_table_with_the_best_first(vesper, mara, dom):
    vesper("+npc/add Thug=mortal, wits 3")
    vesper("+npc/add Genius=mortal, wits 6")
    answer = vesper("+judge/call mara, thug, genius=contest wits vs 3")
    assert table(answer) == [["Genius", "wins"], ["Thug", "ties"], ["Mara", "loses"]]
    assert len(records(mara.read())) == 3


def test_a_called_roll_s_table_agrees_with_its_dice(vesper, mara):
    answer = vesper("+judge/call perception+wits vs 2")
    assert {name for name, _ in table(answer)} == {"Mara", "Dom"}
    for name, result in table(answer):
        faces = re.search(rf"{name} rolls.*?: ([\d ,]+)", flat(answer))[1]
        dice = list(map(int, re.findall(r"\d+", faces)))[:4]
        assert int(result if result.isdigit() else 0) == max(0, 4 - 2 * dice.count(1))


def test_only_the_storyteller_learns_of_a_secret_roll(vesper, mara):
    mara.read()
    answer = vesper("+judge/secret perception+alertness")
    assert {line.split()[0] for line in answer.splitlines()} == {"Name", "Mara", "Dom"}
    assert not mara.read()
    assert "rolls" not in mara("+combat/why 1") + mara("+combat/log")


def test_a_secret_roll_shows_the_dice_only_of_a_sheet_that_its_reader_may_read(vesper, staff):
    vesper("+npc/add Thug=mortal")
    answer = vesper("+judge/secret mara, thug=strength")
    assert "Thug (NPC) rolls" in answer
    assert "Mara rolls" not in answer + vesper("+verify 1") + vesper("+combat/log")
    assert "Mara rolls" in staff("+verify 1")


@pytest.mark.parametrize(
    ("roll", "cause"),
    [
        ("dominate+wits", "Dominate is the player's"),
        ("wits, willpower", "Willpower and specialties"),
        ("contest wits", "The total to beat"),
        ("iris=wits", "has not joined"),
    ],
)
def test_a_call_can_t_probe_or_spend_what_is_the_player_s(vesper, iris, refused, roll, cause):
    iris("+combat/attack dom")
    assert cause in refused(vesper, f"+judge/secret {roll}")


@pytest.fixture
def yard(game):
    room = game.new_room("Yard")
    door = settings.BASE_EXIT_TYPECLASS, "north", game.room
    room.ndb.door = create.create_object(*door, destination=room, aliases=["n"])
    return room


def test_a_fight_moves_with_its_fighters_and_leaves_onlookers(vesper, mara, dom, iris, yard):
    vesper("+npc/add Thug=mortal")
    mara("+combat/attack thug")
    dom.disconnect()
    vesper("+judge/move n")
    dom.connect()
    assert [each.character.location.key for each in (vesper, mara, dom, iris)] == [
        *["Yard"] * 3,
        "Alley",
    ]
    dom("+combat/pass")
    mara(":follows.")
    assert "Thug" in vesper("+judge/resolve")
    log = dom("+scene/log")
    assert "moves the fight to Yard" in log
    assert "Mara follows." in log
    assert "follows" not in iris.everything


def test_whoever_a_fight_moves_in_on_is_told_of_it_and_of_the_log(game, vesper, iris, yard):
    iris(":has been told of the log once.")
    iris.character.location = yard
    newcomer = game.player("Teo")
    newcomer.character.location = yard
    iris.read(), newcomer.read()
    vesper("+judge/move north")
    for onlooker in (iris, newcomer):
        told = flat(onlooker.read())
        assert told.startswith("A fight spills in from Alley.")
        assert told.count("is being logged here") == 1


def test_a_dropped_onlooker_keeps_no_place_in_a_scene_that_has_moved_on(vesper, mara, iris, yard):
    iris(":watches.")
    iris.disconnect()
    mara(":shouts in the Alley.")
    vesper("+judge/move north")
    mara(":whispers in the Yard.")
    seen = iris.connect() + iris("+scene/log")
    assert seen.count("shouts in the Alley") == 2
    assert "whispers" not in seen


def test_an_onlooker_who_asks_for_a_fight_s_log_is_sent_to_the_scene_s(vesper, mara, iris):
    rolled = mara("+roll 5")
    vesper("+judge/end")
    assert iris("+combat/log 1").endswith("+scene/log")
    assert records(rolled) == records(iris("+scene/log"))


def test_a_fight_takes_nobody_past_a_lock(vesper, dom, yard, refused):
    yard.ndb.door.locks.add(f"traverse:not id({dom.character.id})")
    assert "Dom can't pass" in refused(vesper, "+judge/move north")


def test_someone_who_has_not_joined_is_asked_before_being_moved(vesper, iris, yard):
    iris("+combat/attack dom")
    assert "Nothing is done yet" in vesper("+judge/move north")
    iris("+combat/agree")
    assert iris.character.location == yard


@pytest.mark.parametrize(
    ("dexterity", "story"),
    [
        (9, ["leads by 3", "gets clean away"]),
        (1, ["leads by 1", "is caught"]),
        (3, ["leads by 2"] * 3 + ["gets clean away"]),
    ],
)
def test_a_chase_ends_by_the_lead_or_by_the_rounds(vesper, dom, dexterity, story):
    # Dom has Dexterity 2 and Athletics 1.
    vesper(f"+npc/add Thief=mortal, dexterity {dexterity}, athletics 0")
    told = [vesper("+judge/chase thief=dom"), *(vesper("+judge/chase thief") for _ in story[1:])]
    assert all(words in flat(text) for words, text in zip(story, told, strict=True))
    assert ("Thief" in dom("+combat/status")) == (story[-1] == "is caught")


def test_a_player_who_escapes_can_be_run_down_once(game, vesper, mara, dom, refused):
    game.rules(NO_CHANCE)
    vesper("+npc/add Hound=mortal, dexterity 1, brawl 0, athletics 9")
    for player, command in ((mara, "+combat/evade"), (dom, "+combat/pass")):
        player(command)
    vesper("+npc/do hound=attack mara")
    assert "gets away" in vesper("+judge/resolve")
    vesper("+judge/chase mara")
    vesper("+judge/chase mara")
    assert "Mara is caught" in flat(mara.read())
    assert mara.sheet.fight_id
    mara("+combat/leave")
    assert "out of this fight" in refused(vesper, "+judge/chase mara")


def test_a_game_sets_the_chase_s_rules(game, mara):
    game.rules(NO_CHANCE + '[chase]\ntraits = ["stamina"]\nhead_start = 1')
    for command in ("+judge/start", "+npc/add Hare=mortal, dexterity 9, stamina 1"):
        mara(command)
    mara("+npc/add Tortoise=mortal")
    assert "Hare is caught" in mara("+judge/chase hare=tortoise")


def test_one_skip_answers_every_interrupt_of_the_turn(game, dom):
    vesper = game.player("Vesper")
    vesper("+judge/start =revised")
    dom("+stat dexterity=1, wits=1, stamina=10")
    dom("+combat/join")
    vesper("+npc/add Thug*3=mortal, dexterity 10, wits 10, strength 1, brawl 0")
    dom("+combat/attack thug1")
    vesper("+npc/do all=attack dom")
    vesper("+judge/resolve")
    assert "abort" in dom("+combat/status")
    told = flat(vesper("+judge/skip dom"))
    assert "Dom was skipped this turn" in told
    assert "turn 2" in dom("+combat/status")


def test_a_forecast_reports_a_foregone_conclusion_and_changes_nothing(game, vesper):
    vesper("+npc/add Giant=brawler, strength 10, dexterity 10, stamina 10")
    before = game.stored()
    told = flat(vesper("+judge/forecast mortal*2"))
    assert "The players win 0%" in told
    assert "from 200 fights" in told
    assert game.stored() == before


def test_a_forecast_uses_a_player_s_sheet_only_if_they_agree(vesper, mara):
    vesper("+npc/add Weakling=mortal, strength 1, dexterity 1, stamina 1")
    assert "Forecast" not in vesper("+judge/forecast mara")
    mara("+combat/agree")
    assert "The players win 100%" in flat(vesper.read())


def test_a_storyteller_who_fights_elsewhere_can_still_step_down(game, vesper, iris):
    roof = game.new_room("Roof")
    for each in (vesper, iris):
        each.character.move_to(roof)
    vesper("+combat/attack iris")
    vesper("+combat/drop me")
    assert not Work(None).told_by(vesper.character.id)


def test_someone_in_the_earth_is_neither_moved_nor_chased(vesper, iris, yard, refused):
    iris("+stat protean=3"), iris("+power earth meld"), iris("+combat/join")
    for typed in ("+judge/move north", "+judge/chase iris=dom"):
        assert "Iris can't be moved" in refused(vesper, typed)
