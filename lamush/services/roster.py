"""Coming into a fight and going out of it."""

from lamush.combat import health
from lamush.combat.events import Note
from lamush.combat.refusal import Refusal
from lamush.combat.words import listed, pick
from lamush.services import authority, lifecycle, naming, people
from lamush.services.scene import Scene
from lamush.services.sheet import Sheet
from lamush.services.work import Work


def join(work: Work, sheet: Sheet, typed: str) -> None:
    """Enter the fight in this room, and accept its storyteller's power."""
    if scene := work.fight_of(sheet):
        if sheet.id in scene.data.joined:
            raise Refusal("{who} is already in this fight. See +combat/status.", who=sheet.id)
        scene.emit(Note("joins", sheet.id))
        scene.data.drawn.pop(sheet.id, None)
    else:
        scene = work.scene(sheet.fight_id) or _chosen(work, typed)
        health.require_conscious(sheet.fighter)
        enter(work, scene, sheet, Note("joins", sheet.id))
    scene.data.joined.add(sheet.id)


def _chosen(work: Work, typed: str) -> Scene:
    scenes = work.scenes_in(work.actor.db_location_id)
    if not scenes:
        raise Refusal("There is no fight here. Start one with +combat/attack or +judge/start.")
    if len(scenes) == 1 and not typed:
        return scenes[0]
    choices = {str(scene.id): scene for scene in scenes}
    for scene in scenes:
        choices[scene.row.title] = scene
        choices |= {work.name(who): scene for who in scene.roster}
    fights = listed((f"{scene.id} ({scene.row.title})" for scene in scenes), "or")
    return pick(typed, choices, "fight", hint=f"Name someone in it, or give its number: {fights}.")


def enter(work: Work, scene: Scene, sheet: Sheet, *first: Note) -> None:
    """Come in of one's own accord."""
    if sheet.id in scene.data.barred:
        raise Refusal("{who} walked out of this fight, and can't rejoin it.", who=sheet.id)
    if scene.roster and not first:
        first = (Note("joins", sheet.id),)
    lifecycle.end_spar(work, sheet.data.double)
    scene.admit(sheet, *first)


def draw_in(work: Work, scene: Scene, sheet: Sheet) -> None:
    """Bring in someone who is being attacked."""
    if sheet.fight_id not in (None, scene.id):
        raise Refusal(
            "{who} is in another fight. One of you must +combat/leave first.", who=sheet.id
        )
    if scene.row.room_id and naming.room_of(work, sheet) != scene.row.room_id:
        raise Refusal("{who} is not where this fight is.", who=sheet.id)
    lifecycle.end_spar(work, sheet.data.double)
    scene.admit(sheet)
    if sheet.role != "npc":
        scene.data.drawn[sheet.id] = set()


def leave(work: Work, sheet: Sheet) -> None:
    scene = work.fight_of(sheet)
    if not scene:
        raise Refusal(
            authority.NO_FIGHT if sheet is work.me else "{who} is in no fight.", who=sheet.id
        )
    if sheet.role == "double":
        lifecycle.end(work, scene)
    elif scene.ruleset.attackers(scene.table, sheet.id) or sheet.fighter.body.restrained:
        scene.data.barred.add(sheet.id)
        scene.dismiss(sheet.id, Note("walks_out", sheet.id))
    else:
        scene.dismiss(sheet.id, Note("leaves", sheet.id))


def drop(work: Work, scene: Scene, sheet: Sheet) -> None:
    """Put a silent fighter out, unharmed, so that the rest can go on."""
    if sheet.player == work.actor.id:
        raise Refusal("To take yourself out, use +combat/leave; for your NPC, +npc/remove.")
    if sheet.role == "npc" and people.online(sheet.player):
        raise Refusal("{who} is the storyteller's, and the storyteller is here.", who=sheet.id)
    if people.online(sheet.player) and all(owed.who != sheet.id for owed in scene.waiting()):
        raise Refusal("The fight is not waiting for {who}, so they stay in it.", who=sheet.id)
    scene.dismiss(sheet.id, Note("drops", work.me.id, sheet.id))
