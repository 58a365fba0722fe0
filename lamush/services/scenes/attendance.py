"""Who is at a scene. Nobody is there without having been told that it is being logged."""

from collections.abc import Collection, Iterable

from django.db.models import Q, QuerySet

from lamush import models
from lamush.conf.names import renamed
from lamush.services.host import clock, hooks, people
from lamush.services.host.people import Character
from lamush.services.state import scene_sql
from lamush.services.state.unit_of_work import Work

PLACE_KEPT = 30 * 60
"""For how many seconds after losing their link a player still counts as there."""


def open_in(work: Work, room_id: int | None) -> models.Scene | None:
    """The scene that is being logged in a room."""
    return scene_sql.open_in(room_id, work.now)


def is_logged(room_id: int | None) -> bool:
    return scene_sql.is_logged(room_id, clock.now())


def welcome(work: Work, scene: models.Scene, characters: Iterable[Character]) -> None:
    """Tell those who have not been at the scene before that it is being logged."""
    known = set(scene.attendance.values_list("character_id", flat=True))
    new = [each for each in characters if each.id not in known]
    models.Attendance.objects.bulk_create(
        models.Attendance(scene=scene, character_id=each.id) for each in new
    )
    for character in new:
        work.tell(character, _notice(scene, out=False))


def of(scene: models.Scene, character: Character) -> models.Attendance:
    place: models.Attendance = scene.attendance.get_or_create(character_id=character.id)[0]
    return place


def note_pose(work: Work, scene: models.Scene) -> bool:
    """Count a pose of the actor's, and return whether they let it be logged."""
    if (out := scene_sql.stays_out(scene.id, work.actor.id)) is None:
        out = of(scene, work.actor).out
    scene.poses += 1
    scene_sql.save_pose(scene, work.actor.id, logged=not out)
    return not out


def arrived(work: Work, character: Character) -> None:
    """Someone has come to a room, or a scene to theirs. They are told each time of any log."""
    if people.online(character.id) and (scene := open_in(work, character.db_location_id)):
        work.tell(character, _notice(scene, out=of(scene, character).out))


def disconnected(work: Work) -> None:
    """Keep a player's place in the scene of the room that they have dropped out of."""
    room = people.room_of(work.actor)
    if room and not people.online(work.actor.id) and (scene := open_in(work, room.id)):
        scene.attendance.filter(character_id=work.actor.id).update(dropped=work.now)


def witnesses(work: Work, scene: models.Scene, doers: Collection[int]) -> set[int]:
    """Those at a scene whom the host game lets witness what these characters do."""
    there = _attending(work, scene)
    if not hooks.function("hears"):
        return there
    return {each.id for each in map(people.thing, there) if each and people.hears(each, doers)}


def _attending(work: Work, scene: models.Scene) -> set[int]:
    """Who is in the room, and the players who are offline and keep a place there."""
    present = people.present(people.thing(scene.room_id))
    here = {each.id for each in present}
    dropped = scene_sql.dropped(scene.id)
    if not here <= dropped.keys():
        welcome(work, scene, present)
    if not (offline := {who for who in dropped.keys() - here if not people.online(who)}):
        return here
    lately = {
        who for who in offline if dropped[who] > work.now - PLACE_KEPT and _returns_to(who, scene)
    }
    fights = work.fights_in(scene.room_id) if scene.closes is None else []
    kept = (lately & players(scene) if lately else lately).union(*(f.players() for f in fights))
    return here | (offline & kept)


def _returns_to(character_id: int, scene: models.Scene) -> bool:
    """Whether someone would log in at a scene. It may have moved on without them."""
    character = people.thing(character_id)
    room = character and people.room_of(character)
    return bool(room and room.id == scene.room_id)


def players(scene: models.Scene) -> set[int]:
    """The characters who have posed, rolled or fought in a scene, or run one of its fights."""
    seated = models.Seat.objects.filter(fight__scene=scene)
    played = scene.attendance.filter(plays=True).exclude(character=None)
    return {who for rows in (seated, played) for who in rows.values_list("character_id", flat=True)}


def scenes_of(characters: Iterable[int]) -> QuerySet:
    """The scenes that any of these characters was at, newest first."""
    ids = list(characters)
    attended = models.Attendance.objects.filter(character_id__in=ids).values("scene_id")
    seated = models.Seat.objects.filter(character_id__in=ids).values("fight__scene_id")
    return models.Scene.objects.filter(Q(id__in=attended) | Q(id__in=seated)).order_by("-id")


def _notice(scene: models.Scene, *, out: bool) -> str:
    choice = "You are staying out of it." if out else renamed("+scene/out keeps you out of it.")
    return f"Scene {scene.id} is being logged here, with its poses and speech. {choice}"
