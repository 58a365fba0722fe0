"""Turning the bytes of a file that a person saved into text."""

from math import inf

from charset_normalizer import from_bytes

# The library's name for each kind of file, and its codec. As in a browser, Latin-1 means
# Windows-1252. The library's own Windows-1252 would turn a file away for one undefined byte.
_CODECS = {"utf_8": "utf-8-sig", "utf_16": "utf-16", "latin_1": "cp1252"}


def decode(saved: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252, without its byte order mark."""
    # The library would score how natural each reading looks, and misjudges short files. Given
    # only one byte to score, and no pass mark, it takes the first encoding that fits the whole.
    readings = from_bytes(
        saved,
        cp_isolation=list(_CODECS),
        steps=1,
        chunk_size=1,
        threshold=inf,
        preemptive_behaviour=False,
    )
    return saved.decode(_CODECS[readings[0].encoding], errors="replace")
