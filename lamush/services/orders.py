"""Answers that nobody types: NPCs' repeated orders and tactics, and standing orders."""

from collections.abc import Iterator
from contextlib import suppress

from lamush.combat import moves
from lamush.combat.events import Event, Note
from lamush.combat.refusal import Refusal
from lamush.combat.table import Prompt, Question
from lamush.services import naming, people
from lamush.services.scene import Scene
from lamush.services.sheet import Sheet
from lamush.services.work import Work

INTERRUPTS: dict[str, Question] = {
    "abort": "abort",
    "take": "abort",
    "act": "reserve",
    "wait": "reserve",
}
"""The answers to an interrupt, and the question that each one answers."""


def answer(scene: Scene, move: moves.Act, *first: Event) -> None:
    """Make a fighter's move, and remember what it means for `/again` and for bystanders."""
    scene.make(move, *first)
    data = scene.data
    if isinstance(move, moves.Declaration):
        data.last[move.who] = move
    if isinstance(move, moves.Declaration | moves.Withdraw | moves.Yield):
        data.drawn.pop(move.who, None)
        for bystander, attackers in data.drawn.items():
            attackers.discard(move.who)
            attackers.update([move.who] if bystander in move.named() else [])


def repeated(scene: Scene, who: int) -> moves.Declaration | None:
    last = scene.data.last.get(who)
    return last.again() if isinstance(last, moves.Declaration) else None


def standing_order(work: Work, scene: Scene, sheet: Sheet, question: Question) -> moves.Act | None:
    """What a sheet's standing order comes to now, if it has one that makes sense here."""
    order = sheet.data.orders.get(question)
    if order == "again":
        return repeated(scene, sheet.id)
    with suppress(Refusal):
        if order:
            find = naming.in_fight(work, scene, people.thing(sheet.player))
            return scene.ruleset.parse(order, scene.table, sheet.id, find)
    return None


def answer_for_the_absent(work: Work, scene: Scene) -> bool:
    """Give the answers that need no person. Say whether there was any."""
    owed = scene.waiting()
    people_owe = any(not scene.sheets[prompt.who].is_npc for prompt in owed)
    answered = False
    for prompt in owed:
        sheet = scene.sheets[prompt.who]
        for move, first in _candidates(work, scene, sheet, prompt, people_owe):
            # An answer that leaves the question open would be given for ever.
            if (attempt := (prompt, move)) in scene.attempts:
                continue
            scene.attempts.append(attempt)
            with suppress(Refusal):
                answer(scene, move, *first)
                answered = True
                break
    return answered


def _candidates(
    work: Work, scene: Scene, sheet: Sheet, prompt: Prompt, people_owe: bool
) -> Iterator[tuple[moves.Act, tuple[Event, ...]]]:
    who, data, ruleset = sheet.id, scene.data, scene.ruleset
    if prompt.question != "declare" and (
        order := standing_order(work, scene, sheet, prompt.question)
    ):
        yield order, (Note("by_standing_order", who),)
    if not sheet.is_npc or not (scene.storyteller or data.spar):
        return
    ours = sheet.role == "npc" or who in data.tactics
    released = ours and (data.spar or data.auto or data.released == scene.round)
    # Where declarations are final, the storyteller keeps the chance to give a new order.
    if ruleset.open_declarations or released:
        if who in data.tactics:
            yield ruleset.choose(scene.table, who, _enemies(scene, sheet)), ()
        elif ours and prompt.question == "declare" and (order := _still_sensible(scene, who)):
            yield order, ()
    if released and not (people_owe and ruleset.open_declarations):
        if attackers := ruleset.attackers(scene.table, who):
            yield ruleset.choose(scene.table, who, attackers), ()
        yield ruleset.idle(scene.table, who), ()


def _still_sensible(scene: Scene, who: int) -> moves.Declaration | None:
    """An NPC's last order, unless that is to go on beating someone who is down."""
    order = repeated(scene, who)
    targets = [scene.sheets.get(target) for target in order.named()] if order else []
    return None if any(not each or each.fighter.body.down for each in targets) else order


def _enemies(scene: Scene, npc: Sheet) -> list[int]:
    named = scene.data.tactics[npc.id]
    return [
        sheet.id
        for sheet in scene.fighters()
        if (sheet.id in named if named else sheet.role != "npc" and sheet is not npc)
    ]
