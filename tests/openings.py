"""The room and the players that a test's fixtures make, without making them a thousand times.

Most tests open alike: Mara signs up and takes a template, and then Dom does. The first time, that
is really done, and its writes and messages are noted. After that they are repeated. Either way the
test finds its players as a reload would leave them: logged in, and fresh from the database.
"""

from copy import deepcopy

from django.conf import settings
from django.db import connection
from evennia.accounts.models import AccountDB
from evennia.objects.models import ObjectDB

from lamush.conf import options

_noted = {}
"""The writes and the result of each step, by all that led up to it."""


class Opening:
    """It lasts until anything else has changed the database or the settings."""

    def __init__(self, mush):
        self._mush = mush
        self._story = tuple(_sqlite().execute("SELECT * FROM sqlite_sequence"))
        room_id = self._once("room", lambda: _forgotten(mush.new_room("Alley")))
        self.room = ObjectDB.objects.get(id=room_id)
        self.carry_on()

    def carry_on(self):
        """Count what has changed so far as part of the opening."""
        self._left = _as_things_are()

    @property
    def is_over(self):
        return self._left != _as_things_are()

    def admit(self, player, *how):
        """Do as `player.arrive(*how)` does."""
        mush = self._mush

        def arrive():
            player.arrive(*how)
            inboxes = [(each.unread, each.heard, each.oob) for each in mush.cast]
            return _forgotten(player.account), _forgotten(player.character), mush.dice, inboxes

        heard = tuple((each.everything, len(each.unread)) for each in mush.cast)
        step = (player.name, how, heard, options.rules().stored, mush.now, mush.dice)
        account_id, character_id, mush.dice, inboxes = self._once(step, arrive)
        for each, inbox in zip(mush.cast, inboxes, strict=True):
            each.unread, each.heard, each.oob = inbox
        player.resume(AccountDB.objects.get(id=account_id), ObjectDB.objects.get(id=character_id))
        self.carry_on()

    def _once(self, step, do):
        """What `do` returns. If it has been done at this point before, only its writes are."""
        self._story += (step,)
        if self._story in _noted:
            for write in _noted[self._story][0]:
                _sqlite().execute(*write)
        else:
            _noted[self._story] = _writes_and_result(do)
        return deepcopy(_noted[self._story][1])


def _writes_and_result(do):
    writes = []

    def note(execute, sql, parameters, *others):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            writes.append((sql.replace("%s", "?"), parameters))
        return execute(sql, parameters, *others)

    with connection.execute_wrapper(note):
        return writes, deepcopy(do())


def _forgotten(made):
    """Its id. It will be read again, so that the first test gets what the later ones do."""
    made.flush_from_cache(force=True)
    return made.id


def _as_things_are():
    return _sqlite(), _sqlite().total_changes, settings._wrapped


def _sqlite():
    connection.ensure_connection()
    return connection.connection
