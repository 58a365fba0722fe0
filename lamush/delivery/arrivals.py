"""What a player is told on logging in: their news, what they missed, and what they owe."""

from lamush.combat.words import counted
from lamush.conf.names import renamed
from lamush.delivery import feed
from lamush.delivery.post import reader_for
from lamush.render import entries, status
from lamush.services import authority, mail, overview, presence, requests
from lamush.services.work import Work


def greet(work: Work) -> None:
    reader = reader_for(work.actor)
    missed, earlier = presence.returned(work)
    lines = mail.collect(work)
    if requests.is_approver(work) and (waiting := requests.queue(work).count()):
        lines.append(renamed(f"Staff: {counted(waiting, 'open request')}. See +feedback/list."))
    recap = [
        line for step in missed for line in entries.told(step.entry, reader)
    ]
    if recap:
        more = renamed(f" (the start is in +combat/log {missed[0].fight_id})") if earlier else ""
        lines += [f"While you were away{more}:", *(f"  {line}" for line in recap)]
    scene = authority.own_scene(work)
    if scene and not scene.row.over:
        lines += status.status(overview.of(work, scene, work.actor), reader.screen())
    feed.restart(work.actor)
    work.tell(work.actor, *lines)
