"""This game's settings. Any Evennia or Django setting can be changed below the import."""

from lamush.game.settings import *  # noqa: F403

SERVERNAME = "lamush"
