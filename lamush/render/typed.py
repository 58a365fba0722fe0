"""Players' own words, made safe to print."""

import re
import unicodedata

_ESCAPE = re.compile(r"%([rt%])", re.IGNORECASE)
_MEANING = {"r": "\n", "t": "    ", "%": "%"}
# Controls could move the cursor or start a line; the bidi overrides could reorder one.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
_BIDI = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def printable(text: str) -> str:
    """`text` with a space in place of each character that a terminal would act on."""
    if text.isprintable():
        return text
    return "".join(
        " " if unicodedata.category(char) in _UNPRINTABLE or char in _BIDI else char
        for char in text
    )


def paragraphs(text: str) -> str:
    """Free text with `%r` and `%t` expanded, and no other control character."""
    lines = "\n".join(printable(line) for line in text.splitlines())
    return _ESCAPE.sub(lambda match: _MEANING[match[1].lower()], lines)


def one_line(text: str) -> str:
    """Free text that will stand inside a line of ours, and so must not start another."""
    return " ".join(paragraphs(text).split())
