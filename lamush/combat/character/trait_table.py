"""The table of traits: each one's group, range and short forms, and what a typed name means."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from lamush.combat import limits
from lamush.combat.rules import Traits
from lamush.combat.words import fold, matches, pick

Group = Literal["attributes", "abilities", "disciplines", "backgrounds", "virtues", "others"]


@dataclass(frozen=True)
class Trait:
    name: str
    group: Group
    column: str = ""
    """The heading that it stands under within its group, as Physical or Talents."""
    lowest: int = 0
    """The least that it can be, other than 0, which always means that a sheet lacks it."""
    highest: int = limits.TRAIT
    short: tuple[str, ...] = ()
    """Other names for it, which count only when typed in full."""
    senior: bool = False
    """It is one of the first release's, or a game's own. It keeps a prefix that a later trait
    shares, and a host's stats are expected to have it."""

    @property
    def span(self) -> str:
        return f"from {self.lowest} to {self.highest}"

    def allows(self, rating: int) -> bool:
        return rating == 0 or self.lowest <= rating <= self.highest


def _column(group: Group, column: str, senior: str, junior: str = "") -> list[Trait]:
    return [
        Trait(name, group, column, senior=names is senior)
        for names in (senior, junior)
        for name in names.split(", ")
        if name
    ]


_SHIPPED = (
    Trait("strength", "attributes", "physical", short=("str",), senior=True),
    Trait("dexterity", "attributes", "physical", senior=True),
    Trait("stamina", "attributes", "physical", short=("sta",), senior=True),
    *_column("attributes", "social", "charisma, manipulation, appearance"),
    Trait("perception", "attributes", "mental", senior=True),
    Trait("intelligence", "attributes", "mental", short=("int",), senior=True),
    Trait("wits", "attributes", "mental", senior=True),
    *_column(
        "abilities",
        "talents",
        "alertness, athletics, brawl, dodge, empathy, intimidation, leadership, subterfuge",
        "awareness, expression, streetwise",
    ),
    *_column(
        "abilities",
        "skills",
        "archery, firearms, melee, stealth",
        "animal ken, crafts, drive, etiquette, performance, security, survival",
    ),
    *_column(
        "abilities",
        "knowledges",
        "",
        "academics, computer, finance, investigation, law, linguistics, medicine, occult, "
        "politics, science",
    ),
    *_column(
        "disciplines",
        "",
        "animalism, auspex, celerity, dementation, dominate, fortitude, obfuscate, "
        "obtenebration, potence, presence, protean, thaumaturgy, vicissitude",
        "chimerstry, necromancy, quietus, serpentis",
    ),
    *_column(
        "backgrounds",
        "",
        "",
        "allies, contacts, fame, herd, influence, mentor, resources, retainers, status",
    ),
    *_column("virtues", "", "", "conscience, conviction, self-control"),
    Trait("instinct", "virtues", short=("instincts",)),
    Trait("courage", "virtues"),
    Trait("humanity", "others", short=("path rating",)),
    Trait("willpower", "others", short=("wp",), senior=True),
    Trait("rage", "others", senior=True),
    Trait("generation", "others", lowest=4, highest=15),
    Trait("blood pool", "others", highest=limits.TOTAL, senior=True),
    Trait("blood limit", "others", senior=True),
    Trait("extra health", "others", short=("extra health levels", "extra bruised")),
)
SHIPPED = {trait.name: trait for trait in _SHIPPED}

_SENIOR_SETTINGS = ("kind", "blood")


@lru_cache(maxsize=16)
def table(added: Traits) -> Mapping[str, Trait]:
    """Every trait by name, with those that a game adds."""
    known = dict(SHIPPED)
    additions: tuple[tuple[Group, str, tuple[str, ...]], ...] = (
        ("abilities", "", added.abilities),
        ("abilities", "talents", added.talents),
        ("abilities", "skills", added.skills),
        ("abilities", "knowledges", added.knowledges),
        ("disciplines", "", added.disciplines),
        ("backgrounds", "", added.backgrounds),
    )
    for group, column, names in additions:
        for name in names:
            ours = SHIPPED.get(name)
            if not ours or (ours.group != group and not ours.senior):
                known[name] = Trait(name, group, column, senior=True)
            elif ours.group == group:
                known[name] = replace(ours, column=column or ours.column, senior=True)
    return known


def taken_over(added: Traits) -> set[str]:
    """The shipped names that a game uses for traits of its own, in another group."""
    return {name for name, ours in SHIPPED.items() if table(added)[name].group != ours.group}


def squashed(name: str) -> str:
    """A name without its case, spaces or punctuation, so that `SelfControl` is `self-control`."""
    return "".join(filter(str.isalnum, fold(name)))


@lru_cache(maxsize=16)
def spellings(added: Traits) -> Mapping[str, str]:
    """The trait that each whole name or short form stands for, keyed by its `squashed` form."""
    known = sorted(table(added).values(), key=lambda trait: trait.senior)
    return {squashed(form): trait.name for trait in known for form in (*trait.short, trait.name)}


def named(typed: str, added: Traits, also: Iterable[str] = ()) -> str:
    """The trait, or the one of `also`, that a name, a short form or a unique prefix means."""
    known = table(added)
    names = {name: name for name in (*known, *also)}
    if (wanted := fold(typed)) in names:
        return wanted
    if re.fullmatch(r"\w+([ -]\w+)*", wanted) and (whole := spellings(added).get(squashed(wanted))):
        return whole
    senior = [n for n in names if (known[n].senior if n in known else n in _SENIOR_SETTINGS)]
    if len(found := matches(typed, senior)) == 1:
        return found[0]
    return pick(typed, names, "trait", hint="+stat lists them.")
