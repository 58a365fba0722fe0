"""`lamush check` on a bundled game that has never run."""

import subprocess
import sys

import pytest

from lamush.cli.launch.gamedir import GameDir


@pytest.fixture
def game(tmp_path):
    made = GameDir(tmp_path)
    made.create()
    return made


def check(path):
    done = subprocess.run(
        [sys.executable, "-m", "lamush", "check", path], capture_output=True, text=True
    )
    return done.returncode, done.stdout + done.stderr


def test_a_new_game_passes_and_gets_no_database(game):
    assert check(game.root) == (0, "No problems found.\n")
    assert not list(game.root.glob("server/*.db3"))


def test_bad_rules_and_a_bad_setting_are_both_reported(game):
    game.rules.write_text('ruleset = "la')
    game.settings.write_text(game.settings.read_text() + 'LAMUSH_LOCKS = {"staf": "all()"}')
    status, report = check(game.root)
    assert status == 1
    assert "Did you mean staff?" in report
    assert f"{game.rules}: not valid TOML" in report
    assert report.endswith("2 problems found.\n")


def test_a_folder_that_is_no_game_is_left_alone(tmp_path):
    status, report = check(tmp_path)
    assert (status, list(tmp_path.iterdir())) == (1, [])
    assert "lamush init" in report
