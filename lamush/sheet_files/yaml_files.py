"""YAML, alone or as the front matter of a Markdown file.

The safe loader's parser does the reading, and every scalar stays text: nothing is constructed, and
`012` and `no` are not turned into other things.
"""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from lamush.combat import limits
from lamush.combat.refusal import Refusal
from lamush.combat.words import echoed
from lamush.sheet_files.nested import Key
from lamush.sheet_files.reading import Paced, tidied

_OPENING = re.compile(r"\s*(?:%YAML.*\n)?--- *\r?\n(?>[ \r]*\n|#.*\n)*+ *(?:- )?[\w\"' -]{1,60}:\s")
_CLOSING = re.compile(r"(?m)^(?:---|\.\.\.) *\r?$")
# People begin a line of text with a capital, and a key with a small letter.
_NESTED = re.compile(
    r"(?m)^(?:[a-z_]{1,40}: *(?:[\[{]|&\w+\s|\r?\n(?: {1,8}[\w\"' -]{1,60}:| {0,8}- ))"
    r"| {0,8}- name: )"
)
_KEY_FIRST = re.compile(r"(?>[ \r]*\n|#.*\n)*+(?:- )?[a-z_]{1,40}:\s")


def parts(content: str) -> tuple[str, str] | None:
    """A file's YAML and the text after it, or None if it has no YAML.

    The text begins with blank lines in place of the YAML, so that its lines keep their numbers.
    """
    if opening := _OPENING.match(content):
        closing = _CLOSING.search(content, opening.end() - 1)
        if closing and not _KEY_FIRST.match(content, closing.end()):
            front = content[: closing.start()]
            return front, "\n" * front.count("\n") + content[closing.end() :]
        return content, ""
    return (content, "") if _KEY_FIRST.match(content) and _NESTED.search(content) else None


def documents(content: str, paced: Paced) -> list[Any]:
    if len(content) > limits.IMPORT_YAML:
        raise Refusal(f"YAML can be {limits.IMPORT_YAML:,} characters at most. Split it.")
    events, found = iter(paced(yaml.parse(content, yaml.SafeLoader))), []
    try:
        for event in events:
            if isinstance(event, yaml.NodeEvent):
                document = _value(event, events, 1)
                found += document if isinstance(document, list) else [document]
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise Refusal(f"That is not valid YAML. Line {line}: {tidied(error.problem)}.") from None
    except yaml.reader.ReaderError as error:
        line = content.count("\n", 0, error.position) + 1
        raise Refusal(f"That is not valid YAML. Line {line} has a control character.") from None
    except (ValueError, OverflowError):
        raise Refusal("That YAML has a number or an escape that can't be read.") from None
    return [each for each in found if each is not None]


def _value(event: Any, events: Iterator[Any], depth: int) -> Any:
    line = event.start_mark.line + 1
    if isinstance(event, yaml.AliasEvent) or event.tag:
        raise Refusal(f"Line {line}: YAML's aliases and tags are not read. Write the value out.")
    if isinstance(event, yaml.ScalarEvent):
        return None if not event.style and event.value in ("", "~", "null") else event.value
    if depth > limits.IMPORT_DEPTH:
        raise Refusal(f"Line {line}: YAML can be nested {limits.IMPORT_DEPTH} deep at most.")
    items, mapping = [], dict[str, Any]()
    while not isinstance(inner := next(events), yaml.CollectionEndEvent):
        item = _value(inner, events, depth + 1)
        if isinstance(event, yaml.SequenceStartEvent):
            items.append(item)
            continue
        key, value = Key(tidied(item)), _value(next(events), events, depth + 1)
        key.line = inner.start_mark.line + 1
        if mapping.setdefault(key, value) != value:
            raise Refusal(f"Line {key.line} gives {echoed(key)} again, with another value.")
    return items if isinstance(event, yaml.SequenceStartEvent) else mapping
