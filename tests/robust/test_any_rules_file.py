"""Whatever a rules file holds, it gives rules that can be stored, or one error that names it."""

import json
import tomllib
from importlib.resources import files

from hypothesis import given
from hypothesis import strategies as st

from lamush.combat.character import traits
from lamush.combat.rules import Rules
from lamush.combat.rulesets import RULESETS
from lamush.conf import rules_file
from lamush.services.state.formats import decode, encode
from tests.robust.effort import effort

SHIPPED = files("lamush.combat").joinpath("defaults.toml").read_text("utf-8")


def _paths(table, above=()):
    for key, value in table.items():
        yield (*above, key)
        if isinstance(value, dict):
            yield from _paths(value, (*above, key))


PATHS = list(_paths(tomllib.loads(SHIPPED)))
word = st.sampled_from(sorted({key for path in PATHS for key in path} | {"like"})) | st.text()
quoted = word.map(lambda text: json.dumps(text, ensure_ascii=False))
value = st.recursive(
    quoted
    | (st.integers(-2, 12) | st.integers() | st.floats()).map(str)
    | st.sampled_from(["true", "false", "1997-10-31", "23:59:00"]),
    lambda inner: (
        st.lists(inner).map(lambda items: f"[{', '.join(items)}]")
        | st.dictionaries(quoted, inner).map(
            lambda table: f"{{{', '.join(map(' = '.join, table.items()))}}}"
        )
    ),
    max_leaves=8,
)


@st.composite
def setting(draw):
    *above, last = map(json.dumps, draw(st.sampled_from(PATHS)))
    return f"{'.'.join([*above, draw(st.just(last) | quoted)])} = {draw(value)}"


def check(saved):
    try:
        rules = rules_file.read(saved, "lamush.toml")
    except rules_file.RulesError as error:
        assert str(error).startswith("lamush.toml: ")
        return
    assert decode(encode(rules), Rules) == rules
    for template in rules.templates:
        for ruleset in RULESETS.values():
            assert ruleset.card(traits.from_template(1, template, rules), rules, None).rows


@effort(50)
@given(st.binary() | st.builds(str.encode, st.text(), st.sampled_from(["utf-8", "utf-16"])))
def test_any_bytes(saved):
    check(saved)


@effort(150)
@given(st.lists(setting(), min_size=1, max_size=2))
def test_any_value_under_any_key(lines):
    check("\n".join(lines).encode())


@effort(50)
@given(st.integers(0, len(SHIPPED)), st.integers(0, 20), st.text(max_size=5))
def test_the_shipped_file_with_a_slip_of_the_hand(at, cut, typed):
    check((SHIPPED[:at] + typed + SHIPPED[at + cut :]).encode())
