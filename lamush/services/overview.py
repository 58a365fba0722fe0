"""A fight at a glance, and what it asks of one person. Only what they may know gets in."""

from collections.abc import Sequence

from lamush.combat import moves, situation
from lamush.combat.dice import KeyedDice
from lamush.combat.events import Note
from lamush.combat.fighter import LEVELS
from lamush.combat.refusal import Refusal
from lamush.combat.table import Prompt
from lamush.render import telling
from lamush.render.status import Ask, Overview, Row
from lamush.render.viewer import Viewer
from lamush.services import naming, orders, people
from lamush.services.people import Character
from lamush.services.scene import Scene
from lamush.services.work import Work

_MOST_TARGETS = 3


def viewer(work: Work, scene: Scene, looker: Character) -> Viewer:
    def name(who: int) -> str:
        sheet = work.sheet(who)
        return sheet.called(looker) if sheet else "someone"

    return Viewer(
        name,
        frozenset(who for who, sheet in scene.sheets.items() if sheet.player == looker.id),
        storyteller=looker.id == scene.storyteller,
        quiet=scene.rules.quiet,
        round_word=scene.ruleset.round_word,
    )


def of(work: Work, scene: Scene, looker: Character) -> Overview:
    eyes, table, owed = viewer(work, scene, looker), scene.table, scene.waiting()
    doing: dict[int, list[str]] = {}
    astray = [Note("is_astray", who) for who in sorted(scene.data.astray)]
    deciding = [
        Note(f"owes_{each.question}", each.who) for each in owed if each.question != "declare"
    ]
    for note in (*scene.ruleset.stance(table), *situation.stance(table), *astray, *deciding):
        if eyes.sees(note):
            doing.setdefault(note.who, []).append(telling.said(note, eyes))
    awaited = {prompt.who for prompt in owed}
    storyteller = people.thing(scene.storyteller)
    return Overview(
        fight=scene.id,
        title=scene.row.title,
        ruleset=scene.row.ruleset,
        round=scene.round,
        round_word=scene.ruleset.round_word,
        storyteller=people.called(storyteller, looker) if storyteller else "",
        hold=hold(scene, eyes),
        fighters=tuple(
            Row(
                eyes.name(sheet.id),
                LEVELS[sheet.fighter.body.level],
                sheet.fighter.weapon.name if sheet.fighter.weapon else "",
                tuple(doing.get(sheet.id, ())),
                awaited=sheet.id in awaited,
                offline=sheet.role != "npc" and not people.online(sheet.player),
                yours=sheet.id in eyes.sheets,
            )
            for sheet in map(scene.sheets.__getitem__, scene.ruleset.order(table))
        ),
        asks=tuple(asks(work, scene, looker, owed)),
    )


def hold(scene: Scene, eyes: Viewer) -> str:
    """What holds the fight up, other than a fighter's answer."""
    if scene.data.paused:
        note = Note("hold_paused")
    elif scene.data.disputes:
        who, record = min(scene.data.disputes.items())
        note = Note("hold_dispute", who, amount=record)
    elif claimants := situation.disputed(scene.table):
        note = Note("hold_objection", claimants[0])
    elif not scene.roster:
        note = Note("hold_empty")
    elif not scene.waiting():
        note = Note("hold_ready", amount=scene.round)
    else:
        return ""
    return telling.said(note, eyes)


def asks(work: Work, scene: Scene, looker: Character, owed: Sequence[Prompt]) -> list[Ask]:
    """The questions among `owed` that are for `looker`, each with answers to choose from."""
    mine = [prompt for prompt in owed if scene.sheets[prompt.who].player == looker.id]
    if not mine:
        return []
    eyes = viewer(work, scene, looker)
    labels = {s.id: label for label, s in naming.labelled(scene.fighters(), looker).items()}
    return [
        Ask(
            labels[prompt.who],
            prompt.question,
            scene.sheets[prompt.who].is_npc,
            tuple(telling.said(note, eyes) for note in _notes(scene, prompt) if eyes.sees(note)),
            _answers(scene, prompt, labels),
        )
        for prompt in mine
    ]


def _notes(scene: Scene, prompt: Prompt) -> list[Note]:
    if prompt.question != "declare":
        return list(prompt.notes)
    notes = [note for note in prompt.notes if not note.what.startswith(scene.ruleset.reminders)]
    alone = len(scene.roster) > 1 and scene.table.able() == [prompt.who]
    return [*notes, Note("last_standing")] if alone else notes


def _answers(scene: Scene, prompt: Prompt, labels: dict[int, str]) -> tuple[str, ...]:
    table, who = scene.table, prompt.who
    standing = [other for other in table.able() if other != who]
    last = orders.repeated(scene, who) if prompt.question == "declare" else None
    faced = [*scene.ruleset.attackers(table, who), *(last.named() if last else ())]
    # Those they are already fighting, or else the other side as far as anyone can tell.
    is_npc = scene.sheets[who].role == "npc"
    targets = (
        [other for other in dict.fromkeys(faced) if other in standing]
        or [other for other in standing if (scene.sheets[other].role == "npc") != is_npc]
        or ([] if is_npc else standing)
    )
    options = scene.ruleset.options(table, who, targets[:_MOST_TARGETS])
    phrases = tuple(scene.ruleset.phrase(move, labels.__getitem__) for move in options)
    if last and standing and set(last.named()) <= set(standing) and _is_legal(scene, last, options):
        return ("again", *phrases)
    return phrases


def _is_legal(scene: Scene, move: moves.Act, options: list[moves.Act]) -> bool:
    try:
        return move in options or bool(scene.ruleset.step(scene.table, move, KeyedDice("")))
    except Refusal:
        return False
