import re

import pytest

from lamush import models
from tests.mush import flat, records


def play(vesper, mara, dom, attack="+combat/attack dom"):
    mara(attack)
    dom("+combat/attack mara")
    return records(vesper("+judge/resolve"))[0]


def heads(player, number):
    return re.findall(r"(\d+) coins?: (\d+) heads?", flat(player(f"+combat/why {number}")))


def test_why_gives_each_term_to_its_owner_and_the_rule_to_all(vesper, mara, dom):
    number = play(vesper, mara, dom)
    assert "Dexterity 3 + Brawl 3" in flat(mara(f"+combat/why {number}"))
    theirs = flat(dom(f"+combat/why {number}"))
    assert "Dexterity 3" not in theirs
    assert "+news combat/" in theirs


def test_a_dispute_holds_the_next_round_until_it_is_settled(vesper, mara, dom, refused):
    number = play(vesper, mara, dom)
    dom(f"+combat/dispute {number}=Wasn't she blinded?")
    mara("+combat/pass"), dom("+combat/evade")
    assert f"#{number} is disputed" in refused(vesper, "+judge/resolve")
    vesper(f"+judge/rule {number}=stands")
    assert "round 2" in vesper("+judge/resolve")


def test_a_withdrawn_dispute_lets_an_automatic_round_play(vesper, mara, dom):
    number = play(vesper, mara, dom)
    vesper("+judge/auto")
    dom(f"+combat/dispute {number}=Really?")
    mara("+combat/again")
    assert not records(dom("+combat/again"))
    assert records(dom("+combat/dispute off"))


def test_with_no_storyteller_a_dispute_goes_to_staff_and_holds_nothing(mara, dom):
    mara("+combat/attack dom")
    (number,) = records(dom("+combat/pass"))
    assert "Request" in dom(f"+combat/dispute {number}=Really?")
    mara("+combat/again")
    assert records(dom("+combat/pass"))


def test_a_ruling_replaces_the_result(vesper, mara, dom):
    number = play(vesper, mara, dom)
    vesper(f"+judge/rule {number}=+4 dom/she is blinded")
    # Dom's 3 + 4 now beats 6, and his DMT of 5 ties her soak for his LOW of 1.
    assert (mara.body.wounds, dom.body.wounds) == (1, 0)
    assert "[struck]" in dom(f"+verify {number}")


@pytest.mark.parametrize("seed", range(5))
def test_a_ruling_replays_the_same_coins(mush, seed):
    mush.seed(seed)
    vesper, mara, dom = mush.players("Vesper", "Mara", "Dom", template="brawler")
    vesper("+judge/start")
    mara("+combat/join"), dom("+combat/join")
    number = play(vesper, mara, dom)
    again = records(vesper(f"+judge/rule {number}=advantage dom/headlights"))[0]
    (hers, his), (hers_again, his_again) = heads(mara, number)[:2], heads(mara, again)[:2]
    assert hers_again == hers
    assert int(his_again[0]) == int(his[0]) + 2
    assert 0 <= int(his_again[1]) - int(his[1]) <= 2


def test_a_revised_ruling_replays_the_same_dice(mush):
    vesper, mara, dom = mush.players("Vesper", "Mara", "Dom", template="brawler")
    vesper("+judge/start Docks=revised")
    mara("+combat/join"), dom("+combat/join")
    dom("+combat/pass")
    punch = re.compile(r"#(\d+) Mara punches at Dom[^:]*: ([\d ]+),")
    number, dice = punch.search(flat(mara("+combat/attack dom"))).groups()
    replay = flat(vesper(f"+judge/rule {number}=difficulty +1 mara/it is dark"))
    assert punch.search(replay)[2] == dice


def test_undo_restores_wounds_blood_willpower_and_positions(vesper, mara, dom):
    mara("+stat kind=vampire, protean=2")
    vesper("+combat/agree")
    before = mara.sheet.fighter, dom.sheet.fighter
    number = play(vesper, mara, dom, "+combat/attack dom=claws, willpower")
    assert (mara.body.blood, mara.body.willpower, dom.body.aggravated) == (9, 3, 5)
    dom.read()
    vesper("+judge/undo wrong room")
    assert (mara.sheet.fighter, dom.sheet.fighter) == before
    told = flat(dom.read())
    assert "wrong room" in told
    assert "Round 1 waits for you" in told
    assert f"#{number} [struck]" in dom("+combat/log")


def test_after_an_undo_again_means_the_undone_declaration(vesper, mara, dom):
    play(vesper, mara, dom)
    mara("+combat/pass")
    vesper("+judge/undo oops")
    assert "Mara will attack Dom" in mara("+combat/again")


def test_undo_brings_back_someone_who_escaped(vesper, mara, dom):
    dom("+combat/attack mara"), mara("+combat/evade")
    vesper("+judge/resolve")
    assert mara.sheet.fight_id is None
    vesper("+judge/undo she was cornered")
    assert mara.sheet.fight_id == dom.sheet.fight_id


def test_what_is_declared_again_gets_new_dice(vesper, mara, dom):
    play(vesper, mara, dom)
    vesper("+judge/undo oops")
    play(vesper, mara, dom)
    rolled = models.Step.objects.exclude(last_record=None).values_list("data", flat=True)
    assert len({re.search(r'"secret":"(.*?)"', data)[1] for data in rolled}) == 2


def test_undo_needs_a_reason_and_goes_back_once(vesper, mara, dom, refused):
    assert "no round" in refused(vesper, "+judge/undo why not")
    play(vesper, mara, dom)
    assert "reason is missing" in refused(vesper, "+judge/undo")
    vesper("+judge/undo oops")
    assert "no round" in refused(vesper, "+judge/undo again")


def test_later_changes_that_stand_in_the_way_are_named(vesper, mara, dom, iris, refused):
    play(vesper, mara, dom)
    (typed,) = records(mara("+hurt 1"))
    iris("+combat/join")
    answer = refused(vesper, "+judge/undo oops")
    assert f"Mara's sheet changed (#{typed})" in answer
    assert "Iris joined" in answer
    mara("+hurt/undo"), iris("+combat/leave")
    vesper("+judge/undo oops")
    assert dom.body.wounds == 0


def test_duellists_can_undo_if_both_agree(mara, dom):
    mara("+combat/attack dom"), dom("+combat/pass")
    dom("+judge/undo I meant to evade")
    assert dom.body.wounds == 4
    mara("+combat/agree")
    assert dom.body.wounds == 0


def test_a_ruling_goes_with_the_result_that_is_undone(vesper, mara, dom):
    number = play(vesper, mara, dom)
    mara("+combat/evade")
    assert "declared again" in flat(vesper(f"+judge/rule {number}=+4 dom/she is blinded"))
    vesper("+judge/undo from the top")
    play(vesper, mara, dom)
    assert dom.body.wounds == 4
