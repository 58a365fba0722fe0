"""Fights with powers and a hazard, by buttons alone, with each screen checked by axe-core."""

from uuid import uuid4

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.live.web.browser import another_tab, do, scene, sign_up, vitals

PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True}


def check(page):
    """Nothing is unlabelled, too faint, or wider than the screen."""
    # Left to itself, each check would load axe-core into the page again.
    has_axe = page.evaluate("'axe' in window")
    found = (Axe(axe_script="0") if has_axe else Axe()).run(page)
    assert not found.violations_count, found.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def vampire(page, server, name):
    sign_up(page, server.url, name)
    do(page, "+stat/template vampire", "ampire")
    for stat in ("Presence", "Celerity", "Auspex"):
        do(page, f"+stat {stat}=2", stat)
    return page


def choose(page, label):
    page.get_by_role("button", name="Act", exact=True).click()
    page.get_by_role("dialog").get_by_role("button", name=label).first.click()
    return page.get_by_role("dialog")


def act(page, label, fields=None):
    form = choose(page, label)
    for field, value in (fields or {}).items():
        form.get_by_label(field, exact=True).select_option(value)
    form.get_by_role("button", name=label).click()
    expect(scene(page).locator(".unconfirmed")).to_have_count(0)
    expect(form).to_be_hidden()


def catch_up(page):
    """Wait until a page has had all that was sent to it before now."""
    word = uuid4().hex[:8]
    do(page, f"think {word}", word)


def asked(page):
    return page.locator("#answers").get_by_role("group").locator(".primary")


def play_out(desk, players, next_round):
    """Give the likeliest answer to whatever is asked, until the next round begins."""
    for _ in range(12):
        for page in (*players, desk.page):
            catch_up(page)
        if next_round in desk.page.locator("#desk-head").text_content():
            return
        owing = [page for page in players if asked(page).is_visible()]
        if owing:
            asked(owing[0]).click()
        else:
            desk.page.get_by_role("button", name="Fight", exact=True).tap()
            desk.get_by_role("button", name="Resolve").tap()
    pytest.fail("The round never ended.")


@pytest.mark.parametrize(
    ("ruleset", "names", "word"),
    [("la", "Isolde Jory Kester", "Round"), ("revised", "Lio Maud Nils", "Turn")],
)
def test_two_vampires_fight_with_powers_under_a_hazard(server, new_page, ruleset, names, word):
    first, second, teller = names.split()
    one, two = vampire(new_page(), server, first), vampire(new_page(**PHONE), server, second)
    judge = sign_up(new_page(**PHONE), server.url, teller)
    judge.get_by_role("button", name="Fight", exact=True).tap()
    desk = judge.get_by_role("region", name="Storyteller's console")
    desk.get_by_text("Run a fight").tap()
    desk.get_by_label("Rules", exact=True).select_option(f"={ruleset}")
    desk.get_by_role("button", name="Start a fight").tap()
    for page in (one, two):
        page.get_by_role("button", name="Join", exact=True).click()
        expect(page.get_by_role("button", name="Join", exact=True)).to_be_hidden()

    desk.get_by_text("Hazards").tap()
    desk.get_by_label("Hazard").select_option("darkness")
    desk.get_by_role("button", name="Apply").tap()
    expect(desk.locator("#desk-hazards #desk-reply")).to_contain_text("arkness")
    expect(one.get_by_text("On the whole place: darkness")).to_be_visible()
    expect(vitals(one).get_by_role("link", name="Darkness")).to_be_visible()
    check(judge)
    desk.get_by_label("Lift it").check()
    desk.get_by_role("button", name="Apply").tap()
    expect(vitals(one)).not_to_contain_text("Darkness")

    act(one, "Pump Strength")
    expect(vitals(one)).to_contain_text("Strength +1")
    catch_up(two)
    turns = [(one, "Dread Gaze", {"On": second}), (two, "Celerity", {})]
    if ruleset == "la":
        turns.append((two, "Attack", {"Whom": first}))
    elif asked(two).is_visible():  # the slower declares first
        turns.reverse()
    for turn in turns:
        act(*turn)
    play_out(desk, [one, two], f"{word} 2")
    expect(scene(one)).to_contain_text("Dread Gaze")
    expect(scene(two)).to_contain_text("Celerity")
    check(one)
    choose(two, "Challenge")
    check(two)
    do(judge, "+judge/end", "ends")


def test_a_refusal_keeps_the_form_and_a_lapse_clears_the_panel(server, new_page):
    page = new_page()
    page.clock.install()
    vampire(page, server, "Oriane")
    server.player("Pym")
    form = choose(page, "Challenge")
    form.get_by_label("Your traits").fill("nonsense")
    form.get_by_label("Their traits").fill("wits")
    form.get_by_role("button", name="Challenge").click()
    expect(form.get_by_role("alert")).to_contain_text("nonsense")
    expect(form.get_by_label("Your traits")).to_have_value("nonsense")
    form.get_by_role("button", name="Close").click()

    act(page, "Pump Strength")
    expect(vitals(page)).to_contain_text("Strength +1, from blood (until")
    with page.expect_response(lambda reply: "/panels" in reply.url) as asked:
        page.clock.fast_forward("02:00:00")
    assert asked.value.json()["char_vitals"]["name"] == "Oriane"


def test_a_card_is_found_on_a_phone(server, new_page):
    page = new_page(viewport={"width": 320, "height": 640})
    page.goto(f"{server.url.rstrip('/')}/rules/")
    search = page.get_by_label("Search the rules")
    expect(search).to_be_in_viewport()
    search.fill("gaze")
    search.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_contain_text("found")
    check(page)
    page.get_by_role("link", name="Dread Gaze").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Dread Gaze")
    check(page)


def test_the_room_hears_nothing_of_a_second_tab(server, new_page):
    page = sign_up(new_page(), server.url, "Quill")
    other = server.player("Rook")
    other.read()
    do(another_tab(page), ":nods.", "nods")
    assert "has entered" not in other.expect("nods")
