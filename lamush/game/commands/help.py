"""Evennia's `help`, without the wait."""

import difflib
from typing import Any

from evennia.commands.default.help import CmdHelp

from lamush.commands import host_help


class Help(CmdHelp):
    __doc__ = CmdHelp.__doc__

    topic: str

    def parse(self) -> None:
        super().parse()
        if self.topic in ("pub", "public"):
            self.topic = "channel"

    def do_search(self, query: str, entries: list[Any], search_fields: Any = None) -> Any:
        """Index only what could match. A suggestion keeps Evennia from indexing every text."""
        likely = host_help.named(query, entries)
        match, suggestions = None, []
        if likely:
            match, suggestions = super().do_search(query, likely, search_fields)
        if match or suggestions:
            return match, suggestions
        keys = [entry.key for entry in entries]
        return None, difflib.get_close_matches(query[:80], keys) or ["+help"]
