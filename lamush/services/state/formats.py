"""What the `data` columns hold, beside the journal's `Entry`.

These are stored formats. A field may be added with a default; anything else needs a migration
that rewrites the rows and raises `models.FORMAT`.
"""

from functools import cache
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import Struct

from lamush.combat.character.fighter import Body, Condition, Fighter
from lamush.combat.chase import Pursuit
from lamush.combat.entry import Change
from lamush.combat.events import Note
from lamush.combat.fight.table import Question
from lamush.combat.free_rolls import Bid
from lamush.combat.rulesets import AnyMove, AnyPosition
from lamush.combat.value import Value

T = TypeVar("T")


class TypedHurt(Value, frozen=True):
    """The `+hurt` that last touched a sheet's wounds, for as long as nothing else has."""

    by: int
    record: int
    change: Change
    positions: tuple[AnyPosition, AnyPosition] | None = None  # its fight's, before and after


class Aftermath(Struct, omit_defaults=True):
    """What a fight still means for someone who is out of it."""

    fight: int
    until: float
    foes: set[int] = set()  # the accounts whom they fought
    company: set[int] = set()  # the characters who were there, with its storyteller
    binds: bool = True  # false for someone who was only threatened
    barred: bool = False  # they walked out, and may not fight those foes again
    safe: bool = False  # they got away, and those foes may not attack them
    dice: tuple[int, ...] = ()  # their initiative
    left_as: Fighter | None = None
    fired: dict[str, int] = {}  # from each of their weapons, since it was loaded


class Times(Struct, omit_defaults=True):
    """When each thing that takes time began, or was last done. 0 is never."""

    daybreak: float = 0
    hunt: float = 0  # or a feeding in its place
    appetite: int = 0  # how much more blood that feeding can give
    awarded: float = 0  # Willpower, by a storyteller
    pumped: float = 0
    refilling: float = 0
    resting: float = 0
    paused: float = 0  # when they went into a fight, where neither of those counts
    frenzy: float = 0
    torpor: float = 0
    conditions: dict[str, float] = {}  # by name, for those that are running out of a fight
    resting_with: int = 0  # the wounds that the rest began with


class Figure(Value, frozen=True):
    """An NPC who is in no fight: saved, or about to be added."""

    name: str
    fighter: Fighter
    description: str = ""
    orders: dict[Question, str] = {}
    auto: bool = False  # it chooses its own moves
    hidden: bool = False
    recurs: int = 0  # the saved NPC that keeps its wounds


class SavedData(Value, frozen=True):
    cast: tuple[Figure, ...]
    ruleset: str = ""  # an encounter's
    hazards: tuple[Condition, ...] = ()  # on an encounter's place


class Agreed(Value, frozen=True, array_like=True):
    """One number of a body, on each side, when the host and lamush were last in step."""

    theirs: int
    ours: int  # the same, unless a sheet can't hold theirs


class Drink(Value, frozen=True):
    """Whose blood someone drank."""

    name: str
    known_as: str  # to the drinker
    from_npc: bool = False
    vitae: bool = False


class Posting(Value, frozen=True):
    """A line of a ledger."""

    changes: dict[str, tuple[int, int]] = {}  # each number of the body, before and after
    drinks: tuple[Drink, ...] = ()
    cause: str = ""  # for a line with no step


class SheetData(Struct, omit_defaults=True):
    fighter: Fighter
    approved: bool = False
    orders: dict[Question, str] = {}  # standing orders, as typed
    double: int = 0  # the throwaway sheet, during a spar
    typed_hurt: TypedHurt | None = None
    last_hurt: int = 0  # whom this sheet's player last typed a +hurt on
    missed: tuple[int, int] | None = None  # the fight and serial of the first step not seen
    aftermaths: list[Aftermath] = []
    times: Times | None = None
    carrying: tuple[int, int] | None = None  # a sheet, and the room where it is
    misled_at: float = 0  # when a question to its player was last changed or taken back
    blood_spent: tuple[float, int] | None = None  # when a round out of a fight began, and how much
    retries: dict[str, float] = {}  # when each power can next be tried, by its card and target
    unearned: set[str] = set()  # the cards that were refunded, or won against nobody real
    frenzy_stands: bool = False  # their latest frenzy came from a fight or from another's power
    walkouts: int = 0
    drops: int = 0
    spoke_at: float = 0  # when its player last posed or spoke where there was a fight
    description: str = ""  # this and the next three are an NPC's, as in `Figure`
    auto: bool = False
    hidden: bool = False
    recurs: int = 0
    agreed: dict[str, Agreed] = {}  # for those numbers that the host game keeps too


class SecretRoll(Value, frozen=True, array_like=True):
    who: int
    round: int
    traits: tuple[str, ...]


class FightData(Struct, omit_defaults=True):
    """A fight's position, and what only the people around the table care about."""

    position: AnyPosition
    spar: int = 0  # the sheet of the player whose spar it is
    paused: bool = False
    paused_at: float = 0  # when it last was, until the next round is played
    auto: bool = False
    released: int = 0  # the round for which the storyteller has let the NPCs get on with it
    joined: set[int] = set()  # who has accepted the storyteller's power
    drawn: dict[int, set[int]] = {}  # bystanders who have yet to answer, and who named them
    barred: set[int] = set()
    provoked_by: dict[int, set[int]] = {}  # who has attacked each of the barred since they left
    departed: dict[int, Fighter] = {}  # as they were when they left, in case they come back
    resolved_at: int = 0  # the serial at which the storyteller's latest /resolve left it
    last: dict[int, AnyMove] = {}  # each fighter's latest declaration
    tactics: dict[int, list[int]] = {}  # NPCs who choose for themselves, and their enemies
    grudges: dict[int, int] = {}  # who last attacked each NPC
    disputes: dict[int, int] = {}  # who disputes which record
    disputed_in: dict[int, int] = {}  # the round of each fighter's latest dispute
    by_staff: bool = False  # its storyteller is staff
    accounts: set[int] = set()  # of everyone who has had a character or a retainer in it
    binding: bool = False  # a bound sheet has been in it
    unapproved: set[int] = set()  # practice characters who have been named as such
    entered_as: dict[int, Body] = {}  # the best that anyone here may restore them to
    foes: dict[int, set[int]] = {}  # the accounts that each fighter has attacked or faced
    got_away: set[int] = set()  # who escaped or was dropped
    awaited: set[int] = set()  # who owed an answer after the latest command; 0 is the storyteller
    asked_at: dict[int, float] = {}
    nudged: set[int] = set()
    skipped: dict[int, int] = {}  # the round in which each was last skipped
    chases: dict[int, Pursuit] = {}  # by runner
    dropping: set[int] = set()  # who is dropped as soon as their attack or their hold is over
    conceding: dict[int, int] = {}  # the fallen who leave once this round has been played
    secret_rolls: list[SecretRoll] = []


class Checkpoint(Value, frozen=True):
    """The table on both sides of the latest round or action, for a ruling or an undo."""

    serial: int
    secret: str
    position: AnyPosition
    before: dict[int, Fighter]
    last: dict[int, AnyMove] = {}
    after: dict[int, Fighter] = {}  # those who changed
    roster: list[int] = []  # afterwards


class Terms(Value, frozen=True):
    """What people are asked to agree to. An agreement covers these terms and no others."""

    deed: Note
    moment: tuple[int, int] = (0, 0)  # the fight and its round, or 0 for any round


class QuestionData(Struct, omit_defaults=True):
    """What someone has asked, of whom, and what a yes sets off. People are character ids."""

    terms: Terms
    needed: set[int]
    waivable: set[int] = set()  # needed too, unless the arbiter agrees
    arbiter: int = 0
    agreed: set[int] = set()
    command: tuple[str, str] = ("", "")  # to run again: our name for it, and what followed that
    joining: int = 0  # the sheet that is invited to join the fight
    granted: list[Terms] = []  # what was agreed to earlier, for the same command
    at: float = 0
    bids: tuple[Bid, Bid] | None = None  # of a challenge: the challenger's, and the one asked for
    scene: int = 0  # the scene whose log would be shared

    @property
    def kind(self) -> Literal["proposal", "invitation", "challenge", "share"]:
        if self.bids:
            return "challenge"
        if self.scene:
            return "share"
        return "invitation" if self.joining else "proposal"

    def missing(self) -> set[int]:
        """Whose agreement it still lacks."""
        waived = self.arbiter in self.agreed
        return (self.needed if waived else self.needed | self.waivable) - self.agreed


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def decode(stored: str, form: type[T]) -> T:
    return _decoder(form).decode(stored)  # type: ignore[arg-type,no-any-return]


@cache
def _decoder(form: type) -> "msgspec.json.Decoder[Any]":
    return msgspec.json.Decoder(form)
