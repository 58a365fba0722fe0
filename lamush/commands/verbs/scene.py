"""Scenes and their logs."""

from dataclasses import replace

from lamush import models
from lamush.combat.refusal import Refusal
from lamush.combat.words import listed, short, split
from lamush.commands.parsing import arguments, paging
from lamush.commands.parsing.verb import Call, Verb
from lamush.render import entries
from lamush.render.text import layout
from lamush.services.host import people
from lamush.services.permissions import authority, reading
from lamush.services.scenes import attendance, kept_places, lifecycle, poses, sharing
from lamush.services.state import journal

scene = Verb("+scene", "The log of a room's poses, speech, rolls and fights.")

_NO_SCENE = "You have not been at a scene yet. +scene/start opens one."


@scene.form()
def show(call: Call) -> None:
    """Whether this room is being logged, and whose turn it is to pose."""
    found = lifecycle.here(call.work)
    out = found.attendance.filter(character_id=call.work.actor.id, out=True).exists()
    call.reply(f"Scene {found.id} is being logged here: {found.title}")
    if out:
        call.advise("You are staying out of it. +scene/out off puts you back in.")
    order(call)
    call.reply(*kept_places.notices(call.work, found, call.work.actor))


@scene.form("start", "[<title>]")
def start(call: Call) -> None:
    """Log this room from now on. A fight does that by itself, until an hour after it ends; this
    keeps its scene open for longer."""
    lifecycle.start(call.work, short(call.args, "A title") if call.args else "")


@scene.form("end")
def end(call: Call) -> None:
    """Stop logging this room."""
    lifecycle.end(call.work, lifecycle.here(call.work))


@scene.form("order")
def order(call: Call) -> None:
    """Whose turn it is to pose: whoever has waited longest comes first."""
    work = call.work
    posed, silent = (
        [people.called(each, work.actor) for each in group]
        for group in poses.order(work, lifecycle.here(work))
    )
    call.reply(f"Poses: {', then '.join(posed)}." if posed else "Nobody here has posed yet.")
    if posed and silent:
        call.reply(f"Yet to pose: {listed(silent)}.")


@scene.form("out", "[on or off]")
def stay_out(call: Call) -> None:
    """Keep your poses, speech and rolls out of this scene's log from now on. What you do in a
    fight, or to another character, is still recorded. +scene/out off puts you back in."""
    out = arguments.switched(call.args, False)
    poses.stay_out(call.work, lifecycle.here(call.work), out)
    call.advise(
        "From now on this scene's log leaves out your poses, speech and rolls, but not what you do "
        "in a fight or to someone else. +scene/strike takes out an earlier pose, and "
        "+scene/out off puts you back in."
        if out
        else "From now on your poses and speech are in this scene's log."
    )


@scene.form("strike", "[<scene>/]<n>")
def strike(call: Call) -> None:
    """Erase a pose of your own from the log, by the number that +scene/log gives it."""
    which, _, typed = call.need(call.args, "A pose's number").rpartition("/")
    number = arguments.identifier(typed.strip("[] "), "A pose's number")
    found = _chosen(call, which)
    poses.strike(call.work, found, number)
    call.reply(f"Pose {number} is erased from scene {found.id}.")


@scene.form("log", "[<scene>][=<page>]")
def log(call: Call) -> None:
    """Read what you were there for: this room's scene or your latest, unless you give a number."""
    number, page_typed = split(call.args, "=")
    page = arguments.identifier(page_typed or "1", "A page")
    found = _chosen(call, number)
    steps, pages = reading.page(call.work, journal.of_scene(found.id), page)
    title = f"Scene {found.id}: {found.title}, page {page} of {pages}"
    call.reply(layout.heading(title, call.screen))
    reader = replace(call.reader, staff=reading.sees_all(call.work))
    if reader.staff and page == 1 and (silent := attendance.onlookers(found)):
        call.reply(f"Only watching, whether seen or hidden: {listed(silent)}.")
    for step in steps:
        call.reply(*entries.told(step.entry, reader, struck=step.struck))
    if page < pages:
        call.advise(f"Next: +scene/log {found.id}={page + 1}")
    elif where := sharing.address(found):
        call.reply(f"On the web, for anyone: {where}" if found.shared else f"On the web: {where}")


@scene.form("list", "[<name>] [page <n>]")
def list_scenes(call: Call) -> None:
    """Your latest scenes, with their numbers. A name is for staff."""
    work, name = call.work, paging.without_page(call)
    numbers = attendance.scene_numbers([arguments.whose_logs(call, name)])
    page = paging.page(call, sorted(numbers, reverse=True), f"+scene/list {name}")
    if not page.items:
        raise Refusal("They have not been at a scene yet." if name else _NO_SCENE)
    rows = [
        (
            str(each.id),
            each.title,
            f"{each.started:%Y-%m-%d}",
            "public" if each.shared else "open" if attendance.is_open(work, each) else "over",
        )
        for each in models.Scene.objects.filter(id__in=page.items).order_by("-id")
    ]
    call.reply(*layout.table(("Scene", "Title", "Began", "State"), rows, call.screen))
    call.advise(*page.footer)


@scene.form("share", "[<scene>]")
def share(call: Call) -> None:
    """Agree to make a log public, without secrets, which takes everyone whom it quotes or names.
    It ends the scene, if that is still open."""
    sharing.share(call.work, _chosen(call, call.args))


@scene.form("unshare", "[<scene>]")
def unshare(call: Call) -> None:
    """Take back your agreement, which makes a public log private at once."""
    sharing.unshare(call.work, _chosen(call, call.args))


def _chosen(call: Call, typed: str) -> models.Scene:
    """The scene with a number, or else the one in this room, or else the actor's latest."""
    work = call.work
    own = attendance.scenes_of([work.actor.id])
    found: models.Scene | None
    if typed.strip():
        number = arguments.identifier(typed, "A scene's number")
        scenes = models.Scene.objects if authority.allows(work, "manage_scenes") else own
        found = scenes.filter(id=number).first()
        refusal = f"You have no log of a scene {number}. +scene/list lists yours."
    else:
        found = attendance.open_in(work, work.actor.db_location_id) or own.first()
        refusal = _NO_SCENE
    if not found:
        raise Refusal(refusal)
    return found
