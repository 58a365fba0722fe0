"""The `lamush` shell command. Importing it loads neither Django nor Evennia."""

import atexit
import gc
from importlib import import_module

import click

_COMMANDS = ("backup", "check", "init", "restore", "run", "sheet", "simulate")
"""Each is in the module of its name."""


class _LazyGroup(click.Group):
    """Imports only the command that is run, since each of a game's processes starts here too."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        return getattr(import_module(f"lamush.cli.{name}"), name) if name in _COMMANDS else None


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="lamush")
def main() -> None:
    """Vampire MUSH combat for Evennia."""
    # Most of a command's time goes on imports, which leave little for the collector to find,
    # then or as the process ends.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
