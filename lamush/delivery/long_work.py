"""Doing a command's work without ever keeping the game waiting.

A round of a crowd is rehearsed: the command is rolled back, and the round is played in memory, a
few moves at a time. Then the command is run again, and if it finds everything as it was, the
rehearsed round is stored with it, in one transaction. Until then nothing is stored or locked.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import accumulate

from django.db import connection

from lamush.combat.entry import Entry
from lamush.combat.refusal import Refusal
from lamush.delivery import grouping, pacing, post
from lamush.delivery.pacing import Steps
from lamush.services import transaction
from lamush.services.state import sql
from lamush.services.state.locking import Busy
from lamush.services.state.rehearsal import Rehearsal
from lamush.services.state.unit_of_work import Work

# A move costs more the more fighters there are, so effort is counted in moves times fighters.
_EFFORT_A_STEP, _LEAST_EFFORT = 1000, 20
_REHEARSALS = 3
_PATIENCE, _RETRY = 5.0, 0.05  # seconds, while another process is writing
_UNSETTLED = "The fight kept changing while that was played, so nothing was done. Please try again."


class _NotYet(Exception):
    """An earlier command is still busy with the same fight."""


class _TooLong(Exception):
    def __init__(self, rehearsal: Rehearsal, moves: Iterator[int]) -> None:
        self.rehearsal, self.moves = rehearsal, moves


class _Writes(Exception):
    """A move needs to write a row, which only a transaction may."""


def perform(work: Work, deed: Callable[[Work], object], typed_at: float) -> Steps[None]:
    """As `post.perform`, in steps. `deed` may be run several times, each on a new `Work`."""
    rehearsal, rehearsals, at_once = None, 0, False
    with ExitStack() as stack:
        while True:
            try:
                done, written = _attempt(work, deed, rehearsal, at_once)
                break
            except _NotYet:
                yield pacing.BREATH
            except Busy:
                if pacing.now() - typed_at > _PATIENCE:
                    raise
                yield _RETRY
            except _TooLong as long:
                if (rehearsals := rehearsals + 1) > _REHEARSALS:
                    raise Refusal(_UNSETTLED) from None
                stack.enter_context(pacing.occupying(_fights(work)))
                at_once = not (yield from _rehearse(long.moves))
                rehearsal = None if at_once else long.rehearsal
            work = work.afresh()
        # What it does to Evennia's objects has to be done before the next command reads them.
        is_self_contained = not (done.afterwards or post.owing(done))
        yield from grouping.committed(_fights(done), may_be_followed=is_self_contained)
        stack.enter_context(pacing.occupying(_fights(done)))
        if rehearsal:
            yield pacing.BREATH
        yield from post.deliver(done, written)


def _attempt(
    work: Work, deed: Callable[[Work], object], rehearsal: Rehearsal | None, at_once: bool
) -> tuple[Work, list[Entry]]:
    with sql.atomic(wait=False):
        deed(work)
        if pacing.must_wait(_fights(work)):
            raise _NotYet
        if rehearsal and rehearsal.holds_for(work):
            sql.claim_turn()
            work = rehearsal.take_over(work)
        elif _fights(work) or work.remaining:
            begun, moves = Rehearsal(work), transaction.play(work)
            # New sheets would get other ids the second time, so their work can't be rehearsed.
            while not _ends_soon(moves):
                if not at_once and not work.has_created:
                    raise _TooLong(begun, moves)
        return work, transaction.store(work)


def _rehearse(moves: Iterator[int]) -> Steps[bool]:
    """Make the rest of the moves outside any transaction. Return whether that could be done."""
    ended = False
    while not ended:
        yield pacing.BREATH
        try:
            with connection.execute_wrapper(_reading_only):
                ended = _ends_soon(moves)
        except _Writes:
            return False
    yield pacing.BREATH
    return True


def _reading_only(execute: Callable[..., object], statement: str, *rest: object) -> object:
    if not statement.startswith("SELECT"):
        raise _Writes
    return execute(statement, *rest)


def _ends_soon(moves: Iterator[int]) -> bool:
    """Make a step's worth of moves, and say whether they have run out."""
    effort = accumulate(max(fighters, _LEAST_EFFORT) for fighters in moves)
    return all(spent < _EFFORT_A_STEP for spent in effort)


def _fights(work: Work) -> list[int]:
    return [fight.id for fight in work.touched_fights()]
