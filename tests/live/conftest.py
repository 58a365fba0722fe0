"""Real servers. Only the first boot builds a database; the others start from a copy of it."""

import itertools

import pytest

from tests.live.server import Server


@pytest.fixture(scope="session")
def game_template(tmp_path_factory):
    """The directory of a game that has booted once and stopped."""
    with Server.create(tmp_path_factory.mktemp("template") / "game") as first:
        return first.game_dir


@pytest.fixture(scope="session")
def shared_server(game_template, tmp_path_factory):
    with Server.create(tmp_path_factory.mktemp("shared") / "game", template=game_template) as game:
        yield game


@pytest.fixture
def server(shared_server):
    """The running game that tests share. Accounts outlive a test, so use names of your own.

    The test's players leave when it ends, and it fails if the Server logged a traceback.
    """
    logged = len(shared_server.log)
    yield shared_server
    while shared_server.clients:
        client = shared_server.clients.pop()
        if not client.closed:
            client.quit()
    assert "Traceback" not in shared_server.log[logged:]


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
        game.stop()
