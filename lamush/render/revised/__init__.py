"""Importing this registers the Revised events with `tell` and `explain`."""

from lamush.render.revised import attacks, declarations, free_rolls, manoeuvres, powers, wounds

__all__ = ["attacks", "declarations", "free_rolls", "manoeuvres", "powers", "wounds"]
