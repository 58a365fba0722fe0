"""The public address, and the options that an account carries from one client to the next."""

import re

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.urls import reverse

from lamush.game.session import SAVED, ServerSession
from lamush.web import proxy


@pytest.mark.parametrize("address", ["https://Game.Example/", "https://game.example:443"])
def test_a_public_address_is_read_as_a_browser_would_give_it(settings, address):
    settings.LAMUSH_PUBLIC_URL = address
    assert proxy.origin() == "https://game.example"


@pytest.mark.parametrize("address", ["game.example", "http://game.example", "https://a.b/play", 7])
def test_a_bad_public_address_is_refused_by_name(settings, address):
    settings.LAMUSH_PUBLIC_URL = address
    with pytest.raises(ImproperlyConfigured, match="LAMUSH_PUBLIC_URL"):
        proxy.origin()


def test_a_bare_save_keeps_preferences_and_nothing_of_the_client(mush):
    mara = mush.player("Mara")
    mara.session.protocol_flags.update(
        OOB=False, CLIENTNAME="tintin", MXP=True, SCREENWIDTH={0: 200}, SCREENREADER=True
    )
    mara("option/save")
    kept = {"SCREENREADER": True, "NOCOLOR": False, "ENCODING": "utf-8"}
    assert dict(mara.account.attributes.get(SAVED)) == kept


def test_a_whole_client_that_was_saved_earlier_is_forgotten_at_login(mush):
    mara = mush.player("Mara")
    client = {"OOB": False, "CLIENTNAME": "tintin", "MXP": True, "SCREENREADER": True}
    mara.account.attributes.add(SAVED, mara.session.protocol_flags | client)
    ServerSession().at_login(mara.account)
    kept = {"SCREENREADER": True, "NOCOLOR": False, "ENCODING": "utf-8"}
    assert dict(mara.account.attributes.get(SAVED)) == kept


@pytest.mark.parametrize(
    ("plain", "tls", "advice"),
    [
        (True, False, "connect to testserver, port 4000."),
        (True, True, "connect to testserver, port 4003 with TLS or port 4000 without."),
        (False, True, "connect to testserver, port 4003 with TLS."),
        (False, False, None),
    ],
)
def test_the_play_page_names_the_ports_that_are_open(settings, browser, plain, tls, advice):
    settings.TELNET_ENABLED, settings.TELNET_PORTS = plain, [4000]
    settings.SSL_ENABLED, settings.SSL_PORTS = tls, [4003]
    page = browser().get(reverse("lamush:play")).content.decode()
    assert re.findall(r"With a MUD client, (.*)", page) == [advice] * bool(advice)
