"""`lamush init`."""

import shlex
from pathlib import Path

import click

from lamush.cli.launch.gamedir import GameDir


@click.command()
@click.argument("directory", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def init(directory: Path) -> None:
    """Write a game directory. Files that are already there are kept."""
    written = GameDir(directory).create()
    for path in written:
        click.echo(f"Wrote {path}")
    if not written:
        click.echo(f"{directory} is already a game. Nothing was changed.")
    click.echo(f"Start it with: lamush run {shlex.quote(str(directory))}")
