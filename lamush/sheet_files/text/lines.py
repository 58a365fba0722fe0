"""Cutting one line into its pieces. If any part of it is no piece, none of the line counts."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import chain
from typing import Literal, NamedTuple

from lamush.combat.words import fold
from lamush.sheet_files import labels, values
from lamush.sheet_files.labels import EITHER, LISTS, STORY
from lamush.sheet_files.reading import Reading
from lamush.sheet_files.values import QUOTED, RATING

ELSEWHERE = re.compile(
    r"(?i)\b(?:rolls?|dice|attacks?|combat|weapons?|armou?r|equipment|gear|inventory|soak|damage"
    r"|xp|experience|freebies?|costs?|goals?|history|forms?|crinos|modifiers?)\b"
)
"""A heading or label with one of these words stands over numbers that are not the sheet's dots."""

_WORD = r"[^\W\d_]+"
_WORDS = rf"{_WORD}(?:(?:[ '_/-]| [&/] ){_WORD}){{0,5}}"
_BETWEEN = re.compile(
    r"(?:[\s|\u2502\u2551,;]|\.(?!\S)|[-=~_\u2500-\u257f]{2,}|(?<=\s)[-/\u00b7](?=\s))*"
)
_SPACE = re.compile(r"\s*")
_OPENING = re.compile(r"\s*(?:[-*+\u2022>#=~]+\s|\d{1,2}[.)]\s)*")
_GAP = re.compile(r"\s\s|\s?[|\u2502\u2551]")
_LABELLED = re.compile(rf"\"?(?P<label>{_WORDS})\"?\s{{0,20}}(?::|=(?!=)|\.{{2,}}:?)")
_IN_A_CELL = re.compile(rf"\"?(?P<label>{_WORDS}?)\"?(?P<mark>\s*[,;|]\s*|\s\s+| (?=[A-Z]))")
_RATED = re.compile(
    rf"\"?(?P<label>{_WORDS}?(?: ?\([^()\d][^()]{{0,60}}\))?)(?![^\W\d_])"
    r"(?>[\s.:=_,;|\"\u00b7\u2013\u2014]|-(?!\d)|(?<=-)-){0,80}+"
    # What clings to a number is part of it: 3-4 and 3+1 are not 3.
    rf"(?P<open>[(\[])?(?P<value>{RATING}(?:[+\u2013,-]\d+|[+?%])?)(?(open)[)\]])\"?"
    r"(?=$|[\s,;|\u2502\u2551]|\.(?!\S))",
    re.IGNORECASE,
)
_BARE = re.compile(
    rf"(?P<label>{_WORDS})(?: ?\([^()]{{1,60}}\))?(?=\.?$|\s\s|\s?[,;|]|\s[-=~]{{2}})"
)
_NOTE = re.compile(rf"(?i)note on ((?:{QUOTED}|[^:]{{1,60}}): (?:{QUOTED}|.+?))(?=$| Note on )")
_WORD_START = re.compile(r"(?<=[\s,;|])[^\W\d_]")
_POINTS_CELL = re.compile(rf"[\s|]{{1,80}}[(\[]?[+-]?[\d{values.FILLED}]")
_AFTER_A_WORD = re.compile(r"[^\W\d] $")
_PROSE = ("sire", "concept", "notes", *STORY)


class Piece(NamedTuple):
    sort: Literal["heading", "entry", "item", "unread"]
    """An entry has a label and a value. An item belongs to the list that its `label` names."""
    label: str
    value: str
    start: int
    end: int


class Line:
    """`section_at` gives the section that the headings above put a span of the line in."""

    def __init__(self, text: str, reading: Reading, section_at: Callable[[int, int], str]) -> None:
        self._text, self._reading, self._section_at = text, reading, section_at
        self._is_table = text.lstrip()[0] in "|\u2502\u2551"
        self._start = _past(_BETWEEN, text, _past(_OPENING, text, 0))

    def pieces(self) -> list[Piece] | None:
        found, at = list[Piece](), self._start
        while at < len(self._text):
            piece = self._listed(at) or self._labelled(at) or self._rated(at) or self._bare(at)
            if not piece and self._is_table and any(each.sort != "unread" for each in found):
                end = self._next_column(at)  # a cell of remarks, after the cells that count
                piece = Piece("unread", "", self._text[at:end], at, end)
            if not piece or piece.end == at or (piece.sort == "unread" and not self._is_apart(at)):
                return None
            found.append(piece)
            at = _past(_BETWEEN, self._text, piece.end)
        return found

    def _is_apart(self, at: int) -> bool:
        """Whether what begins here is clearly not a part of what came before."""
        before = self._text[max(0, at - 2) : at]
        is_marked = re.search(r"(?:[,;:|\u2502\u2551] ?|\s\s)$", before)
        return bool(at == self._start or is_marked or _LABELLED.match(self._text, at))

    def _listed(self, at: int) -> Piece | None:
        """A cell under the heading of a list, unless it is a field or a heading of its own."""
        text = self._text
        end = self._next_column(at)
        if _POINTS_CELL.match(text, end):
            end = self._next_column(_past(_BETWEEN, text, end))
        section, cell = self._section_at(at, end), text[at:end]
        if section not in (*LISTS, EITHER) or section == "notes":
            return None
        if self._is_table and at > self._start and self._section_at(self._start, at) == section:
            return None  # a later cell of the row describes its item
        found = _LABELLED.match(cell) or _RATED.match(cell)
        name = found and self._reading.field(found["label"])
        if name and name != "true faith" and section != "specialties":  # that is also a Merit
            return None
        if cell.endswith(":") or labels.heading(cell[:80]) is not None:
            return None
        return Piece("item", section, cell, at, end)

    def _labelled(self, at: int) -> Piece | None:
        """`Label: words`, or a heading with its colon."""
        text = self._text
        if note := _NOTE.match(text, at):
            return Piece("item", "notes", note[1], at, note.end())
        if not (found := _LABELLED.match(text, at)):
            return self._in_a_cell(at)
        label, start = found["label"], _past(re.compile(r"[\s.|]*"), text, found.end())
        name, heading = self._reading.field(label), labels.heading(label)
        if heading is not None and fold(text[start:]) in ("", fold(label)):
            return Piece("heading", label, heading, at, len(text))
        if name and self._reading.is_worded(name):
            end = self._end_of_words(name, at, start)
            return None if end is None else Piece("entry", label, text[start:end], at, end)
        if heading is not None:
            return Piece("heading", label, heading, at, start)
        if self._rated(at) and not ELSEWHERE.search(label):
            return None
        end = self._end_of_stranger(label, start)
        return Piece("unread", "", text[at:end], at, end)

    def _in_a_cell(self, at: int) -> Piece | None:
        """`Clan,Brujah`, `| Clan | Brujah |`, or alone on its line, `Clan Brujah`."""
        text = self._text
        found = _IN_A_CELL.match(text, at)
        if not found or not self._reading.is_worded(self._reading.field(found["label"])):
            return None
        if self._begins_a_trait(at):
            return None
        if found["mark"] == " ":
            cell = r"[A-Z][\w'-]*(?: [A-Z][\w'-]*){0,2}$"
        elif mark := found["mark"].strip():
            cell = rf"{QUOTED}|[^{mark}]*[^{mark}\s]"
        else:
            cell = r"\S+(?: \S+)*"
        value = re.compile(cell).match(text, found.end())
        if not value or labels.heading(value[0]) is not None:
            return None
        return Piece("entry", found["label"], value[0], at, value.end())

    def _end_of_words(self, name: str, at: int, start: int) -> int | None:
        """Where a value in words ends, or None if that is in doubt."""
        text, is_list = self._text, name in (*LISTS, EITHER)
        gap = self._next_column(start)
        is_open = is_list or (
            name in _PROSE and at == self._start
        )  # it may hold labels and numbers
        places = [] if text.startswith('"', start) else [start]
        for place in chain(places, self._word_starts(start, gap)):
            before, label = text[start:place], _LABELLED.match(text, place)
            end = start + len(before.rstrip(" ,;|"))
            if self._begins_a_field(
                place, in_a_name=is_list and bool(_AFTER_A_WORD.search(before[-2:]))
            ):
                return end
            if is_open:
                continue
            if before and self._begins_a_trait(place):
                return end
            if label and " " not in label["label"]:
                # With several words before it, nothing shows where an unknown label begins.
                return end if " " not in before.strip() or before.rstrip()[-1] in ',;|"' else None
        return gap

    def _begins_a_field(self, at: int, *, in_a_name: bool) -> bool:
        """`Prestigious Sire: Lodin` is one name, which only another list can interrupt."""
        if _NOTE.match(self._text, at):
            return True
        if not (found := _LABELLED.match(self._text, at)):
            return False
        field = self._reading.field(found["label"])
        return (
            field in LISTS
            if in_a_name
            else bool(field) or labels.heading(found["label"]) is not None
        )

    def _begins_a_trait(self, at: int) -> bool:
        found = _RATED.match(self._text, at)
        return bool(found and self._reading.field(found["label"]))

    def _end_of_stranger(self, label: str, start: int) -> int:
        """Where the value of an unknown label ends. The traits in it are not the sheet's."""
        text = self._text
        if ELSEWHERE.search(label) or self._begins_a_trait(start):
            return len(text)
        gap = self._next_column(start)
        places = [start] if text[start - 2 : start] == "  " else []  # its own value may be blank
        for place in chain(places, self._word_starts(start, gap)):
            found = _LABELLED.match(text, place)
            if found and self._reading.is_worded(self._reading.field(found["label"])):
                return place
        return gap

    def _next_column(self, start: int) -> int:
        return self._columns[bisect_left(self._columns, start)]

    @cached_property
    def _columns(self) -> list[int]:
        """Where each column ends. A bar ends one only in a table, or before a field."""
        text, ends = self._text, []
        for gap in re.compile(rf"{QUOTED}|(\s\s+)|({_GAP.pattern})").finditer(text):
            if gap[1] or (gap[2] and self._is_table):
                ends.append(gap.start())
            elif gap[2]:
                after = _past(_SPACE, text, gap.end())
                if after == len(text) or _LABELLED.match(text, after) or _RATED.match(text, after):
                    ends.append(gap.start())
        return [*ends, len(text)]

    def _word_starts(self, start: int, end: int) -> Iterator[int]:
        """Those outside quotation marks and brackets."""
        pattern = re.compile(rf"{QUOTED}|\([^()]{{0,200}}\)|({_WORD_START.pattern})")
        return (each.start() for each in pattern.finditer(self._text, start, end) if each[1])

    def _rated(self, at: int) -> Piece | None:
        if not (found := _RATED.match(self._text, at)):
            return None
        label = found["label"]
        if not self._reading.field(label.partition("(")[0]):
            first, _, rest = label.partition(" ")
            if (heading := labels.heading(first)) is not None and self._reading.field(rest):
                return Piece("heading", first, heading, at, at + len(first))
            # `Soak 6` begins a row of some other table, and `She was only 19` is a sentence.
            if ELSEWHERE.search(label) or re.search(r" (?!of |the )[a-z]+ [a-z]", label):
                return None
        return Piece("entry", label, found["value"], at, found.end())

    def _bare(self, at: int) -> Piece | None:
        """A heading, or a name with no rating, which must stand apart from what is round it."""
        found = _BARE.match(self._text, at)
        if not found or not self._is_apart(at):
            return None
        if (heading := labels.heading(found[0])) is not None:
            return Piece("heading", found[0], heading, at, found.end())
        if ELSEWHERE.search(found[0]):
            return None
        if self._reading.field(found["label"]) or is_a_name(found["label"]):
            return Piece("unread", "", found[0], at, found.end())
        return None


def is_a_name(text: str) -> bool:
    """Whether words look like the name of something, as `Acute Sense (hearing)`, and not prose."""
    words = re.sub(r"\(.*\)", "", text).split()
    long = [word for word in words if len(word) > 3]
    return bool(words) and words[0][0].isupper() and all(word[0].isupper() for word in long)


def is_an_item(listing: str, entry: str, reading: Reading) -> bool:
    """Whether what stands under a list's heading is one of its items, and not a remark on one."""
    name, points, _ = values.priced(entry)
    if listing == "specialties" or entry.startswith('"'):
        return True
    if len(name) > 60 or re.search(r"_|\d\W*(?:pts?|points?)?\W*(?:merit|flaw)?[)\]]", name):
        return False
    if points:
        return is_a_name(name) or len(name.split()) < 4
    sections = ("powers",) if listing == "rituals" else ("merits", "flaws")
    is_known = any(reading.rules.entry_named(each, name) for each in sections)
    return ":" not in name and (is_known or is_a_name(name))


def _past(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at
