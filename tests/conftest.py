"""Starts Evennia once. A test gets a database only by asking for `db` or `transactional_db`."""

import gc
import os
from unittest.mock import patch

import evennia
import pytest
from pytest_django.plugin import blocking_manager_key

from lamush.cli.launch.preload import preload_inflect
from lamush.combat.effects import totals

preload_inflect()
pytest.register_assert_rewrite("tests.live.client", "tests.live.server", "tests.mush")

# The tests start Python hundreds of times, and each start would compile all that it imports.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

_UPGRADES = ("tests/stored/test_releases.py", "tests/stored/test_house_rules.py")
_LIVE = ("tests/live/", *_UPGRADES)
# The first live test builds the game that the rest copy, and the other workers have work meanwhile.
_FIRST_LIVE = ("tests/live/test_host.py", "tests/live/test_backlog.py")
_SLOWEST_FIRST = (*_FIRST_LIVE, "tests/table/test_rivals.py", "tests/robust/", *_LIVE, "")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """Mark the tests that start a server, and put slow ones first so that workers end together."""
    for item in items:
        if item.nodeid.startswith(_LIVE):
            item.add_marker("live")
    yield  # to pytest, which selects by mark, and to pytest-django, which has an order of its own
    items.sort(key=lambda item: [*map(item.nodeid.startswith, _SLOWEST_FIRST)].index(True))


def pytest_xdist_auto_num_workers():
    """One more than there are cores, since a live test spends much of its time waiting."""
    return (os.cpu_count() or 1) + 1


def pytest_sessionstart(session):
    """Before collection, since test modules import what `evennia._init` sets up."""
    if session.config.pluginmanager.has_plugin("dsession"):
        return  # this process only hands the tests out to workers
    with session.config.stash[blocking_manager_key].unblock():
        start_evennia()


def start_evennia():
    from evennia.server.manager import ServerConfigManager

    # Evennia connects and reads the game clock as it starts, when there may be no tables yet.
    with patch.object(ServerConfigManager, "conf", lambda *_, default=None, **__: default):
        evennia._init()


def pytest_collection_finish():
    """What has been imported by now stays, so the garbage collector need not walk it again."""
    gc.freeze()
    gc.set_threshold(50_000)


def pytest_sessionfinish():
    """pytest collects five times over as it ends. After one, the rest need not walk anything."""
    gc.collect()
    gc.freeze()


def pytest_runtest_call(item):
    """A player that the test itself makes always signs up and logs in."""
    if game := item.funcargs.get("mush"):
        game.opening = None


@pytest.fixture(autouse=True)
def _forget_cached_rows(request):
    """Evennia caches rows by id, and the next test would reuse the ids of those rolled back."""
    yield
    if "_django_db_helper" in request.fixturenames or request.node.get_closest_marker("django_db"):
        from evennia.utils.idmapper.models import SharedMemoryModel

        _flush(SharedMemoryModel)


@pytest.fixture(autouse=True)
def _forget_other_rules():
    """Every total looks its rules up here, and is slow to find them if an equal copy came first."""
    totals._situations.cache_clear()


def _flush(model):
    # Evennia's own `flush_cache` also runs the garbage collector, which is slow for every test.
    for subclass in model.__subclasses__():
        if hasattr(subclass, "__dbclass__"):
            subclass.flush_instance_cache(force=True)
        _flush(subclass)


@pytest.fixture
def mush(db, monkeypatch, settings):
    """A game in this process. The test fails if anything logged an error that it didn't expect."""
    import traceback

    from evennia.utils import logger

    from tests.mush import Mush

    game = Mush(monkeypatch, repeats_opening=True)
    settings.DEFAULT_HOME = settings.START_LOCATION = game.room.dbref
    if game.opening:
        game.opening.carry_on()
    monkeypatch.setattr(logger, "log_trace", lambda *_: game.errors.append(traceback.format_exc()))
    yield game
    evennia.SESSION_HANDLER.clear()
    assert game.expect_errors or not game.errors, "\n".join(game.errors)
