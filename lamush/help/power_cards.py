"""Power cards and conditions in words, for `+power`, `+combat` and the rules pages."""

from collections.abc import Iterator

from lamush.combat.character.fighter import Condition, Modifier
from lamush.combat.fight import totals
from lamush.combat.power_card import LASTING, Effect, Lasts, PowerCard, titled
from lamush.combat.powers import known
from lamush.combat.rules import Rules
from lamush.combat.words import counted, listed

TIMINGS = {"always": "always on", "combat": "with a declaration", "end": "takes your action"}
_TOTALS = {
    "cbt": "attacks and defences",
    "dmt": "damage",
    "soak": "soak",
    "initiative": "initiative",
    "actions": "actions",
    "all": "every total",
    "frenzy": "frenzy checks",
    "attackers": "attacks against them",
    "shooters": "shots at them",
}
_STATES = {
    "fleeing": "must get away",
    "passive": "can harm nobody",
    "still": "can't use an exit, or get, give or drop",
    "charmed": "can't harm the power's user",
    "intangible": "can harm nobody, and only fire and sunlight harm them",
    "daunting": "attacking them takes Courage against their Charisma+Intimidation",
    "controlled": "free to choose",
}
_NOTICED = {
    "room": "anyone watching",
    "target": "its target and the storyteller",
    "nobody": "nobody",
}
_REACHES = {"sight": "someone in sight", "touch": "someone you touch", "anywhere": "anyone"}
_REVEALS = {"blood": "how much blood they have", "frenzy": "any frenzy"}


def cost(card: PowerCard) -> str:
    paid = ((card.blood, "blood"), (card.willpower, "Willpower"))
    return listed(f"{amount} {what}" for amount, what in paid if amount) or "free"


def rank(card: PowerCard) -> str:
    return f"{titled(card.discipline)} {card.level}" + f", {titled(card.path)}" * bool(card.path)


def facts(card: PowerCard) -> Iterator[tuple[str, str]]:
    """A card's labelled lines."""
    if card.timing != "always":
        yield "Cost", cost(card)
    slow = f", for {card.takes} rounds" * (card.takes > 1)
    yield "Timing", "outside a fight" if card.unwatched else TIMINGS[card.timing] + slow
    if card.is_aimed:
        yield "Used on", _REACHES[card.reach]
    if card.roll:
        against = f"against their {_sum(card.resist)}" if card.resist else ""
        yield "Roll", f"{_sum(card.roll)} {against or f'at difficulty {card.difficulty}'}"
    if card.fails_on:
        kinds = (f"a {k}".replace("elder", "vampire of lower generation") for k in card.fails_on)
        yield "Fails on", listed(kinds, "or")
    for effect in card.effects:
        yield _when(effect, card), _does(effect)
    if card.timing != "always" and any(effect.verb in LASTING for effect in card.effects):
        yield "Lasts", _length(card.lasts) + ", or until its bearer attacks" * card.breaks
    if card.timing != "always" and card.effects:
        yield "Noticed by", _NOTICED[card.noticed].replace("its target and ", "", not card.is_aimed)
    if card.ours:
        yield "House rule", card.ours


def _sum(names: tuple[str, ...]) -> str:
    return "+".join(name.title() for name in names)


def _length(lasts: Lasts) -> str:
    if isinstance(lasts, int):
        return counted(lasts, "round")
    return {"scene": "a fight's length", "day": "a day"}[lasts]


def _when(effect: Effect, card: PowerCard) -> str:
    if not card.roll:
        return "Effect"
    return counted(effect.needs, "success", "successes") if effect.needs else "Failure"


def _does(effect: Effect) -> str:
    if effect.story:
        return effect.story.replace("{who}", "the user").replace("{whom}", "the target")
    whose = "target" if effect.on_target else "user"
    kinds = f" (a {listed(effect.only, 'or')})" if effect.only else ""
    each = f" for each {effect.per}" if effect.per else ""
    each += f", up to {effect.most}" if effect.most else ""
    lasts = f", for {_length(effect.lasts)}" if effect.lasts else ""
    return f"on the {whose}{kinds}, {_deed(effect)}{each}{lasts}"


def _deed(effect: Effect) -> str:
    match effect.verb:
        case "modify" if effect.to is not None:
            return f"{effect.modify.title()} becomes {effect.to}"
        case "modify":
            return _change(
                totals.modifier_on(effect.modify, effect.by, effect.advantage, effect.difficulty)
            )
        case "grant":
            kind = f" ({effect.harm})" if effect.harm else ""
            return f"an attack with {effect.grant}{kind}" + f" at {effect.by:+}" * bool(effect.by)
        case "state":
            return _STATES[effect.state or "passive"]
        case "damage":
            soak = f"soaked at difficulty {effect.soak}" if effect.soak else "no soak"
            return f"{effect.damage} {effect.inflicts} damage ({'fire, ' * effect.fire}{soak})"
        case "heal":
            return f"{effect.heal} {effect.harm or 'normal'} damage healed"
        case "drain":
            what = "blood" if effect.drain == "blood" else "Willpower"
            return f"{effect.by or 1} {what} {'taken by the user' if effect.keep else 'lost'}"
        case "frenzy" if effect.frenzy == "off":
            return "any frenzy ends"
        case "frenzy":
            check = f" unless they pass a check at difficulty {effect.difficulty}"
            return f"a {effect.frenzy} frenzy{check * bool(effect.difficulty)}"
    return f"the user learns {_REVEALS.get(effect.reveal or '', f'their {effect.reveal}')}"


def _change(modifier: Modifier) -> str:
    if modifier.on not in totals.COVERED:
        return f"{modifier.on.title()} {modifier.by:+}"
    edges = [f"difficulty {modifier.difficulty:+}"] if modifier.difficulty else []
    if modifier.advantage:
        given = "" if modifier.advantage > 0 else " given away"
        edges.insert(0, f"{abs(modifier.advantage)} Advantage{given}")
    edge = f"{edges[0]} (in Revised, {edges[1]})" if len(edges) > 1 else "".join(edges)
    changes = filter(None, (f"{modifier.by:+}" * bool(modifier.by), edge))
    return f"{listed(changes)} on {_TOTALS[modifier.on]}"


def condition(held: Condition) -> str:
    """`Dread Gaze (1 round): -2 on actions`."""
    parts = [_change(each) for each in held.modifiers if each != Modifier(each.on)]
    parts += [_STATES[state] for state in held.states]
    parts += [f"an attack with {held.attack.name.lower()}"] if held.attack else []
    spans = {"fight": f"for {_length('scene')}", "day": "until daybreak", "always": "always on"}
    span = spans.get(held.lasts) or counted(held.rounds, "round")
    return f"{held.name}, {span}" + (f": {'; '.join(parts)}" if parts else "")


def markdown(rules: Rules) -> str:
    """Every card of a game, by Discipline."""
    lines = []
    for discipline, names in rules.deck.by_discipline.items():
        lines += [f"## {titled(discipline)}", ""]
        for name in names:
            card = rules.powers[name]
            needs = f"{titled(known.rated_by(card, rules))} {card.level}"
            path = f", {titled(card.path)}" * (known.rated_by(card, rules) != card.path != "")
            lines += [f"**{titled(name)}** ({needs}{path}). {card.about}".strip(), ""]
            lines += [*(f"- {label}: {text}" for label, text in facts(card)), ""]
    return "\n".join(lines).strip()
