"""The names that this game has given our commands."""

import re

from django.conf import settings

# `wield` is also an English word, so our text marks it with backticks where it is a command.
_COMMAND = re.compile(r"(?<![\w+])\+[a-z]+|`(?:un)?wield\b([^`]*)`")
_HELP_PAGE = re.compile(r"(?<=\+help )[a-z]+")


def chosen() -> dict[str, str | None]:
    """Our name for a command, and the game's. None leaves the command out."""
    return dict(getattr(settings, "LAMUSH_COMMANDS", {})) if settings.configured else {}


def renamed(text: str) -> str:
    """Our own words, with each command under the name it has here."""
    if "+" not in text and "`" not in text:
        return text
    names = chosen()
    if not names and "`" not in text:
        return text

    def local(found: re.Match[str]) -> str:
        rest = found[1] or ""
        key = found[0].strip("`").removesuffix(rest)
        return (names.get(key) or key) + rest

    def page(found: re.Match[str]) -> str:
        return (names.get(f"+{found[0]}") or found[0]).lstrip("+@")

    return _COMMAND.sub(local, _HELP_PAGE.sub(page, text))
