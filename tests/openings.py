"""The players that a test's fixtures make, without making them a thousand times.

Most tests open alike: Mara signs up and takes a template, and then Dom does. The first time, that
is really done, and its writes and messages are noted. After that they are repeated. Either way the
test finds its players as a reload would leave them: logged in, and fresh from the database.
"""

from copy import deepcopy
from typing import NamedTuple

from django.conf import settings
from django.db import connection
from evennia.accounts.models import AccountDB
from evennia.objects.models import ObjectDB

from lamush.conf import options


class _Arrival(NamedTuple):
    writes: list
    account_id: int
    character_id: int
    dice: tuple
    inboxes: list


_noted = {}
"""Each arrival, by all that led up to it."""


class Opening:
    """It lasts until anything but an arrival has changed the database or the settings."""

    def __init__(self, mush):
        self._mush = mush
        self._left = _as_things_are()
        self._story = tuple(connection.connection.execute("SELECT * FROM sqlite_sequence"))

    @property
    def is_over(self):
        return self._left != _as_things_are()

    def admit(self, player, *how):
        """Do as `player.arrive(*how)` does."""
        mush = self._mush
        _, rules = options.rules().stored
        heard = [(each.everything, len(each.unread)) for each in mush.cast]
        self._story += (player.name, *how, *heard, rules, mush.now, mush.dice)
        if arrival := _noted.get(self._story):
            for write in arrival.writes:
                connection.connection.execute(*write)
            player.session = player.new_session()
        else:
            arrival = _noted[self._story] = self._note(player, how)
        self._resume(player, arrival)
        self._left = _as_things_are()

    def _note(self, player, how):
        writes = []

        def note(execute, sql, parameters, *others):
            if sql.startswith(("INSERT", "UPDATE", "DELETE")):
                writes.append((sql.replace("%s", "?"), parameters))
            return execute(sql, parameters, *others)

        with connection.execute_wrapper(note):
            player.arrive(*how)
        for made in (player.account, player.character):
            made.flush_from_cache(force=True)
        inboxes = deepcopy([(each.unread, each.heard, each.oob) for each in self._mush.cast])
        return _Arrival(writes, player.account.id, player.character.id, self._mush.dice, inboxes)

    def _resume(self, player, arrival):
        mush = self._mush
        mush.dice = arrival.dice
        for each, inbox in zip(mush.cast, deepcopy(arrival.inboxes), strict=True):
            each.unread, each.heard, each.oob = inbox
        player.account = AccountDB.objects.get(id=arrival.account_id)
        player.character = ObjectDB.objects.get(id=arrival.character_id)
        player.session.at_login(player.account)
        player.session.puid, player.session.puppet = player.character.id, player.character
        mush.room.contents_cache.add(player.character)


def _as_things_are():
    return connection.connection.total_changes, settings._wrapped
