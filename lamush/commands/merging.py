"""Command sets that are built, merged and searched by name, which `install(tune=True)` selects.

Evennia merges a player's sets again for every command, and version 5 does it by comparing each
command with every other. That is most of what a command costs there, and of what a login does.
The results are Evennia's own: it is still given every pair of commands that share a name.

What is worked out for a set is used again while it has the same list of commands, at the same
length. Each of Evennia's ways to change a set replaces that list or adds to it.
"""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from evennia.commands.cmdset import CmdSet
from evennia.commands.command import Command

from lamush.commands import cmdset

_OPTIONS = attrgetter(
    "key", "priority", "mergetype", "duplicates", "no_exits", "no_objs", "no_channels"
)
_MERGERS_A_SET = 2  # Evennia 5 merges each set in two chains
_MATCHES_BY_NAME = (Command.match, cmdset.VerbCommand.match)


class _Merger(NamedTuple):
    states: object
    lists: object
    """Held so that their ids, which `states` has, can't be given to others."""
    merged: "QuickCmdSet"


class QuickCmdSet(CmdSet):
    """What is merged with one of these is another, so a session's set is enough for the rest."""

    commands: list[Command]
    system_commands: list[Command]
    _contains_cache: object
    _by_initial: tuple[list[Command], dict[str, list[Command]]] | None = None

    def add(self, cmd: Any, allow_duplicates: bool = False) -> None:
        # The list may be shared with a merger that is remembered, so it is never added to.
        if allow_duplicates:
            self.commands = self.commands[:]
            super().add(cmd, allow_duplicates)
            return
        held, self.commands = self.commands, []
        super().add(cmd)
        replaced = _names(self.commands)
        self.commands[:0] = (each for each in held if replaced.isdisjoint(each._matchset))

    def candidates(self, line: str) -> list[Command]:
        """The commands that could answer to a line as it stands, going by its first letter."""
        initial, index = line[:1].lower()[:1], self._index()
        if not initial.isascii():
            return self.commands
        if initial not in index:
            index[initial] = [
                each
                for each in self.commands
                if type(each).match not in _MATCHES_BY_NAME
                or any(name[:1] in (initial, "") for name in each._matchset)
            ]
        return index[initial]

    def _index(self) -> dict[str, list[Command]]:
        if not self._by_initial or self._by_initial[0] is not self.commands:
            self._by_initial = self.commands, {}
        return self._by_initial[1]

    def __add__(self, other: CmdSet) -> Any:
        return _merged(self, other) if other else self

    def __radd__(self, other: CmdSet) -> Any:
        return _merged(other, self)

    def _union(self, high: CmdSet, low: CmdSet) -> CmdSet:
        if high.duplicates and high.priority == low.priority:
            return _quick(super()._union(high, low))
        taken, rivals = _names(high.commands), _quick(low)
        apart: list[Command] = []
        rivals.commands = []
        for each in low.commands:
            (apart if taken.isdisjoint(each._matchset) else rivals.commands).append(each)
        if rivals.commands:
            merged = _quick(super()._union(high, rivals))
        else:
            merged = _quick(high._duplicate())
            merged.commands = high.commands[:]
        merged.commands += apart
        return merged


class SessionCmdSet(QuickCmdSet, cmdset.SessionCmdSet):
    pass


def _merged(first: CmdSet, second: CmdSet) -> QuickCmdSet:
    """`first + second`. The second remembers its latest mergers."""
    states = _state(first), _state(second)
    known: list[_Merger] = vars(second).setdefault("_mergers", [])
    if not (found := next((each for each in known if each.states == states), None)):
        merged = _quick(CmdSet.__add__(_quick(first), second))
        merged._index()
        found = _Merger(states, (first.commands, second.commands), merged)
        known[:] = [found, *known][:_MERGERS_A_SET]
    copy = _quick(found.merged)
    copy.system_commands, copy._contains_cache = copy.system_commands[:], WeakKeyDictionary()
    return copy


def _state(of: CmdSet) -> object:
    commands = id(of.commands) if of.commands else 0, len(of.commands), len(of.system_commands)
    return *commands, _OPTIONS(of), dict(of.key_mergetypes)


def _names(commands: Iterable[Command]) -> set[str]:
    return set().union(*(each._matchset for each in commands))


def _quick(plain: CmdSet) -> QuickCmdSet:
    quick: QuickCmdSet = QuickCmdSet.__new__(QuickCmdSet)
    if type(plain) is not QuickCmdSet:
        quick.__dict__.update({name: getattr(plain, name) for name in plain.to_duplicate})
    quick.__dict__.update(vars(plain), _mergers=[])
    return quick
