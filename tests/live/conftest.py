"""Real servers. Only the first boot builds a database; the others start from a copy of it."""

import itertools
import os
import signal
import sqlite3
from contextlib import closing

import pytest
from filelock import FileLock

from lamush.cli.launch.gamedir import DATABASE, GameDir
from tests.live.play import NO_CHANCE
from tests.live.server import TIMEOUT, Server


@pytest.fixture(scope="session")
def game_template(tmp_path_factory):
    """The directory of a game whose first boot was interrupted and resumed. Workers share one."""
    folder = tmp_path_factory.getbasetemp()
    template = (folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder) / "template"
    with FileLock(f"{template}.lock"):
        if not template.exists():
            first = Server.create(tmp_path_factory.mktemp("first") / "game")
            first.launch().expect("Building the database: 10%")
            assert first.stop(signal.SIGINT) == 0
            assert first.processes() == []
            first.start().stop()
            with GameDir(first.game_dir).settings.open("a") as settings:
                settings.write('AT_SERVER_STARTSTOP_MODULE = "tests.shortcuts"\n')
            first.game_dir.rename(template)
    return template


@pytest.fixture(scope="session")
def shared_server(game_template, tmp_path_factory):
    with Server.create(tmp_path_factory.mktemp("shared") / "game", template=game_template) as game:
        yield game


@pytest.fixture(scope="module")
def shared_fixed_server(game_template, tmp_path_factory):
    folder = tmp_path_factory.mktemp("fixed") / "game"
    with Server.create(folder, template=game_template, settings=NO_CHANCE) as game:
        yield game


@pytest.fixture
def server(shared_server):
    """The running game that tests share. Accounts outlive a test, so use names of your own."""
    yield from _lend(shared_server)


@pytest.fixture
def fixed_server(shared_fixed_server):
    """Like `server`, for one file's tests, in a game where the higher total always wins."""
    yield from _lend(shared_fixed_server)


def _lend(game):
    """Lend a shared game to one test, which may stop or restart it.

    The Alley has no fight or scene when the test begins, and the test's players leave when it
    ends. The test fails if the Server logged a traceback.
    """
    if game.process.poll() is not None:
        game.restart()
    with closing(sqlite3.connect(game.game_dir / DATABASE, timeout=TIMEOUT)) as db, db:
        db.execute("UPDATE lamush_fight SET room_id = NULL")
        db.execute("UPDATE lamush_scene SET room_id = NULL")
    logged = len(game.log)
    yield game
    while game.clients:
        client = game.clients.pop()
        if not client.closed:
            client.quit()
    assert "Traceback" not in game.log[logged:]


@pytest.fixture
def make_server(game_template, tmp_path):
    """Makes games of the test's own, not yet started. Takes the options of `Server.create`."""
    made = []
    numbers = itertools.count()

    def make(**options):
        options.setdefault("template", game_template)
        made.append(Server.create(tmp_path / f"game{next(numbers)}", **options))
        return made[-1]

    yield make
    for game in made:
        game.kill()  # an orderly stop takes two seconds
