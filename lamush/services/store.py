"""The statements that every command runs.

They are plain SQL because building a query costs the ORM several times what SQLite takes to run
it. Everything that is done less often uses the ORM.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

from django.db import connection
from django.utils import timezone

from lamush import models
from lamush.combat.entry import Entry
from lamush.combat.rules import Rules
from lamush.services.formats import SceneData, SheetData, decode, encode
from lamush.services.sheet import Sheet

Columns = tuple[Any, ...]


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
    data: SceneData


def _run(statement: str, *values: Any) -> Sequence[Any]:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return cursor.fetchall() if cursor.description else ()


def sheets(by: Literal["id", "character_id", "controller_id", "fight_id"], key: int) -> list[Sheet]:
    found = _run(
        "SELECT id, role, name, character_id, controller_id, account_id, fight_id, data "
        f"FROM lamush_sheet WHERE {by} = %s",
        key,
    )
    return [Sheet(*columns, decode(data, SheetData)) for *columns, data in found]  # type: ignore[call-arg]


def columns(sheet: Sheet) -> Columns:
    """What can change of a sheet."""
    return sheet.name, sheet.controller_id, sheet.account_id, sheet.fight_id, encode(sheet.data)


def save_sheet(sheet_id: int, changed: Columns) -> None:
    _run(
        "UPDATE lamush_sheet SET name = %s, controller_id = %s, account_id = %s, fight_id = %s, "
        "data = %s WHERE id = %s",
        *changed,
        sheet_id,
    )


def fight(fight_id: int) -> FightRow | None:
    for title, ruleset, digest, room, storyteller, over, serial, data in _run(
        "SELECT title, ruleset, digest, room_id, storyteller_id, f.over, serial, f.data "
        "FROM lamush_fight f JOIN lamush_rulebook r ON r.id = rulebook_id WHERE f.id = %s",
        fight_id,
    ):
        scene = decode(data, SceneData)
        rules = _rules(digest)
        return FightRow(fight_id, title, ruleset, rules, room, storyteller, over, serial, scene)
    return None


def save_fight(row: FightRow, checkpoint: str | None) -> None:
    """A `checkpoint` of None leaves the stored one as it is."""
    _run(
        'UPDATE lamush_fight SET storyteller_id = %s, "over" = %s, serial = %s, data = %s, '
        "checkpoint = COALESCE(%s, checkpoint) WHERE id = %s",
        *(row.storyteller_id, bool(row.over), row.serial, encode(row.data), checkpoint, row.id),
    )


def last_record() -> int:
    return int(_run("SELECT MAX(last_record) FROM lamush_step")[0][0] or 0)


def add_step(
    entry: Entry, fight_id: int | None, serial: int, last_record: int | None, play: bool
) -> None:
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    _run(
        "INSERT INTO lamush_step (fight_id, serial, last_record, play, struck, at, format, data) "
        "VALUES (%s, %s, %s, %s, %s, %s, %s, %s)",
        *(fight_id, serial, last_record, play, False, now, models.FORMAT, encode(entry)),
    )


def rulebook(rules: Rules) -> int:
    """The id under which these rules are stored."""
    text = encode(rules)
    digest = hashlib.sha256(text.encode()).hexdigest()
    return int(models.RuleBook.objects.get_or_create(digest=digest, defaults={"data": text})[0].pk)


@lru_cache(maxsize=16)
def _rules(digest: str) -> Rules:
    return decode(models.RuleBook.objects.get(digest=digest).data, Rules)
