"""An opening that is repeated leaves the game that signing up and logging in leave."""

import re

import pytest
from django.db import connection

from tests import openings
from tests.mush import Player
from tests.robust.evening import new_game

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="It needs SQLite.")

# Dates, salted passwords, and the pickles that hold dates.
_OF_THE_MOMENT = re.compile(r"'(\d{4}-\d\d-\d\d |md5\$|gA)[^']*'")


def play(rules="", **options):
    """All that a short story leaves in the database, and all that its players heard."""
    with new_game(**options) as (game, _):
        game.rules(rules)
        mara, wren = game.player("Mara", template="vampire"), game.player("Wren", staff=True)
        for command in ("look", "+roll 9", "+combat/attack wren", "say Hello."):
            mara(command)
        wren.disconnect()
        wren.connect()
        game.player("Dom")
        rows = [_OF_THE_MOMENT.sub("", row) for row in connection.connection.iterdump()]
        return rows, [each.heard for each in game.cast]


@pytest.fixture
def arrivals(db, monkeypatch):
    """The names of those who have really signed up."""
    names, arrive = [], Player.arrive

    def watched(player, *how):
        names.append(player.name)
        arrive(player, *how)

    monkeypatch.setattr(Player, "arrive", watched)
    monkeypatch.setattr(openings, "_noted", {})
    return names


def test_a_repeated_opening_changes_no_row_and_no_message(arrivals):
    assert play() == play(repeats_opening=True) == play(repeats_opening=True)
    assert arrivals == ["Mara", "Wren", "Dom", "Mara", "Wren", "Dom", "Dom"]


def test_one_is_not_repeated_under_other_rules(arrivals):
    rules = "[templates.vampire.traits]\nbrawl = 5"
    assert play(repeats_opening=True) != play(rules, repeats_opening=True) == play(rules)
