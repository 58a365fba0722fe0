"""The ways in which people write a rating, a list, and words that must be taken as they are."""

import json
import re
from contextlib import suppress
from typing import NamedTuple

from lamush.combat.words import fold

FILLED, EMPTY = "●•⬤◉■◆⚫*", "○◦◯□◇⚪"
DOTS = (
    rf"(?:[{FILLED}](?: ?[{FILLED}]){{0,19}}"
    rf"(?:(?: ?[{EMPTY}]){{1,20}}|[.oO-]{{1,20}}(?!\w))?"
    rf"|[{EMPTY}](?: ?[{EMPTY}]){{0,19}}"
    r"|(?-i:[Xx]{1,10}[Oo]{1,10}|[Xx]{2,10}|O{1,10}o{0,10}|o{1,10})\.{0,10}(?![\w']))"
)
_FIGURE = r"[+-]?\d{1,9}(?:\.\d{1,9}|,0{1,2}(?!\d))?"
RATING = (
    rf"(?:(?P<figure>{_FIGURE})(?P<ordinal>st|nd|rd|th)?(?: ?(?:dots?|pts?\.?|points?))?(?!\w)"
    rf"(?: ?(?:/|of) ?(?P<of>\d{{1,9}}))?(?: {{1,2}}(?:{DOTS}|\.{{5}}))?|(?P<dots>{DOTS}))"
    r"(?: ?[(\[](?P<aside>[^()\[\]]{1,200})[)\]])?"
)
"""`3`, `9th`, `5/7`, `●●○○○`, `XXOOO` or `3 ooo..`, and after any of them something in brackets."""

QUOTED = r'(?<![\w\\])"(?>[^"\\]|\\.)*+"'
"""A JSON string. Nothing inside one is interpreted."""

NOTHING = ("", "-", "--", "none", "n/a")

_RATING = re.compile(RATING, re.IGNORECASE)
_POINTS = r"(?P<sign>[+-]?)(?P<points>\d{1,4})(?:[ -]?(?:pts?\.?|points?))?"
_PRICES = [
    re.compile(rf"(?P<name>.*?[^\s:=|])(?:\s?[:=|]|\s[-\u2013\u2014]|\.{{2,}})?{price}", re.I)
    for price in (
        rf"\s*[(\[]\s?{_POINTS}(?: (?P<sort>merit|flaw))?\s?[)\]]",
        rf"\s*(?<=[\s:=.|]){_POINTS}(?: (?P<sort>merit|flaw))?",
        rf"\s*(?P<dots>[{FILLED}]+)[{EMPTY}]*",
    )
]
_PLAIN = re.compile(r"(?!.*\b[oOxX]+\b)[^\W\d_]+(?:[ '-][^\W\d_]+)*")


class Rating(NamedTuple):
    figure: str
    """The number, for `words.number` to check. Dots that can't be counted stay as they were."""
    of: int | None = None
    aside: str = ""
    in_dots: bool = False
    ordinal: bool = False


class Priced(NamedTuple):
    name: str
    points: int = 0
    sort: str = ""
    """`merit` or `flaw`, if the price says which. A minus sign says that it is a Flaw."""


def rating(written: str) -> Rating | None:
    found = _RATING.fullmatch(written)
    if not found:
        return None
    figure = _counted(found["dots"]) if found["dots"] else re.sub(r"[.,]0+$", "", found["figure"])
    of = int(found["of"]) if found["of"] else None
    return Rating(figure, of, found["aside"] or "", bool(found["dots"]), bool(found["ordinal"]))


def _counted(dots: str) -> str:
    if dots[0] not in "oO":
        return str(sum(dot in f"{FILLED}Xx" for dot in dots))
    # A full row of one letter is as often an empty row as a filled one.
    return dots if dots in ("o" * 5, "O" * 5, "o" * 10, "O" * 10) else str(dots.count(dots[0]))


def quoted(text: str) -> str:
    """`text` as it is if it is only words, and otherwise in quotation marks."""
    if _PLAIN.fullmatch(text) and fold(text) not in NOTHING:
        return text
    return json.dumps(text, ensure_ascii=False)


def exact(text: str) -> str:
    """`text` for a cell or a line of its own: in quotation marks only if it would be misread."""
    is_clear = priced(text) == Priced(text) and not text.startswith('"')
    return text if is_clear and text.lower() not in NOTHING else quoted(text)


def literal(written: str) -> str | None:
    """What stands in quotation marks, or None if `written` is not wholly in them."""
    if re.fullmatch(QUOTED, written):
        with suppress(ValueError):
            return str(json.loads(written))
    return None


def unquoted(written: str) -> str:
    inner = literal(written)
    return written if inner is None else inner


def entries(written: str) -> list[str]:
    """The items of a list. Semicolons part them, or if there are none, commas."""
    whole = rf"{QUOTED}|\([^()]{{0,200}}\)"
    mark = ";" if ";" in re.sub(whole, "", written) else ","
    found = re.findall(rf"(?:{whole}|[^{mark}])+", written)
    return [entry.strip() for entry in found if entry.strip()]


def priced(entry: str) -> Priced:
    """A Merit's or Flaw's name and its points, which are 0 if it states none."""
    if len(entry) < 200 and literal(entry) is None:
        for price in _PRICES:
            if found := price.fullmatch(entry):
                given = found.groupdict("")
                points = len(given.get("dots", "")) or int(given["points"])
                sort = given.get("sort") or ("flaw" if given.get("sign") == "-" else "")
                return Priced(unquoted(given["name"]), points, sort.lower())
    return Priced(unquoted(entry))
