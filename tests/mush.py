"""A game in this process: real accounts, characters, sessions and command parsing, no sockets.

def test_something(mush):
    mara, dom = mush.players("Mara", "Dom")
    assert "Hurt" in mara("+hurt 2")      # all that Mara got since she last read
    assert "Mara" in dom.read()
"""

import itertools
import re
from datetime import timedelta

import evennia
from django.conf import settings
from django.db import connection
from django.test import TestCase
from evennia.server.serversession import ServerSession
from evennia.utils import create

from lamush import models
from lamush.combat.dice import KeyedDice
from lamush.commands import dispatch
from lamush.commands.registry import VERBS
from lamush.conf import options
from lamush.services.host import clock
from lamush.services.state import drafts
from lamush.services.state.unit_of_work import Work
from tests import shortcuts
from tests.openings import Opening
from tests.rules.scripted import rules_with

TABLES = [
    getattr(models, name)
    for name in [
        "Fight",
        "Scene",
        "Attendance",
        "Seat",
        "Sheet",
        "Step",
        "Question",
        "Request",
        "Reply",
        "Grant",
        "Letter",
        "LedgerLine",
        "Revision",
        "HeldSheet",
        "Saved",
    ]
]


def flat(text):
    """Text with its wrapping undone."""
    return " ".join(text.split())


def records(text):
    """The numbers of the records that begin lines of `text`."""
    return [int(number) for number in re.findall(r"(?m)^#(\d+) ", text)]


def higher_wins(a, a_advantage, b, b_advantage):
    """A contest with no chance in it. Each Advantage is worth 2 points, as it is 2 coins."""
    lead = a + 2 * a_advantage - b - 2 * b_advantage
    return int(lead > 0), int(lead == 0), int(lead < 0)


NO_CHANCE = '[la]\nmechanic = "tests.mush.higher_wins"\n'


def committed():
    """Tests run inside a transaction. This runs what waits for its commit."""
    return TestCase.captureOnCommitCallbacks(execute=True)


class Player:
    def __init__(self, mush, name):
        self.mush, self.name = mush, name
        self.unread, self.heard, self.oob = [], [], []
        self.account = self.character = self.session = None

    def arrive(self, staff, template, typeclass):
        """Sign up, log in, and take the template if there is one."""
        ranks = ["Player", *["Builder"] * staff]
        account = self.account = create.create_account(
            self.name, "", "a long password", permissions=ranks
        )
        # Logging in will take it to its home.
        character = self.character = create.create_object(typeclass, self.name, home=self.mush.room)
        character.locks.add(f"puppet:pid({account.id})")
        account.characters.add(character)
        account.db._last_puppet = character
        self.connect()
        if template:
            self(f"+stat/template {template}")

    def __call__(self, command):
        """Type a command, and return what it brought. What came before it is passed over."""
        self.read()
        with committed():
            key = re.match(r"[^\s/]*", command)[0]
            if self.mush.skips_evennia and (verb := VERBS.get(key)):
                dispatch.run(verb, self.character, command.removeprefix(key), self.session)
            else:
                self.account.execute_cmd(command, session=self.session)
        answer = self.read()
        assert self.mush.expect_errors or dispatch.BROKEN not in flat(answer), self.mush.errors
        return answer

    def learn(self, *commands):
        """Take these commands in place of the game's own of the same names."""
        added = evennia.CmdSet(self.character, "learnt")
        added.add(list(commands))
        self.character.cmdset.add(added)

    def read(self):
        text, self.unread = "\n".join(self.unread), []
        return text

    @property
    def everything(self):
        return "\n".join(self.heard)

    def connect(self, **flags):
        """Log in, and return the greeting. `flags` are the client's, such as SCREENREADER."""
        self.read()
        self._open_session(**flags)
        with committed():
            self.account.puppet_object(self.session, self.character)
        return self.read()

    def resume(self, account, character):
        """Take up a login that the database already records, as a Server does after a reload."""
        self.account, self.character = account, character
        if self.session:
            self.session.at_login(account)
        else:
            self._open_session()
        self.session.puid, self.session.puppet = character.id, character
        self.mush.room.contents_cache.add(character)

    def _open_session(self, **flags):
        session = self.session = ServerSession()
        session.init_session("telnet", ("127.0.0.1", 0), evennia.SESSION_HANDLER)
        session.sessid = next(self.mush.session_ids)
        session.protocol_flags.update(flags)
        session.data_out = self._hear
        evennia.SESSION_HANDLER[session.sessid] = session
        session.at_login(self.account)

    def disconnect(self):
        """Lose the link."""
        self.session.ndb.lamush_link_dropped = True
        self.quit()

    def quit(self):
        with committed():
            self.account.unpuppet_object(self.session)
        del evennia.SESSION_HANDLER[self.session.sessid]

    @property
    def sheet(self):
        """The stored sheet, read afresh."""
        return Work(None).sheet_of(self.character)

    @property
    def body(self):
        return self.sheet.fighter.body

    def _hear(self, text=None, options=None, **oob):
        if text is not None:
            self.unread.append(text[0] if isinstance(text, tuple) else text)
            self.heard.append(self.unread[-1])
        self.oob += oob.items()


class Mush:
    def __init__(self, monkeypatch, *, repeats_opening=False):
        self._monkeypatch = monkeypatch
        shortcuts.take(monkeypatch)
        self.session_ids = itertools.count(1)
        self.cast = []
        self.skips_evennia = False
        """Whether our own commands are run without being matched first, which is quicker."""
        self.errors, self.expect_errors = [], False
        # PostgreSQL never gives the same id twice, so no writes can be repeated there.
        self.opening = Opening(self) if repeats_opening and connection.vendor == "sqlite" else None
        self.room = self.opening.room if self.opening else self.new_room("Alley")
        self.seed(0)
        monkeypatch.setattr(drafts, "fresh_dice", self._fresh_dice)
        self.now = 1_800_000_000.0
        monkeypatch.setattr(clock, "now", lambda: self.now)

    def player(self, name, *, staff=False, template="", typeclass=None):
        player = Player(self, name)
        self.cast.append(player)
        how = (staff, template, typeclass or settings.BASE_CHARACTER_TYPECLASS)
        if self.opening and not self.opening.is_over:
            self.opening.admit(player, *how)
        else:
            player.arrive(*how)
        return player

    def players(self, *names, **options):
        return [self.player(name, **options) for name in names]

    def new_room(self, name):
        return create.create_object(settings.BASE_ROOM_TYPECLASS, name, nohome=True)

    def rules(self, toml):
        """Play by these overrides from now on, as if the rules file had been reloaded."""
        rules = rules_with(toml)
        self._monkeypatch.setattr(options, "rules", lambda: rules)

    def seed(self, seed):
        """Make every later command's dice depend on `seed` and on how many came before."""
        self.dice = (seed, 0)

    def _fresh_dice(self):
        seed, count = self.dice
        self.dice = (seed, count + 1)
        return KeyedDice(f"{seed}/{count}")

    def wait(self, **length):
        """Move the game's clock on, by `minutes`, `hours` or `days`. It never moves by itself."""
        self.now += timedelta(**length).total_seconds()

    def stored(self):
        """Every row of ours, to show that something changed nothing."""
        with connection.cursor() as cursor:
            return {table.__name__: _rows(cursor, table) for table in TABLES}


def _rows(cursor, table):
    cursor.execute(f"SELECT * FROM {table._meta.db_table} ORDER BY id")
    names = [column[0] for column in cursor.description]
    return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]
