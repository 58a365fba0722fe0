"""Doing a piece of work and, once it is stored, telling everyone: one message each."""

import threading
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from itertools import islice
from typing import Any, TypeVar

from django.db import transaction
from evennia.utils import logger
from twisted.internet import reactor

from lamush.combat.entry import Entry
from lamush.delivery import order, wire
from lamush.delivery.feed import Feed
from lamush.delivery.prompting import Prompter
from lamush.render.entries import Reader
from lamush.render.fights.hearing import Hearing
from lamush.render.text import layout
from lamush.render.witnesses import Telling
from lamush.services.host import people, preferences
from lamush.services.host.people import Character
from lamush.services.state import mirror
from lamush.services.state.unit_of_work import Work
from lamush.services.transaction import transact

T = TypeVar("T")

_WIDEST, _USUAL, _NARROWEST = 200, 78, 30
_LINES_A_MESSAGE = 300
# Effort is counted in lines. These are what a message and a crowd's data cost beside their text.
_EFFORT_A_STEP, _MESSAGE, _DATA = 300, 3, 10
_EVENTS_A_LINE = 4  # an event costs something even if the listener is not told of it


def perform(work: Work, deed: Callable[[Work], T]) -> T:
    """Run `deed` as one transaction. If it raises, nothing has changed and nobody is told."""
    done, result, written = transact(work, deed)
    deliver_on_commit(done, written)
    return result


def deliver_on_commit(work: Work, written: list[Entry]) -> None:
    """Tell of stored work once any transaction of the host's around it has ended.

    Only the game's thread may send: another can garble the link to the Portal.
    """
    tell = partial(order.start, None, partial(deliver, work, written))
    in_a_view = reactor.running and threading.current_thread() is not threading.main_thread()
    transaction.on_commit(partial(reactor.callFromThread, tell) if in_a_view else tell)


def reader_for(character: Character, session: Any = None) -> Reader:
    session = session or next(iter(people.sessions(character)), None)
    return Reader(
        character.id,
        _width(session),
        bool(session and session.protocol_flags.get("SCREENREADER")),
        brief=preferences.is_brief(character),
        used=preferences.used(character),
    )


def _width(session: Any) -> int:
    width = (session and session.protocol_flags.get("SCREENWIDTH", {}).get(0)) or _USUAL
    # A line that fills a terminal to its last column is followed by an empty one.
    width = width if width <= _USUAL else max(_USUAL, width - 2)
    return int(max(_NARROWEST, min(width, _WIDEST)))


def send(character: Character, compose: Callable[[Reader], Iterable[str]]) -> None:
    """Send each of a character's connections the lines that suit its screen."""
    for session in people.sessions(character):
        order.finish(_message(character, session, compose(reader_for(character, session)), None))


def deliver(work: Work, written: list[Entry], job: order.Job) -> order.Steps[None]:
    """Tell everyone of stored work. It pauses when there is a crowd to tell, or much to say."""
    _pay_the_host(work)
    news, feed, effort = _News(work, written), Feed(work, written), 0
    sifting = sum(len(entry.events) for entry in written) // _EVENTS_A_LINE
    actor = work.actor.id if work.actor else 0
    # Whoever typed the command is waiting, and need not wait for the others to be told.
    listeners = sorted(news.audience | feed.changed, key=lambda each: (each != actor, each))
    yield from job.wait_to_tell(set(listeners))
    if job.size > 1:  # storing a rehearsed round was a step's worth of work
        yield
    for character in filter(None, map(people.thing, listeners)):
        try:
            for session in people.sessions(character):
                passed_by = news.passes_by(character, session)
                if passed_by and not feed.is_taken_by(session):
                    continue
                lines = () if passed_by else news.lines(character, session)
                for cost in _message(character, session, lines, feed):
                    effort += cost + sifting
                    if effort > _EFFORT_A_STEP:
                        effort = 0
                        yield
        except Exception:
            logger.log_trace()
    for task in work.afterwards:
        _guarded(task)


def _owing(work: Work) -> list[int]:
    """The sheets whose numbers the host game has yet to be given."""
    sheets = work.sheets.values() if work.host_body else ()
    return [sheet.id for sheet in sheets if mirror.owed(sheet.data)]


def _pay_the_host(work: Work) -> None:
    """Write pending changes to the host. A shell doesn't: the Server's cache would hide them."""
    if (sheets := _owing(work)) and people.is_the_server():
        _guarded(partial(mirror.pay, sheets))


def _message(
    character: Character, session: Any, text: Iterable[str], feed: Feed | None
) -> Iterator[int]:
    """Send one message, or for a long text several, and yield the effort that each took."""
    unsent = iter(text)
    lines = list(islice(unsent, _LINES_A_MESSAGE))
    width = _width(session) if lines else 0
    while more := list(islice(unsent, _LINES_A_MESSAGE)):
        wire.send_lines(character, layout.fitted(lines, width), session)
        yield _MESSAGE + len(lines)
        lines = more
    data = feed.news(character, session, with_text=bool(lines)) if feed else {}
    if lines:
        wire.send_lines(character, layout.fitted(lines, width), session, **data)
    elif data:
        wire.send(session, None, **data)
    crowd = len(data.get("fight_status", {}).get("fighters", ()))
    yield _MESSAGE + len(lines) + (_DATA if data else 0) + crowd


def _hearing(session: Any) -> Hearing:
    # Not in `ndb`, which costs more to read than a bystander's whole share of a declaration.
    hearing: Hearing = getattr(session, "lamush_hearing", None) or Hearing()
    session.lamush_hearing = hearing
    return hearing


def _guarded(task: Callable[[], object]) -> None:
    """Run a task and log any error, so that the tasks after it still run."""
    try:
        task()
    except Exception:
        logger.log_trace()


class _News:
    """All that one piece of work has to say, in order: what happened, replies, and prompts."""

    def __init__(self, work: Work, written: list[Entry]) -> None:
        self._messages, self._actor = work.messages, work.actor
        fights = work.touched_fights()
        self._ended = any(fight.row.over for fight in fights)
        self._played = self._ended or any(fight.round != fight.began for fight in fights)
        # The room has had a pose from whatever command was typed.
        self._tellings = [Telling(entry) for entry in written if not entry.is_a_pose]
        moved = (fight for fight in fights if not fight.row.over)
        self._prompters = [Prompter(work, fight) for fight in moved]
        self.audience = {character.id for character, _ in work.messages}.union(
            *(entry.witnesses for entry in written), *(each.players for each in self._prompters)
        )

    def passes_by(self, character: Character, session: Any) -> bool:
        """Whether a connection only overhears a crowd's declaration, and has now done so."""
        if self._played or character.id in self._involved:
            return False
        hearing = _hearing(session)
        return all(hearing.overhears(e) for e in self._tellings if character.id in e.witnesses)

    @cached_property
    def _involved(self) -> set[int]:
        addressed = [each.id for each, _ in self._messages]
        return {self._actor.id if self._actor else 0, *addressed}.union(
            *(each.involved for each in self._tellings),
            *(each.involved for each in self._prompters),
        )

    def lines(self, character: Character, session: Any) -> Iterator[str]:
        reader, said = reader_for(character, session), False
        for line in self._lines(character, reader, session):
            said = True
            yield line
        if said or character is not self._actor or not self._prompters:
            return
        # Silence looks like a fault. All that a move brought may have been left out, as brief
        # output or as an order that an NPC only repeats.
        if reader.brief or self._tellings:
            yield "Done."

    def _lines(self, character: Character, reader: Reader, session: Any) -> Iterator[str]:
        hearing = _hearing(session)
        typed_it = character is self._actor and not self._played
        for telling in self._tellings:
            yield from hearing.lines(telling, reader, typed_it=typed_it)
        if self._played:
            yield from hearing.summary()
        if self._ended:
            session.lamush_hearing = None
        for receiver, message in self._messages:
            yield from message if receiver.id == reader.id else ()
        for prompter in self._prompters:
            if prompter.is_time_for_a_digest(character):
                yield from hearing.digest(reader)
            yield from prompter.lines(character, reader)
