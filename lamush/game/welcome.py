"""What a new connection sees. Evennia looks here for `connection_screen`."""

from django.conf import settings


def connection_screen() -> str:
    return f"""\
Welcome to {settings.SERVERNAME}: {settings.GAME_SLOGAN}.

  New here?     create <name> <password>
  Coming back?  connect <name> <password>

A password needs 8 characters or more. Put a name with spaces in "quotes".
If you use a screen reader, type: screenreader"""
