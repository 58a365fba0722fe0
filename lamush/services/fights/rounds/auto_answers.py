"""Answers that nobody types: NPCs' repeated orders and tactics, and standing orders."""

from collections.abc import Generator
from contextlib import suppress
from functools import partial

from lamush.combat.events import Event, Note
from lamush.combat.fight import moves
from lamush.combat.fight.table import Prompt, Question
from lamush.combat.refusal import Refusal
from lamush.services.characters import blood_sources
from lamush.services.host import concealment, people
from lamush.services.state import naming
from lamush.services.state.fight import Fight
from lamush.services.state.sheet import Sheet
from lamush.services.state.unit_of_work import Work

INTERRUPTS: dict[str, Question] = {
    "abort": "abort",
    "take": "abort",
    "act": "reserve",
    "wait": "reserve",
}
"""The answers to an interrupt, and the question that each one answers."""


def answer(fight: Fight, move: moves.Act, *first: Event, terse: bool = False) -> None:
    """Make a fighter's move, and remember what it means for `/again` and for bystanders.

    `terse` leaves out the advice for whoever typed it, when nobody did.
    """
    in_place = fight.ruleset.is_checked_first(move)
    shown = partial(_is_no_advice, move.who) if terse else None
    fight.make(move, *first, shown=shown, in_place=in_place)
    data = fight.data
    data.dropping.discard(move.who)
    if isinstance(move, moves.Declaration):
        data.last[move.who] = move
    if isinstance(move, moves.Declaration | moves.Withdraw | moves.Yield):
        data.drawn.pop(move.who, None)
        for bystander, attackers in data.drawn.items():
            attackers.discard(move.who)
            attackers.update([move.who] if bystander in move.named() else [])


def _is_no_advice(mover: int, event: Event) -> bool:
    """False for a note that only gives `mover` advice."""
    return not isinstance(event, Note) or event.only != (mover,) or event.judge


def repeated(fight: Fight, who: int) -> moves.Declaration | None:
    last = fight.data.last.get(who)
    return last.again() if isinstance(last, moves.Declaration) else None


def standing_order(work: Work, fight: Fight, sheet: Sheet, question: Question) -> moves.Act | None:
    """What a sheet's standing order comes to now, if it has one that makes sense here."""
    order = sheet.data.orders.get(question)
    if order == "again":
        return repeated(fight, sheet.id)
    with suppress(Refusal):
        if order:
            find = naming.in_fight(work, fight, people.thing(sheet.player))
            move = fight.ruleset.parse(order, fight.table, sheet.id, find)
            mark_thin_blood(work, fight, move)
            return move
    return None


def mark_thin_blood(work: Work, fight: Fight, move: moves.Act) -> None:
    """Tell the rules if blood that a move might pass would be of no lasting good."""
    for whom in (*(use.whom for use in move.uses()), *fight.ruleset.drinks_from(move, fight.rules)):
        if target := work.sheet(whom):
            fight.data.position.thin |= blood_sources.thin_pairs(
                work, work.sheets[move.who], target
            )


def answer_for_the_absent(work: Work, fight: Fight) -> Generator[None, None, bool]:
    """Give the answers that need no person, yielding after each. Return whether there was any."""
    owed = fight.waiting()
    owing = (fight.sheets[prompt.who] for prompt in owed)
    people_owe = any(not (each.is_npc or each.is_on_its_own) for each in owing)
    answered = False
    for prompt in owed:
        sheet = fight.sheets[prompt.who]
        if (
            _by_standing_order(work, fight, sheet, prompt)
            or _as_skipped(fight, prompt)
            or _by_orders(fight, sheet, prompt)
            or _by_instinct(fight, sheet, prompt, people_owe)
        ):
            answered = True
            yield
    return answered


def _by_standing_order(work: Work, fight: Fight, sheet: Sheet, prompt: Prompt) -> bool:
    if prompt.question == "declare" and not _is_skipped(fight, prompt):
        return False
    order = standing_order(work, fight, sheet, prompt.question)
    return _attempt(fight, prompt, order, Note("by_standing_order", sheet.id))


def _is_skipped(fight: Fight, prompt: Prompt) -> bool:
    """A skip covers the round's interrupts, and a declaration whose place had yet to come."""
    if prompt.question == "declare" and not fight.ruleset.declaring.slowest_first:
        return False
    return fight.data.skipped.get(prompt.who) == fight.round


def _as_skipped(fight: Fight, prompt: Prompt) -> bool:
    if not _is_skipped(fight, prompt):
        return False
    idle = fight.ruleset.idle(fight.table, prompt.who)
    return _attempt(fight, prompt, idle, Note("still_skipped", prompt.who))


def _by_orders(fight: Fight, sheet: Sheet, prompt: Prompt) -> bool:
    if not _is_puppet(fight, sheet):
        return False
    # Where declarations are final, the storyteller keeps the chance to give a new order.
    may_repeat = fight.ruleset.declaring.revisable or _released(fight)
    is_after_any_player = fight.data.tactics.get(sheet.id) == []
    if is_after_any_player and _awaits_the_party(fight):
        return False
    if sheet.id in fight.data.tactics and (may_repeat or _has_players(fight)):
        chosen = fight.ruleset.choose(fight.table, sheet.id, _enemies(fight, sheet))
        return _attempt(fight, prompt, chosen)
    if not may_repeat or prompt.question != "declare":
        return False
    return _attempt(fight, prompt, _still_sensible(fight, sheet.id))


def _by_instinct(fight: Fight, sheet: Sheet, prompt: Prompt, people_owe: bool) -> bool:
    """An NPC with no usable order fights back if it is attacked. That is not an order to repeat."""
    who, ruleset, last = sheet.id, fight.ruleset, fight.data.last
    too_soon = people_owe and not ruleset.declaring.slowest_first
    if too_soon or not (sheet.is_on_its_own or (_is_puppet(fight, sheet) and _released(fight))):
        return False
    kept = {who: last[who]} if who in last else {}
    attackers = ruleset.attackers(fight.table, who) or sorted(fight.data.drawn.get(who, ()))
    # Where the slower declare first, this round's attack may be still to come.
    grudge = fight.data.grudges.get(who)
    if not attackers and ruleset.declaring.slowest_first and grudge in fight.table.able():
        attackers = [fight.data.grudges[who]]
    answered = bool(attackers) and _attempt(
        fight, prompt, ruleset.choose(fight.table, who, attackers)
    )
    answered = answered or _attempt(fight, prompt, ruleset.idle(fight.table, who))
    last.pop(who, None)
    last.update(kept)
    return answered


def _is_puppet(fight: Fight, sheet: Sheet) -> bool:
    """Whether the game answers for an NPC. A retainer needs an order each round, unless `auto`."""
    judged = bool(fight.storyteller or fight.data.spar)
    return judged and (sheet.role == "npc" or sheet.id in fight.data.tactics)


def _released(fight: Fight) -> bool:
    """Whether NPCs are to get on with this round without waiting for the storyteller."""
    data = fight.data
    if data.spar or data.released == fight.round:
        return True
    return data.auto and _has_players(fight) and not _awaits_the_party(fight)


def is_stalled_for_the_party(fight: Fight) -> bool:
    """Whether NPCs who await the party hold up a turn that would otherwise play by itself."""
    plays_by_itself = fight.storyteller and not fight.ruleset.declaring.called
    has_waiting_npcs = any(fight.data.tactics.get(who) == [] for who in fight.roster)
    return bool(plays_by_itself) and has_waiting_npcs and _awaits_the_party(fight)


def _awaits_the_party(fight: Fight) -> bool:
    """Whether players may still be joining: one in plain sight is not in, and none has declared.

    Until then, NPCs who chose a target would all choose whoever joined first.
    """
    data = fight.data
    if fight.round > 1 or data.spar or data.released == fight.round:
        return False
    if any(sheet.lasting and sheet.id in data.last for sheet in fight.fighters()):
        return False
    watching = people.witnesses(people.thing(fight.row.room_id), fight.characters())
    outside = map(people.thing, set(watching) - fight.players())
    in_sight = (each for each in outside if not concealment.is_hiding(each))
    return not _has_players(fight) or any(not people.has_role(each, "staff") for each in in_sight)


def _has_players(fight: Fight) -> bool:
    played = (each for each in fight.fighters() if each.lasting and not each.is_unplayed)
    return any(not each.fighter.body.helpless for each in played)


def _attempt(fight: Fight, prompt: Prompt, move: moves.Act | None, *first: Event) -> bool:
    # An answer that leaves the question open would otherwise be given for ever.
    if not move or (prompt, move) in fight.attempts:
        return False
    if any(fight.is_across_the_line(move.who, other) for other in move.named()):
        return False
    fight.attempts.append((prompt, move))
    try:
        answer(fight, move, *first, terse=fight.sheets[move.who].role == "npc")
    except Refusal:
        return False
    return True


def _still_sensible(fight: Fight, who: int) -> moves.Declaration | None:
    """An NPC's last order, unless that is to go on beating someone who is down."""
    order = repeated(fight, who)
    targets = [fight.sheets.get(target) for target in order.named()] if order else []
    return None if any(not each or each.fighter.body.down for each in targets) else order


def _enemies(fight: Fight, npc: Sheet) -> list[int]:
    named = set(fight.data.tactics[npc.id])
    return [
        sheet.id
        for sheet in fight.fighters()
        if sheet is not npc
        and not fight.is_across_the_line(npc.id, sheet.id)
        and (sheet.id in named if named else sheet.role != "npc")
    ]
