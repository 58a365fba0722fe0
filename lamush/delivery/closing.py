"""Warning players before the game stops."""

import math
from collections.abc import Callable
from typing import Any

import evennia
from django.conf import settings
from twisted.internet import reactor

from lamush.combat.words import counted
from lamush.delivery.wire import send

_GLANCE = 0.2  # seconds between looks at who is left, and who has come


def warn(
    stop: Callable[[], object], *, reason: str = "", but: Any = None, clock: Any = reactor
) -> int:
    """Call `stop` once players have had their warning or have left. Return the longest wait.

    The account `but` asked for the stop, and is not waited for.
    """
    seconds = int(getattr(settings, "SHUTDOWN_WARNING", 0)) if _anyone(but) else 0
    deadline = clock.seconds() + seconds
    warned: set[int] = set()

    def glance() -> None:
        left = math.ceil(deadline - clock.seconds())
        if left <= 0 or not _anyone(but):
            stop()
            return
        warning = f"GAME: Shutting down in {counted(left, 'second')}. Fights and logs are kept."
        for session in evennia.SESSION_HANDLER.get_sessions():
            if session.sessid not in warned:
                warned.add(session.sessid)
                send(session, f"{warning} {reason}".strip())
        clock.callLater(_GLANCE, glance)

    glance()
    return seconds


def _anyone(but: Any) -> bool:
    return any(session.account != but for session in evennia.SESSION_HANDLER.get_sessions())
