"""The health track that both rulesets share: seven levels or more, of three kinds of damage."""

from collections.abc import Callable, Collection, Sequence
from typing import Literal, get_args

from lamush.combat.character import conditions, marks, sources
from lamush.combat.character.fighter import TRACK, Body, Fighter
from lamush.combat.character.sources import rating
from lamush.combat.entries.vocabulary import Harm, System
from lamush.combat.events import Note, aside
from lamush.combat.refusal import Refusal
from lamush.combat.rules import Rules
from lamush.combat.value import Value

Overflow = Callable[[Fighter, int, Harm, Rules], Fighter]
"""What a ruleset does with the levels that don't fit on the track."""

INTENSITIES = {"faint": 4, "strong": 5, "direct": 8}
"""The DMT of sunlight or fire."""

EXPOSURES = {"hand": 1, "limb": 2, "half": 3, "all": 5}
"""The levels of sunlight or fire. In LA that is the HIGH, and the LOW is half, rounded up."""


class Blaze(Value, frozen=True):
    source: Literal["fire", "sunlight"]
    intensity: str
    exposure: str
    trapped: bool = False  # there is no dodging it


def penalty(fighter: Fighter, rules: Rules, system: System) -> int:
    """The wound penalty, from a table that runs from Bruised to Crippled."""
    body = fighter.body
    if not body.level:
        return 0
    numb = body.frenzy and not body.indulged and rules.kind(fighter.kind).frenzy_numbs
    if numb and (system == "revised" or rules.la.frenzy_ignores_wounds):
        return 0
    table = rules.la.wound_penalties if system == "la" else rules.revised.wound_penalties
    level = min(body.level, TRACK - 1) - rating(fighter, "pain threshold", rules)
    return table[level - 1] if level > 0 else 0


def falls_into_torpor(fighter: Fighter, rules: Rules) -> bool:
    return rules.kind(fighter.kind).past_incapacitated == "torpor"


def resized(fighter: Fighter, rules: Rules) -> Fighter:
    """The fighter with as many Bruised levels as their sheet now gives them."""
    extra = rating(fighter, "extra health", rules)
    return fighter if extra == fighter.body.extra else fighter.with_body(extra=extra)


def wounded(
    fighter: Fighter, levels: int, harm: Harm, rules: Rules, overflow: Overflow, by: int = 0
) -> Fighter:
    """The fighter after damage that is past soaking. `by` is who may later forgive it."""
    fits = min(levels, fighter.body.room)
    fighter = fighter.with_body(**{harm: getattr(fighter.body, harm) + fits})
    if levels > fits:
        fighter = overflow(fighter, levels - fits, harm, rules)
    return settled(marks.added(fighter, by, harm, fits, levels - fits), rules)


def settled(fighter: Fighter, rules: Rules) -> Fighter:
    """The fighter in torpor if they have neither health nor blood, and in no frenzy if down."""
    body = fighter.body
    if not body.room and not body.blood and falls_into_torpor(fighter, rules):
        fighter = fighter.with_body(torpor=True)
    return fighter.with_body(frenzy=None) if body.frenzy and fighter.body.down else fighter


def healed(fighter: Fighter, levels: int, harms: Sequence[Harm]) -> Fighter:
    """Take up to `levels` off the track, of the given kinds in their order."""
    before = fighter
    for harm in harms:
        mended = min(levels, getattr(fighter.body, harm))
        fighter = fighter.with_body(**{harm: getattr(fighter.body, harm) - mended})
        levels -= mended
    return _steadied(marks.after_healing(before, fighter))


def forgiven(fighter: Fighter, dealers: Collection[int]) -> Fighter:
    """The fighter without the wounds that any of `dealers` dealt."""
    theirs = marks.dealt_by(fighter, dealers)
    fighter = marks.lifted(fighter, theirs)
    for mark in theirs:
        fighter = fighter.with_body(**{mark.harm: getattr(fighter.body, mark.harm) - 1})
    return _steadied(fighter)


def is_no_better(body: Body, than: Body) -> bool:
    """Whether a body has every wound of another, or a graver one in its place, and its torpor."""
    grave, graver = body.aggravated + body.lethal, than.aggravated + than.lethal
    return (
        body.aggravated >= than.aggravated
        and grave >= graver
        and body.wounds >= than.wounds
        and body.torpor >= than.torpor
    )


def heals_only_what_came_after(before: Body, after: Body, earlier: Body) -> bool:
    """Whether a healing leaves alone every wound that an earlier body had."""
    return is_no_better(after, earlier) and all(
        getattr(after, harm) >= min(getattr(before, harm), getattr(earlier, harm))
        for harm in get_args(Harm)
    )


def _steadied(fighter: Fighter) -> Fighter:
    return fighter.with_body(dying=False) if fighter.body.room else fighter


def consequences(before: Fighter, after: Fighter, *, spilt: bool = True) -> list[Note]:
    """Notes of what a change did beyond the track. They would give away a kind, so are private.

    `spilt` says that any blood lost went to a wound, and was not spent or drunk.
    """
    was, now = before.body, after.body
    notes = []
    if spilt and now.blood < was.blood:
        notes.append(aside("spills", after.id, amount=was.blood - now.blood, text=str(now.blood)))
    if now.torpor and not was.torpor:
        notes.append(aside("torpor", after.id))
    if was.torpor and not now.torpor:
        notes.append(aside("wakes", after.id))
    if now.dying and not was.dying:
        notes.append(aside("dying", after.id))
    return notes


def require_awake(fighter: Fighter, rules: Rules) -> None:
    """Refuse someone who can do nothing at all, not even spend blood."""
    body = fighter.body
    for state, words in ((body.dead, "dead"), (body.staked, "staked"), (body.torpor, "in torpor")):
        if state:
            raise Refusal(f"You are {words}.", advice=way_back(fighter, rules), private=True)


def require_conscious(fighter: Fighter, rules: Rules) -> None:
    require_awake(fighter, rules)
    if fighter.body.down:
        raise Refusal(
            "You are Incapacitated, and can't act.", advice=way_back(fighter, rules), private=True
        )


def way_back(fighter: Fighter, rules: Rules) -> str:
    """How someone who has fallen can get up again, or nothing if they are on their feet."""
    body, staff = fighter.body, "With nobody to help, ask staff: +feedback <subject>=<text>"
    if body.dead:
        return "Only staff can undo that: +feedback <subject>=<text>"
    if body.staked:
        return f"You can only talk quietly until someone uses +stake/remove. {staff}"
    if body.torpor:
        fed = "A point of a vampire's blood would wake you (their +blood/give)"
        return f"{fed}, and +blood says whether time will. {staff}"
    if body.dying:
        return f"You need someone's +hurt/aid. {staff}"
    if not body.down:
        return ""
    if not (kind := rules.kind(fighter.kind)).feeds:
        by_blood = " +blood/heal is quicker." if "blood" in kind.spends else ""
        return f"Your wounds heal as the days pass.{by_blood}"
    if body.aggravated < body.track:
        return "Spend blood to get up: +blood/heal 1"
    cost = rules.blood.aggravated_cost
    return f"An aggravated level heals at each +blood/daybreak, for {cost} blood."


def can_only_murmur(fighter: Fighter) -> bool:
    """Whether they are staked, and so can speak only quietly."""
    body = fighter.body
    return body.staked and not (body.dead or body.torpor)


def require_able(fighter: Fighter, rules: Rules) -> None:
    require_conscious(fighter, rules)
    if stun := sources.under(fighter, "stunned", rules):
        raise Refusal(f"You can't act while this lasts: {stun.name}.", private=True)
    if fighter.body.restrained:
        raise Refusal(
            "You are restrained, and can't act until the storyteller frees you.", private=True
        )


def require_vulnerable(fighter: Fighter, blaze: Blaze, rules: Rules) -> None:
    if blaze.source == "sunlight" and not rules.kind(fighter.kind).burns_in_sunlight:
        raise Refusal(
            "Sunlight harms only vampires.", advice="For flames, use +hurt/fire.", private=True
        )


def staked(fighter: Fighter, rules: Rules) -> Fighter:
    """Wood through the heart paralyses a vampire, and is a mortal wound to anyone else.

    It breaks the rituals that they keep up."""
    rituals = {name for name, card in rules.powers.items() if card.ritual}
    fighter = conditions.without(fighter, lambda each: each.card in rituals)
    fighter = fighter.with_body(staked=True, frenzy=None)
    if falls_into_torpor(fighter, rules):
        return fighter
    return _track_filled(fighter).with_body(dying=True)


def unstaked(fighter: Fighter) -> Fighter:
    return fighter.with_body(staked=False)


def of_kind(fighter: Fighter, kind: str, rules: Rules) -> Fighter:
    """The fighter as another kind of being, which may be one that can't stay in torpor."""
    changed = fighter.but(kind=kind)
    return changed.with_body(torpor=fighter.body.torpor and falls_into_torpor(changed, rules))


def unharmed(fighter: Fighter) -> Fighter:
    """The fighter with an empty track. Torpor, death and a stake each need their own remedy."""
    return healed(fighter, fighter.body.wounds, get_args(Harm))


def as_new(fighter: Fighter) -> Fighter:
    """The fighter with no wound, and nothing that a wound leads to."""
    return unharmed(fighter).with_body(staked=False, torpor=False, dead=False)


def aided(fighter: Fighter) -> Fighter:
    """The fighter after first aid: no longer dying, and no less hurt."""
    return fighter.with_body(dying=False)


def killed(fighter: Fighter) -> Fighter:
    return _track_filled(fighter).with_body(dead=True, dying=False, frenzy=None)


def _track_filled(fighter: Fighter) -> Fighter:
    lethal = fighter.body.lethal + fighter.body.room
    return fighter.with_body(lethal=lethal, marks=())
