"""A fight at a glance, and what it asks of one person. Only what they may know gets in."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from lamush.combat.character.fighter import LEVELS, Condition
from lamush.combat.dice import KeyedDice
from lamush.combat.events import Note
from lamush.combat.fight import moves
from lamush.combat.fight.table import Prompt, Table
from lamush.combat.referee import situation
from lamush.combat.refusal import Refusal
from lamush.combat.words import counted
from lamush.render import merging, telling
from lamush.render.fights.status import Ask, Overview, Row
from lamush.render.viewer import Viewer
from lamush.services.fights.membership import roster
from lamush.services.fights.rounds import auto_answers
from lamush.services.host import people
from lamush.services.host.people import Character
from lamush.services.state import naming
from lamush.services.state.fight import Fight
from lamush.services.state.unit_of_work import Work

_MOST_TARGETS = 3


def viewer(work: Work, fight: Fight, looker: Character) -> Viewer:
    def name(who: int) -> str:
        sheet = work.sheet(who)
        return sheet.called(looker) if sheet else "someone"

    return Viewer(
        name,
        frozenset(who for who, sheet in fight.sheets.items() if sheet.player == looker.id),
        storyteller=looker.id == fight.storyteller,
        quiet=fight.rules.quiet,
        round_word=fight.ruleset.round_word,
    )


def of(work: Work, fight: Fight, looker: Character) -> Overview:
    eyes, table, owed = viewer(work, fight, looker), fight.table, fight.waiting()
    doing: dict[int, list[str]] = {}
    deciding = [
        Note(f"owes_{each.question}", each.who) for each in owed if each.question != "declare"
    ]
    for note in merging.merged([*fight.ruleset.stance(table), *situation.stance(table), *deciding]):
        if isinstance(note, Note) and eyes.sees(note):
            doing.setdefault(note.who, []).append(telling.said(note, eyes))
    awaited = {prompt.who for prompt in owed}
    storyteller = people.thing(fight.storyteller)
    return Overview(
        fight=fight.id,
        title=fight.row.title,
        ruleset=fight.row.ruleset,
        round=fight.round,
        round_word=fight.ruleset.round_word,
        storyteller=people.called(storyteller, looker) if storyteller else "",
        hold=hold(fight, eyes),
        fighters=tuple(
            Row(
                eyes.name(sheet.id),
                LEVELS[sheet.fighter.body.level],
                sheet.fighter.weapon.name if sheet.fighter.weapon else "",
                tuple(doing.get(sheet.id, ())),
                awaited=sheet.id in awaited,
                offline=sheet.role != "npc"
                and not (sheet.is_unplayed or people.online(sheet.player)),
                yours=sheet.id in eyes.sheets,
                hp=sheet.fighter.body.levels_left,
                maxhp=sheet.fighter.body.track,
            )
            for sheet in map(fight.sheets.__getitem__, fight.ruleset.order(table))
        ),
        asks=tuple(Asker(work, fight).asks(looker, owed)),
        hazards=tuple(_hazard(each, eyes) for each in table.position.hazards),
    )


def _hazard(hazard: Condition, eyes: Viewer) -> str:
    name = hazard.name.lower()
    return f"{name} ({counted(hazard.rounds, eyes.round_word)})" if hazard.rounds else name


def hold(fight: Fight, eyes: Viewer) -> str:
    """What holds the fight up, other than a fighter's answer."""
    if fight.data.paused:
        note = Note("hold_paused")
    elif fight.data.disputes:
        who, record = min(fight.data.disputes.items())
        note = Note("hold_dispute", who, amount=record)
    elif claimants := situation.disputed(fight.table):
        note = Note("hold_objection", claimants[0])
    elif not fight.roster:
        note = Note("hold_empty")
    elif auto_answers.is_stalled_for_the_party(fight):
        note = Note("hold_party")
    elif not fight.waiting():
        note = Note("hold_ready", amount=fight.round)
    else:
        return ""
    return telling.said(note, eyes)


class Asker:
    """Puts a fight's questions to those who owe them, each with answers to choose from."""

    def __init__(self, work: Work, fight: Fight) -> None:
        self._work, self._fight = work, fight

    def gist(self, prompt: Prompt) -> Prompt:
        """A prompt without the notes that only restate what its reader has just seen."""
        if prompt.question != "declare" or not prompt.notes:
            return prompt
        restating = self._fight.ruleset.reminders
        return prompt.but(notes=tuple(n for n in prompt.notes if not n.what.startswith(restating)))

    def asks(self, looker: Character, owed: Sequence[Prompt]) -> list[Ask]:
        """The questions among `owed` that are for `looker`."""
        fight = self._fight
        mine = [prompt for prompt in owed if fight.sheets[prompt.who].player == looker.id]
        if not mine:
            return []
        eyes, labels = viewer(self._work, fight, looker), self._plain_labels or self._labels(looker)
        return [
            Ask(
                labels[prompt.who],
                prompt.question,
                fight.sheets[prompt.who].takes_orders,
                tuple(telling.said(note, eyes) for note in self._notes(prompt) if eyes.sees(note)),
                self._answers(prompt, labels),
            )
            for prompt in mine
        ]

    @cached_property
    def _table(self) -> Table[Any]:
        return self._fight.table

    @cached_property
    def _able(self) -> list[int]:
        return self._table.able()

    @cached_property
    def _attackers(self) -> dict[int, list[int]]:
        attackers: dict[int, list[int]] = {}
        for who, whom in self._fight.ruleset.threats(self._table):
            attackers.setdefault(whom, []).append(who)
        return attackers

    @cached_property
    def _plain_labels(self) -> dict[int, str]:
        """The names that everyone shares, or nothing if someone may be in disguise."""
        faces = filter(None, (sheet.face for sheet in self._fight.fighters()))
        return {} if any(map(people.has_many_names, faces)) else self._labels(None)

    def _labels(self, looker: Character | None) -> dict[int, str]:
        labelled = naming.labelled(self._fight.fighters(), looker)
        return {sheet.id: label for label, sheet in labelled.items()}

    def _notes(self, prompt: Prompt) -> list[Note]:
        alone = len(self._fight.roster) > 1 and self._able == [prompt.who]
        ending = [Note("last_standing")] if alone and prompt.question == "declare" else []
        return [*self.gist(prompt).notes, *ending]

    def _answers(self, prompt: Prompt, labels: dict[int, str]) -> tuple[str, ...]:
        fight, who = self._fight, prompt.who
        last = auto_answers.repeated(fight, who) if prompt.question == "declare" else None
        named = last.named() if last else ()
        barred = roster.off_limits(self._work, fight, fight.sheets[who])
        able = [other for other in self._able if other not in barred] if barred else self._able
        options = fight.ruleset.options(self._table, who, self._targets(who, named, able))
        phrases = tuple(fight.ruleset.phrase(move, labels.__getitem__) for move in options)
        sensible = len(self._able) > 1 and all(whom in able for whom in named)
        if last and sensible and (last in options or self._is_legal(last)):
            return ("again", *phrases)
        if "pass" in phrases and self._has_won(who, named):
            return ("pass", *(phrase for phrase in phrases if phrase != "pass"))
        return phrases

    def _has_won(self, who: int, named: tuple[int, ...]) -> bool:
        """Whether everyone whom a fighter could be taken to be against is down."""
        sheets, is_npc = self._fight.sheets, self._fight.sheets[who].role == "npc"
        opposed = [each for each in self._fight.roster if (sheets[each].role == "npc") != is_npc]
        foes = {*opposed, *named, *self._attackers.get(who, ())}
        return self._able == [who] or bool(foes and foes.isdisjoint(self._able))

    def _targets(self, who: int, named: tuple[int, ...], able: list[int]) -> list[int]:
        """Those they are already fighting, or else the other side as far as anyone can tell."""
        faced = dict.fromkeys([*self._attackers.get(who, ()), *named])
        if targets := [other for other in faced if other in able]:
            return targets[:_MOST_TARGETS]
        sheets = self._fight.sheets
        is_npc = sheets[who].role == "npc"
        standing = [other for other in able if other != who]
        opposed = [other for other in standing if (sheets[other].role == "npc") != is_npc]
        return (opposed or ([] if is_npc else standing))[:_MOST_TARGETS]

    def _is_legal(self, move: moves.Act) -> bool:
        try:
            self._fight.ruleset.step(self._table, move, KeyedDice(""))
        except Refusal:
            return False
        return True
