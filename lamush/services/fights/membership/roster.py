"""Coming into a fight, and who may be fought once in it."""

from collections.abc import Sequence

from lamush.combat.character import health
from lamush.combat.events import Note, aside
from lamush.combat.fight import moves
from lamush.combat.refusal import Refusal
from lamush.combat.words import listed, pick
from lamush.services.characters import pacing, unearned
from lamush.services.fights.membership import aftermath, door
from lamush.services.fights.rounds import auto_answers
from lamush.services.permissions import authority
from lamush.services.permissions.facts import Fact
from lamush.services.state import naming, standing, whereabouts
from lamush.services.state.fight import Fight
from lamush.services.state.sheet import Sheet
from lamush.services.state.unit_of_work import Work


def join(work: Work, sheet: Sheet, typed: str) -> None:
    """Enter the fight in this room, and accept its storyteller's power."""
    fight = work.fight(sheet.fight_id) or _chosen(work, typed)
    if sheet.id in fight.roster and sheet.id in fight.data.joined:
        raise Refusal("{who} is already in this fight.", advice="See +combat/status.", who=sheet.id)
    notes = [Note("joins", sheet.id)]
    teller = work.existing_sheet(fight.storyteller)
    if teller and sheet.player != teller.player:
        notes.append(aside("joining_grants", sheet.id, teller.id, fight.row.title))
    fight.data.joined.add(sheet.id)
    if sheet.id in fight.roster:
        fight.emit(*notes)
        fight.data.drawn.pop(sheet.id, None)
    else:
        health.require_conscious(sheet.fighter, work.rules)
        _require_free_to_fight(work, fight, sheet, [])
        _enter(work, fight, sheet, [], *notes, chosen=True)
        if auto_answers.is_stalled_for_the_party(fight):
            fight.emit(Note("hold_party", only=(sheet.id,), judge=True))


def _chosen(work: Work, typed: str) -> Fight:
    fights = work.fights_in_sight()
    if not fights:
        raise Refusal(
            "There is no fight here.", advice="Start one with +combat/attack or +judge/start."
        )
    if len(fights) == 1 and not typed:
        return fights[0]
    own = work.told_by(work.actor.id)
    if own and own in fights and not typed:
        return own
    choices = {str(fight.id): fight for fight in fights}
    for fight in fights:
        choices[fight.row.title] = fight
        choices |= {work.name(each.id): fight for each in naming.seen(work, fight.fighters())}
    numbers = listed((f"{fight.id} ({fight.row.title})" for fight in fights), "or")
    return pick(typed, choices, "fight", hint=f"Name someone in it, or give its number: {numbers}.")


def engage(
    work: Work, fight: Fight, sheet: Sheet, move: moves.Act, *, chosen: bool = False
) -> None:
    """Bring a move's maker and those it names into a fight, as far as the policy lets them meet.

    The fight's ruleset is `chosen` if the command named it.
    """
    named = [work.sheets[who] for who in move.named()]
    hostile = move.targets()
    foes = [each for each in named if each.id in hostile and sheet.lasting and each.lasting]
    if named or sheet.id not in fight.roster:
        _require_free_to_fight(work, fight, sheet, named)
    for other in named:
        _require_fair_game(work, fight, sheet, other)
        door.require_like_for_like(work, fight, sheet, other, hostile=other.id in hostile)
        if other.id not in hostile:
            _require_fair_rescue(work, fight, sheet, other)
    for use in move.uses():
        if any(work.sheets[whom].fighter.body.helpless for whom in use.targets):
            pacing.require_time_for(work, sheet, use)
        unearned.note_use(work, sheet, use)
    for other in foes:
        unearned.shed(work, fight, sheet, other)
        unearned.shed(work, fight, other, sheet)
    if sheet.id not in fight.roster:
        joins = [Note("joins", sheet.id)] if fight.roster else []
        _enter(work, fight, sheet, named, *joins, chosen=chosen or fight.is_new)
    for other in named:
        if other.id not in fight.roster:
            draw_in(work, fight, other, sheet)
    for whom in fight.data.barred.intersection(hostile):
        fight.data.provoked_by.setdefault(whom, set()).add(sheet.id)
    for other in foes:
        _become_foes(work, fight, sheet, other)


def off_limits(work: Work, fight: Fight, sheet: Sheet) -> set[int]:
    """The fighters whom one on the roster may not attack, having walked out on them."""
    if not (sheet.data.aftermaths or sheet.id in fight.data.barred):
        return set()
    return {
        each.id
        for each in fight.fighters()
        if aftermath.is_barred(fight, sheet, standing.accounts(work, [each]), [each.id])
    }


def _require_free_to_fight(work: Work, fight: Fight, sheet: Sheet, named: list[Sheet]) -> None:
    if not sheet.lasting:
        return
    _require_here(work, fight, sheet)
    entering, data = sheet.id not in fight.roster, fight.data
    if not (entering or sheet.data.aftermaths or sheet.id in data.barred):
        return
    present = fight.fighters() if entering else []
    met = [each for each in (*named, *present) if each.lasting]
    accounts = standing.accounts(work, met)
    quarrels = aftermath.against(sheet, accounts)
    if entering and sheet.is_unplayed:
        sender = _sender(work, sheet)
        if aftermath.is_barred(fight, sender, accounts):
            authority.require(work, "enter", sender, fight=fight, given={Fact.BARRED: True})
    earlier = [each.left_as for each in quarrels]
    if entering:
        earlier.append(data.departed.get(sheet.id))
    given = {
        Fact.BARRED: aftermath.is_barred(fight, sheet, accounts, [each.id for each in named]),
        Fact.GAINED: any(aftermath.has_gained(was, sheet.fighter) for was in earlier),
    }
    deed = Note("deed_return", sheet.id)
    authority.require(work, "enter", sheet, deed, fight=fight, harmed=met, given=given)
    for quarrel in quarrels:
        quarrel.left_as = None


def _require_fair_game(work: Work, fight: Fight, sheet: Sheet, other: Sheet) -> None:
    deed = Note("deed_attack", sheet.id, other.id)
    if sheet.lasting != other.lasting and not fight.data.spar:
        player = sheet if sheet.lasting else other
        authority.require(work, "meet_npc", player, deed, fight=fight)
    outside, data = other.id not in fight.roster, fight.data
    if not other.lasting or not (outside or other.data.aftermaths):
        return
    attacker = {standing.account(work, sheet)}
    present = standing.accounts(work, fight.fighters())
    given = {
        Fact.BARRED: outside and aftermath.is_barred(fight, other, present - attacker),
        Fact.GOT_AWAY: (outside and other.id in data.got_away)
        or any(each.safe for each in aftermath.against(other, attacker)),
    }
    deed = deed.but(what="deed_pursue")
    authority.require(work, "attack", other, deed, fight=fight, given=given)


def _require_fair_rescue(work: Work, fight: Fight, sheet: Sheet, other: Sheet) -> None:
    """Refuse an NPC's help for the fallen while its storyteller's own character is helpless."""
    fallen = (each.fighter.body.helpless for each in (other, standing.owner(work, sheet)))
    if sheet.role == "npc" and other.lasting and all(fallen):
        authority.require(work, "send_rescuer", other, fight=fight)


def _become_foes(work: Work, fight: Fight, sheet: Sheet, target: Sheet) -> None:
    """Record that two fighters are foes. The attacker loses the protection of having left."""
    ours, theirs = standing.account(work, sheet), standing.account(work, target)
    for quarrel in aftermath.against(target, {ours}):
        quarrel.barred, quarrel.safe, quarrel.left_as = False, False, None
    if theirs in fight.data.foes.get(sheet.id, ()):
        return
    fight.data.foes.setdefault(sheet.id, set()).add(theirs)
    fight.data.foes.setdefault(target.id, set()).add(ours)
    for quarrel in (*sheet.data.aftermaths, *_sender(work, sheet).data.aftermaths):
        quarrel.safe = False


def _sender(work: Work, sheet: Sheet) -> Sheet:
    """The player's own sheet behind a retainer, or behind an NPC of the host's that they order."""
    if sheet.is_unplayed and standing.account(work, sheet) > 0:
        return work.existing_sheet(sheet.player) or sheet
    return standing.owner(work, sheet)


def _require_here(work: Work, fight: Fight, sheet: Sheet) -> None:
    if fight.row.room_id and whereabouts.room_of(work, sheet) != fight.row.room_id:
        raise Refusal("{who} is not where this fight is.", who=sheet.id)


def _enter(
    work: Work, fight: Fight, sheet: Sheet, named: Sequence[Sheet], *first: Note, chosen: bool
) -> None:
    """Come in of one's own accord. Only `join` gives a storyteller any power."""
    if fight.storyteller and sheet.lasting and sheet.id not in fight.data.joined:
        first += (aside("not_joined", sheet.id),)
    if not chosen:
        door.require_terms(work, fight, sheet, sheet)
    door.admit(work, fight, sheet, named, *first)
    aftermath.cancel(fight, sheet)
    for quarrel in aftermath.against(sheet, standing.accounts(work, fight.fighters())):
        quarrel.safe = False


def draw_in(work: Work, fight: Fight, sheet: Sheet, by: Sheet) -> None:
    """Bring in someone who is being attacked."""
    if sheet.fight_id not in (None, fight.id):
        raise Refusal(
            "{who} is in another fight.",
            advice="One of you must +combat/leave first.",
            who=sheet.id,
        )
    _require_here(work, fight, sheet)
    fallen = sheet.fighter.body.helpless
    # Where a declaration may be held unseen, nothing else would tell them why they are here.
    unexplained = fight.ruleset.declaring.slowest_first and sheet.lasting and not fallen
    notes = [aside("drawn_in", sheet.id, by.id)] if unexplained else []
    if fallen and sheet.lasting and sheet.id in fight.data.departed:
        notes.append(Note("is_back", sheet.id))
    door.require_terms(work, fight, sheet, by)
    door.admit(work, fight, sheet, [], *notes, by=by)
    if sheet.lasting:
        fight.data.drawn[sheet.id] = set()
    if not fallen:
        aftermath.cancel(fight, sheet)
