"""The one way that text leaves for a client.

Text goes out raw, so that Evennia interprets nothing in it: no colour codes, line breaks,
links, braces or `$functions()`. That is what keeps a player's words inert. The screen-reader
filter is switched off too, because it eats signs and bars; those users get sentences instead.
"""

import re
from typing import Any

import evennia

_INERT = {"raw": True, "screenreader": False}
_MARKED_UP = re.compile(r"^(?=.*[<&])", re.MULTILINE)
_MXP_LOCKED_LINE = "\x1b[2z"


def send(receiver: Any, text: str | None, **more: Any) -> None:
    """Send `text`, exactly as it stands, to a character, an account or a session."""
    if text and (session := more.get("session")) and session.protocol_flags.get("MXP"):
        # Such a client would swallow `<name>` as a tag, unless told not to parse that line.
        text = _MARKED_UP.sub(_MXP_LOCKED_LINE, text)
    receiver.msg(text, options=dict(_INERT), **more)


def flush() -> None:
    """Put what has been sent so far on its way, in a game that is tuned for it."""
    link = getattr(evennia.EVENNIA_SERVER_SERVICE, "amp_protocol", None)
    if hasattr(link, "flush"):
        link.flush()  # type: ignore[union-attr]
