"""Reading words as people type them."""

import pytest

from lamush.combat import words
from lamush.combat.refusal import Refusal

NAMES = ("Al", "Alice", "Ren\u00e9e Dubois", "O'Hara", "Thug1", "Thug2")


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("AL", "Al"),
        ("ali", "Alice"),
        ("  renee   dubois ", "Ren\u00e9e Dubois"),
        ("dub", "Ren\u00e9e Dubois"),
        ("o\u2019hara", "O'Hara"),
        ("\u201cthug2\u201d", "Thug2"),
    ],
)
def test_case_spaces_accents_quotes_and_prefixes_work_and_an_exact_name_wins(typed, found):
    assert words.pick_word(typed, NAMES, "fighter") == found


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("thug", r"Which fighter: Thug1 or Thug2\? Nothing was done\."),
        ("alcie", r"No fighter matches 'alcie'\. Did you mean Alice\?"),
        ("zzz", "Choose Al, Alice, "),
        ("  ", r"Which fighter\?"),
    ],
)
def test_anything_else_is_refused_with_the_choices(typed, message):
    with pytest.raises(Refusal, match=message):
        words.pick_word(typed, NAMES, "fighter")


def test_two_labels_for_one_choice_are_not_ambiguous():
    assert words.pick("arm", {"armor": 1, "armour": 1}, "thing") == 1


@pytest.mark.parametrize(
    ("typed", "value"), [(" 7 ", 7), ("+3", 3), ("\u2212 2", -2), ("\uff18", 8)]
)
def test_a_number_is_read_with_its_sign(typed, value):
    assert words.number(typed, "A total", low=-5) == value


@pytest.mark.parametrize("typed", ["", "-1", "101", "1.5", "1e2", "1_0", "ten", "9" * 5000])
def test_a_bad_number_is_refused_with_the_limits_in_one_short_line(typed):
    with pytest.raises(Refusal, match="A total must be a whole number from 0 to 100") as caught:
        words.number(typed, "A total")
    assert len(caught.value.text) < 100


def test_lists_and_counts_read_as_english():
    assert [words.listed("abc"[:size]) for size in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert [words.counted(count, "level") for count in (0, 1)] == ["0 levels", "1 level"]


def test_a_comma_list_drops_its_empty_entries():
    assert words.items(" a b, ,c,") == ["a b", "c"]
