"""`lamush backup` and `lamush restore`, on games that are only files."""

import errno
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing, contextmanager

import pytest
from click import ClickException

from lamush.cli.backups import restoring, scratch
from lamush.cli.launch.gamedir import DATABASE, GameDir


def lamush(*arguments, status=0, cwd=None):
    command = [sys.executable, "-m", "lamush", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, cwd=cwd)
    printed = done.stdout + done.stderr
    assert (done.returncode, "Traceback" in printed) == (status, False), printed
    return printed


def sign_up(database, name):
    """Add an account, and return the connection. Until it closes, the row is only in the log."""
    connection = sqlite3.connect(database, isolation_level=None)
    connection.execute("PRAGMA journal_mode=WAL")
    connection.execute("CREATE TABLE IF NOT EXISTS accounts_accountdb (name UNIQUE)")
    connection.execute("INSERT INTO accounts_accountdb VALUES (?)", [name])
    return connection


def accounts(database):
    with closing(sqlite3.connect(database)) as connection:
        return {name for (name,) in connection.execute("SELECT name FROM accounts_accountdb")}


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    kept = (path for path in files if path.suffix not in (".pyc", ".lock"))
    return {path.relative_to(folder): path.read_bytes() for path in kept}


def new_game(root, settings=""):
    game = GameDir(root)
    game.create()
    game.settings.write_text(game.settings.read_text() + settings)
    sign_up(root / DATABASE, "Mara").close()
    return game


@pytest.fixture
def game(tmp_path):
    return new_game(tmp_path / "a game?")


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    """The backup of a game whose only account is Mara."""
    folder = tmp_path_factory.mktemp("backup")
    lamush("backup", "backup.zip", "--game", new_game(folder / "game").root, cwd=folder)
    return folder / "backup.zip"


def test_a_new_directory_gets_the_settings_rules_key_and_every_committed_row(game, tmp_path):
    game.rules.write_text('ruleset = "revised"')
    file, other = tmp_path / "new folder/backup.zip", GameDir(tmp_path / "new/game")
    with closing(sign_up(game.root / DATABASE, "Dom")) as running:
        running.execute("BEGIN")
        running.execute("INSERT INTO accounts_accountdb VALUES ('Uncommitted')")
        lamush("backup", file, cwd=game.root)
    assert "Warning" not in lamush("restore", file, other.root)
    assert accounts(other.root / DATABASE) == {"Mara", "Dom"}
    assert contents(other.conf) == contents(game.conf)
    assert {path.stat().st_mode & 0o777 for path in (file, other.secret_key)} == {0o600}


def test_what_a_restore_replaces_is_kept_and_can_be_restored_in_turn(game, backup, tmp_path):
    crashed = GameDir(tmp_path / "crashed")
    with closing(sign_up(game.root / DATABASE, "Dom")):
        shutil.copytree(game.root, crashed.root)
    (crashed.conf / "later.py").touch()
    (crashed.root / "server/__init__.py").unlink()
    before = contents(crashed.root)

    aside = restoring.restore(backup, crashed).set_aside
    assert contents(aside) == before
    assert [path.name for path in crashed.root.glob("server/*.db3*")] == ["evennia.db3"]
    assert not (crashed.conf / "later.py").exists()
    assert accounts(crashed.root / DATABASE) == {"Mara"}

    key = crashed.secret_key.read_text()
    assert restoring.restore(aside / DATABASE, crashed).set_aside != aside
    assert accounts(crashed.root / DATABASE) == {"Mara", "Dom"}
    assert crashed.secret_key.read_text() == key


def repacked(backup, file, name, change):
    with zipfile.ZipFile(backup) as old, zipfile.ZipFile(file, "w") as new:
        for member in old.namelist():
            data = change(old.read(member)) if member == name else old.read(member)
            if data is not None:
                new.writestr(member, data)


def manifest_with(**fields):
    return lambda data: json.dumps(json.loads(data) | fields)


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        (DATABASE, lambda data: data.replace(b"Mara", b"Lara", 1), "is damaged.*index"),
        (DATABASE, lambda data: b"words" * 100, "is damaged.*not a database"),
        (DATABASE, lambda data: b"", "not an Evennia game's"),
        ("server/conf/secret_key", lambda data: None, "lacks server/conf/secret_key"),
        ("lamush-backup.json", lambda data: None, "not made by lamush backup"),
        ("lamush-backup.json", manifest_with(format=2), "needs a newer lamush"),
        ("lamush-backup.json", manifest_with(files=["../x"]), "outside the game"),
    ],
)
def test_an_unsound_backup_is_refused(game, backup, tmp_path, name, change, message):
    repacked(backup, tmp_path / "bad.zip", name, change)
    before = contents(tmp_path)
    with pytest.raises(ClickException, match=message):
        restoring.restore(tmp_path / "bad.zip", game)
    assert contents(tmp_path) == before


def test_a_backup_that_is_cut_or_altered_anywhere_is_refused_or_restores_whole(backup, tmp_path):
    whole, file, refused = backup.read_bytes(), tmp_path / "bad.zip", 0
    restoring.restore(backup, GameDir(tmp_path / "right"))
    for at in range(0, len(whole), 13):
        for bad in (whole[:at], whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :]):
            file.write_bytes(bad)
            try:
                restoring.restore(file, GameDir(tmp_path / str(at)))
            except ClickException:
                refused += 1
                assert not (tmp_path / str(at)).exists()
            else:
                assert contents(tmp_path / str(at)) == contents(tmp_path / "right")
    assert refused > len(whole) // 13


def test_a_restore_that_fails_halfway_puts_everything_back(game, backup, monkeypatch):
    before, move = contents(game.root), shutil.move

    def fail_at_the_new_key(source, target):
        if target == game.secret_key and "backups" not in source.relative_to(game.root).parts:
            raise OSError(28, "No space left on device")
        move(source, target)

    monkeypatch.setattr(shutil, "move", fail_at_the_new_key)
    with pytest.raises(ClickException, match="No space left"):
        restoring.restore(backup, game)
    assert contents(game.root) == before


def test_a_game_started_by_evennia_is_not_restored_until_it_stops(game, backup):
    wait = [sys.executable, "-c", "import sys; sys.stdin.read()"]
    with subprocess.Popen(wait, cwd=game.root, stdin=subprocess.PIPE) as server:
        game.pid_file("server").write_text(str(server.pid))
        assert "Stop it first" in lamush("restore", backup, game.root, status=1)
    assert "Restored" in lamush("restore", backup, game.root)


@pytest.mark.parametrize("empty", [False, True])
def test_root_does_not_restore_into_another_users_directory(game, backup, monkeypatch, empty):
    if empty:
        shutil.rmtree(game.root / "server")
    if os.geteuid() == 0:
        for path in (game.root, *game.root.rglob("*")):
            shutil.chown(path, "nobody")
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    before = set(game.root.rglob("*")), contents(game.root)
    with pytest.raises(ClickException, match=f"runuser -u {game.root.owner()} --"):
        restoring.restore(backup, game)
    assert (set(game.root.rglob("*")), contents(game.root)) == before


def test_a_database_and_rules_outside_the_game_are_saved_and_never_overwritten(tmp_path):
    database, rules = tmp_path / "elsewhere.db3", tmp_path / "elsewhere.toml"
    sign_up(database, "Teo").close()
    rules.write_text("quiet = true")
    settings = f"DATABASES['default']['NAME'] = '{database}'\nLAMUSH_RULES = '../elsewhere.toml'"
    game = new_game(tmp_path / "game", settings)
    lamush("backup", tmp_path / "backup.zip", "--game", game.root)
    sign_up(database, "Iris").close()
    printed = lamush("restore", tmp_path / "backup.zip", game.root)
    assert "point DATABASES at" in printed
    assert "remove LAMUSH_RULES" in printed
    assert (accounts(game.root / DATABASE), accounts(database)) == ({"Teo"}, {"Teo", "Iris"})
    assert game.rules.read_text() == "quiet = true"


@pytest.mark.parametrize(
    ("path", "text", "message"),
    [
        ("backup.zip", "Something precious", "exists already"),
        (DATABASE, "words" * 100, "is damaged"),
        (DATABASE, "", "nothing to back up"),
        ("server/conf/settings.py", "DATABASES = {'default': {'ENGINE': 'postgresql'}}", "pg_dump"),
    ],
)
def test_a_backup_that_cannot_be_taken_says_why_and_writes_nothing(game, path, text, message):
    (game.root / path).write_text(text)
    before = contents(game.root)
    assert message in lamush("backup", "backup.zip", cwd=game.root, status=1)
    assert contents(game.root) == before


@contextmanager
def held_up(step, *arguments):
    """Run a command as far as the end of a step in `archive`. It goes on when its input closes."""
    script = f"""
import sys
from lamush.cli import main
from lamush.cli.backups import archive

def held(*arguments, step=archive.{step}):
    result = step(*arguments)
    print("held", flush=True)
    sys.stdin.read()
    return result

archive.{step} = held
main()
"""
    command = [sys.executable, "-c", script, *arguments]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"held\n"
        yield process


def names(folder):
    return {path.name for path in folder.iterdir()}


def test_a_backup_clears_up_after_a_killed_one_and_spares_all_else(game, backup, tmp_path):
    folder = tmp_path / "backups"
    (folder / ".lamush-scratch-mine").mkdir(parents=True)
    with (
        held_up("_pack", "backup", folder / "slow.zip", "--game", game.root) as slow,
        held_up("unpack", "restore", backup, folder / "restored") as restore,
    ):
        in_use = names(folder)
        with held_up("_pack", "backup", folder / "killed.zip", "--game", game.root) as killed:
            killed.kill()
        assert names(folder) > in_use

        lamush("backup", folder / "later.zip", "--game", game.root)
        assert names(folder) == in_use | {"later.zip"}
        for process in (slow, restore):
            process.communicate()
            assert process.returncode == 0
    assert names(folder) == {".lamush-scratch-mine", "slow.zip", "later.zip", "restored"}
    assert "Restored" in lamush("restore", folder / "slow.zip", game.root)


def test_a_restore_clears_up_after_a_killed_one(game, backup):
    with held_up("unpack", "restore", backup, game.root) as killed:
        killed.kill()
    assert names(game.root) > {"server"}
    restoring.restore(backup, game)
    assert names(game.root) == {"server"}


def test_a_file_system_without_locks_is_worked_in_and_never_cleared(tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr("fcntl.flock", refuse)
    with scratch.folder(tmp_path) as first, scratch.folder(tmp_path) as second:
        assert {path.stat().st_mode & 0o777 for path in (first, second)} == {0o700}
    assert not names(tmp_path)


def test_lamush_check_reports_a_damaged_database(game):
    (game.root / DATABASE).write_text("words" * 100)
    assert "lamush restore FILE" in lamush("check", game.root, status=1)
