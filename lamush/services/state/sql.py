"""The statements that every command runs.

They are plain SQL because building a query costs the ORM several times what SQLite takes to run
it. Everything that is done less often uses the ORM.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

from django.db import connection
from django.utils import timezone

from lamush import models
from lamush.combat.entry import Entry
from lamush.combat.rules import Rules
from lamush.conf import options
from lamush.services.state import locking
from lamush.services.state.formats import FightData, SheetData, decode, encode
from lamush.services.state.sheet import Sheet

Column = Literal["id", "character_id", "controller_id", "fight_id", "fell_in_id"]
FightColumn = Literal["room_id", "storyteller_id"]
Columns = dict[str, Any]
OPEN = '"over" = FALSE'  # SQLite uses no index for `NOT "over"`


@dataclass(slots=True)
class FightRow:
    id: int
    title: str
    ruleset: str
    rules: Rules
    room_id: int | None
    storyteller_id: int | None
    over: bool
    serial: int
    data: FightData
    scene_id: int | None
    as_loaded: Columns


_cursor: ContextVar[Any] = ContextVar("cursor", default=None)


@contextmanager
def atomic(*, wait: bool) -> Iterator[None]:
    """A transaction whose statements share a cursor, which costs more to open than to use."""
    with locking.atomic(wait=wait) as cursor:
        outer = _cursor.set(cursor)
        try:
            yield
        finally:
            _cursor.reset(outer)


def run(statement: str, *values: Any) -> Sequence[Any]:
    """The rows of a SELECT, or nothing for any other statement."""
    cursor = _cursor.get() or connection.cursor()
    cursor.execute(statement, values)
    return cursor.fetchall() if statement.startswith("SELECT") else ()


def claim_turn() -> None:
    """Raise `Busy` now, if this transaction's first write would."""
    run("UPDATE lamush_fight SET serial = serial WHERE id = 0")


def sheets(by: Column, key: int, known: Mapping[int, Sheet]) -> list[Sheet]:
    """The sheets with a key. Those that are `known` already are not read again."""
    found = run(
        "SELECT id, role, name, character_id, controller_id, account_id, fight_id, fell_in_id, "
        f"data FROM lamush_sheet WHERE {by} = %s",
        key,
    )
    return [
        known.get(row[0]) or Sheet(*row[:-1], data=decode(row[-1], SheetData))  # type: ignore[misc]
        for row in found
    ]


def columns(sheet: Sheet) -> Columns:
    """What can change of a sheet."""
    return {
        "name": sheet.name,
        "controller_id": sheet.controller_id,
        "account_id": sheet.account_id,
        "fight_id": sheet.fight_id,
        "fell_in_id": sheet.fell_in_id,
        "data": encode(sheet.data),
    }


def save_sheet(sheet: Sheet, as_loaded: Columns) -> None:
    if (now := columns(sheet)) != as_loaded:
        _update("lamush_sheet", sheet.id, now, as_loaded)


def _update(table: str, row_id: int, now: Columns, before: Columns) -> None:
    """Only what differs is set, since setting an indexed column rewrites its index."""
    changed = {name: value for name, value in now.items() if before.get(name, ...) != value}
    if not changed:
        return
    settings = ", ".join(f'"{name}" = %s' for name in changed)
    run(f"UPDATE {table} SET {settings} WHERE id = %s", *changed.values(), row_id)


def fight(fight_id: int) -> FightRow | None:
    for title, ruleset, digest, room, storyteller, over, serial, data, scene in run(
        "SELECT title, ruleset, digest, room_id, storyteller_id, f.over, serial, f.data, scene_id "
        "FROM lamush_fight f JOIN lamush_rulebook r ON r.id = rulebook_id WHERE f.id = %s",
        fight_id,
    ):
        fixed = fight_id, title, ruleset, _rules(digest), room
        as_loaded = {"storyteller_id": storyteller, "over": over, "serial": serial, "data": data}
        as_loaded |= {"scene_id": scene, "room_id": room}
        stored = decode(data, FightData)
        return FightRow(*fixed, storyteller, over, serial, stored, scene, as_loaded)
    return None


def open_fights(by: FightColumn, key: int) -> list[int]:
    """The ids of the unfinished fights with a key, newest first."""
    found = run(f"SELECT id FROM lamush_fight WHERE {by} = %s AND {OPEN} ORDER BY id DESC", key)
    return [fight_id for (fight_id,) in found]


def questions(character_id: int, now: float) -> Sequence[tuple[int, int, str]]:
    """The id, asker and data of each question that may be for a character, the oldest first."""
    # Whoever is asked has their id somewhere in the data, which spares reading most of the rest.
    return run(
        "SELECT q.id, asker_id, q.data FROM lamush_question q "
        "LEFT JOIN lamush_sheet s ON s.id = defender_id WHERE (lapses IS NULL OR lapses > %s) "
        "AND (q.data LIKE %s OR %s IN (s.character_id, s.controller_id)) ORDER BY q.id",
        *(now, f"%{character_id}%", character_id),
    )


def save_fight(row: FightRow, checkpoint: str | None) -> None:
    """A `checkpoint` of None leaves the stored one as it is."""
    now = {
        "storyteller_id": row.storyteller_id,
        "over": row.over,
        "serial": row.serial,
        "data": encode(row.data),
        "scene_id": row.scene_id,
        "room_id": row.room_id,
        "checkpoint": checkpoint,
    }
    _update("lamush_fight", row.id, now, row.as_loaded | {"checkpoint": None})


def last_record() -> int:
    return int(run("SELECT MAX(last_record) FROM lamush_step")[0][0] or 0)


def add_step(
    entry: Entry,
    fight_id: int | None,
    serial: int,
    last_record: int | None,
    play: bool,
    scene_id: int | None,
) -> None:
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    run(
        "INSERT INTO lamush_step "
        "(scene_id, fight_id, serial, last_record, play, struck, at, format, data) "
        "VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s)",
        *(scene_id, fight_id, serial, last_record, play, False, now, models.FORMAT, encode(entry)),
    )


def rulebook(rules: Rules) -> int:
    """The id under which these rules are stored."""
    text, digest = rules.stored
    return int(models.RuleBook.objects.get_or_create(digest=digest, defaults={"data": text})[0].pk)


@lru_cache(maxsize=16)
def _rules(digest: str) -> Rules:
    if digest == options.rules().stored[1]:
        return options.rules()  # one object, since two that are equal are slow to compare
    return decode(models.RuleBook.objects.get(digest=digest).data, Rules)
