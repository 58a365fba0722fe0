"""Lines as they were meant: without colour or bold, and joined where a margin broke an entry."""

import re
from collections.abc import Callable, Iterable, Iterator

from lamush.combat import limits
from lamush.combat.refusal import Refusal
from lamush.sheet_files.reading import COLOUR
from lamush.sheet_files.values import EMPTY, FILLED, RATING

_BOLD = re.compile(r"(?<![^\s|(])(\*{1,3}|__)(?=[^\W\d])([^*_]{1,60})(?<! )\1(?![\w*])")
_SPACES = str.maketrans({"\u00a0": " ", "\t": "  ", "\u2026": "...", "\uff1a": ":", "\u2212": "-"})
_LAST_LABEL = re.compile(r"(?:^[\W_]*|[,;:\d] ?)([^\W\d][^\d,;:()|]{1,40}?)(?: ?\([^()]*\))?:?$")
_OPENS_WITH_RATING = re.compile(rf"(?i)\s*{RATING}(?:\.?$|[,;] | (?=[^\W\d]+.{{0,20}}\d))")
_RUNS_ON = re.compile(
    r"(?i)\s*(?:merits|flaws|specialties|rituals|note on .+?|played|left to .+?): \S"
)
_FILLED_ROW = re.compile(rf"[^{FILLED}\s]\s*((?: ?[{FILLED}]){{5,}})$")
_ROW = re.compile(rf"[{FILLED}][{FILLED} ]*([{EMPTY} ]*)")


def mended(lines: Iterable[str], field: Callable[[str], str | None]) -> Iterator[tuple[int, str]]:
    """Each line with its number. `field` says what a label names."""
    start, held = 0, ""
    for place, raw in enumerate(lines, 1):
        if len(raw) > limits.IMPORT_LINE:
            raise Refusal(
                f"A line can be {limits.IMPORT_LINE:,} characters, and line {place} is more."
            )
        line = _plain(raw)
        fits = held and line and len(held) + len(line) < limits.IMPORT_LINE
        if fits and (whole := _joined(held, line, field)):
            held = whole
            continue
        if start:
            yield start, held
        start, held = place, line
    if start:
        yield start, held


def _plain(line: str) -> str:
    """What is in quotation marks is left as it is."""
    parts = re.split(r'((?<=[ (])"(?>[^"\\]|\\.)*+")', COLOUR.sub("", line))
    parts[::2] = [_BOLD.sub(r"\2", part).translate(_SPACES) for part in parts[::2]]
    return "".join(parts).rstrip()


def _joined(line: str, following: str, field: Callable[[str], str | None]) -> str:
    """Two lines as one, or nothing if the second does not go on from the first."""
    tail, rest = line[-200:], following.strip()
    if (row := _ROW.fullmatch(rest)) and _FILLED_ROW.search(tail):
        # A second row that ends in empty dots completes the first. A full one may be what is left
        # of a pool, so the mark between them makes the whole line unreadable.
        return f"{line} {rest}" if row[1] else f"{line} / {rest}"
    label = _LAST_LABEL.search(tail)
    if _OPENS_WITH_RATING.match(following):
        wraps = bool(label and field(label[1]))
    elif re.match(r"[^:]{1,30}:", rest) or line.lstrip()[0] in "&@":
        wraps = False
    else:
        first_word = re.split(r"[\s\d]", rest)[0]
        wraps = (
            (line.endswith((", ", ",", ";")) and ": " in line)
            or (line.count("(") > line.count(")") and ")" in rest.partition("(")[0])
            or bool(label and label[1] != line and field(f"{label[1]} {first_word}"))
            or bool(_RUNS_ON.match(line) and indent(following) > indent(line))
        )
    return f"{line} {rest}" if wraps else ""


def indent(line: str) -> int:
    """How far in a line's words begin, counting a bullet."""
    return len(line) - len(line.lstrip(" -*+\u2022"))
