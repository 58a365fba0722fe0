"""Deciding one contest."""

from lamush.combat.dice import Dice
from lamush.combat.la import odds
from lamush.combat.la.events import Contest, Side
from lamush.combat.rules import Rules

HEADS = 2
GRAIN = 10**9  # the sides of the one die that draws from a replaced mechanic's chances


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
