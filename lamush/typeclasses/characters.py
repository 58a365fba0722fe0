"""A character with a `sheet`. A host's own class plays just as well without it."""

from evennia.objects.objects import DefaultCharacter

from lamush import api


class SheetMixin:
    """Adds `character.sheet`, which is `lamush.api.sheet(character)`."""

    @property
    def sheet(self) -> api.Sheet:
        return api.sheet(self)


class Character(SheetMixin, DefaultCharacter):
    """The bundled game's character."""
