"""Doing a piece of work and, once it is stored, telling everyone: one message each."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from django.db import transaction
from evennia.utils import logger

from lamush.combat.entry import Entry
from lamush.combat.words import listed
from lamush.conf.names import renamed
from lamush.delivery import wire
from lamush.delivery.feed import Feed
from lamush.render import entries, layout, status
from lamush.render.entries import Reader
from lamush.services import overview, people
from lamush.services.people import Character
from lamush.services.scene import Scene
from lamush.services.steps import transact
from lamush.services.work import Work

T = TypeVar("T")

_WIDEST, _NARROWEST = 78, 30


def perform(work: Work, deed: Callable[[Work], T]) -> T:
    """Run `deed` as one transaction. If it raises, nothing has changed and nobody is told."""
    with transact(work) as written:
        result = deed(work)
    # A host's own transaction may still be open around this one.
    transaction.on_commit(partial(_deliver, work, written))
    return result


def reader_for(character: Character, session: Any = None) -> Reader:
    session = session or next(iter(character.sessions.all()), None)
    flags = session.protocol_flags if session else {}
    width = flags.get("SCREENWIDTH", {}).get(0) or _WIDEST
    return Reader(
        character.id, max(_NARROWEST, min(width, _WIDEST)), bool(flags.get("SCREENREADER"))
    )


def send(
    character: Character, compose: Callable[[Reader], list[str]], feed: Feed | None = None
) -> None:
    """Send each of a character's connections the lines that suit its screen, and its data."""
    for session in character.sessions.all():
        reader = reader_for(character, session)
        lines = compose(reader)
        data = feed.news(character, session, with_text=bool(lines)) if feed else {}
        if lines:
            wire.send(character, layout.wrapped(lines, reader.width), session=session, **data)
        elif data:
            wire.send(session, None, **data)


def _deliver(work: Work, written: list[Entry]) -> None:
    scenes = [scene for scene in work.scenes.values() if scene.touched and not scene.row.over]
    told = {witness for entry in written for witness in entry.witnesses}
    told.update(character.id for character, _ in work.messages)
    told.update(player for scene in scenes for player in scene.players())
    feed = Feed(work, written)
    for character in filter(None, map(people.thing, sorted(told | feed.changed))):
        _guarded(partial(send, character, partial(_news, work, written, scenes, character), feed))
    for task in work.afterwards:
        _guarded(task)


def _guarded(task: Callable[[], object]) -> None:
    """What is stored stays stored, so one failure must not keep it from everyone else."""
    try:
        task()
    except Exception:
        logger.log_trace()


def _news(
    work: Work, written: list[Entry], scenes: list[Scene], character: Character, reader: Reader
) -> list[str]:
    lines = []
    for entry in written:
        if reader.id in entry.witnesses:
            lines += entries.told(entry, reader)
    for receiver, message in work.messages:
        if receiver == character:
            lines += message
    for scene in scenes:
        if reader.id in scene.players():
            lines += _what_next(work, scene, character)
    return lines


def _what_next(work: Work, scene: Scene, character: Character) -> list[str]:
    """What the fight newly asks of someone, or for whoever just acted, what it waits for."""
    if scene.data.paused:
        return []
    owed, before = scene.waiting(), scene.already_asked or []
    # A storyteller is told once that an NPC needs an order, and not of each attack on it.
    nagged = {each.who for each in before if each.question == "declare"}
    nagged = {who for who in nagged if work.sheets[who].role == "npc"}
    new = [each for each in owed if each not in before and each.who not in nagged]
    asks = overview.asks(work, scene, character, new)
    lines = status.prompts(asks, f"{scene.ruleset.round_word.title()} {scene.round}")
    players = [each.who for each in owed if scene.sheets[each.who].role != "npc"]
    if character.id == scene.storyteller:
        settled = not owed and (before or scene.was_held or scene.round != scene.began)
        if scene.roster and (settled or (scene.held and not scene.was_held)):
            return [*lines, overview.hold(scene, overview.viewer(work, scene, character))]
        were_awaited = any(work.sheets[each.who].role != "npc" for each in before)
        if owed and were_awaited and not players and scene.ruleset.open_declarations:
            lines.append(renamed("Every player has declared. +judge/resolve plays the round."))
    others = [who for who in players if scene.sheets[who].player != character.id]
    if not lines and character == work.actor and others and owed != before:
        lines.append(f"Waiting for {listed(map(work.name, others))}.")
    return lines
