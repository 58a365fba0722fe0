"""Settings for the tests that run in this process: the bundled game, in a throwaway directory.

They use SQLite in memory, unless LAMUSH_TEST_POSTGRES holds a connection string such as
`postgresql://user:password@127.0.0.1:5432/postgres`.
"""

import os
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from lamush.cli.launch.gamedir import GameDir

_game = TemporaryDirectory(prefix="lamush-tests-")
GameDir(Path(_game.name)).create()
# Evennia takes the working directory for the game's.
with chdir(_game.name):
    from lamush.game.settings import *  # noqa: F403

TEST_ENVIRONMENT = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

if _postgres := os.environ.get("LAMUSH_TEST_POSTGRES"):
    from psycopg.conninfo import conninfo_to_dict

    _options = conninfo_to_dict(_postgres)
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.postgresql",
            "NAME": _options.pop("dbname", "postgres"),
            "OPTIONS": _options,
            # Two runs can then share one server.
            "TEST": {"NAME": f"test_lamush_{os.getpid()}"},
        }
    }
