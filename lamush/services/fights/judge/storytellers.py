"""Who runs a fight: opening it, passing it on, and closing it."""

from django.db.models import QuerySet, Value

from lamush import models
from lamush.combat.character import conditions
from lamush.combat.events import Note
from lamush.combat.fight import moves
from lamush.combat.refusal import Refusal
from lamush.services.fights import lifecycle
from lamush.services.host import people
from lamush.services.host.people import Character
from lamush.services.permissions import authority
from lamush.services.state.fight import Fight
from lamush.services.state.sheet import Sheet
from lamush.services.state.unit_of_work import Work


def judged_fight(work: Work, action: str = "judge") -> Fight:
    """The fight that a `+judge` command is for, if the actor may take that action in it."""
    if told := work.told_by(work.actor.id):
        return told
    fight = work.fight_of(work.me) or next(iter(work.fights_in_sight()), None)
    if not fight:
        raise Refusal("You are not running a fight.", advice="Begin one with +judge/start <title>.")
    authority.require(work, action, fight=fight)
    return fight


def start(work: Work, title: str, ruleset: str) -> None:
    _require_free(work, work.me)
    if work.fight_of(work.me):
        raise Refusal(
            "You are in a fight.", advice="Leave it first, or offer to run it: +judge/takeover"
        )
    if not work.actor.location:
        raise Refusal("A fight needs a room, and you are in none.")
    fight = lifecycle.begin(work, title or work.actor.location.key, ruleset, judged=True)
    fight.emit(Note(f"opens_{ruleset}", work.me.id, text=fight.row.title))


def _require_free(work: Work, sheet: Sheet) -> None:
    authority.require(work, "run_fight", sheet)
    if work.told_by(sheet.player):
        raise Refusal(
            "{who} is running a fight already.", advice="+judge/end ends it.", who=sheet.id
        )


def hand_over(work: Work, fight: Fight, heir: Sheet) -> None:
    if heir.role != "character" or heir.is_unplayed or not people.online(heir.player):
        raise Refusal("A fight can go only to a player who is connected.")
    _require_free(work, heir)
    authority.require(
        work, "discretion", deed=Note("deed_hand_over", work.me.id, heir.id), fight=fight
    )
    _appoint(fight, heir.face, Note("hands_over", work.me.id, heir.id))
    # Joining named the last storyteller, and gives this one nothing.
    joined = [each.id for each in fight.fighters() if each.lasting and each.id in fight.data.joined]
    npcs = {each.id for each in fight.sheets.values() if not each.lasting}
    fight.data.joined &= npcs
    if joined and not fight.data.by_staff:
        fight.emit(Note("join_again", heir.id, only=tuple(joined)))


def take_over(work: Work, fight: Fight) -> None:
    """Staff may. Anyone else needs all the players to agree, which counts as their joining."""
    _require_free(work, work.me)
    unasked = authority.allows(work, "manage_fights")
    authority.require(work, "take_over", deed=Note("deed_takeover", work.me.id), fight=fight)
    players = [sheet for sheet in fight.fighters() if sheet.lasting]
    if not fight.storyteller:
        # Joining a fight that had no storyteller gave none any power.
        fight.data.joined.difference_update(fight.data.departed, (sheet.id for sheet in players))
    if not authority.allows(work, "inherit", fight=fight):
        fight.close_the_books()
    if not unasked:
        fight.data.joined.update(sheet.id for sheet in players)
    _appoint(fight, work.actor, Note("takes_over", work.me.id))


def remove(work: Work, fight: Fight, why: Note) -> None:
    """Let a fight go on with no storyteller, and so without their NPCs, modifiers or pause."""
    fight.emit(why)
    for sheet in fight.fighters():
        if sheet.role == "npc":
            fight.dismiss(sheet.id, Note("leaves", sheet.id))
        elif sheet.fighter.body.restrained:
            work.change(sheet, conditions.freed_of(sheet.fighter, "restrained"))
    fight.make(moves.DropMods(), play=False)
    fight.close_the_books()
    fight.row.storyteller_id, fight.already_asked = None, []
    data = fight.data
    data.paused, data.by_staff, data.joined = False, False, set()
    fight.give_up_disputes(*data.disputes)


def _appoint(fight: Fight, storyteller: Character, note: Note) -> None:
    fight.emit(note)
    fight.draft().audience.add(storyteller.id)
    fight.row.storyteller_id = storyteller.id
    fight.data.by_staff = people.has_role(storyteller, "staff")
    fight.seat(storyteller.id)
    fight.already_asked = []
    for sheet in fight.sheets.values():
        if sheet.role == "npc":
            sheet.controller_id = storyteller.id


def end(work: Work, fight: Fight) -> None:
    """End a fight by a ruling. The fallen have nothing to lose by it, and are not asked."""
    standing = [fight.sheets[who] for who in fight.table.able()]
    deed = Note("deed_end", work.me.id)
    authority.require(work, "discretion", deed=deed, fight=fight, harmed=standing)
    fight.draft().audience.add(work.actor.id)
    ruled = authority.allows(work, "inherit", fight=fight)
    lifecycle.end(work, fight, Note("ends", work.me.id, amount=fight.id), ruled=ruled)


def numbered(work: Work, number: int) -> Fight:
    """Any unfinished fight, for staff."""
    authority.require(work, "manage_fights")
    fight = work.fight(number)
    if not fight or fight.row.over:
        raise Refusal(f"No fight {number} is open.", advice="+judge/list shows those that are.")
    return fight


def open_fights(work: Work) -> QuerySet:
    """The ids of every unfinished fight."""
    authority.require(work, "manage_fights")
    going = models.Fight.objects.filter(over=Value(False))  # as `sql.OPEN`, so as to use the index
    return going.order_by("id").values_list("id", flat=True)
