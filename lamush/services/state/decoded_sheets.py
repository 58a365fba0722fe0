"""The latest JSON of each sheet, kept with what it decodes to.

Most of a fight's sheets are the same from one command to the next. Their fighters are then the same
objects too, with all that is `@remembered` on them. The row is still read each time, and what is
kept is used only if the text matches, so a rollback or another process can't leave it stale.
"""

from typing import NamedTuple

from msgspec.structs import replace

from lamush.combat.character.fighter import Fighter
from lamush.services.state.formats import SheetData, decode, encode

_MOST = 2000  # sheets
_NOBODY = Fighter(0)


class _Decoded(NamedTuple):
    text: str
    data: SheetData
    """For comparing with. It is never handed out, since a command changes what it is given."""
    rest: str
    """The JSON of all but its fighter."""


_latest: dict[int, _Decoded] = {}


def data_of(sheet_id: int, text: str) -> SheetData:
    """What a row's text decodes to, for the caller to change as it likes."""
    known = _latest.get(sheet_id)
    if not known or known.text != text:
        if len(_latest) >= _MOST:
            _latest.clear()
        data = decode(text, SheetData)
        known = _latest[sheet_id] = _Decoded(text, data, encode(replace(data, fighter=_NOBODY)))
    own = decode(known.rest, SheetData)
    own.fighter = known.data.fighter
    return own


def text_of(sheet_id: int, data: SheetData) -> str:
    """The JSON for a row."""
    known = _latest.get(sheet_id)
    return known.text if known and known.data == data else encode(data)
