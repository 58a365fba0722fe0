"""A fight's beginning and end."""

from collections import Counter, defaultdict
from itertools import chain, count

from django.dispatch import Signal

from lamush import models, signals
from lamush.combat.character import conditions, health
from lamush.combat.character.fighter import Fighter
from lamush.combat.events import Note, aside
from lamush.combat.fight import moves
from lamush.combat.rulesets import RULESETS
from lamush.combat.words import listed
from lamush.conf.names import renamed
from lamush.services.fights.membership import aftermath
from lamush.services.fights.npc import recurring
from lamush.services.host import hooks, people
from lamush.services.permissions import authority
from lamush.services.permissions.facts import Fact
from lamush.services.state import sql
from lamush.services.state.fight import Fight
from lamush.services.state.formats import FightData, encode
from lamush.services.state.sheet import Sheet
from lamush.services.state.unit_of_work import Work

_LONGEST_STEM = 245  # leaves room for a number in the title's column


def begin(work: Work, title: str, ruleset: str, *, judged: bool = False, spar: int = 0) -> Fight:
    """An empty fight where the actor is, under the game's rules as they are now."""
    if not spar:
        require_allowed_in(work, work.actor.location)
        title = _distinct(title, {each.row.title for each in work.fights_in_sight()})
    row = models.Fight.objects.create(
        title=title,
        ruleset=ruleset,
        rulebook_id=sql.rulebook(work.rules),
        # A spar is in no room, so that the others there never have to load it.
        room_id=None if spar else work.actor.db_location_id,
        storyteller_id=work.actor.id if judged else None,
        data=encode(FightData(RULESETS[ruleset].begin(), spar, by_staff=judged and work.staff)),
    )
    fight = work.fight(row.pk)
    assert fight
    fight.is_new = True
    fight.touch()
    fight.seat(work.actor.id)
    _signal(work, fight, signals.fight_started)
    return fight


def _distinct(title: str, taken: set[str]) -> str:
    """Fights in one room are told apart by their titles, in headings and in +combat/join."""
    numbered = (f"{title[:_LONGEST_STEM]} ({number})" for number in count(2))
    return next(each for each in chain([title], numbered) if each not in taken)


def require_allowed_in(work: Work, room: people.Thing | None) -> None:
    is_allowed = not room or hooks.allows("may_fight_in", room)
    authority.require(work, "fight_here", given={Fact.PLACE_ALLOWED: is_allowed})


def end(work: Work, fight: Fight, why: Note | None = None, *, ruled: bool = False) -> None:
    """Free everyone. Its NPCs go back to its scene, or with none are deleted when it is stored.

    It is `ruled` over if staff or a disinterested storyteller end it.
    """
    if not fight.data.position.over:
        fight.make(moves.Close(), play=False)
    draft = fight.draft()
    draft.emit(why or Note("spar_ends" if fight.data.spar else "fight_ends", amount=fight.id))
    fight.give_up_disputes(*fight.data.disputes)
    fight.row.over = True
    fight.checkpoint, fight.checkpoint_text = None, ""
    tied = [sheet for sheet in fight.fighters() if sheet.fighter.body.restrained]
    for sheet in fight.sheets.values():
        if sheet.lasting and sheet.fight_id == fight.id:
            sheet.fight_id = None
            draft.put(sheet, _as_it_ends(fight, sheet, ruled=ruled))
            aftermath.begin(work, fight, sheet)
            if way := health.way_back(sheet.fighter, fight.rules):
                work.tell(sheet.face, renamed(way))
        elif sheet.role == "npc" and fight.row.scene_id and sheet.player == fight.storyteller:
            draft.put(sheet, _as_it_ends(fight, sheet, ruled=True))
            sheet.fight_id, sheet.fell_in_id = None, fight.row.room_id
            sheet.data.auto = sheet.id in fight.data.tactics
    draft.emit(*(Note("untied", each.id) for each in tied if not each.fighter.body.restrained))
    recurring.put_away(sheet for sheet in fight.sheets.values() if sheet.fight_id)
    _disclose_secret_rolls(work, fight)
    if owner := work.sheet(fight.data.spar):
        owner.data.double = 0
    _signal(work, fight, signals.fight_ended)


def _as_it_ends(fight: Fight, sheet: Sheet, *, ruled: bool) -> Fighter:
    """A fighter without what began in the fight. Another player's power ends only by a ruling."""
    npcs = [who for who, each in fight.sheets.items() if not each.lasting]
    may_end = ruled and (sheet.id in fight.data.joined or fight.data.by_staff)
    sources = {each.source for each in sheet.fighter.body.conditions} if may_end else npcs
    entered = fight.data.entered_as.get(sheet.id)
    came_frenzied = bool(entered and entered.frenzy)
    return conditions.after_fight(sheet.fighter, fight.id, sources, calms=not came_frenzied)


def _disclose_secret_rolls(work: Work, fight: Fight) -> None:
    made: dict[int, list[str]] = defaultdict(list)
    for roll in fight.data.secret_rolls:
        made[roll.who].append("+".join(roll.traits).title())
    for who, rolls in made.items():
        if sheet := work.sheet(who):
            each = (name if n == 1 else f"{name} ({n} times)" for name, n in Counter(rolls).items())
            draft = fight.draft()
            draft.audience.add(sheet.player)
            draft.emit(aside("secret_rolls_made", who, text=listed(each)))


def end_spar(work: Work, double: int) -> None:
    sheet = work.sheet(double)
    if sheet and (spar := work.fight(sheet.fight_id)):
        end(work, spar)


def _signal(work: Work, fight: Fight, signal: Signal) -> None:
    if not fight.data.spar:
        row = fight.row
        details = {"fight": row.id, "title": row.title, "ruleset": row.ruleset}
        room = people.thing(row.room_id)
        work.announce(signal, room=room, **details)
