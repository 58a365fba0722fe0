"""Command sets that are built and merged by name, which `install(tune=True)` selects.

Evennia merges a player's sets again for every command, and version 5 does it by comparing each
command with every other. That is most of what a command costs there, and of what a login does.
The results are Evennia's own: it is still given every pair of commands that share a name, and a
merger is used again only while both sets hold the very same commands, under the same names.
"""

from collections.abc import Iterable
from operator import attrgetter, is_
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from evennia.commands.cmdset import CmdSet
from evennia.commands.command import Command

from lamush.commands import cmdset

_OPTIONS = attrgetter(
    "key", "priority", "mergetype", "duplicates", "no_exits", "no_objs", "no_channels"
)
_NAMES = attrgetter("_matchset")
_MERGERS_A_SET = 2  # Evennia 5 merges each set in two chains


class _Merger(NamedTuple):
    options: object
    parts: list[object]
    merged: CmdSet


class QuickCmdSet(CmdSet):
    """What is merged with one of these is another, so a session's set is enough for the rest."""

    commands: list[Command]
    system_commands: list[Command]
    _contains_cache: object

    def add(self, cmd: Any, allow_duplicates: bool = False) -> None:
        if allow_duplicates:
            super().add(cmd, allow_duplicates)
            return
        held, self.commands = self.commands, []
        super().add(cmd)
        replaced = _names(self.commands)
        self.commands[:0] = (each for each in held if replaced.isdisjoint(each._matchset))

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
    options = [(_OPTIONS(s), dict(s.key_mergetypes), len(s.commands)) for s in (first, second)]
    commands = [*first.commands, *second.commands]
    parts = [*commands, *map(_NAMES, commands)]
    known: list[_Merger] = vars(second).setdefault("_mergers", [])
    for each in known:
        # Commands that only share a name count as equal, so they are compared by identity.
        if each.options == options and all(map(is_, each.parts, parts)):
            return _copy(each.merged)
    merged = CmdSet.__add__(_quick(first), second)
    known[:] = [_Merger(options, parts, merged), *known][:_MERGERS_A_SET]
    return _copy(merged)


def _copy(merged: CmdSet) -> QuickCmdSet:
    fresh = _quick(merged)
    fresh.commands, fresh.system_commands = merged.commands[:], merged.system_commands[:]
    fresh._contains_cache = WeakKeyDictionary()
    return fresh


def _names(commands: Iterable[Command]) -> set[str]:
    return set().union(*map(_NAMES, commands))


def _quick(plain: CmdSet) -> QuickCmdSet:
    quick: QuickCmdSet = QuickCmdSet.__new__(QuickCmdSet)
    if type(plain) is not QuickCmdSet:
        quick.__dict__.update({name: getattr(plain, name) for name in plain.to_duplicate})
    quick.__dict__.update(vars(plain), _mergers=[])
    return quick
