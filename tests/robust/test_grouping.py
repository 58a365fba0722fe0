"""Commands that arrive together, and share a commit."""

import sqlite3
from contextlib import closing

import pytest
from django.db import OperationalError, connection, connections
from evennia import CmdSet, Command

from lamush import models, signals
from lamush.commands import dispatch
from lamush.delivery import grouping, pacing, post
from lamush.services.state import sql
from tests.mush import flat, records
from tests.robust.reactor import Reactor
from tests.robust.referee import check_everything


@pytest.fixture(autouse=True)
def reactor(database_file, monkeypatch):
    monkeypatch.setattr(pacing, "reactor", clock := Reactor())
    yield clock
    clock.finish()


@pytest.fixture
def trio(mush, monkeypatch):
    for signal in (signals.wounded, signals.body_changed):
        monkeypatch.setattr(signal, "receivers", [])  # the test hosts', which would end each group
    players = mush.players("Mara", "Dom", "Teo", template="vampire")
    for each in players:
        each.read()
    return players


@pytest.fixture
def commits(trio, monkeypatch):
    """For each commit from now on, what the players had been told before it."""
    database, told = connections["default"], []
    commit = database.commit

    def noting():
        told.append("".join(line for each in trio for line in each.unread))
        commit()

    monkeypatch.setattr(database, "commit", noting)
    return told


def together(*typed):
    for player, line in typed:
        with grouping.line_from(player.session.sessid):
            player.account.execute_cmd(line, session=player.session)
    grouping.settle()


def test_they_share_one_commit_and_nobody_is_told_before_it(trio, commits):
    together(*((each, f"+hurt {levels}") for levels, each in enumerate(trio, 1)))
    assert commits == [""]
    assert [each.body.lethal for each in trio] == [1, 2, 3]
    assert records(trio[0].read()) == [1, 2, 3]
    check_everything()


def test_a_refusal_takes_back_only_its_own_command(trio, commits):
    mara, dom, teo = trio
    together((mara, "+hurt 1"), (dom, "+hurt banana"), (teo, "+hurt 3"))
    assert commits == [""]
    assert [each.body.lethal for each in trio] == [1, 0, 3]
    assert "banana" in dom.read()


def test_each_sees_what_the_one_before_has_done(trio):
    mara, dom, teo = trio
    together((mara, "+combat/attack dom"), (dom, "+combat/attack mara"), (teo, "+combat/status"))
    heard = teo.read()
    assert heard.index("round 1") < heard.index("round 2")
    check_everything()


def test_a_command_of_the_hosts_keeps_its_place(trio):
    mara, dom, teo = trio
    together((mara, "+hurt 1"), (dom, "say Ouch."), (teo, "+hurt 2"))
    heard = mara.read()
    assert heard.index("#1 ") < heard.index("Ouch") < heard.index("#2 ")


def test_a_connections_next_line_waits_until_its_last_is_done(trio, commits):
    mara = trio[0]
    together((mara, "+hurt 1"), (mara, "+hurt 1"))
    assert [records(told) for told in commits] == [[], [1]]


def test_a_command_that_another_types_is_done_before_that_goes_on(trio):
    mara = trio[0]

    class Trip(Command):
        key = "trip"

        def func(self):
            self.caller.execute_cmd("+hurt 2", session=self.session)
            self.msg(f"You have {mara.body.lethal} wounds.")

    own = CmdSet(key="Clumsy")
    own.add(Trip)
    mara.character.cmdset.add(own)
    together((mara, "trip"))
    assert "You have 2 wounds." in mara.read()


def test_the_host_hears_of_one_before_the_next_is_run(trio):
    mara, dom, _ = trio
    seen = []

    def receiver(name, **_):
        seen.append((name, mara.body.lethal, dom.body.lethal))

    signals.wounded.connect(receiver)
    together((mara, "+hurt 1"), (dom, "+hurt 2"))
    signals.wounded.disconnect(receiver)
    assert seen == [("Mara", 1, 0), ("Dom", 1, 2)]


def test_if_the_commit_fails_each_is_run_once_by_itself(trio, monkeypatch):
    database = connections["default"]

    def failing():
        monkeypatch.delattr(database, "commit")
        raise OperationalError("disk I/O error")

    monkeypatch.setitem(vars(database), "commit", failing)
    together(*((each, "+hurt 1") for each in trio))
    assert [each.body.lethal for each in trio] == [1, 1, 1]
    assert records(trio[0].read()) == [1, 2, 3]


def test_a_fault_that_ends_the_transaction_loses_nothing_that_is_told(trio, mush, monkeypatch):
    """SQLite may roll everything back when the disk is full."""
    save, mush.expect_errors = sql.save_sheet, True

    def full(sheet, as_loaded):
        if sheet.name == "Dom" and sheet.fighter.body.lethal:
            connection.connection.rollback()
            raise OperationalError("database or disk is full")
        save(sheet, as_loaded)

    monkeypatch.setattr(sql, "save_sheet", full)
    together(*((each, "+hurt 1") for each in trio))
    assert [each.body.lethal for each in trio] == [1, 0, 1]
    assert records(trio[0].read()) == [1, 2]
    assert flat(trio[1].read()).count(dispatch.NOT_STORED) == 1


def test_they_wait_for_a_locked_database(trio, reactor, database_file):
    with closing(sqlite3.connect(database_file)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        together(*((each, "+hurt 1") for each in trio))
        assert [each.read() for each in trio] == [""] * 3
    reactor.finish()
    assert records(trio[0].read()) == [1, 2, 3]


def test_what_follows_a_long_telling_is_told_after_it(trio, mush, reactor, monkeypatch):
    mara, dom, teo = trio
    onlooker = mush.player("Iris")
    monkeypatch.setattr(post, "_EFFORT_A_STEP", 1)  # as if a crowd were to be told
    mara("+combat/attack dom")
    reactor.finish()
    together((dom, "+combat/attack mara"), (mara, "+combat/attack dom"))
    assert pacing.unfinished(mara.character.id)
    together((teo, "+combat/attack mara"))
    reactor.finish()
    heard = onlooker.read()
    assert heard.index("round 1") < heard.rindex("Mara will attack") < heard.index("Teo")
    assert models.Fight.objects.count() == 1
    check_everything()
