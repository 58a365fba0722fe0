"""How a name can be read, so that one can't pass for another."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_LATIN_VARIANT = re.compile(r"LATIN .*?LETTER .*?\b([A-Z])\b.*")  # as in O WITH STROKE
_STROKES_AND_RINGS = str.maketrans("I10", "llo")
# Where Unicode's list has no plain Latin letter, or not the one that a reader would see.
_READ_AS = {
    "\N{CYRILLIC SMALL LETTER PE}": "n",
    "\N{CYRILLIC SMALL LETTER PALOCHKA}": "l",
    "\N{CYRILLIC CAPITAL LETTER BYELORUSSIAN-UKRAINIAN I}": "I",
    "\N{GREEK CAPITAL LETTER IOTA}": "I",
    "\N{GREEK SMALL LETTER ETA}": "n",
    "\N{GREEK SMALL LETTER OMEGA}": "w",
}


def looks(name: str) -> set[str]:
    """A name's letters and digits as spelt, as drawn, and with I as l or rn as m."""
    letters = [each for each in unicodedata.normalize("NFKD", name) if _is_visible(each)]
    drawn = "".join(map(_as_latin, letters))
    forms = "".join(letters), drawn, drawn.translate(_STROKES_AND_RINGS)
    folded = {form.casefold() for form in forms}
    return folded | {form.replace("rn", "m") for form in folded}


def looks_of_all(names: Iterable[str]) -> set[str]:
    return set().union(*map(looks, names))


def _is_visible(char: str) -> bool:
    """False for accents and punctuation, and for the letters that are drawn as those or blank."""
    if char.isascii() or not char.isalnum():
        return char.isalnum()
    return unicodedata.category(char) != "Lm" and "FILLER" not in unicodedata.name(char, "")


@lru_cache(maxsize=1024)
def _as_latin(letter: str) -> str:
    if letter.isascii():
        return letter
    if variant := _LATIN_VARIANT.fullmatch(unicodedata.name(letter, "")):
        return variant[1] if letter.isupper() else variant[1].lower()
    # Cyrillic em, te and the like are small copies of their capitals.
    return _READ_AS.get(letter) or _twin(letter) or _twin(letter.swapcase()).swapcase() or letter


def _twin(letter: str) -> str:
    """What Unicode's list of confusables takes a letter for, if that is plain Latin."""
    # The list takes a tenth of a second to load, and most games never need it.
    from confusable_homoglyphs.confusables import is_confusable

    found = is_confusable(letter, greedy=True) or ()
    twins = (twin["c"] for each in found for twin in each["homoglyphs"])
    return str(next((each for each in twins if each.isascii() and each.isalnum()), ""))
