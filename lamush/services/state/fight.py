"""A fight while a command works on it: the rules' table, joined to its sheets and its journal."""

from collections.abc import Callable, Sequence
from typing import Any

from lamush import models
from lamush.combat.character import marks
from lamush.combat.events import Event, Note, aside
from lamush.combat.fight import moves
from lamush.combat.fight.table import Prompt, Table
from lamush.combat.refusal import Refusal
from lamush.combat.rulesets import RULESETS
from lamush.services.host import people
from lamush.services.state.drafts import Draft, Drafts
from lamush.services.state.formats import Checkpoint, encode
from lamush.services.state.sheet import Sheet
from lamush.services.state.sql import FightRow

# A crowd's turn is written as several entries, so that a page of the log can hold a part of it.
_EVENTS_AN_ENTRY = 100
_A_CROWD = 6  # fighters


def _is_no_note(event: Event) -> bool:
    return not isinstance(event, Note)


class Fight:
    def __init__(self, row: FightRow, sheets: list[Sheet], drafts: Drafts) -> None:
        self.row, self.data, self.id, self.rules = row, row.data, row.id, row.rules
        self.ruleset = RULESETS[row.ruleset]
        self.sheets = {sheet.id: sheet for sheet in sheets}
        """The roster, the fight's other NPCs, and whoever is coming or going."""
        self.began = self.round
        """The round that this command may play."""
        self.was_held = self.held
        self.resolve_asked = False
        self.is_new = False
        """Whether this command began it, so that it is gone again if the command is held."""
        self.checkpoint: Checkpoint | None = None
        self.checkpoint_text: str | None = None
        self.already_asked: list[Prompt] | None = None
        """The prompts that stood before this command. None until it has touched the fight."""
        self.attempts: list[object] = []
        """The answers that were tried for absent people and NPCs since the latest `Resolve`."""
        self._owed: tuple[Table[Any], list[Prompt]] | None = None
        self._seated: set[int] = set()
        self._drafts = drafts
        self._draft: Draft | None = None

    @property
    def roster(self) -> list[int]:
        return self.data.position.roster

    @property
    def round(self) -> int:
        return self.data.position.round

    @property
    def storyteller(self) -> int:
        return self.row.storyteller_id or 0

    @property
    def is_a_crowd(self) -> bool:
        return len(self.roster) >= _A_CROWD

    @property
    def has_begun(self) -> bool:
        """Whether anyone has declared anything yet."""
        return self.round > 1 or bool(self.data.last)

    @property
    def touched(self) -> bool:
        return self.already_asked is not None

    @property
    def table(self) -> Table[Any]:
        fighters = {who: sheet.data.fighter for who, sheet in self.sheets.items()}
        return Table(self.rules, self.data.position, fighters, fight=self.id)

    @property
    def held(self) -> bool:
        """Whether a question for the storyteller holds up the next round or action."""
        objected = any(pending.objected for pending in self.data.position.claims)
        return bool(self.storyteller and (self.data.disputes or objected))

    def fighters(self) -> list[Sheet]:
        return [self.sheets[who] for who in self.roster]

    def waiting(self) -> list[Prompt]:
        if self.row.over or self.data.position.over:
            return []
        table, known = self.table, self._owed
        if (
            not known
            or known[0].position is not table.position
            or known[0].fighters != table.fighters
        ):
            known = self._owed = table, self.ruleset.waiting(table)
        return known[1]

    def players(self) -> set[int]:
        """The characters who act for someone in it, and its storyteller."""
        return {self.storyteller, *(sheet.player for sheet in self.sheets.values())} - {0}

    def characters(self) -> set[int]:
        """Its storyteller, and the characters who are in it or have someone in it."""
        return {self.storyteller, *(sheet.holder for sheet in self.sheets.values())} - {0}

    def is_across_the_line(self, one: int, other: int) -> bool:
        """Whether one is a storyteller's NPC, and the other has not joined that fight."""
        if not self.storyteller or self.data.by_staff or not self.sheets.keys() >= {one, other}:
            return False
        lasting = [sheet for sheet in (self.sheets[one], self.sheets[other]) if sheet.lasting]
        return len(lasting) == 1 and not (
            lasting[0].id in self.data.joined or lasting[0].player == self.storyteller
        )

    def touch(self) -> None:
        """Call this before any change, so that the fight is moved on, saved and shown."""
        if self.already_asked is None:
            self.already_asked = self.waiting()

    def require_ruleset(self, wanted: str) -> None:
        """Refuse a command that names a ruleset other than this fight's."""
        if wanted not in ("", self.row.ruleset):
            raise Refusal(f"This fight is under the {self.ruleset.title} rules, and keeps them.")

    def draft(self, *, play: bool = False, fresh: bool = False, in_round: int = 0) -> Draft:
        """The entry being written. Play and the rest go on separate ones, for undo's sake."""
        self.touch()
        in_round = in_round or self.round
        fresh |= bool(self._draft and len(self._draft.events) >= _EVENTS_AN_ENTRY)
        if fresh or not self._draft or (self._draft.play, self._draft.round) != (play, in_round):
            room = None if self.data.spar else people.thing(self.row.room_id)
            onlookers = people.witnesses(room, self.characters())
            self._draft = draft = self._drafts.open([*self.players(), *onlookers])
            self.row.serial += 1
            draft.fight_id, draft.serial, draft.round = self.id, self.row.serial, in_round
            draft.play = play
        return self._draft

    def emit(self, *events: Event, play: bool = False) -> None:
        self.draft(play=play).emit(*events)

    def make(
        self,
        move: moves.Move,
        *first: Event,
        play: bool = True,
        shown: Callable[[Event], bool] | None = None,
        in_place: bool = False,
    ) -> list[Event]:
        """Make a move, told after `first`, and return its events. A refusal changes nothing.

        `in_place` saves copying the table, for a move that can't be refused half-way.
        """
        self.touch()
        table, began = self.table if in_place else self.table.copy(), self.round
        self.ruleset.play(table, move, self._drafts.dice)
        self._owed, events = None, table.events
        draft = self.draft(play=play, in_round=began)
        draft.moves.append(move)
        told = (each for each in events if not shown or shown(each) or self._is_payment(each))
        draft.emit(*first, *told)
        self.adopt(table, draft)
        return events

    def _is_payment(self, event: Event) -> bool:
        return isinstance(event, Note) and event.what in self.ruleset.payments

    def adopt(self, table: Table[Any], draft: Draft) -> None:
        self.data.position = table.position
        roster = set(self.roster)
        for who, fighter in table.fighters.items():
            sheet = self.sheets[who]
            if fighter is not sheet.data.fighter:
                draft.put(sheet, fighter)
            if sheet.lasting and (who in roster or sheet.fight_id == self.id):
                sheet.fight_id = self.id if who in roster else None
                if who not in roster:
                    self.data.departed[who] = fighter
                elif self.data.departed:
                    self.data.departed.pop(who, None)

    def admit(
        self,
        sheet: Sheet,
        *first: Event,
        also: Sequence[Sheet] = (),
        join: moves.Join | None = None,
    ) -> None:
        """Put someone on the roster, with any others of the same player's who are in `also`.

        `join` says what they bring with them.
        """
        unseen = tuple(each.id for each in (sheet, *also) if each.data.hidden)
        for each in (sheet, *also):
            if each.is_idle_npc:
                self.enlist(each)
            self.sheets[each.id], each.data.hidden = each, False
            self.data.chases.pop(each.id, None)
        join = join or moves.Join(sheet.id)
        self.make(join.but(also=tuple(each.id for each in also), unseen=unseen), *first, play=False)
        self.draft().audience.add(sheet.player)
        self.seat(sheet.player)

    def enlist(self, npc: Sheet) -> None:
        """Make an NPC of the scene's one of this fight's, which is not yet to be on its roster."""
        if npc.player != self.storyteller and not self.data.spar:
            raise Refusal(
                "{who} is an NPC, and fights only in their storyteller's fight.",
                advice="They open one with +judge/start, and players +combat/join it.",
                who=npc.id,
            )
        self.touch()
        self.sheets[npc.id], npc.fight_id, npc.fell_in_id = npc, self.id, None
        self.data.joined.add(npc.id)
        if npc.data.auto:
            self.data.tactics[npc.id] = []

    def rebase(self, sheet: Sheet) -> None:
        """Count a body as having entered the fight as it is now, so nobody heals it further."""
        self.data.entered_as[sheet.id] = sheet.fighter.body
        self.data.position.blood_kept.pop(sheet.id, None)

    def close_the_books(self) -> None:
        """Make what has happened so far final: it can no longer be healed, forgiven or undone."""
        self.checkpoint_text = ""
        npcs = [who for who, sheet in self.sheets.items() if not sheet.lasting]
        for sheet in self.sheets.values():
            if sheet.lasting:
                blows = marks.dealt_by(sheet.fighter, npcs)
                self.draft().put(sheet, marks.lifted(sheet.fighter, blows))
                self.rebase(sheet)

    def seat(self, character_id: int) -> None:
        if character_id in self._seated:
            return
        self._seated.add(character_id)
        seat = models.Seat(fight_id=self.id, character_id=character_id)
        models.Seat.objects.bulk_create([seat], ignore_conflicts=True)

    def dismiss(self, who: int, *first: Event) -> None:
        # If that ends the fight, there is no use in asking anyone to think again.
        last_but_one = not self.storyteller and len(self.roster) <= 2
        self.make(moves.Leave(who), *first, play=False, shown=_is_no_note if last_but_one else None)
        self.data.joined.discard(who)
        self.data.last.pop(who, None)
        self.data.conceding.pop(who, None)
        self.give_up_disputes(who)

    def give_up_disputes(self, *disputers: int) -> None:
        """No storyteller will rule on these now, so their makers are told how to ask staff."""
        for who in disputers:
            if number := self.data.disputes.pop(who, 0):
                self.emit(aside("dispute_unruled", who, amount=number))

    def keep_checkpoint(self) -> None:
        """Remember the table as it stands before this command's first `Resolve`."""
        if not self.checkpoint:
            draft = self.draft(play=True, fresh=True)
            before = {sheet.id: sheet.fighter for sheet in self.fighters()}
            position = self.table.copy().position
            secret, last = self._drafts.dice.secret, dict(self.data.last)
            self.checkpoint = Checkpoint(draft.serial, secret, position, before, last)

    def seal_checkpoint(self) -> None:
        if kept := self.checkpoint:
            now = self.table.fighters
            after = {who: now[who] for who, was in kept.before.items() if now[who] != was}
            self.checkpoint_text = encode(kept.but(after=after, roster=self.roster))
