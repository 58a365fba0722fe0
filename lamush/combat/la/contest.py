"""Deciding one contest."""

from typing import Any

from lamush.combat.character.fighter import Fighter, Value
from lamush.combat.dice import Dice
from lamush.combat.fight import totals
from lamush.combat.fight.table import Table
from lamush.combat.fight.totals import Purpose, Total
from lamush.combat.la import odds
from lamush.combat.la.events import Contest, Edge, Side
from lamush.combat.rules import Rules

HEADS = 2
GRAIN = 10**9  # the sides of the one die that draws from a replaced mechanic's chances


class Entrant(Value, frozen=True):
    """One side of a contest, before anything has modified it."""

    side: Side
    use: Purpose | None
    """What its total is for. None leaves a typed or stated number as it is."""
    most: int | None = None
    """What its owner holds back to."""


def modified(
    table: Table[Any], first: Entrant, second: Entrant, key: str = ""
) -> tuple[Side, Side]:
    """Both sides with their conditions and the storyteller's modifiers."""
    if not (table.position.mods or _is_special(table, first) or _is_special(table, second)):
        return first.side, second.side
    ours, theirs = _total(table, first, second, key), _total(table, second, first, key)
    return _side(first.side, ours, theirs), _side(second.side, theirs, ours)


def _is_special(table: Table[Any], own: Entrant) -> bool:
    return own.most is not None or bool(own.use and table[own.side.who].body.conditions)


def _total(table: Table[Any], own: Entrant, other: Entrant, key: str) -> Total:
    side = own.side
    if not own.use:
        return totals.total(Fighter(0), "roll", side.parts, most=own.most)
    occasion = table.occasion(other.side.who, key)
    return totals.total(table[side.who], own.use, side.parts, occasion, most=own.most)


def _side(side: Side, own: Total, other: Total) -> Side:
    if own.parts is side.parts and not own.advantage and not other.advantage:
        return side
    gained = [each for each in own.advantage for _ in range(each.value)]
    given = [each for each in other.advantage for _ in range(-each.value)]
    edges = (
        *(Edge("modified", each.label, secret=not each.public) for each in gained),
        *(Edge("modified", each.label) if each.public else Edge("hindered") for each in given),
    )
    return side.but(parts=own.parts, edges=side.edges + edges)


def decide(first: Side, second: Side, rules: Rules, dice: Dice, purpose: str) -> Contest:
    """Each side's coins are keyed by its opponent, so no other contest can disturb them."""
    a, b = first.total, second.total
    a_net, b_net = odds.net(len(first.edges), len(second.edges), rules)
    # The two sides of a `+contest` may be the same person, or nobody.
    ours = f"{purpose}/{second.who}"
    theirs = f"{purpose}/{first.who}" + ("/second" if first.who == second.who else "")
    if rules.la.mechanic:
        win, tie, _ = odds.chances(a, a_net, b, b_net, rules)
        [draw] = dice.roll(first.who, ours, 1, GRAIN)
        margin = 1 if draw <= win * GRAIN else 0 if draw <= (win + tie) * GRAIN else -1
        return Contest(first.but(advantage=a_net), second.but(advantage=b_net), margin)
    a_coins, b_coins = odds.coins(a, a_net, b, b_net, rules)
    a_heads = dice.roll(first.who, ours, a_coins, 2).count(HEADS)
    b_heads = dice.roll(second.who, theirs, b_coins, 2).count(HEADS)
    return Contest(
        first.but(advantage=a_net, coins=a_coins, heads=a_heads),
        second.but(advantage=b_net, coins=b_coins, heads=b_heads),
        a_heads - b_heads,
    )
