"""The pages behind nginx and HTTPS, set up as the manual says."""

import re
import socket
import ssl
import subprocess
from contextlib import closing
from http.client import HTTPConnection, HTTPSConnection
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.live.client import PASSWORD, TIMEOUT
from tests.live.programs import installed
from tests.live.web.browser import another_tab, do, gate, sign_up, vitals

MANUAL = Path(__file__).parents[3] / "docs/going-public.md"
FRAME = """
daemon off; master_process off; pid nginx.pid;
error_log stderr notice; error_log error.log;
events {{}}
http {{
    access_log access.log;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
    uwsgi_temp_path .; scgi_temp_path .;
    {}
}}
"""
CERTIFICATE = (
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN=127.0.0.1"
    " -keyout privkey.pem -out fullchain.pem"
)


@pytest.fixture
def proxied(make_server, tmp_path):
    """A game that has yet to start, and its public address."""
    nginx, game = installed("nginx"), make_server()
    port = game.port + 9
    with (game.game_dir / "server/conf/settings.py").open("a") as settings:
        settings.write(f'LAMUSH_PUBLIC_URL = "https://127.0.0.1:{port}"\n')
    site = re.search(r"(?s)```nginx\n(.*?)```", MANUAL.read_text())[1]
    for theirs, ours in {
        "listen [::]:80;": "",
        "listen [::]:443 ssl;": "",
        "listen 80": f"listen 127.0.0.1:{game.port + 8}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/letsencrypt/live/game.example": str(tmp_path),
        ":4001;": f":{game.port + 1};",
        ":4002;": f":{game.port + 2};",
    }.items():
        assert theirs in site
        site = site.replace(theirs, ours)
    assert site.count("listen ") == site.count("listen 127.0.0.1:")
    (tmp_path / "nginx.conf").write_text(FRAME.format(site))
    subprocess.run([installed("openssl"), *CERTIFICATE.split()], cwd=tmp_path, check=True)
    command = [nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as proxy:
        try:
            # It listens before it says anything.
            assert "[notice]" in proxy.stderr.readline()
            socket.create_connection(("127.0.0.1", port), TIMEOUT).close()
            yield game, f"https://127.0.0.1:{port}"
        finally:
            proxy.terminate()


def test_one_setting_serves_play_logging_out_and_the_admin_over_https(proxied, new_page):
    game, address = proxied
    game.start()
    with closing(HTTPConnection("127.0.0.1", game.port + 8, TIMEOUT)) as plain:
        plain.request("GET", "/odds/?a=1")
        assert plain.getresponse().headers["Location"] == "https://game.example/odds/?a=1"

    page, sockets = new_page(ignore_https_errors=True), []
    page.on("websocket", lambda opened: sockets.append(opened.url))
    sign_up(page, address, "Remote")
    do(page, "+combat/spar", "waits for you")
    assert {each.partition("?")[0] for each in sockets} == {f"wss://127.0.0.1:{game.port + 9}/ws"}
    assert {cookie["secure"] for cookie in page.context.cookies()} == {True}
    other = another_tab(page)
    page.get_by_role("button", name="Log out").click()
    for tab in (page, other):
        expect(gate(tab)).to_be_visible()
    other.close()

    page.goto(f"{address}/admin/")
    page.get_by_label("Username").fill(game.admin_name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    expect(page.get_by_role("link", name="Requests")).to_be_visible()
    playing = page.context.new_page()
    playing.goto(address)
    expect(vitals(playing)).to_contain_text(game.admin_name)
    page.get_by_role("link", name="Change password").click()
    expect(page.get_by_label("Old password")).to_be_visible()
    page.get_by_role("button", name="Log out").click()
    expect(gate(playing)).to_be_visible()
    assert "Traceback" not in game.log


def test_no_log_holds_a_logins_key_while_the_game_is_down(proxied, tmp_path):
    game, _ = proxied
    trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
    trust.check_hostname = False
    with closing(HTTPSConnection("127.0.0.1", game.port + 9, context=trust)) as browser:
        # nginx has logged a request by the time that it answers the next.
        for path in ("/ws?the-key&1&chromium", "/odds/", "/rules/"):
            browser.request("GET", path)
            with browser.getresponse() as reply:
                assert (reply.status, b"Bad Gateway" in reply.read()) == (502, True)
    for log in ("error.log", "access.log"):
        assert "/odds/" in (tmp_path / log).read_text()
        assert "the-key" not in (tmp_path / log).read_text()
