"""The effects of a card that stay on a body, as conditions."""

from collections import defaultdict

from lamush.combat.character import traits
from lamush.combat.character.fighter import Condition, Fighter, Lifetime, Modifier, NaturalWeapon
from lamush.combat.fight import totals
from lamush.combat.power_card import LASTING, Effect, Lasts, PowerCard, titled
from lamush.combat.powers import known
from lamush.combat.rules import Rules

_UNNAMED = "Something unseen"


def scaled(effect: Effect, amount: int, successes: int, dots: int) -> int:
    """One of an effect's numbers, for this many successes and dots of its Discipline."""
    amount *= {"success": successes, "dot": dots, None: 1}[effect.per]
    return max(-effect.most, min(amount, effect.most)) if effect.most else amount


def made(
    name: str,
    user: Fighter,
    bearer: Fighter,
    effects: list[Effect],
    successes: int,
    rules: Rules,
) -> list[Condition]:
    """The conditions that a card's effects put on one body: one for each length of time."""
    card = rules.powers[name]
    dots = user[known.rated_by(card, rules)]
    bare = bearer.with_body(conditions=())
    groups: dict[Lasts, list[Effect]] = defaultdict(list)
    for effect in effects:
        if effect.verb in LASTING:
            groups[effect.lasts or card.lasts].append(effect)
    title = _UNNAMED if card.noticed == "nobody" and bearer.id != user.id else titled(name)
    return [
        Condition(
            title if lasts == card.lasts else f"{title} ({getattr(group[0], group[0].verb)})",
            user.id,
            tuple(_modifier(each, bare, successes, dots, rules) for each in group if each.modify),
            "always" if card.timing == "always" else _lifetime(lasts),
            lasts if isinstance(lasts, int) and card.timing != "always" else 0,
            card=name,
            states=tuple(each.state for each in group if each.state),
            attack=next(
                (
                    NaturalWeapon(titled(e.grant), scaled(e, e.by, successes, dots), e.harm)
                    for e in group
                    if e.grant
                ),
                None,
            ),
            breaks=card.breaks,
        )
        for lasts, group in groups.items()
    ]


def _lifetime(lasts: Lasts) -> Lifetime:
    return "rounds" if isinstance(lasts, int) else "day" if lasts == "day" else "fight"


def _modifier(effect: Effect, bearer: Fighter, successes: int, dots: int, rules: Rules) -> Modifier:
    by, edge, harder = (
        scaled(effect, amount, successes, dots)
        for amount in (effect.by, effect.advantage, effect.difficulty)
    )
    if effect.modify in totals.COVERED:
        return totals.modifier_on(effect.modify, by, edge, harder)
    rating = bearer[effect.modify]
    if effect.to is not None:
        by = effect.to - rating
    if lowest := traits.defined(rules)[effect.modify].lowest:
        by = max(by, lowest - rating) if rating else 0
    return Modifier(effect.modify, by)


def put_on(bearer: Fighter, condition: Condition) -> Fighter:
    """Nothing stacks with itself, and nobody lifts another's hold by laying on a weaker one."""
    kept = (
        each
        for each in bearer.body.conditions
        if (each.card, each.name) != (condition.card, condition.name)
        or (each.source != condition.source and is_hindrance(each))
    )
    return bearer.with_body(conditions=(*kept, condition))


def is_hindrance(condition: Condition) -> bool:
    return any(state != "daunting" for state in condition.states) or any(
        (each.by < 0 or each.advantage < 0) != (each.on in totals.INCOMING)
        for each in condition.modifiers
    )


def refreshed(fighter: Fighter, rules: Rules) -> Fighter:
    """The fighter with the conditions of the cards that are always on, and of no others."""
    if not (rules.deck.innate or fighter.body.conditions):
        return fighter
    passing = [each for each in fighter.body.conditions if each.lasts != "always" or not each.card]
    innate = [
        condition
        for name in rules.deck.innate
        if known.has(fighter, card := rules.powers[name], rules)
        for condition in made(name, fighter, fighter, _for(fighter, card), 1, rules)
    ]
    if (wanted := (*innate, *passing)) == fighter.body.conditions:
        return fighter
    return fighter.with_body(conditions=wanted)


def _for(fighter: Fighter, card: PowerCard) -> list[Effect]:
    return [each for each in card.effects if not each.only or fighter.kind in each.only]
