"""Classes and functions of the kind that a host game has."""

from evennia import CmdSet, Command, DefaultCharacter
from evennia.commands.default.cmdset_character import CharacterCmdSet
from evennia.contrib.rpg.dice import CmdDice
from evennia.contrib.rpg.traits import TraitHandler
from evennia.utils import lazy_property


class Plain(DefaultCharacter):
    """It knows nothing of lamush."""


class Traited(DefaultCharacter):
    @lazy_property
    def traits(self):
        return TraitHandler(self)


class Masked(DefaultCharacter):
    def get_display_name(self, looker=None, **kwargs):
        return f"|r{self.db.mask}|n" if self.db.mask and looker != self else self.key


class Hurt(Command):
    key = "+hurt"
    aliases = ["+ouch"]

    def func(self):
        self.msg("The host's own hurt.")


class Draw(Command):
    key = "draw"
    aliases = ["wield"]

    def func(self):
        self.msg("The host's own draw.")


class HurtCmdSet(CmdSet):
    key = "hurt"

    def at_cmdset_creation(self):
        self.add(Hurt)


class ClashingCmdSet(CharacterCmdSet):
    def at_cmdset_creation(self):
        super().at_cmdset_creation()
        self.add([Hurt, Draw, CmdDice])


def letters(character, trait):
    return {"strength": len(character.key), "kind": "Ghoul"}.get(trait)


def broken(*_):
    raise KeyError("no such column")


def lopsided(*_):
    return 1, 1, 1
