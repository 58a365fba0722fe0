import pytest
from django.test import Client


@pytest.fixture
def browser(db):
    """Makes a web client that is logged in as a player, or with none, is not."""

    def make(player=None):
        client = Client()
        if player:
            client.force_login(player.account)
        return client

    return make


@pytest.fixture
def duel(mush):
    """Mara, a vampire, has fought one round against Dom."""
    mara = mush.player("Mara", template="vampire")
    dom = mush.player("Dom", template="brawler")
    mara("+combat/attack dom")
    dom("+combat/attack mara")
    return mara, dom
