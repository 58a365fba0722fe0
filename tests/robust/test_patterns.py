"""Before 3.11.5, Python's `(?:...)*+` keeps part of a repeat that failed. `(?>...)*+` does not.

Debian 12 has 3.11.2, and the other tests notice only when they are run there.
"""

import re

import pytest

from tests.help.test_sources import texts

_LITERAL = re.compile(r"\\.|\[(?:\\.|[^\]\\])+\]")
_BRACKET = re.compile(r"\(\?>|\(|\)(?:(?:[*+?]|\{[\d,]+\})\+)?")


def is_unsafe(pattern):
    opened = []
    for bracket in _BRACKET.findall(_LITERAL.sub("x", pattern)):
        if bracket.startswith("("):
            opened.append(bracket)
        elif (opened.pop() if opened else "") != "(?>" and bracket != ")":
            return True
    return False


@pytest.mark.parametrize(
    ("pattern", "unsafe"),
    [
        (r"(?:a|(?>b)\))*+", True),
        (r"(a[)]){0,8}+", True),
        (r"(?>a|(b))*+", False),
        (r"(?:[ab]++|c)*", False),
    ],
)
def test_such_a_repeat_is_recognised(pattern, unsafe):
    assert is_unsafe(pattern) == unsafe


def test_no_pattern_has_one():
    assert not [(file, text) for file, text in texts() if file.endswith(".py") and is_unsafe(text)]
