"""Reading a game's rules file over the shipped defaults."""

import pkgutil
import re
import tomllib
from copy import deepcopy
from functools import cache
from importlib.resources import files
from itertools import product
from pathlib import Path
from typing import Any

from lamush.combat import rulesets
from lamush.combat.character import trait_table, traits
from lamush.combat.manoeuvre import Manoeuvre
from lamush.combat.rules import Rules, Weapon
from lamush.conf import loose_toml, power_cards, text_files
from lamush.conf.schema import BadEntry, built, unknown

_CATALOGUES = ("weapons", "armor", "templates", "powers", "manoeuvres", "parts")


class RulesError(Exception):
    """A rules file that can't be used. The message names the file, the key and a remedy."""


@cache
def defaults() -> Rules:
    return read(b"", "the default rules")


def load(path: Path) -> Rules:
    """The rules of a game. It needs no rules file of its own."""
    try:
        return read(path.read_bytes(), str(path))
    except FileNotFoundError:
        return defaults()
    except OSError as error:
        raise RulesError(f"{path}: can't be read: {error.strerror}.") from error


def read(saved: bytes, source: str) -> Rules:
    try:
        own = _parsed(saved)
        rules = _laid_over(_shipped(), own)
        if taken := trait_table.taken_over(rules.traits):
            rules = _laid_over(_shipped_without(taken), own)
        _check_references(rules)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise RulesError(
            f'{source}: not valid TOML: {error}. A line reads key = 2, or key = "words".'
        ) from error
    except BadEntry as error:
        raise RulesError(f"{source}: {error}") from error
    return rules


def _laid_over(shipped: dict[str, Any], own: dict[str, Any]) -> Rules:
    merged = _merged(shipped, own)
    for section in _CATALOGUES:
        _copy_likenesses(merged, section)
    return built(Rules, merged)


def _shipped_without(taken: set[str]) -> dict[str, Any]:
    """Our templates' ratings mean nothing in a game's own traits of the same names."""
    shipped = deepcopy(_shipped())
    for template, trait in product(shipped["templates"].values(), taken):
        template["traits"].pop(trait, None)
    return shipped


@cache
def _shipped() -> dict[str, Any]:
    shipped = _parsed(files("lamush.combat").joinpath("defaults.toml").read_bytes())
    shipped |= _parsed(files("lamush.combat").joinpath("manoeuvres.toml").read_bytes())
    for cards in sorted(files("lamush.combat.powers").joinpath("cards").iterdir(), key=str):
        shipped = _merged(shipped, _parsed(cards.read_bytes()))
    return shipped


def _parsed(saved: bytes) -> dict[str, Any]:
    return loose_toml.parse(text_files.decode(saved), Rules)


def _merged(base: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in over.items():
        deeper = isinstance(value, dict) and isinstance(base.get(key), dict) and "like" not in value
        merged[key] = _merged(base[key], value) if deeper else value
    return merged


def _copy_likenesses(merged: dict[str, Any], section: str) -> None:
    catalogue = merged[section]
    if not isinstance(catalogue, dict):
        return

    def resolved(name: str, chain: tuple[str, ...]) -> Any:
        entry = catalogue[name]
        if not isinstance(entry, dict) or "like" not in entry:
            return entry
        own = dict(entry)
        like = own.pop("like")
        if not isinstance(like, str) or not isinstance(catalogue.get(like), dict):
            raise unknown((section, name, "like"), str(like), catalogue)
        if like in (*chain, name):
            raise BadEntry((section, name, "like"), "goes round in a circle. Name another entry.")
        return _merged(resolved(like, (*chain, name)), own)

    merged[section] = {name: resolved(name, ()) for name in catalogue}


def _check_references(rules: Rules) -> None:
    for section, names in (
        *((section, getattr(rules, section)) for section in _CATALOGUES),
        ("traits", traits.every(rules)),
    ):
        for name in names:
            if not re.fullmatch(r"[\w .'-]{1,60}", name):
                raise BadEntry((section, name), "is no name that a player could type. Rename it.")
    for name, card in rules.powers.items():
        power_cards.check(name, card, rules)
    for name, manoeuvre in rules.manoeuvres.items():
        _check_manoeuvre(name, manoeuvre, rules)
    for name, weapon in rules.weapons.items():
        check_skill(weapon, rules, ("weapons", name))
    for name, template in rules.templates.items():
        for key, value, known in (
            ("weapon", template.weapon, rules.weapons),
            ("armor", template.armor, rules.armor),
        ):
            if value and value not in known:
                raise unknown(("templates", name, key), value, known)
        for trait, dots in template.traits.items():
            path = ("templates", name, "traits", trait)
            if trait not in traits.every(rules):
                raise unknown(path, trait, traits.every(rules))
            if not (known_as := traits.defined(rules)[trait]).allows(dots):
                raise BadEntry(path, f"must be {known_as.span}, not {dots}.")


def _check_manoeuvre(name: str, manoeuvre: Manoeuvre, rules: Rules) -> None:
    path = ("manoeuvres", name)
    if name in rulesets.TAKEN_WORDS:
        raise BadEntry(path, "is a word that declarations already use. Rename it.")
    for key, value, known in (
        ("attribute", manoeuvre.attribute, traits.ATTRIBUTES),
        ("ability", manoeuvre.ability, ("", *traits.abilities(rules))),
        ("at", manoeuvre.at, ("", *rules.parts)),
    ):
        if value not in known:
            raise unknown((*path, key), value, list(filter(None, known)))
    if manoeuvre.ranged and manoeuvre.effect in ("clinch", "hold", "feed"):
        raise BadEntry((*path, "effect"), "needs a close attack. Change it, or change `uses`.")
    if not manoeuvre.ranged and (manoeuvre.spread or manoeuvre.empties):
        raise BadEntry(path, "can't spread or empty a clip without a ranged weapon in `uses`.")
    shipped = _shipped()["manoeuvres"].get(name)
    if shipped is not None and manoeuvre.uses != shipped.get("uses", "body"):
        raise BadEntry((*path, "uses"), "can't be changed here. Add a manoeuvre of another name.")


def check_skill(weapon: Weapon, rules: Rules, path: tuple[str, ...]) -> None:
    if weapon.skill not in traits.abilities(rules):
        raise unknown((*path, "skill"), weapon.skill, traits.abilities(rules))


def check_mechanic(rules: Rules, source: str) -> None:
    """Import a game's own contest function. Only a process inside the game can."""
    try:
        if rules.la.mechanic and not callable(pkgutil.resolve_name(rules.la.mechanic)):
            raise ValueError("it is not a function")
    except Exception as error:  # importing a game's own module can raise anything
        raise RulesError(
            f"{source}: la.mechanic: can't use {rules.la.mechanic!r}: {error}. "
            "Give the dotted path of a function."
        ) from error
