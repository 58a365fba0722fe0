"""Importing this registers the Revised events with `tell` and `explain`."""

from lamush.render.revised import events

__all__ = ["events"]
