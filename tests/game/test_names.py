"""The names that a new character in the bundled game can't have."""

from unittest.mock import Mock

import pytest

from lamush.game.commands import create
from lamush.services.host import people

PASSWORD = "a-long-secret-1"
LOOK_ALIKES = ("Torn", "T0m", "\u0422\u043e\u043c", "\u03a4\u039f\u039c", "T\u0585m", "Tom.")


@pytest.fixture
def sign_up(mush, monkeypatch):
    """Types `create` before logging in. Gives what was answered, or nothing on a login."""
    mush.player("Tom")

    def type_it(name):
        command, answers = create.Create(), []
        monkeypatch.setattr(create, "send", lambda _, text: answers.append(text))
        command.caller, command.args = Mock(address=""), f'"{name}" {PASSWORD}'
        command.func()
        return "".join(answers)

    return type_it


@pytest.mark.parametrize("name", LOOK_ALIKES)
def test_nobody_signs_up_with_a_name_that_looks_like_a_character_s(sign_up, name):
    assert "looks the same" in sign_up(name)
    assert people.everyone().count() == 1


@pytest.mark.parametrize("name", ["Tam", "Thorn", "\u00deom", "\u0418\u0432\u0430\u043d"])
def test_a_name_that_can_be_told_apart_is_free(sign_up, name):
    assert sign_up(name) == ""
    assert people.everyone().count() == 2


def test_a_second_character_is_held_to_the_same_rule(mush, settings):
    settings.MAX_NR_CHARACTERS = 2
    _, ann = mush.players("Tom", "Ann")
    assert "looks the same" in ann("charcreate Torn")
    assert "Created" in ann("charcreate Tam")
