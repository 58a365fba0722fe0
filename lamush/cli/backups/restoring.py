"""Putting a backup's files into a game's directory, and setting aside those that were there."""

import os
import shutil
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from click import ClickException

from lamush.cli.backups import archive, scratch, sqlite
from lamush.cli.launch.gamedir import DATABASE, GameDir


@dataclass(frozen=True)
class Restored:
    manifest: archive.Manifest | None
    """None if the backup was a bare database."""
    database: Path
    set_aside: Path | None
    """The folder of the files that were replaced, if there were any."""


def restore(file: Path, game: GameDir) -> Restored:
    """Make the game what it was at the backup. On any error, its files stay as they were."""
    try:
        _refuse_root_in_anothers_game(game)
        # Beside the game if possible, so that putting a file in place is only a rename.
        nearest = next(path for path in (game.root, *game.root.parents) if path.is_dir())
        with scratch.folder(nearest) as unpacked:
            manifest = archive.unpack(file, unpacked)
            game.conf.mkdir(parents=True, exist_ok=True)
            with game.lock():
                if pids := game.running():
                    raise ClickException(
                        f"The game in {game.root} is running, as process {pids[0]}. Stop it first."
                    )
                return _swap(game, unpacked, manifest)
    except OSError as error:
        raise ClickException(f"Cannot restore {file}: {error}. Nothing was changed.") from error


def _refuse_root_in_anothers_game(game: GameDir) -> None:
    """The restored files would be root's, and the game could not start."""
    folder = next(filter(Path.is_dir, (game.conf, game.root)), None)
    if not (folder and hasattr(os, "geteuid") and os.geteuid() == 0 and folder.stat().st_uid):
        return
    try:
        owner = folder.owner()
    except KeyError:  # as in a container's mounted folder, where there is no such user to be
        return
    raise ClickException(
        f"{game.root} belongs to {owner}, who could not use files that root restored. "
        f"Nothing was changed.\nTo be that user, put `runuser -u {owner} --` before the command."
    )


def _swap(game: GameDir, unpacked: Path, manifest: archive.Manifest | None) -> Restored:
    database = game.root / (manifest.database if manifest else DATABASE)
    names = manifest.files if manifest else [DATABASE]
    # The journals must go too, or SQLite would replay them over the restored database.
    outgoing = [*sqlite.with_journals(database), *(game.root / name for name in names)]
    outgoing += game.conf_files() if manifest else []
    outgoing = [path for path in dict.fromkeys(outgoing) if os.path.lexists(path)]
    aside = game.new_backup_path("replaced")
    moves = [(path, aside / path.relative_to(game.root)) for path in outgoing]
    moves += [(unpacked / name, game.root / name) for name in names]
    for name in names:
        with (unpacked / name).open("r+b") as incoming:
            os.fsync(incoming.fileno())
    with ExitStack() as undo:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(source, target)
            undo.callback(shutil.move, target, source)
        undo.pop_all()
    return Restored(manifest, database, aside if outgoing else None)
