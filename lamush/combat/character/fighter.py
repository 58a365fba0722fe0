"""A character as the rules see one. Totals and penalties are derived, never stored."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, Literal, Self, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

Derivation = TypeVar("Derivation", bound=Callable[..., Any])

Kind = Literal["mortal", "ghoul", "vampire", "werewolf"]
Harm = Literal["bashing", "lethal", "aggravated"]
Frenzy = Literal["rage", "hunger", "fear"]
State = Literal["fleeing", "passive", "charmed", "intangible", "daunting", "still"]
"""What a card can make of someone, other than changing their numbers."""
Lifetime = Literal["rounds", "fight", "day", "always"]

LEVELS = ("Unhurt", "Bruised", "Hurt", "Injured", "Wounded", "Mauled", "Crippled", "Incapacitated")
TRACK = len(LEVELS) - 1
"""The index of Incapacitated, and the length of a track with no extra levels."""


class Value(Struct, frozen=True, omit_defaults=True):
    """Immutable data. Defaults are left out when it is stored, so a default must never change."""

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)


class Modifier(Value, frozen=True):
    """What a condition does to one trait, or to one kind of total."""

    on: str  # a trait, or a key of `totals.COVERED`
    by: int = 0  # dots, dice in Revised, or points in LA
    advantage: int = 0  # LA only; below 0 it goes to the opponent
    difficulty: int = 0  # Revised only
    against: int = 0  # if given, it counts against this fighter alone


class NaturalWeapon(Value, frozen=True):
    """An attack that a condition grants. It has the numbers of claws, but for these."""

    name: str
    by: int = 0  # added to its damage
    harm: Harm | None = None


class Condition(Value, frozen=True):
    """Something that is on a body for a time, and changes its numbers meanwhile."""

    name: str
    source: int = 0  # the fighter who put it there
    modifiers: tuple[Modifier, ...] = ()
    lasts: Lifetime = "fight"
    rounds: int = 0  # how many are left, counting this one
    public: bool = False  # whether others may know it by name
    card: str = ""  # the power that put it there
    states: tuple[State | Literal["controlled"], ...] = ()
    attack: NaturalWeapon | None = None
    breaks: bool = False  # it ends when its bearer attacks


class Mark(Value, frozen=True, array_like=True):
    """One level of damage, and who may take it back: whoever dealt it."""

    by: int
    harm: Harm


class Body(Value, frozen=True):
    """What play changes on a sheet, and so what an undo restores."""

    bashing: int = 0
    lethal: int = 0
    aggravated: int = 0
    blood: int = 10
    willpower: int = 0
    rage: int = 0
    pumped: dict[str, int] = {}
    frenzy: Frenzy | None = None
    restrained: bool = False
    staked: bool = False
    torpor: bool = False
    dying: bool = False
    dead: bool = False
    conditions: tuple[Condition, ...] = ()
    marks: tuple[Mark, ...] = ()  # the oldest first; a level that nobody dealt has none
    extra: int = 0  # Bruised levels past the first; it follows the trait "extra health"
    indulged: bool = False  # their latest frenzy was their own choice, and so dulls no pain

    @property
    def track(self) -> int:
        """How many wounds it takes to be Incapacitated."""
        return TRACK + self.extra

    @property
    def room(self) -> int:
        """How many more wounds fit on the track."""
        return max(0, self.track - self.wounds)

    @property
    def levels_left(self) -> int:
        """The `room` that others see."""
        return 0 if self.down else self.room

    @property
    def wounds(self) -> int:
        return self.bashing + self.lethal + self.aggravated

    @property
    def level(self) -> int:
        """The place in `LEVELS` that others see. However they fell, the fallen look alike."""
        if self.torpor or self.dead:
            return TRACK
        wounds = self.wounds
        return min(TRACK, max(1, wounds - self.extra)) if wounds else 0

    @property
    def down(self) -> bool:
        wounds = self.bashing + self.lethal + self.aggravated
        return wounds - self.extra >= TRACK or self.torpor or self.dead

    @property
    def helpless(self) -> bool:
        return self.down or self.staked or self.restrained


class Gear(Value, frozen=True):
    """A weapon in hand or armour on the back. Its numbers are the catalogue's, with `changes`."""

    type: str
    name: str
    item: int = 0  # the grant behind it; 0 for the generic gear of NPCs and spars
    changes: dict[str, Any] = {}

    def is_same(self, other: "Gear | None") -> bool:
        """A granted item is the same one whatever has been done to its numbers."""
        return self.item == other.item if other and self.item else self == other


class Fighter(Value, frozen=True, dict=True):
    id: int
    kind: Kind = "mortal"
    traits: dict[str, int] = {}
    specialties: dict[str, str] = {}
    body: Body = Body()
    weapon: Gear | None = None
    armor: Gear | None = None
    details: dict[str, str] = {}  # the clan, Nature and so on, by the names in `edits.DETAILS`
    merits: dict[str, int] = {}  # each with its points, or 0
    flaws: dict[str, int] = {}
    second: Gear | None = None  # a weapon in the off hand

    def __getitem__(self, trait: str) -> int:
        """A trait's rating now, with any blood pumped into it and any condition on it."""
        dots = self.traits.get(trait, 0) + self.body.pumped.get(trait, 0)
        if not self.body.conditions:
            return dots
        for condition in self.body.conditions:
            for modifier in condition.modifiers:
                dots += modifier.by if modifier.on == trait else 0
        return max(0, dots)

    def changes_to(self, trait: str) -> list[tuple[Condition, int]]:
        """The conditions that change a trait, each with its dots."""
        return [
            (condition, modifier.by)
            for condition in self.body.conditions
            for modifier in condition.modifiers
            if modifier.on == trait
        ]

    def under(self, state: State | Literal["controlled"]) -> Condition | None:
        """The condition that puts them in a state. The helpless keep none up."""
        for each in self.body.conditions:
            if state in each.states:
                return None if self.body.helpless else each
        return None

    def with_body(self, **changes: Any) -> Self:
        return replace(self, body=replace(self.body, **changes))


def remembered(derive: Derivation) -> Derivation:
    """Work out only once what follows from a fighter and some hashable, positional arguments.

    The result is kept on the fighter, which never changes, and so it can't go stale.
    """

    @wraps(derive)
    def recall(fighter: Fighter, *arguments: Hashable) -> Any:
        known: dict[Any, Any] = fighter.__dict__
        if (found := known.get(key := (derive, arguments), known)) is known:
            found = known[key] = derive(fighter, *arguments)
        return found

    return cast(Derivation, recall)
