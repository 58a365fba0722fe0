"""Commands that can't finish at once: they go on in steps, and the game runs between those.

A command is a generator that yields the seconds to wait before its next step. Nearly all of them
end without yielding. The others are finished one at a time, in the order in which they came.
"""

import threading
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from django.db import connection
from evennia.utils import logger
from twisted.internet import reactor

T = TypeVar("T")
Steps = Generator[float, None, T]

BREATH = 0.005
"""Long enough for the Portal to pass on what is waiting, in both directions."""


class _Unfinished(NamedTuple):
    owner: int
    steps: Steps[None]
    fights: Sequence[int]


_unfinished: deque[_Unfinished] = deque()
_occupied: list[int] = []
_resuming = False


def is_possible() -> bool:
    """False in a shell or a view, and inside a host's transaction, which can't be left open."""
    in_game = reactor.running and threading.current_thread() is threading.main_thread()
    return bool(in_game and not connection.in_atomic_block)


def start(owner: int, steps: Steps[None]) -> bool:
    """Take the first step now, unless an earlier command of the same character's is unfinished.

    Returns whether that was the only step.
    """
    if (_resuming or not unfinished(owner)) and _step(steps) is None:
        return True
    queue(owner, steps)
    return False


def queue(owner: int, steps: Steps[None], fights: Sequence[int] = ()) -> None:
    """Take the steps after all others. Until then, later commands wait to change these fights."""
    _unfinished.append(_Unfinished(owner, steps, fights))
    if len(_unfinished) == 1:
        reactor.callLater(BREATH, _resume)


def finish(steps: Iterator[object]) -> None:
    """Take every step, without a pause."""
    deque(steps, maxlen=0)


def unfinished(owner: int) -> int:
    return sum(each.owner == owner for each in _unfinished) if _unfinished else 0


def now() -> float:
    return float(reactor.seconds())


@contextmanager
def occupying(fights: list[int]) -> Iterator[None]:
    """Have later commands that would change these fights wait until the block has ended."""
    _occupied.extend(fights)
    try:
        yield
    finally:
        for fight in fights:
            _occupied.remove(fight)


def must_wait(fights: list[int]) -> bool:
    """Whether an earlier command is still busy with any of these fights."""
    busy = set(_occupied).union(*(each.fights for each in _unfinished))
    return not _resuming and not busy.isdisjoint(fights)


def _step(steps: Steps[None]) -> float | None:
    """Take one step, and return the pause before the next, if there is one."""
    try:
        return next(steps, None)
    except Exception:  # one command's fault must not take the others with it
        logger.log_trace()
        return None


def _resume() -> None:
    global _resuming
    _resuming = True
    try:
        pause = _step(_unfinished[0].steps)
    finally:
        _resuming = False
    if pause is None:
        _unfinished.popleft()
    if _unfinished:
        reactor.callLater(pause or 0, _resume)
