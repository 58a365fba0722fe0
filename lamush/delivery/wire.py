"""The one way that text leaves for a client.

Text goes out raw, so that Evennia interprets nothing in it: no colour codes, line breaks,
links, braces or `$functions()`. That is what keeps a player's words inert. The screen-reader
filter is switched off too, because it eats signs and bars; those users get sentences instead.
"""

from typing import Any

_INERT = {"raw": True, "screenreader": False}


def send(receiver: Any, text: str, **more: Any) -> None:
    """Send `text`, exactly as it stands, to a character, an account or a session."""
    receiver.msg(text, options=dict(_INERT), **more)
