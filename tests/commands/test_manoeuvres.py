"""Revised's manoeuvres through the game's commands."""

import pytest

from tests.mush import flat, records


@pytest.fixture
def teller(game, iris):
    vesper = game.player("Vesper")
    vesper("+judge/start =revised")
    iris("+stat potence=3, blood=4")
    iris("+combat/join")
    vesper("+npc/add Victim=mortal, strength 1, brawl 0, stamina 10, extra health 10")
    return vesper


def turn(teller, iris, typed):
    teller("+npc/do victim=pass")
    return flat(iris(typed))


def test_an_npc_s_blood_is_no_source_even_in_a_grip(teller, iris):
    assert "has Victim in a hold" in turn(teller, iris, "+combat/hold victim")
    iris("+stat dexterity=10, brawl=10")
    assert "drinks" in turn(teller, iris, "+combat/declare drink victim, willpower")
    assert iris.body.blood == 4


def test_an_undo_takes_a_grip_back_and_a_ruling_replays_it(teller, iris):
    teller("+npc/do victim=pass")
    number = records(iris("+combat/grapple victim"))[0]
    assert "difficulty 8" in flat(teller(f"+judge/rule {number}=difficulty +2 iris/wet floor"))
    assert "has Victim in a clinch" in flat(iris("+combat/status"))
    teller("+judge/undo a mistake")
    assert "clinch" not in iris("+combat/status").partition("+combat/")[0]


def test_odds_of_a_called_shot(game):
    dom = game.player("Dom")
    # 2 dice at difficulty 8 fail with no 8, 9 or 10 (49 in 100), or with one beside a 1 (6).
    assert "2 dice at difficulty 8: success 45.0%" in flat(dom("+odds/attack punch at head"))
    assert "need an automatic weapon" in flat(dom("+odds/attack burst"))


def test_a_second_weapon_leaves_the_hand_when_it_is_dropped(staff, mara):
    staff("+weapon/grant mara=knife")
    staff("+weapon/grant mara=sap")
    mara("wield knife")
    assert "another weapon" in flat(mara("+weapon/second knife"))
    mara("+weapon/second sap")
    mara("drop sap")
    fighter = mara.sheet.fighter
    assert (fighter.weapon.type, fighter.second) == ("knife", None)


def test_the_table_of_manoeuvres_fits_one_screen_and_follows_the_rules(game, mara):
    assert len(mara("+news revised/manoeuvres").splitlines()) <= 24
    game.rules('[manoeuvres.headbutt]\ndifficulty = 3\nabout = "rude"')
    assert "headbutt Dex+Brawl 9 Str rude" in flat(mara("+news revised/manoeuvres"))


@pytest.fixture
def disarmed(game, staff, mara, iris):
    """Mara, whose knife Iris has knocked to the floor."""
    game.rules('ruleset = "revised"')
    staff("+weapon/grant mara=knife"), mara("wield knife")
    iris("+stat strength=10, dexterity=10, brawl=10, potence=10")
    iris("+combat/attack mara=disarm, willpower")
    assert "drops it" in flat(mara("+combat/pass"))
    return mara


@pytest.mark.parametrize("typed", ["+weapon/second knife", "drop knife", "give knife = wren"])
def test_a_fallen_weapon_is_out_of_reach_until_it_is_retrieved(disarmed, iris, refused, typed):
    disarmed("unwield")
    assert "on the floor" in refused(disarmed, typed)
    disarmed("+combat/declare retrieve"), iris("+combat/pass")
    assert "on the floor" not in flat(disarmed(typed))


def test_a_fallen_weapon_stays_there_when_staff_adjust_it(disarmed, staff):
    staff("+weapon/adjust knife=accuracy 1")
    disarmed("unwield"), disarmed("wield knife")
    assert "on the floor" in flat(disarmed("+combat/declare strike iris"))


@pytest.fixture
def beset(game, iris):
    """Iris, once three slower NPCs have declared punches at her."""
    game.rules("[revised]\nseveral_opponents = true\nammunition = true")
    vesper = game.player("Vesper")
    iris("+stat dexterity=10, wits=10")
    vesper("+judge/start =revised"), iris("+combat/join")
    vesper("+npc/add Thug*3=mortal"), vesper("+npc/do thug*=declare punch iris")
    return iris


def test_odds_count_the_opponents_who_have_declared(beset):
    assert "at difficulty 8" in flat(beset("+odds/attack punch"))  # 6, and 1 each for two more


def test_a_long_prompt_keeps_the_defence_and_the_way_out(beset):
    prompt = flat(beset("+combat/status"))
    assert "/declare full dodge" in prompt and "/pass" in prompt


def test_a_full_clip_is_shown_where_shots_are_counted(beset, staff):
    staff("+weapon/grant iris=heavy revolver"), beset("wield heavy revolver")
    assert "6 of 6 rounds" in flat(beset("+combat"))
