"""Where chance comes from."""

import hashlib
import struct
from typing import Protocol


class Dice(Protocol):
    def roll(self, who: int, purpose: str, count: int, sides: int) -> list[int]:
        """`count` dice, each from 1 to `sides`, that `who` throws for `purpose`."""


class KeyedDice:
    """Dice that depend on a secret, the thrower, the purpose and their place in the throw.

    They do not depend on what was thrown before, so the order of typing can't matter; and a
    longer throw begins with the shorter one, so a ruling can add a die and keep the rest.
    """

    def __init__(self, secret: str) -> None:
        self.secret = secret

    def roll(self, who: int, purpose: str, count: int, sides: int) -> list[int]:
        return keyed(f"{self.secret}/{who}/{purpose}", count, sides)


def keyed(key: str, count: int, sides: int) -> list[int]:
    stream = hashlib.shake_256(key.encode()).digest(8 * count)
    return [number % sides + 1 for number in struct.unpack(f">{count}Q", stream)]
