"""What the services ask of Evennia: who is where, who is on, their roles and their names."""

from typing import Any, TypeAlias

import evennia
from evennia.locks.lockhandler import check_lockstring
from evennia.objects.models import ObjectDB
from evennia.objects.objects import DefaultCharacter, DefaultObject
from evennia.utils.ansi import strip_ansi

from lamush.conf import options
from lamush.render.typed import printable

Character: TypeAlias = Any
Thing: TypeAlias = Any


def thing(object_id: int | None) -> Thing | None:
    """The character, room or item with an id, if it still exists."""
    if not object_id:
        return None
    return ObjectDB.get_cached_instance(object_id) or ObjectDB.objects.filter(id=object_id).first()


def is_character(candidate: Thing) -> bool:
    return isinstance(candidate, DefaultCharacter)


def present(room: Thing | None) -> list[Character]:
    return [each for each in room.contents if is_character(each)] if room else []


def everyone() -> list[tuple[int, str]]:
    """The id and key of every character in the game."""
    return list(DefaultCharacter.objects.all_family().values_list("id", "db_key"))


def connected() -> list[Character]:
    sessions = evennia.SESSION_HANDLER.get_sessions()
    return list(dict.fromkeys(session.puppet for session in sessions if session.puppet))


def online(character_id: int) -> bool:
    character = thing(character_id)
    return bool(character and character.sessions.all())


def has_role(someone: Any, role: options.Role) -> bool:
    """Whether a character or an account passes a role's lock. Quelling counts."""
    return bool(someone and check_lockstring(someone, f"{role}:{options.lock(role)}"))


def has_many_names(character: Character) -> bool:
    """Whether the host game may show this character under another name."""
    return type(character).get_display_name is not DefaultObject.get_display_name


def called(character: Character, looker: Character | None) -> str:
    if looker and has_many_names(character):
        return printable(strip_ansi(character.get_display_name(looker)))
    return printable(character.key)
