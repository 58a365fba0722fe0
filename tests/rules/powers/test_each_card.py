"""What every shipped card does, in both rulesets. The figures are read off the books' systems."""

import pytest

from lamush.combat.fight import totals
from lamush.combat.fight.moves import Use
from lamush.combat.powers import using
from tests.rules.powers.duels import RULES, Duel, both, elder, victim


def rated(name, **dots):
    return lambda duel: {trait: duel[name][trait] for trait in dots} == dots


def body(name, **fields):
    return lambda duel: {key: getattr(duel[name].body, key) for key in fields} == fields


def told(words):
    return lambda duel: words in duel.read("ann")


def under(name, state):
    return lambda duel: duel[name].under(state)


def shifted(name, use, *, by=0, advantage=0, difficulty=0):
    def holds(duel):
        found = totals.total(duel[name], use, ())
        return [sum(part.value for part in parts) for parts in found] == [by, difficulty, advantage]

    return holds


def harder_to_hit(by, *, ranged=False):
    return lambda duel: [p.value for p in totals.incoming(duel["ann"], ranged)[1]] == [by]


def attacks_with(label, harm):
    def holds(duel):
        high_or_harm = duel.row("ann", label)[2]
        return (
            high_or_harm.endswith("A") == (harm == "aggravated")
            if duel.la
            else high_or_harm == harm
        )

    return holds


def burns(levels):
    """In LA, a soak that ties takes half, rounded up. In Revised, Bob has no dice to soak with."""
    return lambda duel: duel["bob"].body.aggravated == ((levels + 1) // 2 if duel.la else levels)


def does(blood, successes, *outcomes, willpower=0, on="vampire"):
    return blood, willpower, successes, on, outcomes


CARDS = {
    "feral whispers": does(0, 3, told("task for weeks")),
    "beckoning": does(0, 3, told("Half of those in earshot")),
    "quell the beast": does(0, 3, under("bob", "passive"), on="mortal"),
    "subsume the spirit": does(0, 2, told("keeps Auspex."), under("ann", "passive")),
    "drawing out the beast": does(0, 2, body("bob", frenzy="rage"), body("ann", frenzy=None)),
    "heightened senses": does(0, 1, rated("ann", perception=10)),
    "aura perception": does(0, 1, told("bob is a vampire.")),
    "the spirit's touch": does(0, 2, told("last holder")),
    "telepathy": does(0, 2, told("reads one of theirs"), willpower=1),
    "psychic projection": does(0, 1, under("ann", "passive"), willpower=1),
    "passion": does(0, 2, told("an hour"), shifted("bob", "frenzy", advantage=-1, difficulty=1)),
    "the haunting": does(1, 3, told("a week"), shifted("bob", "cbt", by=-1)),
    "eyes of chaos": does(0, 1, told("true Nature")),
    "voice of madness": does(1, 1, told("bob fights for self"), told("ann fights for self")),
    "total insanity": does(1, 2, told("for a night"), shifted("bob", "roll", by=-2)),
    "command": does(0, 1, told("bob obeys one word from ann")),
    "mesmerize": does(0, 3, told("not dangerous")),
    "the forgetful mind": does(0, 4, told("a whole scene")),
    "conditioning": does(0, 2, told("thrall of bob"), under("bob", "charmed")),
    "possession": does(0, 2, body("bob", willpower=1), willpower=1, on="mortal"),
    "cloak of shadows": does(0, 1, rated("ann", stealth=7)),
    "unseen presence": does(0, 1, shifted("ann", "cbt", advantage=2, difficulty=-2)),
    "mask of a thousand faces": does(0, 3, told("just as they wish")),
    "vanish from the mind's eye": does(0, 4, told("gone from sight"), harder_to_hit(2)),
    "cloak the gathering": does(0, 1, shifted("bob", "cbt", advantage=2, difficulty=-2)),
    "shadow play": does(
        1, 1, rated("ann", stealth=6, intimidation=6), harder_to_hit(1, ranged=True)
    ),
    "shroud of night": does(
        0, 1, rated("bob", stamina=1), shifted("bob", "cbt", advantage=-1, difficulty=2)
    ),
    "arms of the abyss": does(
        1, 2, attacks_with("Tentacles", "lethal"), shifted("ann", "cbt", by=2)
    ),
    "black metamorphosis": does(
        2, 1, attacks_with("Tentacles", "lethal"), rated("ann", intimidation=8)
    ),
    "tenebrous form": does(3, 1, under("ann", "intangible")),
    "awe": does(0, 3, told("Six people")),
    "dread gaze": does(0, 3, shifted("bob", "cbt", by=-3), under("bob", "fleeing")),
    "entrancement": does(0, 2, told("for a day"), under("bob", "charmed")),
    "summon": does(0, 3, told("bob makes straight for ann")),
    "majesty": does(0, 1, under("ann", "daunting"), willpower=1),
    "eyes of the beast": does(0, 1, told("sees in the dark"), rated("ann", charisma=4)),
    "feral claws": does(1, 1, lambda duel: duel.under("ann") == ["Feral Claws"]),
    "earth meld": does(1, 1, under("ann", "passive"), harder_to_hit(2)),
    "shape of the beast": does(
        1, 1, attacks_with("Jaws", "aggravated"), rated("ann", perception=7)
    ),
    "shape of the bat": does(1, 1, rated("ann", strength=1), harder_to_hit(2)),
    "mist form": does(1, 1, under("ann", "intangible")),
    "malleable visage": does(1, 5, told("copy another's exactly")),
    "fleshcraft": does(1, 1, rated("bob", appearance=1)),
    "bonecraft": does(1, 1, body("bob", lethal=1, blood=10)),
    "horrid form": does(
        2,
        1,
        rated("ann", strength=8, dexterity=8, stamina=5, charisma=0),
        shifted("ann", "dmt", by=1),
    ),
    "bloodform": does(0, 1, under("ann", "intangible")),
    "a taste for blood": does(1, 3, told("bob has 10 blood."), told("bob's generation: 13.")),
    "blood rage": does(
        1, 2, body("bob", blood=8), shifted("bob", "frenzy", advantage=-1, difficulty=2)
    ),
    "blood of potency": does(1, 2, rated("ann", generation=6)),
    "theft of vitae": does(1 - 3, 3, body("bob", blood=7)),
    "cauldron of blood": does(1, 4, burns(4), body("bob", blood=6)),
    "candle": does(1, 1, burns(1)),
    "palm of flame": does(1, 1, burns(1)),
    "campfire": does(1, 1, burns(2)),
    "bonfire": does(1, 1, burns(2)),
    "inferno": does(1, 1, burns(3)),
}


class Successes:
    """Dice that give Ann's power its successes, in coins or in tens."""

    def __init__(self, count):
        self.count = count

    def roll(self, who, purpose, count, sides):
        best = min(count, self.count * (who == 1))
        return [sides] * best + [1 if sides == 2 else 2] * (count - best)


def used_outside_a_fight(duel, name, successes):
    table = duel.fight.table
    attempt = using.Attempt(1, Use(name, 2 * RULES.powers[name].is_aimed), "power")
    table.events = duel.latest = []
    using.at_once(table, attempt, duel.fight.ruleset.mechanics, Successes(successes))


@both
@pytest.mark.parametrize("name", CARDS)
def test_a_card_costs_and_does_what_it_says(name, ruleset):
    blood, willpower, successes, kind, outcomes = CARDS[name]
    duel = Duel(ruleset, elder(), victim(kind))
    if RULES.powers[name].unwatched:
        duel.fight.refuses(
            "ann", f"power {name}{'=bob' * RULES.powers[name].is_aimed}", "in a fight"
        )
        used_outside_a_fight(duel, name, successes)
    else:
        duel.use(name, successes)
    assert duel.record().successes == successes
    assert (10 - duel["ann"].body.blood, 8 - duel["ann"].body.willpower) == (blood, willpower)
    assert [bool(holds(duel)) for holds in outcomes] == [True] * len(outcomes), duel.read("ann")


@both
@pytest.mark.parametrize(
    "name", [name for name, card in RULES.powers.items() if card.roll and not card.unwatched]
)
def test_a_card_that_fails_leaves_its_target_as_they_were(name, ruleset):
    duel = Duel(ruleset)
    before = duel["bob"]
    duel.use(name, successes=0, touches=0)
    assert (duel["bob"], duel.under("ann")) == (before, [])


def test_every_shipped_card_is_tested_and_each_path_has_all_five_levels():
    assert set(RULES.powers) - set(CARDS) == {"celerity", "fortitude", "potence"}
    levels = {}
    for card in map(RULES.powers.get, CARDS):
        levels.setdefault(card.path or card.discipline, set()).add(card.level)
    assert len(levels) == 11
    assert all(each == {1, 2, 3, 4, 5} for each in levels.values())


@both
def test_the_cards_of_the_physical_disciplines_only_explain_them(ruleset):
    fight = Duel(ruleset, elder(potence=1, fortitude=1)).fight
    fight.refuses("ann", "power potence", "always on")
    fight.refuses("ann", "power fort", "always on")
    assert fight["ann"].body.conditions == ()


@both
def test_cauldron_of_blood_leaves_a_mortal_dying(ruleset):
    duel = Duel(ruleset, bob=victim("mortal")).use("cauldron of blood")
    assert duel["bob"].body.dying


@both
def test_bonecraft_with_five_successes_pierces_a_vampires_heart(ruleset):
    assert Duel(ruleset).use("bonecraft", 5)["bob"].body.blood == 5


@both
def test_drawing_out_the_beast_works_in_a_frenzy_and_brings_one_if_it_fails(ruleset):
    raging = Duel(ruleset, elder(body={"frenzy": "rage"})).use("drawing out the beast", 2)
    assert (raging["ann"].body.frenzy, raging["bob"].body.frenzy) == (None, "rage")
    assert Duel(ruleset).use("drawing out the beast", 0)["ann"].body.frenzy == "rage"
