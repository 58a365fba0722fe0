"""Naming, ordering and removing NPCs, and making retainers."""

from collections.abc import Sequence
from contextlib import suppress

from lamush import models
from lamush.combat import limits
from lamush.combat.character import traits
from lamush.combat.events import Note
from lamush.combat.fight import moves
from lamush.combat.refusal import Refusal
from lamush.combat.words import echoed, fold, pick
from lamush.services.characters import editing
from lamush.services.fights.npc import entrances, npc_names, recurring
from lamush.services.fights.rounds import declarations
from lamush.services.host import npc_objects, people
from lamush.services.permissions import authority
from lamush.services.state import naming, whereabouts
from lamush.services.state.fight import Fight
from lamush.services.state.sheet import Sheet
from lamush.services.state.unit_of_work import Work


def at_hand(work: Work) -> list[Sheet]:
    """The actor's NPCs in a fight or in this scene, and the host's here that they could order."""
    here = (each for each in people.present(work.actor.location) if npc_objects.find(each.id))
    sheets = (work.sheet_of(each) for each in here if npc_objects.may_order(work.actor, each))
    hosts = [sheet for sheet in sheets if sheet.is_unplayed]
    return list(dict.fromkeys([*work.controlled_by(work.actor.id), *work.own_idle_npcs(), *hosts]))


def controlled(
    work: Work, typed: str, *, fighting: bool = False, hidden: bool = False
) -> list[Sheet]:
    """The actor's NPCs by name. `all`, or a start with a star such as `thug*`, takes a group.

    With `fighting`, a group leaves out those who can't act in a fight now, unless they are
    only waiting and `hidden` is set. If none of it is in a fight, it is those who could enter.
    """
    mine: dict[str, Sheet] = naming.labelled(at_hand(work), None)
    if not mine:
        raise Refusal(
            "You have no NPCs.", advice="A storyteller adds them with +npc/add <name>=<template>."
        )
    chosen: list[Sheet] = []
    prompted = _as_prompted(work, [*mine.values()])
    for name in naming.distinct(typed):
        start = naming.group_start(name)
        if start is None:
            exact = prompted.get(fold(name))
            chosen.append(exact or pick(name, mine, "NPC of yours", hint="+npc lists them."))
            if chosen[-1].is_unplayed:
                authority.require(work, "control_npc", chosen[-1])
                work.hand_npc_to(chosen[-1], work.actor.id)
            continue
        group = [sheet for label, sheet in mine.items() if fold(label).startswith(start)]
        group = [sheet for sheet in group if sheet.player == work.actor.id]
        if fighting:
            able = [sheet for sheet in group if not sheet.fighter.body.helpless]
            group = [
                s for s in able if work.fight_of(s) or (hidden and s.data.hidden and s.fight_id)
            ]
            group = group or [sheet for sheet in able if sheet.is_idle_npc]
        elif not start:
            group = [sheet for sheet in group if sheet.role == "npc"]
        if not group:
            raise Refusal(
                f"No NPC of yours answers to {echoed(name)} now.", advice="+npc lists them."
            )
        chosen += group
    return list(dict.fromkeys(chosen))


def _as_prompted(work: Work, npcs: list[Sheet]) -> dict[str, Sheet]:
    """The names that their fights give these NPCs, folded. A fight numbers any namesakes in it."""
    fights = dict.fromkeys(filter(None, map(work.fight_of, npcs)))
    labels = (naming.labelled(fight.fighters(), work.actor).items() for fight in fights)
    return {fold(label): sheet for each in labels for label, sheet in each if sheet in npcs}


def order(work: Work, npc: Sheet, text: str, *, terse: bool) -> None:
    """Give an NPC a move. A declaration replaces its tactics, and any order that it repeats."""
    fight = work.fight_of(npc)
    if fight and npc.role == "npc":
        move = declarations.read(work, fight, npc, text)
        if isinstance(move, moves.Declaration) and not fight.data.spar:
            fight.data.tactics.pop(npc.id, None)
            if fight.ruleset.is_final(fight.table, npc.id) and not _retracted(fight, npc):
                fight.data.last[npc.id] = move
                word = fight.ruleset.round_word
                work.tell(
                    work.actor, f"Players have seen {npc.name} declare. That is for next {word}."
                )
                return
    elif fight:
        fight.data.tactics.pop(npc.id, None)
    declarations.declare(work, npc, text, terse=terse)


def _retracted(fight: Fight, npc: Sheet) -> bool:
    fight.touch()
    fellows = tuple(sheet.id for sheet in fight.fighters() if sheet.role == "npc")
    try:
        fight.make(moves.Retract(npc.id, fellows))
    except Refusal:
        return False
    return True


def set_tactics(work: Work, group: Sequence[Sheet], enemies: str | None) -> None:
    """Let NPCs choose their own moves, against a list of fighters or any player. None stops it."""
    named: dict[int, list[int]] = {}
    for npc in group:
        if npc.is_idle_npc and not enemies:
            npc.data.auto = enemies is not None
            continue
        fight = work.fight(npc.fight_id)
        if fight and enemies and fight.id not in named:
            named[fight.id] = [sheet.id for sheet in naming.fighters(work, fight, enemies)]
        _set_tactics(work, npc, None if enemies is None else named.get(npc.fight_id or 0, []))


def _set_tactics(work: Work, npc: Sheet, enemies: list[int] | None) -> None:
    fight = work.fight(npc.fight_id) if npc.data.hidden else work.fight_of(npc)
    if not fight or not (fight.storyteller or fight.data.spar):
        raise Refusal("{who} can choose for itself only in a storyteller's fight.", who=npc.id)
    fight.touch()
    if enemies is None:
        fight.data.tactics.pop(npc.id, None)
        return
    fight.data.tactics[npc.id] = list(enemies)
    if fight.ruleset.declaring.revisable and npc.id in fight.data.last:
        # The order that it repeated when the round began gives way to its own choice.
        with suppress(Refusal):
            fight.make(moves.Withdraw(npc.id), shown=lambda _: False)


def remove(work: Work, group: Sequence[Sheet]) -> None:
    for npc in group:
        _send_away(work, npc)
    recurring.put_away(group)
    ids = [npc.id for npc in group]
    models.Grant.objects.filter(recipient_id__in=ids, ended="").update(ended="holder dismissed")
    models.Sheet.objects.filter(id__in=ids).delete()


def _send_away(work: Work, npc: Sheet) -> None:
    fight = work.fight(npc.fight_id)
    if npc.is_unplayed:
        raise Refusal("{who} is one of the game's own characters, and stays.", who=npc.id)
    if npc.role == "retainer" and fight:
        raise Refusal("{who} is in a fight.", advice="First: +npc/do <name>=leave", who=npc.id)
    if whereabouts.is_lying(work, npc):
        raise Refusal("{who} lies where they fell until the aftermath is over.", who=npc.id)
    if fight and npc.id in fight.roster:
        deed = Note("deed_remove", work.me.id, npc.id)
        authority.require(work, "discretion", npc, deed, harmed=entrances.joined(fight))
        fight.dismiss(npc.id, Note("leaves", npc.id))
    elif npc.is_idle_npc:
        work.stage(npc).emit(Note("dismissed", npc.id))
    else:
        work.privately().emit(Note("dismissed", npc.id))
    if fight:
        fight.touch()
        fight.data.tactics.pop(npc.id, None)
        fight.data.chases.pop(npc.id, None)


def add_retainer(work: Work, owner: Sheet, name: str, template: str) -> None:
    """A retainer has stats, so whoever may set its owner's may make one. It comes unarmed."""
    if owner.role != "character":
        raise Refusal("A retainer belongs to a player's character.")
    authority.require(work, "make_retainer", owner)
    others = work.controlled_by(owner.holder)
    if sum(sheet.role == "retainer" for sheet in others) >= limits.RETAINERS:
        raise Refusal(f"A player can have {limits.RETAINERS} retainers at most.")
    npc_names.require_free(name, {fold(sheet.name) for sheet in others})
    npc_names.require_unlike(name, npc_names.players_looks(work))
    fighter = traits.from_template(0, template, work.rules).but(weapon=None, armor=None)
    retainer = work.create("retainer", name, fighter, controller_id=owner.holder)
    work.privately(owner).emit(Note("retains", owner.id, retainer.id))
    # Staff have named it and chosen its traits, and an approved owner is not to change those.
    if owner.data.approved and authority.allows(work, "approve_sheet"):
        editing.set_approved(work, retainer, True, f"made from the {template} template")
