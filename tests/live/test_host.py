"""The built package, added to someone else's game and run as the bundled one."""

import os
import re

import pytest

from tests.live.hostgame import HostGame
from tests.live.installing import CHECKOUT, Environment, build_wheel, snapshot
from tests.mush import flat

INSTALL = "from lamush.conf import install\ninstall(globals())"
ADAPT = """
LAMUSH_COMMANDS = {"+hurt": "+wound", "+roll": "+pool", "+combat": "+fight"}
LAMUSH_CONTEST = "world.rules.higher_wins"
LAMUSH_STATS = {
    **dict.fromkeys(["strength", "dexterity", "stamina"], "db.stats.{trait}"),
    "abilities": ("db.stats.{trait}", 0),
    "*": None,
}
"""


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    return snapshot(tmp_path_factory.mktemp("repository"))


@pytest.fixture
def host(repository, game_template, tmp_path):
    wheel = build_wheel(repository, tmp_path / "dist")
    clean = bool(os.environ.get("LAMUSH_TEST_EVERYTHING"))
    environment = Environment(tmp_path / "env", wheel, clean=clean)
    assert environment.where("lamush").is_relative_to(environment.root)
    game = HostGame(environment, tmp_path / "harbour", game_template)
    yield game
    game.kill()


def test_the_wheel_goes_into_a_host_game_and_a_duel_is_fought_there(host):
    """One story, since each step needs those before it."""
    _install(host)
    _refuse_to_start_on_bad_rules(host)
    host.start()
    assert "+hurt is also the key of commands.default_cmdsets.CmdHurt" in host.log
    mara, dom = host.connect(), host.connect()
    mara.log_in("Mara")
    dom.sign_up("Dom")
    assert "the host's own way" in mara.do("+hurt 1")
    assert "Unhurt" in mara.do("+sheet")
    _is_safe_untuned(host)

    host.configure(ADAPT)
    assert host.run("lamush", "check") == "No problems found.\n"
    host.run("evennia", "reload")
    _duel(mara, dom)
    host.run("lamush", "backup", "harbour.zip")
    assert "Stop it first" in host.run("lamush", "restore", "harbour.zip", ".", status=1)
    _uninstall(host)
    assert "Traceback" not in host.log


def _install(host):
    assert "install(globals())" in host.run("lamush", "check", status=1)
    host.configure(INSTALL)
    report = host.run("lamush", "check", status=1)
    # The host's +hurt, the dice contrib's `roll`, and our tables.
    assert re.findall(r"lamush\.(\w+):", report) == ["W001", "W002", "W005"]
    assert "Applying lamush.0001_initial" in host.run("evennia", "migrate")


def _refuse_to_start_on_bad_rules(host):
    rules = host.root / "server/conf/lamush.toml"
    rules.write_text('[la]\nmechanic = "world.rules.higher_win"')
    assert "can't use 'world.rules.higher_win'" in host.run("evennia", "start", status=1)
    assert not list(host.root.glob("server/*.pid"))
    rules.unlink()


def _is_safe_untuned(host):
    admin = host.connect()
    admin.log_in("Warden")
    ask = "py __import__('django').db.connection.cursor().execute('PRAGMA {}').fetchone()"
    assert "(3,)" in admin.do(ask.format("synchronous"))
    assert "('delete',)" in admin.do(ask.format("journal_mode"))
    assert "ServerEnd" in admin.do("py type(evennia.EVENNIA_SERVER_SERVICE.amp_protocol)")
    admin.quit()


def _duel(mara, dom):
    """Mara's Brawl is 3 + 3, with DMT 8 and HIGH 4. Dom's Evade is 2 + 1, and so is his soak."""
    assert "Brawl 6 8 4 2" in flat(mara.do("+fight"))
    assert "(db.stats.strength)" in flat(mara.do("+stat strength=5"))
    mara.do("+fight/attack dom")
    assert "+fight/" in dom.read()
    assert "Dom is Wounded" in flat(dom.do("+fight/evade"))
    mara.do("+fight/again")
    assert "Dom is Incapacitated" in flat(dom.do("+fight/evade"))
    mara.do("+fight/pass")
    assert "Incapacitated" in dom.do("+wound")
    assert "the host's own way" in dom.do("+hurt")
    for dice in ("roll", "+roll"):
        assert "You roll 2d6" in mara.do(f"{dice} 2d6")

    mara.do("option mxp=on")
    assert re.search(r"\x1b\[2z[^\n]*<name>", mara.do("+fight/evade"))


def _uninstall(host):
    admin = host.connect()
    admin.log_in("Warden")
    admin.do("+weapon/grant mara=knife")
    admin.do(re.search(r"py from .*", (CHECKOUT / "docs/install.md").read_text())[0])
    assert "typeclasses.objects.Object" in admin.do("py me.search('knife', True).typeclass_path")
    host.run("evennia", "stop")
    assert "Warning" not in host.run("lamush", "restore", "harbour.zip", "../copy")
    assert "Unapplying lamush.0001_initial" in host.run("evennia", "migrate", "lamush", "zero")


def test_an_install_from_a_git_url_runs_the_bundled_game(repository, make_server, tmp_path):
    environment = Environment(tmp_path / "env", f"git+{repository.as_uri()}")
    assert environment.where("lamush").is_relative_to(environment.root)
    installed = {"command": [environment.bin / "lamush"], "env": {"PYTHONPATH": None}}
    with make_server(settings="AT_SERVER_STARTSTOP_MODULE = []", **installed) as game:
        teo = game.player("Teo")
        teo.do("+stat/template brawler")
        teo.do("+combat/spar mortal")
        assert "round 1" in teo.do("+combat/attack mortal")
        assert "Advantage" in teo.do("+news combat/contests")
        assert environment.run("lamush", "check", game.game_dir) == "No problems found.\n"
    assert "Traceback" not in game.log
