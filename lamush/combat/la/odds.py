"""The contest's mechanic, as exact chances."""

import math
import pkgutil
from fractions import Fraction

from lamush.combat.refusal import Refusal
from lamush.combat.rules import Rules

Chances = tuple[Fraction, Fraction, Fraction]
"""That the first side wins, that the two tie, and that the first side loses."""


def net(a_adv: int, b_adv: int, rules: Rules) -> tuple[int, int]:
    """The Advantage that counts for each side. It cancels one for one, and then has a limit."""
    lead = max(-rules.la.advantage_limit, min(a_adv - b_adv, rules.la.advantage_limit))
    return max(0, lead), max(0, -lead)


def coins(a: int, a_net: int, b: int, b_net: int, rules: Rules) -> tuple[int, int]:
    """A coin for each point, and more for Advantage. Two empty hands get one each."""
    each = rules.la.advantage_coins
    hands = (a + a_net * each, b + b_net * each)
    return hands if any(hands) else (1, 1)


def chances(a: int, a_adv: int, b: int, b_adv: int, rules: Rules) -> Chances:
    a, b = max(0, a), max(0, b)
    a_net, b_net = net(a_adv, b_adv, rules)
    if rules.la.mechanic:
        return _replaced(rules.la.mechanic, a, a_net, b, b_net)
    mine, theirs = coins(a, a_net, b, b_net, rules)
    # My heads plus their tails is one binomial, which passes `theirs` exactly when I win.
    flips = mine + theirs
    tie = Fraction(math.comb(flips, theirs), 2**flips)
    lose = Fraction(sum(math.comb(flips, count) for count in range(theirs)), 2**flips)
    return 1 - tie - lose, tie, lose


def _replaced(path: str, *sides: int) -> Chances:
    try:
        win, tie, lose = map(Fraction, pkgutil.resolve_name(path)(*sides))
        whole = win + tie + lose
        if min(win, tie, lose) < 0 or not math.isclose(whole, 1, abs_tol=1e-6):
            raise ValueError("the three chances must add up to 1, with none below 0")
    except Exception as error:  # a game's own code can raise anything
        raise Refusal(
            f"This game's contest mechanic, {path}, failed: {error}. Please tell staff."
        ) from error
    return win / whole, tie / whole, lose / whole
