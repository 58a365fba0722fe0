"""Finding steps in the journal. `permissions.reading` decides who may read them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Max, Min, Q, QuerySet
from django.db.models.functions import Length

from lamush import models
from lamush.combat.entry import Entry
from lamush.services.state.formats import decode
from lamush.services.state.sheet import Sheet

STEPS_A_PAGE = 40
_STORED_A_PAGE = 100_000  # characters, so that a crowd's steps make shorter pages


@dataclass(frozen=True, slots=True)
class StoredEntry:
    entry: Entry
    fight_id: int | None
    serial: int
    play: bool
    struck: bool
    at: datetime
    scene_id: int | None
    id: int


def read(rows: Iterable[models.Step]) -> list[StoredEntry]:
    return [
        StoredEntry(
            decode(row.data, Entry),
            row.fight_id,
            row.serial,
            row.play,
            row.struck,
            row.at,
            row.scene_id,
            row.id,
        )
        for row in rows
    ]


def of_fight(fight_id: int) -> QuerySet:
    return models.Step.objects.filter(fight_id=fight_id).order_by("serial")


def of_scene(scene_id: int) -> QuerySet:
    return models.Step.objects.filter(scene_id=scene_id).order_by("id")


def around_fight(fight: models.Fight) -> QuerySet:
    """A fight's own steps, with the poses and rolls that came in its scene while it lasted."""
    own = Q(fight_id=fight.id)
    if fight.scene_id:
        span = of_fight(fight.id).aggregate(first=Min("id"), last=Max("id"))
        until = Q(id__lt=span["last"] or 0) if fight.over else Q()
        own |= Q(scene_id=fight.scene_id, fight=None, id__gt=span["first"] or 0) & until
    return models.Step.objects.filter(own).order_by("id")


def missed(sheet: Sheet) -> Q:
    """Selects the steps that have been kept for an absent player's recap. It is empty if none."""
    found = Q()
    if since := sheet.data.missed:
        found |= Q(fight_id=since[0], serial__gte=since[1])
    for scene_id, last in _absences(sheet).values_list("scene_id", "missed_after"):
        found |= Q(scene_id=scene_id, fight=None, id__gt=last)
    return found


def forget_missed(sheet: Sheet) -> None:
    sheet.data.missed = None
    _absences(sheet).update(missed_after=None)


def _absences(sheet: Sheet) -> QuerySet:
    return models.Attendance.objects.filter(character_id=sheet.player).exclude(missed_after=None)


def last_step() -> int:
    return int(models.Step.objects.aggregate(last=Max("id"))["last"] or 0)


def latest(fight_id: int) -> models.Step | None:
    step: models.Step | None = of_fight(fight_id).defer("data").last()
    return step


def holding(number: int) -> StoredEntry | None:
    """The only step that can hold record #`number`."""
    later = models.Step.objects.filter(last_record__gte=number).order_by("last_record")
    return next(iter(read(later[:1])), None)


def fights_of(characters: Iterable[int]) -> QuerySet:
    """The fights that any of these characters was in or ran, newest first."""
    seated = models.Fight.objects.filter(seats__character_id__in=list(characters))
    return seated.defer("data", "checkpoint").distinct().order_by("-id")


def paged(steps: QuerySet) -> list[list[int]]:
    """The ids of some steps, in order, a page at a time. There is always a first page."""
    pages: list[list[int]] = [[]]
    filled = 0
    for step_id, size in steps.values_list("id", Length("data")):
        if pages[-1] and (len(pages[-1]) == STEPS_A_PAGE or filled + size > _STORED_A_PAGE):
            pages.append([])
            filled = 0
        pages[-1].append(step_id)
        filled += size
    return pages
