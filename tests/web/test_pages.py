"""The pages that anyone can open, and what all pages have in common."""

import re
from itertools import product

import pytest
from django.test import Client
from django.urls import include, path

from lamush.conf import options
from lamush.help import news
from tests.web.reading import cells, log, tree, words

# This module is also a host game's `urls.py`.
urlpatterns = [path("combat/", include("lamush.web.urls"))]


def chances(page, table, row, column):
    """The three figures of a cell, as a screen reader would give them."""
    heading, *rows = cells(page.find(f".//table[@aria-labelledby='{table}']"))
    (found,) = [each for each in rows if each[0] == row]
    return found[heading.index(column)].replace(" \u00b7", "")


def test_every_page_works_under_a_prefix_and_names_no_other_host(settings, browser, duel):
    settings.ROOT_URLCONF = __name__
    client, seen, unseen = browser(duel[0]), set(), ["/combat/"]
    while unseen:
        seen.add(address := unseen.pop())
        response = client.get(address)
        assert response.status_code == 200, address
        if not response["Content-Type"].startswith("text/html"):
            continue
        assert "unsafe" not in response["Content-Security-Policy"]
        assert response["Content-Security-Policy"].startswith("default-src 'none'")
        for each in tree(response).iter():
            assert not [name for name in each.attrib if name == "style" or name.startswith("on")]
            assert each.tag != "script" or not each.text
            link = each.get("href") or each.get("src") or "#"
            assert link.startswith(("/combat/", "?", "#"))
            if link.startswith("/") and link not in (*seen, *unseen):
                unseen.append(link)
    assert {f"/combat{log('.md')}", "/combat/odds/", "/combat/rules/revised/damage/"} < seen


@pytest.mark.parametrize(
    "address", ["/rules/combat/nothing/", "/assets/x/nothing.js", "/assets/x/..", "/fights/x/"]
)
def test_what_does_not_exist_is_not_found(browser, address):
    assert browser().get(address).status_code == 404


@pytest.mark.parametrize(("side", "mine", "theirs"), [("", 5, 3), ("you", 7, 3), ("them", 5, 5)])
def test_a_contests_odds_are_those_of_its_coins(mush, browser, side, mine, theirs):
    mush.rules("[la]\nadvantage_coins = 2")
    leads = [sum(f[:mine]) - sum(f[mine:]) for f in product((0, 1), repeat=mine + theirs)]
    counts = (sum(x > 0 for x in leads), leads.count(0), sum(x < 0 for x in leads))
    win, tie, lose = (round(100 * count / len(leads)) for count in counts)
    page = tree(browser().get(f"/odds/?advantage={side}"))
    assert chances(page, "contests", "total 5", "against 3") == f"win {win} tie {tie} lose {lose}"


def test_rounding_hides_no_chance(browser):
    page = tree(browser().get("/odds/"))
    assert chances(page, "contests", "total 12", "against 0") == "win >99 tie <1 lose 0"


def test_two_dice_at_six_botch_nine_times_in_a_hundred(browser):
    # A success is two hits (25 ways), or a hit and a 2 to 5 (40). A botch is 5 * 5 - 4 * 4.
    page = tree(browser().get("/odds/"))
    assert chances(page, "rolls", "dice 2", "difficulty 6") == "success 65 failure 26 botch 9"


def test_a_broken_mechanic_is_named(browser, monkeypatch):
    rules = options.rules()
    broken = rules.but(la=rules.la.but(mechanic="math:sqrt"))
    monkeypatch.setattr(options, "rules", lambda: broken)
    assert "math:sqrt, failed" in words(tree(browser().get("/odds/")))


def test_each_news_topic_has_a_page(browser):
    client = browser()
    links = tree(client.get("/rules/")).findall(".//nav[@id='contents']//a")
    titles = [words(tree(client.get(link.get("href"))).find(".//h1")) for link in links]
    assert titles == [topic.title for topic in news.topics(options.rules()).values()]


def test_the_rules_pages_have_this_games_numbers(mush, browser):
    mush.rules("[la]\nadvantage_coins = 7")
    assert "7 coins" in words(tree(browser().get("/rules/combat/contests/")))


def test_the_play_page_uses_this_games_names_for_commands(settings, browser):
    settings.LAMUSH_COMMANDS = {"+combat": "+fight"}
    page = browser().get("/").content.decode()
    assert "+fight/spar" in page
    assert "+combat" not in page


def test_signing_up_is_offered_only_if_the_game_allows_it(settings, browser):
    assert "Sign up" in words(tree(browser().get("/")))
    settings.NEW_ACCOUNT_REGISTRATION_ENABLED = False
    assert "sign up" not in words(tree(browser().get("/"))).lower()


@pytest.mark.parametrize(
    ("host", "proxy", "socket", "allowed"),
    [
        ("game.test:4001", None, "ws://game.test:4002/?", "ws://game.test:4002"),
        ("[::1]:4001", None, "ws://[::1]:4002/?", "ws://*:4002"),
        ("game.test", "wss://game.test/ws", "wss://game.test/ws?", "wss://game.test"),
    ],
)
def test_the_play_page_may_connect_to_the_games_socket(
    settings, browser, host, proxy, socket, allowed
):
    settings.WEBSOCKET_CLIENT_URL = proxy
    policy = browser().get("/", HTTP_HOST=host)["Content-Security-Policy"]
    assert policy.endswith(f"connect-src 'self' {allowed}")
    assert browser().get("/ticket", HTTP_HOST=host).json()["socket"].startswith(socket)


def test_logging_out_takes_the_pages_token(mush):
    client = Client(enforce_csrf_checks=True)
    client.force_login(mush.player("Mara").account)
    assert client.get("/logout").status_code == 405
    assert client.post("/logout").status_code == 403
    ticket = client.get("/ticket").json()
    assert ticket["known"]
    client.post("/logout", {"csrfmiddlewaretoken": ticket["csrf"]})
    assert not client.get("/ticket").json()["known"]


def test_a_ticket_tells_what_a_dead_link_lost_and_the_greeting_the_rest(mush, browser):
    mara, dom = mush.players("Mara", "Dom")
    mara.disconnect()
    mara.connect(OOB=True, CLIENTNAME="lamush")
    mara("+combat/attack dom")
    mark = dict(mara.oob)["page_mark"]
    dom("+hurt 1")
    mara.disconnect()
    dom("+hurt 2")
    (missed,) = browser(mara).get("/ticket", mark).json()["missed"]
    assert re.fullmatch(r"#\d+ Dom takes 1 level\. Dom is Bruised\.", missed)
    assert not browser(dom).get("/ticket", mark).json()["missed"]
    greeting = mara.connect()
    assert "takes 2 levels" in greeting
    assert "takes 1 level" not in greeting


@pytest.mark.parametrize("time", ["", "soon", "nan", "inf", "1e30"])
def test_a_bad_mark_asks_for_nothing(browser, duel, time):
    mark = {"character": duel[0].character.id, "time": time}
    assert browser(duel[0]).get("/ticket", mark).json()["missed"] == []


def test_a_file_costs_no_query_and_sets_no_cookie(db, client, django_assert_num_queries):
    address = re.search(r'href="(\S+base.css)"', client.get("/").content.decode())[1]
    with django_assert_num_queries(0):
        reply = client.get(address)
    assert (reply["Content-Type"], reply.cookies) == ("text/css; charset=utf-8", {})
