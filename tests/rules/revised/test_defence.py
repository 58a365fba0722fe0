"""Dodging, blocking, parrying and aborting."""

import pytest

from lamush.combat.revised.events import Attack
from tests.rules.revised.loaded import Fight, boxer, gunman, hits, size
from tests.rules.scripted import fighter


def exchange(attacker, deed, defender, defence, attack=0, against=0):
    """The slower fighter defends, and so declares without knowing the attack."""
    fight = Fight(Ann=attacker, Bob=defender)
    fight.load("Ann", attack=hits(attack))
    fight.load("Bob", defence=hits(against))
    made = fight.play(Ann=f"{deed} bob", Bob=defence)
    return made[0] if made else fight.answer("Bob", "take")[0]


@pytest.mark.parametrize(
    ("defence", "dice"), [("block", 3 + 1), ("parry", 3 + 2), ("dodge", 3 + 4)]
)
def test_each_defence_has_its_pool_at_difficulty_6(defence, dice):
    defender = fighter(weapon="sword", dexterity=3, brawl=1, melee=2, dodge=4)
    made = exchange(boxer(), "punch", defender, defence)
    assert (size(made.against), made.against.pool.difficulty) == (dice, 6)


@pytest.mark.parametrize(("against", "hit"), [(2, True), (3, False), (4, False)])
def test_three_successes_take_three_to_evade(against, hit):
    assert bool(exchange(boxer(), "punch", boxer(), "dodge", 3, against).damage) is hit


def test_4_successes_with_2_dodged_and_weapon_4_roll_5_damage_dice():
    made = exchange(gunman("light pistol"), "shoot", boxer(), "dodge", 4, 2)
    assert size(made.damage.roll) == 5


def test_a_full_dodge_loses_a_die_for_each_attack_after_the_first():
    fight = Fight(Ann=boxer(), Bob=gunman(), Cy=boxer())
    made = fight.play(Ann="punch cy, kick cy", Bob="shoot cy", Cy="evade")
    assert [size(each.against) for each in made] == [5, 4, 3]


def test_a_full_dodge_ends_when_its_dice_do():
    made = Fight(Ann=boxer(), Bob=fighter()).play(Ann="kick bob, kick bob, kick bob", Bob="evade")
    assert [isinstance(each, Attack) for each in made] == [False, False, True]


def test_a_full_dodge_is_the_whole_turn():
    Fight(Ann=boxer(), Bob=boxer()).refuses("Bob", "full dodge, punch ann", "the whole turn")


def test_a_declared_defence_answers_one_attack():
    fight = Fight(Ann=boxer(), Bob=boxer(), Cy=boxer())
    first, second = fight.play(Ann="punch cy", Bob="punch cy", Cy="dodge")
    assert first.defence == "dodge"
    assert isinstance(second, Attack)


def test_a_defence_answers_the_first_attack_that_it_can_with_its_own_penalty():
    fight = Fight(Ann=gunman(), Bob=boxer(), Cy=boxer())
    shot, punch = fight.play(Ann="shoot cy", Bob="punch cy", Cy="block, dodge")
    assert (shot.defence, size(shot.against)) == ("dodge", 5 - 3)
    assert (punch.defence, size(punch.against)) == ("block", 6 - 2)


def test_a_defence_can_be_kept_for_a_named_attacker():
    fight = Fight(Ann=boxer(), Bob=boxer(), Cy=boxer())
    made = fight.play(Ann="punch cy", Bob="punch cy", Cy="dodge bob, block")
    assert [each.defence for each in made] == ["block", "dodge"]


@pytest.mark.parametrize(
    ("defender", "blocks"),
    [
        (boxer(), False),
        (boxer("vampire"), False),
        (boxer(armor="reinforced clothing"), True),
        (boxer("vampire", fortitude=1), True),
    ],
)
@pytest.mark.parametrize("harm", ["lethal", "aggravated"])
def test_only_armour_or_fortitude_blocks_lethal_and_aggravated(defender, blocks, harm):
    attacker = boxer(weapon="knife")
    attacker = attacker.but(weapon=attacker.weapon.but(changes={"harm": harm}))
    assert isinstance(exchange(attacker, "strike", defender, "block"), Attack) is not blocks


def test_anyone_can_block_a_bashing_weapon():
    assert exchange(boxer(weapon="club"), "strike", boxer(), "block").defence == "block"


@pytest.mark.parametrize("defence", ["block", "parry"])
@pytest.mark.parametrize("weapon", ["heavy pistol", "bow", "javelin"])
def test_a_ranged_attack_is_neither_blocked_nor_parried(defence, weapon):
    defender = boxer(weapon="sword", armor="reinforced clothing")
    assert isinstance(exchange(gunman(weapon), "attack", defender, defence), Attack)


@pytest.mark.parametrize("text", ["block", "block bob", "kick bob, parry"])
def test_blocking_a_declared_bullet_is_refused(text):
    fight = Fight(Ann=boxer(weapon="sword"), Bob=gunman())
    fight.type("Bob", "shoot ann")
    fight.refuses("Ann", text, "dodged, but not blocked or parried")


def test_blocking_a_declared_knife_barehanded_is_refused_privately():
    fight = Fight(Ann=boxer(), Bob=boxer(weapon="knife"))
    fight.type("Bob", "strike ann")
    assert fight.refuses("Ann", "block", "armour or Fortitude").private


def test_a_parry_needs_a_melee_weapon():
    Fight(Ann=boxer(), Bob=gunman()).refuses("Bob", "parry", "need a melee weapon")


def test_a_parry_that_beats_a_brawler_rolls_the_weapons_damage_with_the_margin_less_one():
    fight = Fight(Ann=boxer(), Bob=boxer(weapon="sword"))
    fight.load("Ann", attack=hits(1))
    fight.load("Bob", defence=hits(4), damage=hits(2))
    [made] = fight.play(Ann="punch bob", Bob="parry")
    assert size(made.damage.roll) == 3 + 2 + (3 - 1)
    assert (fight["Ann"].body.lethal, fight["Bob"].body.wounds) == (2, 0)
    assert "The parry catches Ann." in fight.read()


def test_a_parry_that_only_matches_a_brawler_or_meets_a_weapon_does_no_damage():
    fencer = boxer(weapon="sword")
    assert exchange(boxer(), "punch", fencer, "parry", 2, 2).damage is None
    assert exchange(fencer, "strike", fencer, "parry", 1, 4).damage is None


def test_an_abort_is_asked_before_the_attack_is_rolled_and_costs_only_the_action():
    fight = Fight(Ann=gunman(), Bob=boxer())
    assert fight.play(Ann="shoot bob", Bob="punch ann") == []
    [prompt] = fight.ruleset.waiting(fight.table)
    assert (prompt.question, fight.read(events=prompt.notes)) == ("abort", "Ann shoots at Bob.")
    [made] = fight.answer("Bob", "abort")
    assert (made.defence, size(made.against), fight["Bob"].body.willpower) == ("dodge", 5, 3)


def test_an_abort_takes_the_next_unspent_action_with_its_penalty():
    fight = Fight(Ann=boxer(), Bob=boxer(), Cy=fighter())
    fight.play(Ann="punch cy, kick cy", Bob="punch ann")
    [made] = fight.answer("Ann", "abort")
    assert size(made.against) == 5 - 3
    assert fight.actors() == ["Ann", "Bob"]


def test_taking_an_attack_keeps_the_action():
    fight = Fight(Ann=boxer(), Bob=boxer())
    fight.play(Ann="punch bob", Bob="punch ann")
    made = fight.answer("Bob", "take")
    assert fight.actors(made) == ["Ann", "Bob"]
    assert isinstance(made[0], Attack)


def test_a_defence_that_cannot_answer_can_be_aborted():
    fight = Fight(Ann=gunman(), Bob=boxer())
    fight.play(Ann="shoot bob", Bob="block")
    assert fight.answer("Bob", "abort")[0].defence == "dodge"


def test_an_abort_can_take_willpower():
    fight = Fight(Ann=gunman(), Bob=boxer())
    fight.play(Ann="shoot bob", Bob="punch ann")
    [made] = fight.answer("Bob", "abort willpower")
    assert (made.against.successes, fight["Bob"].body.willpower) == (1, 2)


def test_one_answer_can_take_every_attack_of_the_turn():
    fight = Fight(Ann=boxer(), Bob=boxer(), Cy=boxer())
    fight.play(Ann="punch cy", Bob="punch cy", Cy="punch ann")
    assert fight.actors(fight.answer("Cy", "take all")) == ["Ann", "Bob", "Cy"]


@pytest.mark.parametrize(
    ("target", "text"),
    [
        pytest.param(boxer(), "pass", id="no action"),
        pytest.param(boxer(), "dodge", id="a declared defence"),
        pytest.param(boxer(dodge=0, body={"lethal": 6}), "punch ann", id="no dice to dodge with"),
    ],
)
def test_nobody_is_asked_to_abort_without_a_real_choice(target, text):
    fight = Fight(Ann=boxer(), Bob=target)
    fight.play(Ann="punch bob", Bob=text)
    assert fight.table.position.round == 2


def test_only_the_one_who_is_asked_can_answer_and_they_must():
    fight = Fight(Ann=boxer(), Bob=boxer())
    fight.refuses("Bob", "abort", "No attack is waiting")
    fight.play(Ann="punch bob", Bob="punch ann")
    fight.refuses("Ann", "abort", "No attack is waiting")
    for text in ("evade", "wait"):
        fight.refuses("Bob", text, r"Answer first: \+combat/abort")
