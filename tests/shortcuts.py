"""Quicker ways to the same results, for the parts of Evennia that cost most in making a player.

The tests that run in this process take them all, and the copies of the live tests' template take
those for command sets. A game that is installed, upgraded or new runs Evennia as it is.
"""

from collections import OrderedDict
from functools import cache

import evennia
from django.db import connection
from django.utils.module_loading import import_string
from evennia.commands import cmdhandler
from evennia.typeclasses.attributes import ModelAttributeBackend

_BUNDLED_SETS = ("lamush.game.cmdsets.AccountCmdSet", "lamush.game.cmdsets.CharacterCmdSet")


def take(monkeypatch):
    _quicken_command_sets(monkeypatch.setattr)
    monkeypatch.setattr(ModelAttributeBackend, "query_key", _query_key)
    monkeypatch.setattr(ModelAttributeBackend, "query_category", _query_category)
    # Evennia 5 holds a merged command set weakly, and so merges again for every line.
    monkeypatch.setattr(cmdhandler, "_CMDSET_MERGE_CACHE", OrderedDict())


def at_server_init():
    """Evennia calls this in a live game that names this module among its hooks."""
    _quicken_command_sets(setattr)


def _quicken_command_sets(replace):
    for each in map(import_string, _BUNDLED_SETS):
        replace(each, "at_cmdset_creation", _filler(each))
    if evennia.__version__.startswith("5."):
        replace(evennia.CmdSet, "_union", _union)


@cache
def _filler(command_set):
    """An `at_cmdset_creation` that gives the same commands, and compares none with another."""
    kinds = [type(command) for command in command_set().commands]

    def fill(self):
        self.commands = [kind() for kind in kinds]
        for command in self.commands:
            command.obj, command.cmdset_source = self.cmdsetobj, self
        self.system_commands = [each for each in self.commands if each.key.startswith("__")]

    return fill


def _union(_, higher, lower):
    """Merge two command sets by their names, where Evennia 5 compares every pair of commands."""
    keeps_both = higher.duplicates and higher.priority == lower.priority
    taken = set() if keeps_both else {name for each in higher for name in each._matchset}
    merged = higher._duplicate()
    merged.commands = [*higher, *(each for each in lower if taken.isdisjoint(each._matchset))]
    return merged


def _if_there(query, column):
    """Most Attributes that are looked for are not there, which plain SQL finds out much sooner."""

    def query_if_there(backend, name, *others):
        links = type(backend.obj).db_attributes.through._meta.db_table
        with connection.cursor() as cursor:
            cursor.execute(
                f"SELECT 1 FROM {links} JOIN typeclasses_attribute a ON a.id = attribute_id "
                f"WHERE {backend._model}_id = %s AND LOWER(COALESCE({column}, '')) = %s",
                [backend._objid, (name or "").lower()],
            )
            is_there = cursor.fetchone()
        return query(backend, name, *others) if is_there else []

    return query_if_there


_query_key = _if_there(ModelAttributeBackend.query_key, "db_key")
_query_category = _if_there(ModelAttributeBackend.query_category, "db_category")
