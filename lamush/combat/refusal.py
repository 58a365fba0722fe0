"""The one error that a player is meant to read."""

from collections.abc import Callable


class Refusal(Exception):
    """Something that can't be done. Raising it leaves everything as it was.

    The rules know fighters by id alone, so the text may hold `{who}` and `{whom}`, which are
    named for the reader. A `private` refusal tells of a sheet, and is for its owner only.
    """

    def __init__(self, text: str, *, who: int = 0, whom: int = 0, private: bool = False) -> None:
        super().__init__(text)
        self.text = text
        self.who = who
        self.whom = whom
        self.private = private

    def worded(self, name: Callable[[int], str]) -> str:
        text = self.text
        for mark, fighter in (("{who}", self.who), ("{whom}", self.whom)):
            if fighter:
                text = text.replace(mark, name(fighter))
        return text
