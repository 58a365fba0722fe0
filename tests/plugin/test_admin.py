"""Requests and grants in the Django admin."""

import pytest
from django.urls import reverse
from evennia.utils import create

from lamush import models


@pytest.fixture
def browser(client, mara, staff):
    mara("+feedback/request knife=how: <b>a kitchen</b>%rmodel: Cleaver")
    staff(f"+feedback/approve {models.Request.objects.get().pk}")
    client.force_login(create.create_account("Root", "", "a long password", is_superuser=True))
    return client


def page(table, view, *args):
    return reverse(f"admin:lamush_{table._meta.model_name}_{view}", args=args)


@pytest.mark.parametrize("table", [models.Request, models.Grant])
def test_they_can_be_listed_and_searched(browser, table):
    listing = page(table, "changelist")
    assert listing in browser.get(reverse("admin:index")).content.decode()
    for words, found in (("cleaver", 1), ("mara", 1), ("katana", 0)):
        assert browser.get(listing, {"q": words}).context["cl"].result_count == found


def test_a_request_shows_its_thread_as_text(browser):
    html = browser.get(page(models.Request, "change", models.Request.objects.get().pk)).content
    assert b"&lt;b&gt;a kitchen" in html
    assert b"Approved." in html


def test_a_grant_still_shows_when_its_owner_is_gone(browser, mara):
    mara.character.delete()
    assert (
        b"Mara" in browser.get(page(models.Grant, "change", models.Grant.objects.get().pk)).content
    )


@pytest.mark.parametrize("table", [models.Request, models.Grant])
def test_nothing_can_be_changed_there(game, browser, table):
    before, row = game.stored(), table.objects.get().pk
    for url in (page(table, "add"), page(table, "change", row), page(table, "delete", row)):
        assert browser.post(url, {"post": "yes"}).status_code == 403
    assert game.stored() == before


def test_a_player_is_kept_out(browser, mara):
    browser.force_login(mara.account)
    assert browser.get(page(models.Request, "changelist")).status_code == 302
