"""What `lamush run` says once the game is up."""

import sys

import pytest
from click import ClickException

from lamush.cli.launch.addresses import Addresses
from lamush.cli.launch.display import Display
from lamush.cli.launch.gamedir import GameDir


@pytest.fixture
def display(settings, tmp_path, capsys):
    settings.TELNET_INTERFACES = settings.WEBSERVER_INTERFACES = ["127.0.0.1"]
    settings.TELNET_PORTS, settings.WEBSERVER_PORTS = [4000], [(4001, 4005)]
    settings.SSL_INTERFACES, settings.SSL_PORTS = ["0.0.0.0"], [4003]
    return lambda: Display(GameDir(tmp_path), Addresses.of(settings))


@pytest.mark.parametrize(("plain", "first"), [(True, "telnet 127.0.0.1 4000 or "), (False, "")])
def test_a_public_game_is_ready_at_its_public_addresses(settings, display, capsys, plain, first):
    settings.TELNET_ENABLED, settings.SSL_ENABLED = plain, True
    settings.LAMUSH_PUBLIC_URL = "https://game.example"
    display().ready()
    assert capsys.readouterr().out.splitlines()[0] == (
        f"Ready: {first}telnet over TLS game.example 4003 or open https://game.example/"
    )


@pytest.mark.parametrize("terminal", [False, True])
def test_ctrl_c_is_mentioned_only_on_a_terminal(display, capsys, monkeypatch, terminal):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
    shown = display()
    shown.ready(), shown.warned("30")
    said = capsys.readouterr().out
    assert said.startswith("Ready: telnet 127.0.0.1 4000 or open http://127.0.0.1:4001/\n")
    assert said.count("Ctrl-C") == 2 * terminal
    assert "Logs are in" in said and "30 seconds' warning" in said


def test_a_game_without_plain_telnet_can_still_be_given_a_host_and_a_port(settings, display):
    settings.TELNET_ENABLED = False
    addresses = Addresses.of(settings)
    addresses.require("127.0.0.1", 4000)
    assert addresses.telnet == []
    with pytest.raises(ClickException, match="fix TELNET_PORTS"):
        addresses.require(None, 5000)
