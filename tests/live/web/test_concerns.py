"""Whatever happens to the link or the page, a player is shown what concerns them."""

import re

import pytest
from playwright.sync_api import expect

from tests.live.web.browser import Cable, command_line, do, enter, log_in, scene, sign_up, vitals
from tests.mush import records


def echo(page):
    return scene(page).locator(".echo").last


@pytest.mark.parametrize("way", ["reload", "newtab"])
def test_a_round_played_on_a_dead_link_is_shown_on_coming_back(server, new_page, way):
    page = new_page()
    cable = Cable(page)
    sign_up(page, server.url, f"Deaf{way}")
    rival = server.player(f"Foe{way}")
    do(page, f"+combat/attack foe{way}", "Waiting for")
    expect(page.get_by_role("region", name="The fight")).to_contain_text("Foe")
    cable.cut()
    number = records(rival.do(f"+combat/attack deaf{way}"))[0]
    page = page if way == "reload" else page.context.new_page()
    page.goto(server.url)
    expect(vitals(page)).to_be_visible()
    expect(scene(page).get_by_role("button", name=f"#{number}", exact=True)).to_have_count(1)
    do(page, "+combat/leave", "The fight is over")
    expect(echo(page)).to_have_text("+combat/leave")
    page.reload()
    expect(vitals(page)).to_be_visible()
    expect(scene(page).get_by_text("While the link was down")).to_have_count(1)


@pytest.mark.parametrize("way", ["wait", "reload"])
def test_a_pose_typed_into_a_dead_link_never_looks_sent_and_is_given_back(server, new_page, way):
    page = new_page()
    page.clock.install()
    cable = Cable(page)
    sign_up(page, server.url, f"Mute{way}")
    do(page, ":nods.", "nods")
    expect(echo(page)).to_have_text(":nods.")
    cable.cut()
    enter(page, ":draws a knife.\nSlowly.")
    expect(echo(page)).to_contain_text("(sending)")
    page.clock.run_for("00:11") if way == "wait" else page.reload()
    expect(echo(page)).to_contain_text("(not confirmed)")
    expect(command_line(page)).to_have_value(":draws a knife.\nSlowly.")
    expect(page.get_by_role("status")).to_be_empty()
    expect(vitals(page)).to_contain_text(f"Mute{way}")
    command_line(page).press("Enter")
    expect(scene(page).get_by_text(f"Mute{way} draws a knife.")).to_have_count(1)


def test_a_reload_keeps_a_half_written_pose_and_the_history(server, new_page):
    page = sign_up(new_page(), server.url, "Drafter")
    do(page, "think first", "first")
    expect(echo(page)).to_have_text("think first")
    command_line(page).fill(":turns, and")
    page.reload()
    expect(command_line(page)).to_have_value(":turns, and")
    expect(page.locator(".echo + div").first).to_have_text("first")
    command_line(page).press("ArrowUp")
    expect(command_line(page)).to_have_value("think first")


def test_what_awaits_an_answer_is_beside_its_buttons_after_a_reload(server, new_page):
    page = sign_up(new_page(viewport={"width": 360, "height": 700}), server.url, "Asked")
    asker = server.player("Asker")
    asker.do("+contest asked=7 vs wits")
    asker.do("+stake asked")
    page.reload()
    proposal = page.get_by_role("group", name="Asker's proposal")
    challenge = page.get_by_role("group", name="Asker's challenge")
    expect(proposal.get_by_text("Asker asks to stake Asked")).to_be_visible()
    expect(challenge).to_contain_text(re.compile("total of 7.*would answer with Wits"))
    proposal.get_by_role("button", name="Refuse Asker").click()
    challenge.get_by_role("button", name="Concede").click()
    expect(page.locator("#answers")).to_be_empty()


def test_options_saved_from_telnet_leave_the_page_its_panels(server, new_page):
    telnet = server.player("Saver")
    telnet.do("option oob=off")
    telnet.do("option clientname=tintin")
    telnet.do("option screenreader=on")
    assert "Saved" in telnet.do("option/save")
    page = log_in(new_page(), server.url, "Saver")
    do(page, "+combat", re.compile(r"Brawl: CBT \d+"))
    do(page, "+combat/spar", "waits for you")
    expect(page.get_by_role("button", name="Yield")).to_be_visible()


def test_a_host_games_own_commands_cost_no_panel_and_show_no_password(make_server, new_page):
    stock = 'CMDSET_ACCOUNT = "evennia.commands.default.cmdset_account.AccountCmdSet"\n'
    stock += 'SERVER_SESSION_CLASS = "evennia.server.serversession.ServerSession"\n'
    game = make_server(settings=f"{stock}AUTH_PASSWORD_VALIDATORS = []").start()
    telnet = game.player("Hosted")
    for command in ("option oob=off", "option clientname=tintin", "option/save"):
        telnet.do(command)
    page = log_in(new_page(), game.url, "Hosted")
    do(page, "connect Hosted not-this-one", "is not available")
    expect(scene(page)).not_to_contain_text("not-this-one")
    game.admin().do("userpassword Hosted = set-by-the-staff")
    expect(vitals(page)).to_be_hidden()
    assert "still here" in telnet.do("think still here")


def test_a_link_to_a_record_finds_its_page_of_the_log(server, new_page):
    teller = server.player("Epic")
    teller.do("+judge/start Riot")
    teller.do("+combat/join")
    last = [records(teller.do("\r\n".join(["+contest 3 vs 2"] * 10))) for _ in range(42)][-1][-1]
    page = log_in(new_page(), server.url, "Epic")
    log = server.url + page.get_by_role("link", name="Read the log").get_attribute("href")
    teller.do("+combat/leave")
    teller.do("+judge/end")
    page.goto(f"{log}#record-{last}")
    expect(page.locator(f"#record-{last}")).to_be_in_viewport()
    page.get_by_label("Round", exact=True).first.fill("1")
    page.get_by_role("button", name="Go").first.click()
    expect(page).to_have_url(f"{log}?round=1")
    expect(page.get_by_role("heading", name="Round 1", exact=True)).to_be_visible()
    expect(page.locator(f"#record-{last}")).to_have_count(0)
