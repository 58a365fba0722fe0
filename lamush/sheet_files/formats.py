"""Telling the formats apart, within the limits on what is read."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from lamush.combat import limits
from lamush.combat.refusal import Refusal
from lamush.combat.rules import Rules
from lamush.combat.words import echoed, listed
from lamush.conf import text_files
from lamush.sheet_files import foundry, foundry_export, own_json, spreadsheet, yaml_files
from lamush.sheet_files.reading import Copy, Paced, Reading
from lamush.sheet_files.text import export, pages


class Format(NamedTuple):
    about: str
    suffix: str
    media_type: str
    write: Callable[[Iterable[Copy], Rules], str]
    leaves_out: tuple[str, ...] = ()


_STATE = ("wounds", "spent blood", "spent Willpower", "approval")
FORMATS = {
    "json": Format("lamush JSON", "json", "application/json", own_json.write),
    "text": Format("text", "txt", "text/plain", export.write, _STATE),
    "csv": Format("CSV", "csv", "text/csv", spreadsheet.write, _STATE),
    "foundry": Format(
        "Foundry VTT",
        "json",
        "application/json",
        foundry_export.write,
        ("approval", "torpor", "a stake", "death"),
    ),
}


def caveat(form: str, copies: Sequence[Copy], rules: Rules) -> str:
    """What a format can't carry of these sheets, in a sentence or two, or nothing."""
    chosen = FORMATS[form]
    if not (lost := list(chosen.leaves_out)):
        return ""
    if any(copy.staging for copy in copies):
        lost += ["gear", "description", "tactics"]
    said = [f"The {chosen.about} export leaves out {listed(lost)}."]
    if form == "foundry":
        unseen = (name for copy in copies for name in foundry_export.unseen(copy.fighter, rules))
        if names := list(dict.fromkeys(unseen)):
            said.append(f"Foundry will keep but not show {listed(names)}.")
        if len(copies) != 1:
            said.append("Foundry itself takes only one sheet to a file.")
    return " ".join(said)


class File(NamedTuple):
    about: str
    """The name of its format."""
    readings: list[Reading]


_JSON = re.compile(r"\s*(\{|\[\s*[\[{\]])")
_JSON_WITHIN = re.compile(r'"(?:lamush|attributes)"\s{0,9}:')  # which must not pass for text
_FENCE = re.compile(r"(?m)^```\w*[ \r]*$")
_STRING_OR_BRACKET = re.compile(r'"(?>[^"\\]++|\\.)*+"?|[\[\]{}]', re.DOTALL)


def require_size(size: int) -> None:
    if size > limits.IMPORT_BYTES:
        raise Refusal(f"A file can be {limits.IMPORT_BYTES:,} bytes at most. Split it.")


def read_bytes(saved: bytes, rules: Rules, paced: Paced = iter) -> File:
    require_size(len(saved))
    if saved.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise Refusal("That is a workbook or a document. Save it as CSV or as plain text first.")
    return read(text_files.decode(saved), rules, paced)


def read(content: str, rules: Rules, paced: Paced = iter) -> File:
    """The sheets in a file of any format. `paced` wraps each long loop, so that it can pause."""
    content = _FENCE.sub("", content.lstrip("\ufeff"))
    if _JSON.match(content) or _JSON_WITHIN.search(content):
        parsed = _parsed(content, paced)
        documents = parsed if isinstance(parsed, list) else [parsed]
        if documents and all(map(foundry.is_actor, documents)):
            return File("Foundry VTT", _finished(foundry.read(paced(documents), rules)))
        return File("lamush JSON", _finished(own_json.read(paced(documents), rules)))
    if parts := yaml_files.parts(content):
        found = list(own_json.read(yaml_files.documents(parts[0], paced), rules))
        if parts[1].strip():
            found[-1:] = pages.read(parts[1], rules, paced, found[-1] if found else None)
        return File("YAML", _finished(found))
    if header := spreadsheet.header(content, rules):
        return File("CSV", _finished(spreadsheet.read(content, header, rules, paced)))
    return File("text", _finished(pages.read(content, rules, paced)))


def _finished(found: Iterable[Reading]) -> list[Reading]:
    readings: list[Reading] = []
    for reading in found:
        if len(readings) == limits.IMPORT_SHEETS:
            raise Refusal(f"A file can hold {limits.IMPORT_SHEETS:,} sheets at most. Split it.")
        readings.append(reading.finished())
    if not any(reading.count or reading.faults for reading in readings):
        strange = next((each for reading in readings for each in reading.strange), "")
        raise Refusal(
            "No trait was found in that"
            + (f", and this was not understood: {strange}. " if strange else ". ")
            + "Give lines such as Strength: 3, a CSV whose first row names the traits, "
            "YAML, or the JSON that lamush or Foundry VTT exports."
        )
    return readings


def _parsed(content: str, paced: Paced) -> Any:
    depth = 0
    for token in paced(_STRING_OR_BRACKET.finditer(content)):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > limits.IMPORT_DEPTH:
            raise Refusal(f"JSON can be nested {limits.IMPORT_DEPTH} deep at most.")
    try:
        return json.loads(content, object_pairs_hook=_without_repeats, parse_float=_whole_if_it_is)
    except json.JSONDecodeError as error:
        raise Refusal(
            f"That is not valid JSON. Line {error.lineno}, column {error.colno}: {error.msg}."
        ) from None
    except ValueError:
        raise Refusal("That JSON holds a number too long to read.") from None


def _whole_if_it_is(written: str) -> float:
    figure = float(written)
    return int(figure) if figure.is_integer() else figure


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if found.get(key, value) is not value and found[key] != value:
            raise Refusal(f"That JSON gives {echoed(key)} twice, with different values.")
        found[key] = value
    return found
