"""Rows that many tests make in the same way are made once, and after that only inserted.

Evennia takes longer to create an account and its character than most tests take to run.
"""

from django.db import connection

_recorded = {}


def made_once(key, make):
    """What `make` returns, which must be plain data. `key` holds all else that it depends on.

    Its writes are repeated only if the ids that they would be given are the same.
    """
    if connection.vendor != "sqlite":
        return make()
    with connection.cursor() as cursor:
        ids = "SELECT name, seq FROM sqlite_sequence WHERE name NOT LIKE 'lamush%' ORDER BY name"
        key = key, *cursor.execute(ids).fetchall()
        if key not in _recorded:
            _recorded[key] = _record(make)
            return _recorded[key][0]
        result, writes = _recorded[key]
        for statement, values in writes:
            cursor.execute(statement, values).fetchall()
    return result


def _record(make):
    writes = []

    def note(execute, statement, values, *rest):
        if statement.startswith(("INSERT", "UPDATE", "DELETE")):
            writes.append((statement, values))
        return execute(statement, values, *rest)

    with connection.execute_wrapper(note):
        return make(), writes
