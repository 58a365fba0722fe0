"""The object that a player carries for a granted weapon or piece of armour."""

from typing import Any

from evennia.objects.objects import DefaultObject


class Weapon(DefaultObject):
    """It holds no numbers. Only its grant makes it a weapon, so a copy is just a prop."""

    def get_display_desc(self, looker: Any, **kwargs: Any) -> str:
        # A player wrote it. A doubled bar prints as one, but Evennia still finds a link in `||l`.
        return (
            str(super().get_display_desc(looker, **kwargs)).replace("|", "||").replace("|l", "||nl")
        )
