"""A browser has one login, and each of its tabs is in the game for just as long."""

import json
import re

import psutil
import pytest
from playwright.sync_api import expect

from tests.live.client import PASSWORD
from tests.live.web.browser import (
    another_tab,
    command_line,
    do,
    enter,
    gate,
    log_in,
    replies,
    sign_up,
    submit,
    vitals,
)

NEW_PASSWORD = "dry, brick=2024"
# Everything that the page holds, shown or not.
HELD = """() => JSON.stringify([
  document.documentElement.outerHTML, {...sessionStorage}, {...localStorage},
  [...document.querySelectorAll("input, textarea")].map((each) => each.value),
])"""
# What a client that ignores the page's rules would do with a ticket: is it let in?
LET_IN = """(address) => new Promise((resolve) => {
  new WebSocket(address).onmessage = ({data}) => {
    if (data.includes("logged_in")) resolve(true);
    if (data.includes("Coming back?")) resolve(false);
  };
})"""

# Tries until the Portal answers, and keeps all that comes.
KNOCK = """function knock(address) {
  Object.assign(window, {heard: "", socket: new WebSocket(address)});
  socket.onerror = () => knock(address);
  socket.onmessage = ({data}) => (heard += data);
}"""

# What is sent just before a close is now and then lost. With this, it always is.
LOSE_LAST_WORDS = """{
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (data) {
    queueMicrotask(() => this.readyState === WebSocket.OPEN && send.call(this, data));
  };
}"""


def log_out(page):
    page.get_by_role("button", name="Log out").click()
    expect(gate(page)).to_be_visible()


def ticket(page, server):
    return page.request.get(f"{server.url}/ticket").json()


@pytest.mark.parametrize("way", ["button", "quit"])
def test_logging_out_of_one_tab_logs_out_of_all(server, new_page, way):
    name, witness = f"Twin{way}", server.player(f"Witness{way}")
    first = sign_up(new_page(), server.url, name)
    second = another_tab(first)
    do(second, "+combat/spar", "waits for you")
    log = server.url + second.get_by_role("link", name="Read the log").get_attribute("href")
    assert second.request.get(log).status == 200
    witness.read()
    log_out(second) if way == "button" else enter(second, "quit")
    expect(gate(first)).to_be_visible()
    witness.expect(f"{name} has left")
    assert name not in witness.do("+who")
    assert first.request.get(log).status == 404


def test_the_game_itself_hangs_up_on_the_tabs_of_a_login_that_has_ended(server, new_page):
    first = sign_up(new_page(), server.url, "Formal")
    second = another_tab(first)
    # The tabs' keys must outlast this.
    server.reload()
    token = {"csrfmiddlewaretoken": ticket(first, server)["csrf"]}
    for _ in ("fresh", "stale"):
        assert first.request.post(f"{server.url}/logout", form=token).ok
    for tab in (first, second):
        expect(gate(tab)).to_be_visible()
    assert "Formal" not in server.admin().do("+who")


def test_logging_out_is_never_taken_for_a_dropped_link(server, new_page):
    witness, page = server.player("Onlooker"), new_page()
    page.add_init_script(LOSE_LAST_WORDS)
    sign_up(page, server.url, "Abrupt")
    do(page, "+scene/start", "is being logged")
    do(page, "say Goodnight.", "Goodnight")
    log_out(page)
    assert "link has dropped" not in witness.expect("Abrupt has left") + witness.read()


def test_logging_out_leaves_other_browsers_and_clients_alone(server, new_page):
    telnet = server.player("Spread")
    here, there = (log_in(new_page(), server.url, "Spread") for _ in range(2))
    with here.expect_response("**/ticket*"):
        log_out(here)
    do(there, "think still here", "still here")
    assert "still here" in telnet.do("think still here")


def test_a_tab_at_the_gate_follows_a_login_in_another(server, new_page):
    waiting = new_page()
    with waiting.expect_websocket() as opened:
        waiting.goto(server.url)
    expect(waiting.locator("#scene")).to_contain_text("Coming back?")
    sign_up(waiting.context.new_page(), server.url, "Follower")
    expect(vitals(waiting)).to_contain_text("Follower")
    assert opened.value.is_closed()


@pytest.mark.parametrize("address", ["/", "/fights/", "/admin/"])
def test_logging_out_offline_leaves_the_next_visitor_nothing(server, new_page, address):
    page = log_in(new_page(), server.url, server.admin_name)
    other, browser = another_tab(page), page.context
    browser.set_offline(True)
    log_out(page)
    expect(gate(other)).to_be_visible()
    for tab in (page, other):
        tab.close()
    browser.set_offline(False)
    visitor = browser.new_page()
    visitor.goto(server.url + address)
    expect(visitor.get_by_text("Log in", exact=True).first).to_be_visible()
    assert not ticket(visitor, server)["known"]


def test_a_restart_keeps_a_logout_and_gives_an_early_tab_its_character(server, new_page):
    leaver, stayer = (sign_up(new_page(), server.url, name) for name in ("Early", "Punctual"))
    address = ticket(stayer, server)["socket"]
    stayer.goto(f"{server.url}/ticket")
    server.stop()
    expect(leaver.get_by_role("status")).to_contain_text("Reconnecting")
    log_out(leaver)

    server.launch().expect("Loading the game")
    # The Portal takes connections before it has a Server to hand them to.
    starting = psutil.Process(server.pids["server"])
    starting.suspend()
    try:
        stayer.evaluate(KNOCK, address)
        stayer.wait_for_function("() => socket.readyState === WebSocket.OPEN")
    finally:
        starting.resume()
    server.expect("^Ready")
    stayer.evaluate("""socket.send('["text", ["say Here."], {}]')""")
    stayer.wait_for_function("() => /You say|not available/.test(heard)")
    heard = stayer.evaluate("heard")
    assert "You say" in heard
    assert heard.count("You become") == 1

    leaver.reload()
    expect(gate(leaver)).to_be_visible()
    sign_up(leaver, server.url, "Late")


def test_a_new_password_keeps_this_browser_and_logs_out_everything_else(server, new_page):
    telnet = server.player("Locksmith")
    here, there, asleep = (log_in(new_page(), server.url, "Locksmith") for _ in range(3))
    beside, reconnections = another_tab(here), []
    for tab in (here, beside):
        tab.on("websocket", lambda socket: reconnections.append(socket))
    asleep.goto(f"{server.url}/ticket")
    old_key = json.loads(asleep.locator("pre").inner_text())["socket"]

    do(here, f"password {PASSWORD} = {NEW_PASSWORD}", "Password changed")
    expect(gate(there)).to_be_visible()
    telnet.wait_for_hang_up()
    assert "The password was changed" in telnet.transcript
    assert not asleep.evaluate(LET_IN, old_key)
    assert asleep.evaluate(LET_IN, ticket(here, server)["socket"])
    assert [ticket(each, server)["known"] for each in (here, there, asleep)] == [True, False, False]
    for tab in (here, beside):
        do(tab, "think still here", "still here")
    assert not reconnections
    log_in(there, server.url, "Locksmith", NEW_PASSWORD)


def test_a_password_from_telnet_or_from_staff_logs_out_the_browsers(server, new_page):
    telnet = server.player("Reset")
    page = log_in(new_page(), server.url, "Reset")
    assert "Password changed" in telnet.do(f"password {PASSWORD}={NEW_PASSWORD}")
    expect(gate(page)).to_be_visible()
    log_in(page, server.url, "Reset", NEW_PASSWORD)
    answer = server.admin().do("userpassword Reset = set-by-the-staff")
    expect(gate(page)).to_be_visible()
    telnet.wait_for_hang_up()
    assert "has a new password" in answer
    assert "set-by-the-staff" not in answer + telnet.transcript


@pytest.mark.parametrize("way", ["button", "expiry", "reload"])
def test_the_gate_leaves_nothing_of_the_last_player(server, new_page, way):
    page = sign_up(new_page(), server.url, f"Private{way}")
    do(page, "think a whispered word", "a whispered word")
    do(page, "+combat/spar", "waits for you")
    command_line(page).fill(":half a whispered pose")
    if way == "button":
        log_out(page)
    else:
        page.context.clear_cookies()
        page.reload() if way == "reload" else page.evaluate("dispatchEvent(new Event('offline'))")
    expect(gate(page)).to_be_visible()
    for trace in ("whispered", f"Private{way}", "Soak Total", "Your move -", "+combat/yield"):
        assert trace not in page.evaluate(HELD)
    submit(page, f"Next{way}", "Sign up")
    expect(vitals(page)).to_contain_text(f"Next{way}")
    command_line(page).press("ArrowUp")
    expect(command_line(page)).to_have_value("")


@pytest.mark.parametrize("button", ["Sign up", "Log in"])
def test_a_double_click_at_the_gate_sends_the_password_once(server, new_page, button):
    name, page, sent = f"Eager {button}", new_page(), []
    if button == "Log in":
        server.player(name).quit()
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.goto(server.url)
    expect(page.locator("#scene")).to_contain_text("Coming back?")
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name=button).dblclick()
    expect(vitals(page)).to_contain_text(name)
    do(page, "think in", "in")
    assert sum(PASSWORD in frame for frame in sent) == 1
    assert PASSWORD not in page.evaluate(HELD)


def test_no_typed_password_is_shown_or_kept(server, new_page):
    page = new_page()
    page.goto(server.url)
    expect(page.locator("#scene")).to_contain_text("Coming back?")
    page.get_by_role("button", name="Type the commands instead").click()
    do(page, f"craete Typist {PASSWORD}", "not available")
    assert PASSWORD not in page.evaluate(HELD)
    enter(page, f"create Typist {PASSWORD}")
    expect(vitals(page)).to_contain_text("Typist")
    for slip in ("connect Typist {}", "pasword {} = x", "password {}", "password wrong={}"):
        command_line(page).fill(slip.format(PASSWORD))
        assert PASSWORD not in page.evaluate("JSON.stringify({...sessionStorage})")
        command_line(page).press("Enter")
    do(page, "think done", "done")
    expect(replies(page).filter(has_text="'pasword' is not available")).to_be_visible()
    assert PASSWORD not in page.evaluate(HELD)


def test_telnet_never_repeats_a_password(server):
    client = server.connect()
    client.do(f"conect Slip {PASSWORD}")
    client.sign_up("Slip")
    for slip in ("connect Slip {}", 'create "Slip" {}', "pasword={}", "userpassword me={}"):
        assert "not available" in client.do(slip.format(PASSWORD))
    assert PASSWORD.encode() not in client.raw


@pytest.mark.parametrize("way", ["button", "quit", "elsewhere"])
def test_logging_out_blanks_an_open_log_and_an_open_sheet(server, new_page, way):
    name, witness = f"Reader{way}", server.player(f"Sitter{way}")
    play = sign_up(new_page(), server.url, name)
    do(play, "+scene/start", "is being logged")
    do(play, "say zebra", "zebra")
    log, sheet = play.context.new_page(), play.context.new_page()
    for tab, listing in ((log, "scenes"), (sheet, "sheets")):
        tab.goto(f"{server.url}/{listing}/")
        tab.locator(".ledger a").first.click()
    expect(log.get_by_text("zebra")).to_be_visible()
    expect(sheet.get_by_role("heading", name=name)).to_be_visible()

    if way == "elsewhere":  # with no play page left to announce it
        play.close()
        csrf = ticket(log, server)["csrf"]
        log.request.post(f"{server.url}/logout", headers={"X-CSRFToken": csrf})
        for tab in (log, sheet):
            tab.evaluate("dispatchEvent(new Event('focus'))")
    else:
        log_out(play) if way == "button" else enter(play, "quit")
        assert "link has dropped" not in witness.expect(f"{name} has left") + witness.read()
    for tab in (log, sheet):
        expect(tab.get_by_role("heading", name="You have logged out")).to_be_visible()
        assert not {"zebra", name} & set(re.findall(r"\w+", tab.content()))
