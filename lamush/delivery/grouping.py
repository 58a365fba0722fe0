"""Commands of ours that arrive together share one commit, and so one wait for the disk.

The link to the Portal announces each line that it has read. A line that is a command of ours is put
by, and is run when the lines run out, or before anything else is done. So the order is always that
of arrival, and an idle game runs each command by itself.

Each command of a group has a savepoint, and nobody is told anything until the whole group has been
committed. If that fails, each is run again alone.
"""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db import DatabaseError, connection
from django.db import Error as DatabaseFault

from lamush.delivery import pacing, wire
from lamush.delivery.pacing import Steps
from lamush.services.state import sql

_MOST = 16  # commands in a group, since the first of them waits for the last


@dataclass
class _Member:
    owner: int
    begin: Callable[[], Steps[None]]
    fights: list[int] = field(default_factory=list)
    """Those that it has changed."""
    may_be_followed: bool = False


@dataclass
class _Line:
    is_parsed: bool = False
    may_wait: bool = False


_waiting: deque[_Member] = deque()
_senders: set[int] = set()
_line: _Line | None = None
_running: _Member | None = None


@contextmanager
def line_from(sender: int) -> Iterator[None]:
    """Handle a connection's message in this block. Call `settle` when there are no more."""
    global _line
    # Its earlier command may change where it is, and so what its next line means.
    if sender in _senders:
        settle()
    _line = _Line()
    try:
        yield
    finally:
        _line = None
        _senders.update([sender] if _waiting else [])


def parsed(*, is_ours: bool) -> None:
    """Note whose command is about to run. One that another command has typed must not wait."""
    if not _line or not pacing.is_possible():  # such as a host's, from another thread
        return
    _line.may_wait, _line.is_parsed = is_ours and not _line.is_parsed, True
    if not is_ours:
        settle()


def start(owner: int, begin: Callable[[], Steps[None]]) -> None:
    """Take the steps that `begin` gives: with the group if the command may wait, or else now."""
    if _line and _line.may_wait:
        _line.may_wait = False
        _waiting.append(_Member(owner, begin))
    else:
        settle()
        pacing.start(owner, begin())


def settle() -> None:
    """Run the commands that have been put by."""
    global _line
    if not _waiting:
        return
    # What they set off in turn is no part of the line that is being handled.
    members, line, _line = _waiting.copy(), _line, None
    _waiting.clear()
    _senders.clear()
    try:
        while members:
            if len(members) == 1 or pacing.unfinished(members[0].owner):
                _run_alone(members.popleft())
            else:
                _run_together(members)
    finally:
        _line = line


def committed(fights: list[int], *, may_be_followed: bool) -> Steps[None]:
    """A command's pause, in a group, between doing its work and telling anyone."""
    if _running:
        _running.fights, _running.may_be_followed = fights, may_be_followed
        yield 0


def _run_alone(member: _Member) -> None:
    pacing.start(member.owner, member.begin())


def _run_together(members: deque[_Member]) -> None:
    """Take some from the front, and store and tell them."""
    begun: list[tuple[_Member, Steps[None]]] = []
    try:
        with sql.atomic(wait=False):
            while members and len(begun) < _MOST and not pacing.unfinished(members[0].owner):
                member = members.popleft()
                begun.append((member, steps := member.begin()))
                _do_the_work(member, steps)
                if not member.may_be_followed:
                    break
            if connection.needs_rollback:
                raise DatabaseError("A fault has ended the transaction.")
    except DatabaseFault:
        for _, steps in begun:
            steps.close()
        for member in [each for each, _ in begun] or [members.popleft()]:
            _run_alone(member)
        return
    with wire.one_flush():
        is_behind = False
        for member, steps in begun:
            if is_behind:
                pacing.queue(member.owner, steps, member.fights)
            else:
                is_behind = not pacing.start(member.owner, steps)


def _do_the_work(member: _Member, steps: Steps[None]) -> None:
    global _running
    _running = member
    try:
        next(steps, None)
    finally:
        _running = None
