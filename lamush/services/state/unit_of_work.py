"""Everything that one command reads and changes. Each sheet and fight is loaded only once."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from typing import Any

from django.dispatch import Signal

from lamush import models, signals
from lamush.combat.character import edits, health, sources, traits
from lamush.combat.character.edits import Difference
from lamush.combat.character.fighter import Body, Condition, Fighter
from lamush.combat.events import Event, Note
from lamush.combat.fight import moves
from lamush.combat.fight.table import Table
from lamush.combat.referee.ruleset import Ruleset
from lamush.combat.rules import Rules
from lamush.combat.rulesets import RULESETS
from lamush.conf import body, options, stats
from lamush.services.host import clock, host_body, host_stats, npc_objects, people
from lamush.services.host.attributes import Attributes
from lamush.services.host.people import Character
from lamush.services.state import history, host_sync, mirror, scene_sql, sql, timekeeping
from lamush.services.state.drafts import Draft, Drafts
from lamush.services.state.fight import Fight
from lamush.services.state.formats import QuestionData, SheetData, Terms, encode
from lamush.services.state.sheet import Role, Sheet


class Work:
    """One command's view of the game, and all that it has to store, say and do afterwards."""

    def __init__(self, actor: Character | None) -> None:
        self.actor: Character = actor
        """Who typed the command. None when the game itself acts."""
        self.account: Any = None
        """Whose roles the actor has, if it is played from a page and not in the game."""
        self.now = clock.now()
        self.rules = options.rules()
        self.host_sources = stats.sources(self.rules)
        self.host_body = body.places()
        self.by = history.THE_GAME
        """Whom records name, if there is no actor."""
        self.lent: tuple[Sheet, int | None] | None = None
        """The actor's sheet and its controller, while an NPC of the host's acts for itself."""
        self.drafts = Drafts(self.rules)
        self.sheets: dict[int, Sheet] = {}
        self.as_loaded: dict[int, sql.Columns] = {}
        self.bodies: dict[int, Body] = {}
        """As they were stored."""
        self.fights: dict[int, Fight] = {}
        self.agreement: QuestionData | None = None
        self.terms_met: list[Terms] = []
        """Those of the agreement's terms that this command has come to."""
        self.messages: list[tuple[Character, list[str]]] = []
        """Lines that are no part of the journal, and who gets them."""
        self.afterwards: list[Callable[[], object]] = []
        """What must wait for the commit: signals, and anything done to an Evennia object."""
        self.revisions: list[models.Revision] = []
        """The changes to sheets that are to be kept in their histories."""
        self.stale_panels: set[int] = set()
        """The characters whose panels it has changed in a way that the journal does not show."""
        self.lapsed: list[tuple[Sheet, Condition]] = []
        """The powers whose time was found to be up, each after its bearer."""
        self.has_created = False
        """Whether it has made a sheet."""
        self.remaining: Iterator[object] | None = None
        """The rest of a long command, a move at a time. The game may run between those."""
        self.is_for_a_group = False
        """Whether the command is being run for each of several, who are then told of together."""
        self.opponents: dict[tuple[str, tuple[int, ...]], Sheet] = {}
        """Whom a typed name was found to mean, on a roster."""

    def afresh(self) -> "Work":
        """A new `Work` for the same command and the same dice, after this one was rolled back."""
        again = Work(self.actor)
        again.drafts, again.agreement = Drafts(self.rules, self.drafts.first_dice), self.agreement
        again.now, again.account = self.now, self.account
        return again

    @cached_property
    def me(self) -> Sheet:
        sheet = self.sheet_of(self.actor)
        playing = self.account.id if self.account else self.actor.db_account_id
        sheet.account_id = playing or sheet.account_id
        return sheet

    @property
    def playing(self) -> Sheet:
        """The actor's sheet, or its double during a spar."""
        return self.sheet(self.me.data.double) or self.me

    @cached_property
    def staff(self) -> bool:
        return self.has_role("staff")

    @property
    def author(self) -> str:
        """The name that goes on a decision or a grant."""
        return self.me.name if self.actor else self.by

    def has_role(self, role: options.Role) -> bool:
        if self.account:
            return people.account_has_role(self.account, role)
        return people.has_role(self.actor, role)

    def name(self, who: int) -> str:
        """What the actor calls a sheet."""
        sheet = self.sheet(who)
        return sheet.called(self.actor) if sheet else "someone"

    def sheet(self, sheet_id: int) -> Sheet | None:
        if sheet_id and sheet_id not in self.sheets:
            self._load("id", sheet_id)
        return self.sheets.get(sheet_id)

    def existing_sheet(self, character_id: int) -> Sheet | None:
        known = [sheet for sheet in self.sheets.values() if sheet.character_id == character_id]
        return next(iter(known or self._load("character_id", character_id)), None)

    def sheet_of(self, character: Character) -> Sheet:
        """A character's sheet, which is made when it is first needed."""
        sheet = self.existing_sheet(character.id) or self.create(
            "character",
            character.key,
            traits.newcomer(0, self.rules),
            character_id=character.id,
            account_id=character.db_account_id,
        )
        sheet.name = people.called(character, None)
        return sheet

    def controlled_by(self, character_id: int) -> list[Sheet]:
        """Someone's retainers, NPCs in fights and the host's they answer for, oldest first."""
        found = self._load("controller_id", character_id)
        theirs = (each for each in found if each.takes_orders and each.player == character_id)
        return sorted((each for each in theirs if not each.is_idle_npc), key=lambda each: each.id)

    def idle_npcs(self, room_id: int | None) -> list[Sheet]:
        """The NPCs of a room's scene who are in no fight, oldest first."""
        idle = [sheet for sheet in self.fallen_in(room_id) if sheet.is_idle_npc]
        scene = scene_sql.open_in(room_id) if idle else None
        if not scene or (scene.closes is not None and scene.closes <= self.now):
            return []
        return sorted(idle, key=lambda sheet: sheet.id)

    def own_idle_npcs(self) -> list[Sheet]:
        """Those where the actor is that are the actor's."""
        idle = self.idle_npcs(self.actor.db_location_id)
        return [npc for npc in idle if npc.player == self.actor.id]

    def fallen_in(self, room_id: int | None) -> list[Sheet]:
        """The sheets that a fight has left in a room, whether or not they still lie there."""
        return self._load("fell_in_id", room_id) if room_id else []

    def create(self, role: Role, name: str, fighter: Fighter, **references: int | None) -> Sheet:
        data = encode(SheetData(fighter))
        row = models.Sheet.objects.create(role=role, name=name, data=data, **references)
        self.has_created = True
        (sheet,) = self._load("id", row.pk)
        sheet.data.fighter = sheet.fighter.but(id=sheet.id)
        self.bodies[sheet.id] = sheet.fighter.body
        return sheet

    def fight(self, fight_id: int | None) -> Fight | None:
        if fight_id and fight_id not in self.fights and (row := sql.fight(fight_id)):
            sheets = self._load("fight_id", fight_id)
            # A change in the host's stats may have loaded this fight meanwhile.
            self.fights.setdefault(fight_id, Fight(row, sheets, self.drafts))
        return self.fights.get(fight_id or 0)

    def touched_fights(self) -> list[Fight]:
        """The fights that it has changed."""
        return [fight for fight in self.fights.values() if fight.touched]

    def fights_in(self, room_id: int | None) -> list[Fight]:
        """The unfinished fights in a room, newest first. Spars are nobody else's business."""
        return self._open_fights("room_id", room_id) if room_id else []

    def fights_in_sight(self) -> list[Fight]:
        """The fights in the actor's room that the host lets them witness."""
        here = self.fights_in(self.actor.db_location_id)
        return [fight for fight in here if people.hears(self.actor, fight.characters())]

    def told_by(self, character_id: int) -> Fight | None:
        """The fight that someone is running."""
        return next(iter(self._open_fights("storyteller_id", character_id)), None)

    def fight_of(self, sheet: Sheet) -> Fight | None:
        """The fight on whose roster a sheet is."""
        fight = self.fight(sheet.fight_id)
        return fight if fight and sheet.id in fight.roster else None

    def ruleset_in_force(self, sheet: Sheet) -> tuple[Ruleset[Any], Rules]:
        """The ruleset and the rules that apply to a sheet now."""
        if fight := self.fight(sheet.fight_id):
            return fight.ruleset, fight.rules
        return RULESETS[self.rules.ruleset], self.rules

    def rules_for(self, sheet: Sheet) -> Rules:
        return self.ruleset_in_force(sheet)[1]

    def rating(self, sheet: Sheet, trait: str) -> int:
        return sources.rating(sheet.fighter, trait, self.rules_for(sheet))

    def table(self, *sheets: Sheet) -> Table[Any]:
        """A table for a roll or a contest, with only the modifiers of their fights."""
        ruleset, rules = self.ruleset_in_force(sheets[0])
        position = ruleset.begin()
        for fight in dict.fromkeys(filter(None, map(self.fight_of, sheets))):
            position.mods += fight.data.position.mods
        fighters = {sheet.id: sheet.fighter for sheet in sheets}
        return Table(rules, position, fighters, fight=sheets[0].fight_id or 0)

    def table_around(self, sheet: Sheet) -> Table[Any]:
        """A copy of the table that a sheet is fighting at, or else one apart."""
        fight = self.fight_of(sheet)
        return fight.table.copy() if fight else self.table(sheet)

    def privately(self, *sheets: Sheet) -> Draft:
        """An entry for the actor and the players of these sheets."""
        draft = self._draft_for([sheet.player for sheet in sheets])
        draft.private, draft.room_id = True, self.actor.db_location_id if self.actor else None
        return draft

    def stage(self, sheet: Sheet) -> Draft:
        """The entry for what happens to a sheet in public: its fight's, or else its room's."""
        if sheet.data.hidden:
            return self.privately(sheet)
        if fight := self.fight(sheet.fight_id):
            draft = fight.draft()
            draft.audience.update([self.actor.id] if self.actor else [])
            return draft
        player = people.thing(sheet.player)
        room = player.location if player else None
        if sheet.is_idle_npc:
            room = people.thing(sheet.fell_in_id)
        draft = self._draft_for([sheet.player, *people.witnesses(room, [sheet.holder])])
        draft.room_id = room.id if room else None
        if self.is_for_a_group:
            return self.drafts.first_like(draft)
        return draft

    def change(
        self, sheet: Sheet, fighter: Fighter, *events: Event, draft: Draft | None = None
    ) -> Draft:
        """Change a sheet outside a fight's own rules. A fight that it is in takes notice."""
        was = sheet.fighter
        draft = draft or self.stage(sheet)
        fight = self.fight_of(sheet)
        if fight:
            fight.touch()
        draft.put(sheet, fighter)
        draft.emit(*events)
        if sheet.data.aftermaths and self.actor and self.actor.id != sheet.player and self.staff:
            for quarrel in sheet.data.aftermaths:
                quarrel.left_as = None  # a change by staff is no gain from leaving
        if fight and fighter != was:
            rearmed = fighter.weapon != was.weapon
            forced = rearmed and not (self.actor and self.actor.id == sheet.player)
            frenzied = bool(fighter.body.frenzy and not was.body.frenzy)
            fight.make(moves.Notice(sheet.id, rearmed, forced, frenzied), play=False)
        return draft

    def revise(self, sheet: Sheet, changes: list[Difference], by: str, reason: str) -> None:
        """Keep changes in a sheet's history. A storyteller's NPC has none."""
        if changes and sheet.lasting:
            own = by != history.THE_GAME and bool(self.actor) and self.actor.id == sheet.player
            self.revisions.append(history.revision(sheet, changes, self.now, by, reason, own=own))

    def restate(
        self, sheet: Sheet, fighter: Fighter, by: str = history.THE_GAME, reason: str = ""
    ) -> list[Difference]:
        """Take new traits from outside the game's commands. Only a fight is told."""
        if fighter == sheet.fighter:
            return []
        changes = edits.differences(sheet.fighter, fighter)
        self.revise(sheet, changes, by, reason)
        if fight := self.fight_of(sheet):
            self.change(sheet, fighter, Note("restated", sheet.id), draft=fight.draft())
        else:
            sheet.data.fighter = fighter
        return changes

    def take_host_stats(self, sheet: Sheet) -> None:
        """Bring a character's sheet up to date with the traits and numbers that the host keeps."""
        if not (character := people.thing(sheet.character_id)):
            return
        # Before the traits, since a new Willpower rating moves the points that are left.
        gaps, is_new = mirror.owed(sheet.data), not sheet.data.agreed
        attributes, rules = Attributes(character), self.ruleset_in_force(sheet)[1]
        reading = host_stats.read(character, self.host_sources, attributes)
        sheet.has_unknown_kind = bool(reading.unknown_kind)
        if self.host_sources:
            self.restate(sheet, reading.onto(sheet.fighter, rules))
        theirs = host_body.read(attributes, self.host_body)
        after = mirror.merged(sheet, theirs.numbers, gaps, rules)
        if is_new and not self.fight_of(sheet):
            sheet.data.fighter = after
        elif after != sheet.fighter:
            self._follow_host(sheet, after)
        if (reading.faults or theirs.faults) and (character == self.actor or self.staff):
            name = sheet.called(self.actor)
            self.tell(self.actor, *reading.warnings(name), *theirs.warnings(name))

    def hand_npc_to(self, sheet: Sheet, controller_id: int | None) -> None:
        """Change who answers for an NPC of the host's. Its fight then asks them afresh."""
        if controller_id == sheet.controller_id:
            return
        sheet.controller_id = controller_id
        if fight := self.fight_of(sheet):
            fight.touch()
            fight.already_asked = [ask for ask in fight.already_asked or () if ask.who != sheet.id]
            fight.data.awaited.discard(sheet.id)

    def give_npc_back(self) -> None:
        """Once such an NPC has acted for itself, its controller takes over and gets the replies."""
        if not self.lent:
            return
        (sheet, until_now), self.lent = self.lent, None
        sheet.controller_id = npc_objects.controller(self.actor, until_now)
        if reader := people.thing(sheet.controller_id):
            self.messages = [(reader if to == self.actor else to, m) for to, m in self.messages]

    def tell(self, character: Character | None, *lines: str) -> None:
        if character:
            self.messages.append((character, list(lines)))

    def announce(self, signal: Signal, **details: Any) -> None:
        """Have a signal sent after the commit, if the host listens for it."""
        if signal.has_listeners():
            self.afterwards.append(partial(signals.announce, signal, **details))

    def _open_fights(self, by: sql.FightColumn, key: int) -> list[Fight]:
        fights = map(self.fight, sql.open_fights(by, key))
        return [fight for fight in fights if fight and not fight.data.spar]

    def _draft_for(self, audience: Iterable[int]) -> Draft:
        return self.drafts.open({*audience, self.actor.id if self.actor else 0} - {0})

    def _load(self, by: sql.Column, key: int) -> list[Sheet]:
        loaded = sql.sheets(by, key, self.sheets)
        new = [sheet for sheet in loaded if sheet.id not in self.sheets]
        for sheet in new:
            self.sheets[sheet.id] = sheet
            self.as_loaded[sheet.id] = sql.columns(sheet)
            self.bodies[sheet.id] = sheet.fighter.body
            timekeeping.catch_up(sheet, self.now, self.rules)
            self._note_lapses(sheet)
        for sheet in (sheet for sheet in new if sheet.role == "character"):
            self._find_controller(sheet)
            if self.host_sources or self.host_body or sheet.data.agreed:
                self.take_host_stats(sheet)
        return loaded

    def _note_lapses(self, sheet: Sheet) -> None:
        was, now = self.bodies[sheet.id].conditions, sheet.fighter.body.conditions
        if was is not now:
            self.lapsed += ((sheet, each) for each in was if each.card and each not in now)

    def _find_controller(self, sheet: Sheet) -> None:
        """Decide who answers for an NPC of the host's. It may act for itself as well."""
        npc = npc_objects.find(sheet.character_id, sheet.account_id)
        sheet.is_unplayed = bool(npc)
        if npc and npc == self.actor:
            self.lent, sheet.controller_id = (sheet, sheet.controller_id), None
        elif (npc or sheet.controller_id) and people.is_the_server():
            controller_id = npc_objects.controller(npc, sheet.controller_id) if npc else None
            self.hand_npc_to(sheet, controller_id)

    def _follow_host(self, sheet: Sheet, after: Fighter) -> None:
        """Take in the host's changes to a body. Only a fight is told of them."""
        consequences = health.consequences(sheet.fighter, after, spilt=False)
        if fight := self.fight_of(sheet):
            told = host_sync.notes(sheet.fighter, after, fight.rules)
            self.change(sheet, after, *told, *consequences, draft=fight.draft())
        else:
            self.change(sheet, after, *consequences, draft=self.privately(sheet))
