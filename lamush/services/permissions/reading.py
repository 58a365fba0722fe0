"""Reading records and logs. What someone may not read does not exist for them."""

from collections.abc import Iterator

from django.db.models import QuerySet

from lamush import models
from lamush.combat.entry import Entry
from lamush.combat.events import Record
from lamush.combat.refusal import Refusal
from lamush.services.permissions import authority
from lamush.services.state import journal
from lamush.services.state.journal import StoredEntry
from lamush.services.state.unit_of_work import Work


def sees_all(work: Work) -> bool:
    return authority.allows(work, "read_everything")


def may_read(work: Work, step: StoredEntry) -> bool:
    return work.actor.id in step.entry.witnesses or sees_all(work)


def record(work: Work, number: int) -> tuple[StoredEntry, Record]:
    """Record #`number` and the step that holds it."""
    step = journal.holding(number)
    if step and may_read(work, step):
        for event in step.entry.events:
            if (
                isinstance(event, Record)
                and event.number == number
                and _is_open(work, step.entry, event)
            ):
                return step, event
    raise Refusal(
        f"There is no record #{number} that you saw.",
        advice="Check the number. If it seemed to happen in front of you, that line was forged.",
    )


def latest_record(work: Work) -> int:
    """The number of the latest record to name the actor in their latest fight.

    A routine one, such as the initiative that follows every turn, counts only if it is alone."""
    routine = 0
    for event in _records_naming_actor(work):
        if not event.is_routine:
            return event.number
        routine = routine or event.number
    if not routine:
        raise Refusal(
            "No record in your latest fight names you.",
            advice="Give a record's number: +combat/why <n>",
        )
    return routine


def _records_naming_actor(work: Work) -> Iterator[Record]:
    """Those of their latest fight, newest first."""
    if not (fight := journal.fights_of([work.actor.id]).first()):
        return
    steps = journal.of_fight(fight.id).filter(struck=False).exclude(last_record=None)
    for step in journal.read(steps.reverse()[: journal.STEPS_A_PAGE]):
        own = {who for who, member in step.entry.cast.items() if member.player == work.actor.id}
        for event in reversed(step.entry.events) if may_read(work, step) else ():
            named = not own.isdisjoint(event.people())
            if isinstance(event, Record) and named and _is_open(work, step.entry, event):
                yield event


def _is_open(work: Work, entry: Entry, event: Record) -> bool:
    """A power's record can be secret even from a witness."""
    own = {who for who, member in entry.cast.items() if member.player == work.actor.id}
    return event.is_open_to(own, work.actor.id == entry.storyteller) or sees_all(work)


def log(work: Work, fight_id: int, number: int) -> tuple[models.Fight, list[StoredEntry], int]:
    """A fight, one page of the steps that the actor may read, and how many pages there are."""
    fights = models.Fight.objects.all() if sees_all(work) else journal.fights_of([work.actor.id])
    fight = fights.filter(id=fight_id).first()
    if not fight:
        raise Refusal(
            f"You have no log of a fight {fight_id}.",
            advice="+combat/fights lists yours. One that you only watched is in its scene's log: "
            "+scene/log",
        )
    return fight, *page(work, journal.around_fight(fight), number)


def page(work: Work, steps: QuerySet, number: int) -> tuple[list[StoredEntry], int]:
    """Those on one page of some steps that the actor may read, and how many pages there are."""
    pages = journal.paged(steps)
    if number > len(pages):
        raise Refusal(f"That log ends at page {len(pages)}.")
    found = journal.read(steps.filter(id__in=pages[number - 1]))
    return [step for step in found if may_read(work, step)], len(pages)
