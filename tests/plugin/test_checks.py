"""The system checks: each names the cause, and a remedy."""

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.core.management.base import SystemCheckError
from django.db.migrations.recorder import MigrationRecorder
from evennia.utils import logger

from lamush import checks
from lamush.checks import database, startup
from tests.plugin import host

CLASHING = "tests.plugin.host.ClashingCmdSet"


@pytest.fixture
def found(db, settings):
    """Changes settings, and returns what the checks then say."""
    # The test database is built without migrations.
    settings.SILENCED_SYSTEM_CHECKS = [database.UNMIGRATED]

    def run(**changes):
        for name, value in changes.items():
            setattr(settings, name, value)
        return [checks.worded(message) for message in checks.run()]

    return run


def test_the_bundled_game_has_no_problems(found):
    assert found() == []


def test_clashes_by_key_alias_and_prefix_each_come_with_a_remedy(found):
    hurt, roll, wield = found(CMDSET_CHARACTER=CLASHING)
    assert hurt.startswith("lamush.W001: +hurt is also the key of tests.plugin.host.Hurt")
    assert 'LAMUSH_COMMANDS = {"+hurt": "+vhurt"}' in hurt
    assert roll.startswith("lamush.W002: +roll used to reach evennia.contrib.rpg.dice")
    assert wield.startswith("lamush.W001: wield is also the alias of tests.plugin.host.Draw")
    assert found(LAMUSH_COMMANDS={"+hurt": "+vhurt", "+roll": None, "wield": "ready"}) == []


def test_a_new_name_can_clash_too(found):
    (clash,) = found(LAMUSH_COMMANDS={"+sheet": "Home"})
    assert "home is also the key of evennia" in clash


def test_a_command_set_that_one_object_carries_is_searched(mara, found):
    mara.character.cmdset.add(host.HurtCmdSet, persistent=True)
    (clash,) = found()
    assert "+hurt is also the key" in clash


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("LAMUSH_COMMANDS", ["+hurt"], "It must be a dictionary"),
        ("LAMUSH_COMMANDS", {"hurt": "+wound"}, "Did you mean +hurt?"),
        ("LAMUSH_COMMANDS", {"+hurt": "+a/b"}, "Give one word"),
        ("LAMUSH_COMMANDS", {"+hurt": 3}, "Give one word"),
        ("LAMUSH_COMMANDS", {"+hurt": "+Blood"}, "+hurt and +blood would share"),
        ("LAMUSH_LOCKS", {"staf": "all()"}, "Did you mean staff?"),
        ("LAMUSH_LOCKS", {"staff": "Builder"}, "Give lock functions"),
        ("LAMUSH_LOCKS", {"staff": "prem(Builder)"}, "Give lock functions"),
        ("LAMUSH_LOCKS", {"staff": "cmd:perm(Builder)"}, "with no access type"),
        ("LAMUSH_PLAYERS_SET_STATS", "no", "True or False"),
        ("LAMUSH_RULES", "house.toml", "there is no file"),
        ("LAMUSH_CONTEST", "world.nowhere", "Give the dotted path of a function"),
        ("LAMUSH_CONTEST", "tests.plugin.host.lopsided", "must add up to 1"),
        ("LAMUSH_STATS", {"strenght": "db.str"}, "Did you mean strength?"),
        ("LAMUSH_STATS", {"*": "strength"}, "names no place"),
        ("LAMUSH_STATS", {"*": "db.{name}"}, "names no place"),
        ("LAMUSH_STATS", {"*": ("db.{trait}", 0)}, "the default for kind must be mortal"),
        ("LAMUSH_STATS", {"*": "tests.plugin.host.nothing"}, "can't use tests.plugin.host.nothing"),
        ("CMDSET_SESSION", "commands.Late", "the last line of the settings"),
    ],
)
def test_a_bad_setting_is_an_error(found, name, value, words):
    (error,) = found(**{name: value})
    assert error.startswith("lamush.E")
    assert words in error


def test_a_misspelt_setting_is_noticed(found):
    (warning,) = found(LAMUSH_COMANDS={})
    assert "Did you mean LAMUSH_COMMANDS?" in warning


def test_unmapped_traits_are_listed_until_they_are_given_a_home(found):
    mapped = {"attributes": "db.{trait}", "abilities": "db.{trait}", "disciplines": None}
    (warning,) = found(LAMUSH_STATS=mapped)
    assert "does not map kind, willpower, rage, blood pool and blood limit." in warning
    assert found(LAMUSH_STATS={**mapped, "*": None}) == []


def test_whoever_lacks_a_mapped_trait_is_named(mara, dom, iris, found):
    mara.character.db.dodge, iris.character.db.dodge = 2, 99
    unset, useless = found(LAMUSH_STATS={"dodge": "db.dodge", "*": None})
    assert "Dodge can't be read for Dom: db.dodge is not set." in unset
    assert "for Iris: db.dodge is not a whole number from 0 to 10." in useless


def test_an_unapplied_migration_is_named_except_while_migrating(db, monkeypatch):
    monkeypatch.setattr(MigrationRecorder, "applied_migrations", lambda _: {})
    (warning,) = database.migrations()
    assert ("0001_initial" in warning.msg, warning.hint) == (True, "Run: evennia migrate")
    monkeypatch.setattr("sys.argv", ["evennia", "migrate"])
    assert database.migrations() == []


def test_djangos_own_check_command_runs_them(found):
    found(LAMUSH_PLAYERS_SET_STATS="no")
    with pytest.raises(SystemCheckError, match=r"lamush\.E001"):
        call_command("check", tags=["lamush"])


def test_a_start_logs_clashes_and_stops_at_bad_rules(found, tmp_path, monkeypatch):
    logged = []
    monkeypatch.setattr(logger, "log_warn", logged.append)
    found(CMDSET_CHARACTER=CLASHING)
    startup.start_plugin_services(None)
    assert "+hurt is also the key" in logged[0]
    (tmp_path / "house.toml").write_text("[la]\nadvantage_coin = 3")
    found(LAMUSH_RULES=tmp_path / "house.toml")
    with pytest.raises(ImproperlyConfigured, match=r"house\.toml.*Did you mean advantage_coins"):
        startup.start_plugin_services(None)
