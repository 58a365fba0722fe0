"""Power over a character comes from joining, and discretion needs those whom it could harm."""

import pytest

from tests.mush import flat, records


@pytest.fixture
def thug(vesper):
    vesper("+npc/add Thug=brawler")


@pytest.mark.parametrize("yes", ["+combat/join", "+combat/agree"])
def test_an_npcs_attack_on_a_stranger_is_held_until_they_join(vesper, thug, iris, yes):
    assert "waits for Iris to join" in flat(vesper("+npc/do thug=attack iris"))
    assert "skip you, act for you and hurt you" in flat(iris.read())
    assert iris.sheet.fight_id is None
    assert "+combat/join" in iris("+combat/status")
    assert "Thug will attack Iris" in iris(yes)


def test_a_strangers_attack_on_an_npc_is_held_until_they_join(vesper, thug, iris, refused):
    assert "that is held" in flat(iris("+combat/attack thug"))
    assert "You have no power over Iris" in refused(vesper, "+hurt iris=17A")
    joined = flat(iris("+combat/join"))
    assert "You join Ambush. Vesper runs it, and may skip you, act for you and hurt you." in joined
    assert "Iris will attack Thug" in joined


def test_attacking_a_player_in_a_fight_is_not_joining_it(vesper, iris, refused):
    assert "you have not joined it" in flat(iris("+combat/attack dom"))
    for typed in ("+hurt iris=17A", "+judge/restrain iris", "+frenzy iris=rage"):
        assert "has not joined" in refused(vesper, typed)


def test_npcs_that_choose_for_themselves_leave_the_unjoined_alone(vesper, thug, mara, dom, iris):
    iris("+combat/attack dom")
    vesper("+npc/auto thug=iris"), vesper("+judge/skip mara, dom"), vesper("+judge/resolve")
    assert "Thug will attack Iris" not in iris.everything
    assert records(iris.everything)


def test_staffs_npcs_may_attack_anyone(staff, iris):
    staff("+judge/start"), staff("+npc/add Cop=gunman"), staff("+npc/do cop=attack iris")
    assert iris.sheet.fight_id


@pytest.mark.parametrize(
    "typed", ["+judge/mod dom=+20/x", "+judge/pause", "+judge/end", "+hurt/heal dom=1"]
)
def test_the_unjoined_fight_by_the_dice_alone(vesper, dom, iris, typed):
    dom("+hurt 1"), dom("+combat/attack iris")
    assert "+combat/agree from Iris" in flat(vesper(typed))


def test_a_modifier_set_beforehand_does_not_reach_a_stranger(vesper, mara, dom, iris):
    vesper("+judge/mod dom=+20/x")
    dom("+combat/attack iris"), mara("+combat/pass"), iris("+combat/attack dom")
    vesper("+judge/resolve")
    assert iris.body.wounds == 0


def test_nobody_is_drawn_into_a_paused_fight(vesper, dom, iris, refused):
    vesper("+judge/pause")
    assert "paused" in refused(dom, "+combat/attack iris")


DISCRETION = [
    *("+judge/skip mara", "+judge/for mara=pass", "+judge/end", "+judge/pause", "+hurt mara=1"),
    *(
        "+judge/handover iris",
        "+judge/mod thug=+20/x",
        "+judge/restrain mara",
        "+npc/add B=vampire",
    ),
    *("+stat thug/brawl=10", "+npc/remove thug", "+npc/do thug=wield rifle", "+blood/award thug=1"),
]


@pytest.mark.parametrize("interest", ["character", "retainer", "former", "alt"])
def test_an_interested_storyteller_needs_agreement_for_all_discretion(
    game, vesper, thug, mara, dom, iris, interest
):
    if interest == "alt":
        dom("+combat/leave")
        dom.character.db_account = vesper.account
        dom("+combat/join")
    elif interest == "retainer":
        vesper("+npc/retainer Rex=mortal"), vesper("+npc/do rex=join")
    else:
        vesper("+combat/join")
        vesper("+combat/leave" if interest == "former" else "+combat/status")
    assert [typed for typed in DISCRETION if "Nothing is done yet" not in vesper(typed)] == []


def test_one_command_can_gather_several_agreements_in_turn(vesper, mara, dom):
    vesper("+combat/join"), vesper("+judge/skip mara, dom")
    mara("+combat/agree")
    assert "Vesper skips Mara and Dom" in dom("+combat/agree")


def test_a_failed_declaration_tells_the_storyteller_nothing_and_its_player_sees_it(
    vesper, dom, iris
):
    iris("+combat/join")
    answers = {
        flat(vesper(f"+judge/for {each.name}=attack mara=claws")).replace(each.name, "X")
        for each in (dom, iris)
    }
    assert answers == {"Vesper tries to declare for X, but it can't be done: attack mara=claws"}
    assert "Vesper tries to declare for Dom" in dom.read()


def test_sunlight_tells_a_storyteller_nothing_unless_its_player_agrees(vesper, dom, iris):
    iris("+combat/join")
    answers = {
        flat(vesper(f"+hurt/sun {name}=faint")).replace(name, "X") for name in ("Dom", "Iris")
    }
    assert len(answers) == 1
    assert "asks to expose Dom to sunlight" in dom.read()
    iris("+combat/agree")
    assert iris.body.aggravated


def test_no_npc_or_retainer_takes_a_players_name_wherever_they_are(game, vesper, iris, refused):
    iris.character.location = game.new_room("Street")
    assert "already someone" in refused(vesper, "+npc/add IRIS=mortal")
    assert "already someone" in refused(vesper, "+npc/retainer Ir\u00eds=mortal")


def test_no_npc_or_retainer_takes_a_name_that_looks_like_a_players(vesper, iris, refused):
    cyrillic, greek, armenian = "\u041c\u0430r\u0430", "\u039c\u0391R\u0391", "D\u0585m"
    for name in (
        "Mara.",
        "M-a ra",
        "lris",
        "D0m",
        "Dorn",
        "D\u00f8m",
        "Dom\u3164",
        cyrillic,
        greek,
        armenian,
    ):
        assert "looks the same" in refused(vesper, f"+npc/add {name}=mortal")
        assert "looks the same" in refused(vesper, f"+npc/retainer {name}=mortal")
    vesper("+npc/add Maria, Dom2, \u0418\u0432\u0430\u043d=mortal")
    assert vesper("+npc").count("Unhurt") == 3


def test_every_record_marks_a_retainer_or_an_npc(vesper, thug, mara, dom):
    mara("+npc/retainer Rex=mortal"), mara("+npc/do rex=join"), mara("+npc/do rex=attack thug")
    vesper("+npc/do thug=attack rex"), vesper("+judge/skip mara, dom")
    (number,) = records(vesper("+judge/resolve"))
    verified = flat(dom(f"+verify {number}"))
    assert "Thug (NPC, Brawl 6)" in verified
    assert "Rex (retainer, Brawl 3)" in verified
    assert "Rex (retainer) 1 level" in flat(mara("+hurt rex=1"))
