"""The one way to a total.

A ruleset gathers the terms that a sheet and its weapons give, and hands them to `total`. That
adds the conditions on the body and the storyteller's modifiers, each as a term with its own name,
which is how they come to be listed by `+combat/why`.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from lamush.combat.character.fighter import Fighter, Modifier, Value, remembered
from lamush.combat.events import Part
from lamush.combat.fight.moves import Mod

Parts = tuple[Part, ...]

Purpose = Literal["cbt", "dmt", "soak", "initiative", "roll", "frenzy"]
"""What a total is for. `cbt` is any attack or defence, and `roll` a `+roll` or a `+contest`."""

COVERED: dict[str, tuple[Purpose, ...]] = {
    "cbt": ("cbt",),
    "dmt": ("dmt",),
    "soak": ("soak",),
    "initiative": ("initiative",),
    "actions": ("cbt", "roll"),
    "frenzy": ("frenzy",),
    "attackers": (),
    "shooters": (),
    "all": ("cbt", "dmt", "soak", "initiative", "roll"),
}
"""The totals that a condition's modifier changes, by what it is `on`."""

INCOMING = ("attackers", "shooters")
"""What a modifier is `on` when it changes the attacks that are made on its bearer."""

_DIFFICULTY_AN_ADVANTAGE = 2
_COVERED_BY_A_RULING = {"cbt": (*COVERED["actions"], "frenzy"), "dmt": ("dmt", "soak")}


class Occasion(Value, frozen=True):
    """What bears on one total besides its owner's sheet."""

    mods: Sequence[Mod] = ()
    against: int = 0
    key: str = ""
    """The name of the action, which a ruling on it alone also has."""


class Total(NamedTuple):
    parts: Parts
    difficulty: Parts = ()
    """Changes to the difficulty, for Revised."""
    advantage: Parts = ()
    """Advantage for LA. A value below 0 is Advantage that is given away."""

    @property
    def value(self) -> int:
        return floored(self.parts)


NO_OCCASION = Occasion()


def modifier_on(on: str, by: int, advantage: int, difficulty: int) -> Modifier:
    """Advantage and difficulty each stand for the other, so that one suits both kinds of dice."""
    steps = -(-abs(difficulty) // _DIFFICULTY_AN_ADVANTAGE)
    edge = advantage or (-steps if difficulty > 0 else steps)
    return Modifier(on, by, edge, difficulty or -advantage)


def floored(parts: Parts) -> int:
    return max(0, sum(part.value for part in parts))


def trait(fighter: Fighter, name: str) -> Parts:
    """A trait as terms: its own dots, and then each condition that changes it."""
    if not fighter.body.conditions or not (changes := fighter.changes_to(name)):
        return (Part(name.title(), fighter[name]),)
    own = fighter.with_body(conditions=())[name]
    parts = [Part(name.title(), own)]
    # Gains come first, so that a loss stops at 0 and not before.
    for condition, dots in sorted(changes, key=lambda change: -change[1]):
        parts.append(Part(condition.name, max(dots, -floored(tuple(parts))), condition.public))
    return tuple(parts)


def total(
    fighter: Fighter,
    use: Purpose,
    parts: Parts,
    occasion: Occasion = NO_OCCASION,
    *,
    most: int | None = None,
) -> Total:
    """`parts` with all that modifies them. `most` is what their owner holds back to."""
    own = _conditions(fighter, use, occasion.against) if fighter.body.conditions else []
    if not (own or occasion.mods or most is not None):
        return Total(parts)
    ruled = list(_rulings(fighter, use, occasion))
    parts += _terms(own, "by")
    if most is not None and (spare := floored(parts) - most) > 0:
        parts += (Part("held back", -spare),)
    every = own + ruled
    return Total(
        parts + _terms(ruled, "by"), _terms(every, "difficulty"), _terms(every, "advantage")
    )


@remembered
def incoming(target: Fighter, ranged: bool) -> Total:
    """What a target's conditions do to an attack on them. The attacker isn't told which."""
    causes = [
        _Cause("an easy target" if modifier.by > 0 else "a hard target", True, modifier)
        for condition in target.body.conditions
        for modifier in condition.modifiers
        if modifier.on == "attackers" or (ranged and modifier.on == "shooters")
    ]
    return Total(*(_terms(causes, field) for field in ("by", "difficulty", "advantage")))


class _Cause(NamedTuple):
    label: str
    public: bool
    modifier: Modifier


@remembered
def _conditions(fighter: Fighter, use: Purpose, against: int) -> list[_Cause]:
    return [
        _Cause(condition.name, condition.public, modifier)
        for condition in fighter.body.conditions
        for modifier in condition.modifiers
        if use in COVERED.get(modifier.on, ()) and modifier.against in (0, against)
    ]


def _rulings(fighter: Fighter, use: Purpose, occasion: Occasion) -> Iterator[_Cause]:
    for mod in occasion.mods:
        if (
            mod.who == fighter.id
            and use in _COVERED_BY_A_RULING[mod.on]
            and mod.whom in (0, occasion.against)
            and mod.key in ("", occasion.key)
        ):
            modifier = modifier_on(use, mod.dice, mod.advantage, mod.difficulty)
            yield _Cause(mod.reason or "the storyteller's modifier", True, modifier)


def _terms(causes: list[_Cause], field: str) -> Parts:
    return tuple(
        Part(cause.label, value, cause.public)
        for cause in causes
        if (value := getattr(cause.modifier, field))
    )
