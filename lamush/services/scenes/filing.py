"""Deciding, as a command is stored, which fight and which scene each of its entries belongs to."""

from lamush import models
from lamush.conf import names
from lamush.services.host import people
from lamush.services.scenes import attendance, lifecycle
from lamush.services.state import journal
from lamush.services.state.drafts import Draft
from lamush.services.state.unit_of_work import Work


def file(work: Work) -> None:
    for draft in work.drafts.written:
        if draft.private and draft.last_record and work.actor:
            _put_in_the_fight(work, draft)
    for fight in work.touched_fights():
        if fight.is_new and fight.row.room_id and not fight.data.spar and _has_scenes():
            lifecycle.fight_began(work, fight)
        if fight.row.over and fight.row.scene_id:
            lifecycle.fight_ended(work, fight)
    for draft in work.drafts.written:
        if draft.fight_id:
            draft.scene_id = work.fights[draft.fight_id].row.scene_id
        elif draft.last_record:
            _put_in_the_scene(work, draft)
        if draft.scene_id and not draft.fight_id:
            _note_the_absent(draft, draft.scene_id)


def _has_scenes() -> bool:
    """A game that has left `+scene` out gives its players no way to stay out of a log."""
    return names.is_kept("+scene")


def _put_in_the_fight(work: Work, draft: Draft) -> None:
    """A private roll or proof joins its maker's fight, and keeps its own few witnesses."""
    if fight := work.fight_of(work.playing) or work.told_by(work.actor.id):
        fight.touch()
        fight.row.serial += 1
        draft.fight_id, draft.serial, draft.round = fight.id, fight.row.serial, fight.round


def _put_in_the_scene(work: Work, draft: Draft) -> None:
    """A roll, contest or wound outside any fight, unless it names someone who is staying out."""
    if not (scene := attendance.open_in(work, draft.room_id)):
        return
    found = (work.sheet(who) for event in draft.events for who in event.people())
    sheets = list(filter(None, found))
    named = scene.attendance.filter(character_id__in={each.player for each in sheets})
    if named.filter(out=True).exists():
        return
    draft.scene_id = scene.id
    if not draft.private:
        draft.audience |= attendance.witnesses(work, scene, {each.holder for each in sheets})
        named.update(plays=True)


def _note_the_absent(draft: Draft, scene_id: int) -> None:
    if absent := [who for who in draft.audience if not people.online(who)]:
        places = models.Attendance.objects.filter(scene_id=scene_id, character_id__in=absent)
        places.filter(missed_after=None).update(missed_after=journal.last_step())
