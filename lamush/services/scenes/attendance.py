"""Who is at a scene. Nobody is there without having been told that it is being logged."""

from collections.abc import Collection, Iterable

from django.db.models import QuerySet

from lamush import models
from lamush.conf import options
from lamush.conf.names import renamed
from lamush.services.host import people
from lamush.services.host.people import Character
from lamush.services.scenes import kept_places
from lamush.services.state import scene_sql
from lamush.services.state.unit_of_work import Work


def open_in(work: Work, room_id: int | None) -> models.Scene | None:
    """The scene that is being logged in a room."""
    scene = scene_sql.open_in(room_id)
    return scene if scene and is_open(work, scene) else None


def is_open(work: Work, scene: models.Scene) -> bool:
    """The first command to find that its time has come stores its end, which no clock undoes."""
    if not scene.over and scene.closes is not None and scene.closes <= work.now:
        close(scene)
    return not scene.over


def close(scene: models.Scene) -> None:
    """End a scene, and with it its NPCs."""
    scene.over = True
    scene.save(update_fields=["over"])
    models.Sheet.objects.filter(role="npc", fight=None, fell_in_id=scene.room_id).delete()


def players(scene: models.Scene) -> set[int]:
    """The characters who have posed, rolled or fought in a scene, or run one of its fights."""
    seated = models.Seat.objects.filter(fight__scene=scene)
    played = scene.attendance.filter(plays=True).exclude(character=None)
    return {who for rows in (seated, played) for who in rows.values_list("character_id", flat=True)}


def onlookers(scene: models.Scene) -> list[str]:
    """The names of those who were there and took no part, which only staff may learn."""
    there = scene.attendance.exclude(character=None).exclude(character_id__in=players(scene))
    return sorted(there.values_list("character__db_key", flat=True))


def is_logged(room_id: int | None) -> bool:
    """Whether a room has a scene that nothing has closed yet."""
    return bool(scene_sql.open_in(room_id))


def welcome(work: Work, scene: models.Scene) -> None:
    """Tell those in the room who have not been at the scene before that it is being logged."""
    known = scene_sql.dropped(scene.id)
    new = [who for who in people.witnesses(people.thing(scene.room_id)) if who not in known]
    enrol(scene, new)
    for who in new:
        work.tell(people.thing(who), _notice(scene, out=False))


def enrol(scene: models.Scene, characters: Iterable[int]) -> None:
    """Put a scene among those whose logs these characters can open."""
    rows = [models.Attendance(scene=scene, character_id=who) for who in characters]
    if rows:
        models.Attendance.objects.bulk_create(rows, ignore_conflicts=True)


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
    if not people.online(character.id):
        return
    if scene := open_in(work, character.db_location_id):
        logged = _notice(scene, out=of(scene, character).out)
        work.tell(character, logged, *kept_places.notices(work, scene, character))


def link_dropped(work: Work) -> None:
    """Keep the actor's place, if their last link has dropped out of a scene that they play in."""
    scene = _left_behind(work)
    if scene and work.actor.id in players(scene):
        kept_places.keep(work, scene)


def missed(work: Work) -> None:
    """The actor has gone. The room is told if they keep a place in it."""
    if scene := _left_behind(work):
        kept_places.announce(work, scene)


def _left_behind(work: Work) -> models.Scene | None:
    room = people.room_of(work.actor)
    if not room or people.online(work.actor.id):
        return None
    return open_in(work, room.id)


def witnesses(work: Work, scene: models.Scene, doers: Collection[int]) -> set[int]:
    """Who may read what these characters do at a scene: its witnesses, and the kept places."""
    there = set(people.witnesses(people.thing(scene.room_id), doers))
    dropped = scene_sql.dropped(scene.id)
    if not there <= dropped.keys():
        welcome(work, scene)
    away = filter(None, map(people.thing, kept_places.holders(work, scene, dropped)))
    return there | {each.id for each in away if people.hears(each, doers)}


def scenes_of(characters: Iterable[int]) -> QuerySet:
    """The scenes that any of these characters was at, newest first."""
    return models.Scene.objects.filter(id__in=scene_numbers(characters)).order_by("-id")


def scene_numbers(characters: Iterable[int]) -> QuerySet:
    """The numbers of those scenes, in no order, which is far quicker than reading their rows."""
    ids = list(characters)
    attended = models.Attendance.objects.filter(character_id__in=ids)
    seated = models.Seat.objects.filter(character_id__in=ids, fight__scene__isnull=False)
    return attended.values_list("scene_id", flat=True).union(seated.values_list("fight__scene_id"))


def _notice(scene: models.Scene, *, out: bool) -> str:
    choice = "You are staying out of it." if out else renamed("+scene/out keeps you out of it.")
    poses = ", with its poses and speech" if options.logs_poses() else ""
    return f"Scene {scene.id} is being logged here{poses}. {choice}"
