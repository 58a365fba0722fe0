"""How many statements a command runs. Neither a crowd nor a long history adds to them."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from lamush import models
from tests.robust import moments

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="It asks SQLite how it works.")


def statements(player, command):
    """Those on our tables. Evennia's own depend on its version and on what it has cached."""
    with CaptureQueriesContext(connection) as captured:
        player(command)
    return [query["sql"] for query in captured if "lamush_" in query["sql"]]


def cost(player, command):
    """How many reads and how many writes."""
    verbs = [statement.split()[0] for statement in statements(player, command)]
    return verbs.count("SELECT"), len(verbs) - verbs.count("SELECT")


# In a fight, a command reads its player's sheet, the fight, and the fight's sheets; to number a
# record, it reads the last number. It writes its entries, the sheets that changed, and the fight.
# An entry that changes blood, Willpower or wounds also writes to the ledger, once.
# Apart from a fight, a record reads its room's scene and who is at it, and marks a player.
@pytest.mark.parametrize(
    ("command", "fighting", "apart"),
    [
        ("+combat", (3, 0), (1, 0)),
        ("+sheet", (4, 0), (2, 0)),  # it also reads their retainers
        ("+hurt", (3, 0), (1, 0)),
        ("+blood", (3, 0), (1, 0)),
        ("+odds 8 vs 6", (3, 0), (1, 0)),
        ("+contest 8 vs 6", (4, 2), (5, 2)),
        ("+roll 5", (4, 2), (5, 2)),
        ("+hurt 1", (4, 4), (5, 4)),
        ("+combat/nonsense", (0, 0), (0, 0)),
    ],
)
def test_an_everyday_command(mush, command, fighting, apart):
    mara, _ = moments.declaration(mush)
    assert cost(mara, command) == fighting
    assert cost(mush.player("Teo", template="vampire"), command) == apart


@pytest.mark.parametrize(
    ("moment", "reads", "writes"),
    [
        (moments.declaration, 3, 2),
        (moments.la_round, 4, 6),
        (moments.revised_turn, 4, 7),
        (moments.undo, 5, 7),
    ],
)
def test_the_most_that_a_step_of_a_duel_takes(mush, moment, reads, writes):
    read, written = cost(*moment(mush))
    assert 0 < read <= reads
    assert 0 < written <= writes


@pytest.mark.parametrize("crowd", [2, 40])
def test_a_crowd_adds_nothing_to_a_declaration_or_to_a_round_without_wounds(mush, crowd):
    mara, vesper = mush.players("Mara", "Vesper")
    vesper("+judge/start")
    vesper(f"+npc/add Thug*{crowd}=mortal")
    vesper("+npc/do all=evade")
    mara("+combat/join")
    assert cost(mara, "+combat/evade") == (3, 2)
    assert cost(mara, "+combat/status") == (4, 0)
    reads, writes = cost(vesper, "+judge/resolve")
    assert reads <= 5
    assert writes <= 3


@on_sqlite
@pytest.mark.parametrize("moment", [moments.declaration, moments.la_round, moments.revised_turn])
def test_no_statement_of_a_round_scans_a_table(mush, moment):
    for statement in statements(*moment(mush)):
        plan = connection.connection.execute(f"EXPLAIN QUERY PLAN {statement}").fetchall()
        scans = [step for *_, step in plan if step.startswith("SCAN")]
        assert all("CONSTANT ROW" in step for step in scans), statement


def instructions(player, command):
    """How many SQLite runs for a command, once Evennia has cached what it will."""
    player(command)
    ran = []
    connection.connection.set_progress_handler(lambda: ran.append(1), 1)
    try:
        player(command)
    finally:
        connection.connection.set_progress_handler(None, 0)
    return len(ran)


@on_sqlite
def test_the_past_of_a_room_and_of_its_storyteller_is_not_read(mush):
    commands = ["look", ":nods.", "ooc brb", "+combat/status", "+combat/fights", "+scene"]
    commands += ["+roll 5", "+judge", "+judge/list", "+npc", "+sheet"]
    vesper = mush.player("Vesper", staff=True, template="vampire")
    vesper("+judge/start")
    new = {command: instructions(vesper, command) for command in commands}
    past = 1000
    for table in (models.Fight, models.Scene):
        ended = table.objects.values().get() | {"id": None, "over": True}
        table.objects.bulk_create(table(**ended) for _ in range(past))
    added = {command: instructions(vesper, command) - new[command] for command in commands}
    # Reading a row takes at least one instruction.
    assert {command: more for command, more in added.items() if more >= past} == {}
