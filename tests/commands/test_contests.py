import re

import pytest

from tests.mush import flat, records


@pytest.mark.parametrize(
    ("typed", "ending"),
    [
        ("8 vs 6", "Challenger wins."),
        ("6 VS 8", "Defender wins."),
        ("6+adv vs 8", "Tie."),
        ("dex+brawl vs 6", "Tie."),
        ("dex+brawl, at 5 vs 6", "Defender wins."),
    ],
)
def test_a_contest_ends_with_its_verdict_for_the_whole_room(mara, dom, typed, ending):
    dom.read()
    assert mara(f"+contest {typed}").endswith(ending)
    assert dom.read().endswith(ending)


def test_a_verdict_is_never_parted_by_wrapping(game):
    for width in range(30, 60):
        player = game.player(f"Narrow{width}")
        player.session.protocol_flags["SCREENWIDTH"] = {0: width}
        assert player("+contest 8+adv vs 6").endswith("Challenger wins.")


def test_traits_take_the_wound_penalty_and_numbers_do_not(mara):
    mara("+hurt 2")
    by_traits = flat(mara("+contest dex+brawl vs 5"))
    assert "wound penalty of 1" in by_traits
    assert by_traits.endswith("Tie.")
    assert mara("+contest 6 vs 5").endswith("Challenger wins.")


def test_willpower_buys_one_advantage(mara):
    assert mara("+contest 5, willpower vs 6").endswith("Challenger wins.")
    assert mara.body.willpower == 3


def test_the_defender_answers_second_knowing_the_total(mara, dom):
    dom.read()
    assert not records(mara("+contest dom=wits vs dex+dodge"))
    assert "total of 2" in flat(dom.read())
    assert dom("+contest/accept").endswith("Defender wins.")
    assert "Nobody has challenged you" in dom("+contest/accept")


def test_the_defender_may_understate_but_not_overstate(mara, dom, refused):
    mara("+contest dom=wits vs dex+dodge")
    assert "3 or less" in refused(dom, "+contest/accept 9")
    assert dom("+contest/accept 1").endswith("Challenger wins.")


def test_the_defender_may_yield_and_the_challenger_withdraw(mara, dom):
    mara("+contest dom=8 vs 6")
    assert "yields" in dom("+contest/yield")
    mara("+contest dom=8 vs 6")
    mara("+contest/cancel")
    assert "Nobody has challenged you" in dom("+contest/accept")


def test_two_challengers_must_be_told_apart(mara, dom, iris, refused):
    mara("+contest dom=8 vs 6")
    iris("+contest dom=1 vs 6")
    assert "Iris or Mara" in refused(dom, "+contest/accept")
    assert dom("+contest/accept iris=").endswith("Defender wins.")


@pytest.mark.parametrize("typed", ["+privatecontest dom=8 vs 6", "+roll/private dom=5"])
def test_a_private_result_reaches_only_those_named_and_staff(mara, dom, iris, staff, typed):
    dom.read(), iris.read(), staff.read()
    (number,) = records(mara(typed))
    assert records(dom.read()) == [number]
    assert not iris.read() + staff.read()
    assert "no record" in iris(f"+combat/why {number}")
    assert records(staff(f"+verify #{number}")) == [number]


def test_a_roll_counts_the_dice_that_it_shows(mara):
    for _ in range(20):
        shown = flat(mara("+roll 5 vs 7"))
        dice = [int(die) for die in re.search(r": ([\d ]+)\.", shown)[1].split()]
        hits = sum(die >= 7 for die in dice)
        net = hits - dice.count(1)
        ending = "Botch." if not hits and 1 in dice else "Failure."
        assert len(dice) == 5
        assert shown.endswith(
            {1: "1 success."}.get(net, f"{net} successes.") if net > 0 else ending
        )


def test_odds_are_exact(mush):
    player = mush.player("Ana")
    assert "win 60.5%, tie 18.3%, lose 21.2%" in player("+odds 8 vs 6")
    assert "win 61.3%, tie 19.3%, lose 19.4%" in player("+odds 5+adv vs 5")
    # One die at difficulty 8: three faces succeed, and one botches.
    assert "success 30.0%, failure 60.0%, botch 10.0%" in player("+odds/roll 1 vs 8")
    assert "over 99.9%" in player("+odds 100 vs 1")


def test_odds_never_read_an_opponents_sheet(mara, refused):
    assert "private" in refused(mara, "+odds 5 vs dex+dodge")
