"""Reserving an action, and breaking in with it."""

import pytest

from tests.rules.revised.loaded import Fight, boxer, size
from tests.rules.scripted import fighter


def reserving(text, bob="punch dee"):
    """Ann scores 18, Bob 16 and Cy 14. Dee is there to be hit."""
    fight = Fight(Ann=boxer(), Bob=boxer(), Cy=boxer(), Dee=fighter())
    fight.play(Ann=text, Bob=bob, Cy="punch dee")
    return fight


@pytest.mark.parametrize(
    ("moment", "order"),
    [
        ("before bob", ["Ann", "Bob", "Cy"]),
        ("before cy", ["Bob", "Ann", "Cy"]),
        ("at 17", ["Ann", "Bob", "Cy"]),
        ("at 15", ["Bob", "Ann", "Cy"]),
        ("at 7", ["Bob", "Cy", "Ann"]),
        ("last", ["Bob", "Cy", "Ann"]),
    ],
)
def test_a_reserved_action_enters_at_its_named_moment_unasked(moment, order):
    assert reserving(f"reserve punch dee {moment}").actors() == order


@pytest.mark.parametrize("moment", ["at 16", "at 17", "before ann", "before bob"])
def test_a_reserved_action_enters_strictly_below_its_own_score(moment):
    fight = Fight(Ann=boxer(), Bob=boxer())
    fight.refuses("Bob", f"reserve punch ann {moment}", "below your own initiative of 16")


def test_with_no_moment_the_holder_is_asked_before_each_later_action():
    fight = reserving("reserve punch dee")
    assert (fight.asked(), fight.actors()) == ([("Ann", "reserve")], [])
    assert fight.actors(fight.answer("Ann", "wait")) == ["Bob"]
    [prompt] = fight.ruleset.waiting(fight.table)
    assert fight.read(events=prompt.notes) == "Cy is about to act."
    made = fight.answer("Ann", "act")
    assert (fight.actors(made), size(made[0].roll)) == (["Ann", "Cy"], 6)


def test_the_holder_is_not_asked_before_anyone_faster_in_any_pass():
    fight = reserving("punch dee, kick dee", bob="reserve punch dee")
    assert fight.actors() == ["Ann"]
    assert fight.actors(fight.answer("Bob", "wait")) == ["Cy", "Ann"]


def test_the_holder_has_a_last_chance_and_then_the_action_is_lost():
    fight = reserving("reserve punch dee")
    for _ in ("before Bob", "before Cy", "at the end"):
        fight.answer("Ann", "wait")
    assert "The action that Ann reserved goes unused." in fight.read()
    assert fight.actors(fight.play(Bob="punch dee")) == ["Bob"]


def test_the_slowest_fighter_can_still_use_a_reserved_action():
    fight = Fight(Ann=boxer(), Bob=boxer())
    fight.play(Bob="reserve punch ann")
    assert fight.actors(fight.answer("Bob", "act")) == ["Bob"]


@pytest.mark.parametrize(
    ("answer", "order"),
    [
        ("wait all", ["Bob", "Cy"]),
        ("act last", ["Bob", "Cy", "Ann"]),
        ("act before cy", ["Bob", "Ann", "Cy"]),
    ],
)
def test_the_holder_can_answer_for_the_whole_turn(answer, order):
    fight = reserving("reserve punch dee")
    assert fight.actors(fight.answer("Ann", answer)) == order
    assert fight.table.position.round == 2


def test_a_moment_named_in_an_answer_must_be_below_ones_score_too():
    reserving("reserve punch dee").refuses("Ann", "act at 18", "below your own initiative")


def test_the_faster_of_two_holders_is_asked_first():
    fight = reserving("reserve punch dee", bob="reserve kick dee")
    fight.type("Ann", "wait all")
    assert fight.asked() == [("Bob", "reserve")]
    assert fight.actors(fight.answer("Bob", "act")) == ["Bob", "Cy"]


def test_a_reserved_action_can_be_aborted_to_a_dodge():
    fight = reserving("reserve punch dee", bob="punch ann")
    fight.type("Ann", "wait")
    assert fight.asked() == [("Ann", "abort")]
    assert fight.actors(fight.answer("Ann", "abort")) == ["Bob", "Cy"]
    assert fight.table.position.round == 2


def test_a_reserve_must_have_been_declared():
    reserving("punch bob").refuses("Cy", "act", "No reserved action")
