"""The world at first boot: one room, which says what to type next."""

from django.conf import settings
from evennia.objects.models import ObjectDB

NAME = "The Alley"
DESCRIPTION = """\
Wet brick, one failing lamp, and nobody who will call the police.

  +stat/template brawler    take a ready-made sheet
  +combat                   see what you can do in a fight
  +combat/spar              practise on an opponent that answers by itself
  +combat/attack <name>     fight someone who is here
  +help                     learn the rest

Talk with "<words>, pose with :<action>, and see who is on with +who."""


def at_initial_setup() -> None:
    """Evennia's hook, called once, after it has made the room that it names Limbo."""
    room = ObjectDB.objects.get_id(settings.START_LOCATION)
    room.key = NAME
    room.db.desc = DESCRIPTION
