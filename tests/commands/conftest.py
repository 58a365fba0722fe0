"""Casts for the command tests. In all of them the higher total wins, so results follow from sheets.

brawler  Brawl CBT 6, DMT 8, HIGH 4, LOW 2, Evade 5, soak 5
mortal   Brawl CBT 3, DMT 5, HIGH 2, LOW 1, Evade 3, soak 3
"""

import pytest

from tests.mush import NO_CHANCE


@pytest.fixture
def game(mush):
    mush.rules(NO_CHANCE)
    return mush


@pytest.fixture
def mara(game):
    return game.player("Mara", template="brawler")


@pytest.fixture
def dom(game):
    return game.player("Dom", template="mortal")


@pytest.fixture
def iris(game):
    return game.player("Iris", template="vampire")


@pytest.fixture
def staff(game):
    return game.player("Wren", staff=True)


@pytest.fixture
def vesper(game, mara, dom):
    """The storyteller of a fight that Mara and Dom have joined."""
    teller = game.player("Vesper")
    teller("+judge/start Ambush")
    mara("+combat/join")
    dom("+combat/join")
    return teller


@pytest.fixture
def refused(game):
    """Types a command, checks that it changed nothing and told nobody else, returns its answer."""

    def type_it(player, command):
        others = [each for each in game.cast if each is not player]
        for other in others:
            other.read()
        before = game.stored()
        answer = player(command)
        assert game.stored() == before, answer
        assert not any(other.read() for other in others)
        return " ".join(answer.split())

    return type_it
