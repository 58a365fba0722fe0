"""The policy by itself: a pure function of the facts."""

import ast
from pathlib import Path

import pytest

import lamush
from lamush.services.permissions.clauses import Allow, Ask, Deny
from lamush.services.permissions.facts import Fact, Group
from lamush.services.permissions.policy import POLICY, decide

JOINED, UNJOINED, STORYTELLER = 1, 2, 9


class Given:
    def __init__(self, *facts, arbiter=False):
        self.facts, self.arbiter = facts, arbiter

    def holds(self, fact):
        return fact in self.facts

    def players(self, group):
        return {
            Group.SUBJECT: {JOINED},
            Group.HARMED: {JOINED, UNJOINED},
            Group.UNJOINED: {UNJOINED},
            Group.ARBITER: {STORYTELLER} if self.arbiter else set(),
        }[group]


@pytest.mark.parametrize("action", POLICY)
def test_every_row_ends_in_a_clause_that_always_applies(action):
    *earlier, last = POLICY[action].clauses
    assert (last.when, all(clause.when for clause in earlier)) == ((), True)


def test_every_row_is_used_and_every_action_that_is_asked_has_a_row():
    asked, mentioned = set(), set()
    for module in Path(lamush.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(module.read_text())) if module.stem != "policy" else ():
            if isinstance(node, ast.Constant):
                mentioned.add(node.value)
            if isinstance(node, ast.Call) and ast.unparse(node.func).startswith("authority."):
                asked.update(
                    each.value for each in node.args[1:2] if isinstance(each, ast.Constant)
                )
    assert "heal" in asked
    assert asked <= POLICY.keys() <= mentioned


@pytest.mark.parametrize(
    ("facts", "decision"),
    [
        ((Fact.STAFF,), Allow()),
        ((Fact.RUNS,), Ask({UNJOINED}, set())),
        ((Fact.RUNS, Fact.INTERESTED), Ask({JOINED, UNJOINED}, set())),
        ((Fact.STAFF, Fact.INTERESTED), Ask({JOINED, UNJOINED}, set())),
        ((), Ask({JOINED, UNJOINED}, set())),
    ],
)
def test_discretion_asks_all_it_could_harm_but_those_who_joined_a_fair_fight(facts, decision):
    assert decide("discretion", Given(*facts)) == decision


def test_a_fair_storyteller_can_answer_for_those_who_joined_and_for_nobody_else():
    facts = Given(Fact.OWN, Fact.FIGHTING, Fact.FROM_THIS_FIGHT, arbiter=True)
    assert decide("heal", facts) == Ask({UNJOINED}, {JOINED}, STORYTELLER)


def test_a_refusal_gives_its_reason():
    decision = decide("read_sheet", Given())
    assert isinstance(decision, Deny)
    assert "private" in decision.reason
