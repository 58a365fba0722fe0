"""The `lamush` shell command. Importing it loads neither Django nor Evennia."""

import click

from lamush.cli.init import init
from lamush.cli.run import run


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="lamush")
def main() -> None:
    """Vampire MUSH combat for Evennia."""


main.add_command(init)
main.add_command(run)
