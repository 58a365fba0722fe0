"""The one way that text leaves for a client.

Text goes out raw, so that Evennia interprets nothing in it: no colour codes, line breaks,
links, braces or `$functions()`. That is what keeps a player's words inert. The screen-reader
filter is switched off too, because it eats signs and bars; those users get sentences instead.
Colour is added here, last of all, from the roles that a `Line` carries beside its text.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from operator import attrgetter
from typing import Any

import evennia

from lamush.render import colour
from lamush.render.spans import spans_of

_INERT = {"raw": True, "screenreader": False}
_MARKED_UP = re.compile(r"^(?=.*[<&])", re.MULTILINE)
_MXP_LOCKED_LINE = "\x1b[2z"
_holding: ContextVar[bool] = ContextVar("holding", default=False)


def send(receiver: Any, text: str | None, **more: Any) -> None:
    """Send `text`, exactly as it stands, to a character, an account or a session."""
    coloured = any(map(attrgetter("role"), spans_of(text or "")))
    session, options = more.get("session"), dict(_INERT)
    if coloured and not session and (sessions := _sessions(receiver)):
        for each in sessions:
            send(receiver, text, **more | {"session": each})
        return
    if text is not None:
        palette = _palette(session) if coloured and session else ""
        text = colour.painted(text, palette)
        options |= {"client_raw": True} if palette == "html" else {}
    if text and session and session.protocol_flags.get("MXP"):
        # Such a client would swallow `<name>` as a tag, unless told not to parse that line.
        text = _MARKED_UP.sub(_MXP_LOCKED_LINE, text)
    receiver.msg(text, options=options, **more)


def _sessions(receiver: Any) -> list[Any]:
    return list(receiver.sessions.all()) if hasattr(receiver, "sessions") else []


def _palette(session: Any) -> colour.Palette:
    flags = session.protocol_flags
    if flags.get("NOCOLOR") or flags.get("SCREENREADER"):
        return ""
    if "websocket" in session.protocol_key:
        return "html"
    if flags.get("XTERM256"):
        return "xterm"
    # Evennia assumes ANSI of a client that has said nothing, which may well be a script.
    return "ansi" if flags.get("ANSI") and flags.get("TTYPE") else ""


def flush() -> None:
    """Put what has been sent so far on its way, in a game that is tuned for it."""
    link = getattr(evennia.EVENNIA_SERVER_SERVICE, "amp_protocol", None)
    if hasattr(link, "flush") and not _holding.get():
        link.flush()  # type: ignore[union-attr]


@contextmanager
def one_flush() -> Iterator[None]:
    """Flush once, at the end of the block."""
    outer = _holding.set(True)
    try:
        yield
    finally:
        _holding.reset(outer)
        flush()
