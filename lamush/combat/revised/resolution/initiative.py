"""The order of a turn, and the places in it where a reserved action may enter."""

from collections.abc import Iterable

from lamush.combat.dice import Dice
from lamush.combat.events import Note, Part
from lamush.combat.refusal import Refusal
from lamush.combat.revised import pools
from lamush.combat.revised.events import Initiative, Place
from lamush.combat.revised.moves import Moment
from lamush.combat.revised.position import Rank, RevisedTable
from lamush.combat.revised.rolling.rolls import SIDES, total

# One throw of a die this large settles a tie as fairly as throwing a d10 until it is broken.
_ROLL_OFF = 1_000_000


def roll(
    table: RevisedTable, fighters: Iterable[int], dice: Dice, *, new_turn: bool = False
) -> None:
    """Put `fighters` in the order, rolling for those who have no score this turn."""
    position = table.position
    before = _slowest(table)
    places = {}
    for who in fighters:
        position.order.append(who)
        if who not in position.ranks:
            rating = pools.initiative(table, who)
            [face] = dice.roll(who, f"{position.round}/initiative", 1, SIDES)
            [roll_off] = dice.roll(who, f"{position.round}/roll-off", 1, _ROLL_OFF)
            position.ranks[who] = rank = Rank(total(rating) + face, total(rating), roll_off)
            places[who] = Place(who, rank.score, (*rating, Part("the die", face)))
    position.order.sort(key=lambda who: (position.ranks[who], who), reverse=True)
    shown = [places[w] for w in position.order if w in places and not table[w].body.helpless]
    if shown:
        first = _slowest(table)
        news = first if first != before and not position.plans else 0
        table.emit(Initiative(tuple(shown), news, position.round if new_turn else 0))


def keep(table: RevisedTable, who: int, face: int, roll_off: int) -> None:
    """Give someone who is joining the dice that they threw before, in place of new ones."""
    if who not in table.position.ranks:
        rating = total(pools.initiative(table, who))
        table.position.ranks[who] = Rank(rating + face, rating, roll_off)
        table.emit(Note("r_keeps_initiative", who))


def throw_again(table: RevisedTable, who: int, dice: Dice, *, no_better: bool) -> None:
    """Replace the initiative of someone who saw it before they chose a new opponent.

    With `no_better` they keep the old one if it was lower.
    """
    position = table.position
    if who not in position.order or position.playing or who in position.plans:
        return
    old, told = position.ranks.pop(who), len(table.events)
    position.order.remove(who)
    roll(table, [who], dice)
    # A command's dice are fixed, so a throw that it has just made comes out the same.
    if position.ranks[who] == old or (no_better and position.ranks[who] > old):
        position.ranks[who] = old
        position.order.sort(key=lambda each: (position.ranks[each], each), reverse=True)
        del table.events[told:]


def _slowest(table: RevisedTable) -> int:
    """Who declares first, once there are two to choose between."""
    position = table.position
    active = [w for w in position.order if w not in position.yielded and table.can_act(w)]
    return active[-1] if len(active) > 1 else 0


def score_at(table: RevisedTable, moment: Moment) -> int:
    return table.position.ranks[moment.before].score if moment.before else moment.at


def require_below(table: RevisedTable, who: int, moment: Moment) -> None:
    """A reserved action enters strictly below its own score."""
    if moment.before and moment.before not in table.position.order:
        raise Refusal("{whom} has no place in this turn. Name someone else.", whom=moment.before)
    own = table.position.ranks[who].score
    if score_at(table, moment) >= own:
        fault = "{whom} is not slower than that" if moment.before else f"{moment.at} is not"
        raise Refusal(
            f"A reserved action enters below your own initiative of {own}, and {fault}. "
            "Name a later moment, or none to be asked.",
            whom=moment.before,
            private=True,
        )
