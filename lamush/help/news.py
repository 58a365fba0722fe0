"""The `+news` topics: Markdown, with this game's numbers and command names filled in."""

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from django.template import Context, Engine, Template

from lamush.combat.rules import Rules
from lamush.conf.names import renamed

SECTIONS = {
    "combat": (
        *("basics", "contests", "brawl and melee", "ranged", "grapple", "multi-person"),
        *("disciplines", "weapons and armor", "health levels", "blood", "staking"),
    ),
    "revised": (
        *("basics", "rolls", "initiative", "attacks", "multiple actions", "defence", "damage"),
    ),
}
"""The topics of each section, in reading order."""

SECTION_TITLES = {"combat": "The LA rules", "revised": "The Revised rules"}
NAMES = tuple(f"{section}/{name}" for section, names in SECTIONS.items() for name in names)


@dataclass(frozen=True, slots=True)
class Topic:
    name: str
    """What follows `+news`, as in `combat/brawl and melee`."""
    title: str
    markdown: str
    """The text below the title. Its own headings are of the second level."""


def topics(rules: Rules) -> dict[str, Topic]:
    """Every topic by name, in reading order."""
    return {name: topic(name, rules) for name in NAMES}


def topic(name: str, rules: Rules) -> Topic:
    text = _template(name).render(Context({"rules": rules}, autoescape=False, use_l10n=False))
    title, _, body = text.partition("\n")
    return Topic(name, title.removeprefix("# "), _renamed(body.strip()) + "\n")


@cache
def _template(name: str) -> Template:
    # An engine of our own needs no Django settings, and ignores a host's.
    source = files(__package__).joinpath(f"topics/{name.replace(' ', '-')}.md")
    return Engine().from_string(source.read_text())


def _renamed(markdown: str) -> str:
    """`renamed` drops the backticks around `wield`, and Markdown needs them."""

    def local(found: re.Match[str]) -> str:
        text = renamed(found[0])
        return f"`{text.strip('`')}`" if found[0].startswith("`") else text

    return re.sub(r"`[^`]+`|[^`]+", local, markdown)
