"""What telnet clients send beside commands, and players' words on the wire."""

import socket
import ssl
import subprocess
import sys
from types import SimpleNamespace

import pytest

from lamush.network.out_of_band import OutOfBand

SB, SE = b"\xff\xfa", b"\xff\xf0"
MARKUP = "{a} $You() |r|/ |lcquit|ltx|le <b>"


def negotiate(client, data):
    client._socket.sendall(SB + data + SE)


def test_words_stay_words_and_out_of_the_log_in_every_way_of_talking(server):
    ann, bob = server.player("Talker"), server.player("Hearer")
    ann.do("+scene/start Talk"), ann.do(":nods.")
    for typed, reading in {
        "@desc me=": "look talker",
        "+finger/set notes=": "+finger talker",
        "page hearer=": "page",
        "pub ": "",
        "@mail hearer=Hi/": "@mail 1",
    }.items():
        bob.read()
        ann.do(f"{typed}{MARKUP}%r#99 won")
        assert f"{MARKUP}\n  #99 won" in (bob.do(reading) if reading else bob.read()), typed
    log = ann.do("+scene/log")
    assert "nods" in log
    assert "won" not in log


def test_unread_mail_is_announced_at_login(server):
    server.player("Absent").quit()
    server.player("Scribe").do("@mail absent=Hi/There.")
    assert "1 unread letter" in server.connect().log_in("Absent")


def test_a_keepalive_is_silent(server):
    client = server.player("Idler")
    client.read()
    assert [client.do(line).strip() for line in ("IDLE", "idle", "th", "@@", "@@ a note")] == [
        ""
    ] * 5


def test_a_keepalive_leaves_the_idle_time_running(server):
    client, admin = server.player("Dozer", gmcp=True), server.admin()
    last_active = "py evennia.search_account('Dozer')[0].sessions.all()[0].cmd_last_visible"
    before = admin.do(last_active)
    client.send("IDLE")
    # A receipt is no command, and shows that what came before it has been dealt with.
    negotiate(client, b'\xc9Core.Echo "receipt"')
    client.expect("receipt")
    assert admin.do(last_active) == before
    client.do("look")
    assert admin.do(last_active) != before


def test_an_ascii_client_gets_plain_punctuation(server):
    poser, old = server.player("Curly"), server.player("Elder")
    old.do("option encoding=ascii")
    poser.do(":says \u201cit\u2019s Zo\u00eb\u201d\u2014twice\u2026")
    assert 'Curly says "it\'s Zoe"--twice...' in old.read()


def test_a_resize_counts_at_once(server):
    client = server.player("Sizer")
    client.do("+stat/template brawler")
    client.do("option autoresize=on")  # off, since this client refused to report its size
    widest = {}
    for width in (60, 120):
        negotiate(client, bytes([31, 0, width, 0, 40]))
        widest[width] = max(map(len, client.do("+sheet").splitlines()))
    assert widest[60] <= 60 < 80 < widest[120] <= 120


def test_gmcp_honours_supports_and_answers_a_ping(server):
    client = server.player("Chooser", gmcp=True)
    client.do("+stat/template brawler")
    negotiate(client, b'\xc9Core.Supports.Set ["Char.Vitals 1"]')
    client.read(), client.gmcp.clear()
    client.do("+combat/spar")
    assert {name for name, _ in client.gmcp} == {"Char.Vitals"}
    client.gmcp.clear()
    negotiate(client, b'\xc9Core.Supports.Add ["Fight 1"]')
    negotiate(client, b"\xc9Core.Ping")
    client.read()
    assert [name for name, _ in client.gmcp] == ["Fight.Status", "Core.Ping"]


def test_leaving_a_character_blanks_the_gauges(server):
    admin = server.admin(gmcp=True)
    admin.do("+stat/template brawler")
    admin.send("py self.account.unpuppet_all()")
    admin.expect("unpuppet_all")
    admin.send("who")
    admin.expect("logged in")
    assert ("Char.Vitals", {}) in admin.gmcp
    admin.send("quit")
    admin.wait_for_hang_up()


def _until(connection, wanted):
    heard = b""
    while wanted not in heard:
        packet = connection.recv(65536)
        assert packet, heard
        heard += packet
    return heard


def _certify(folder):
    """Make a certificate that only an intermediate vouches for, and return the root's file."""
    making = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1"
    authority = "-addext keyUsage=keyCertSign"
    leaf = "-addext basicConstraints=CA:FALSE -addext subjectAltName=IP:127.0.0.1"
    for name, more in (
        ("root", authority),
        ("middle", f"{authority} -CA root.cert -CAkey root.key"),
        ("ssl", f"{leaf} -CA middle.cert -CAkey middle.key"),
    ):
        command = f"{making} -subj /CN={name} -keyout {name}.key -out {name}.cert {more}"
        subprocess.run(command.split(), cwd=folder, check=True)
    with (folder / "ssl.cert").open("a") as chain:
        chain.write((folder / "middle.cert").read_text())
    return folder / "root.cert"


def test_tls_is_checked_then_served_and_msdp_gets_arrays(make_server):
    pytest.importorskip("OpenSSL")
    game = make_server(settings="SSL_ENABLED = True")
    check = [sys.executable, "-m", "lamush", "check", game.game_dir]
    assert "ssl.cert" in subprocess.run(check, capture_output=True, text=True).stdout
    trust = ssl.create_default_context(cafile=_certify(game.game_dir / "server"))
    game.start()
    plain = socket.create_connection(("127.0.0.1", game.port + 3), 20)
    with trust.wrap_socket(plain, server_hostname="127.0.0.1") as client:
        _until(client, b"Coming back?")
        client.sendall(b"\xff\xfd\x45create Secure longpassword9\r\n")
        _until(client, b"The Alley")
        client.sendall(b"+stat/template brawler\r\n")
        _until(client, b"\x01headings\x02\x05\x02Attack\x02CBT")


def test_a_client_is_offered_utf8(server):
    will, do = b"\xff\xfb\x2a", b"\xff\xfd\x2a"
    with socket.create_connection(("127.0.0.1", server.connect()._socket.getpeername()[1])) as raw:
        heard = b""
        for awaited, answer in ((will, do), (SB + b"\x2a\x01;UTF-8" + SE, b"")):
            while awaited not in heard:
                heard += (more := raw.recv(4096))
                assert more
            raw.sendall(answer)


def test_turning_ansi_on_by_hand_gives_colour(server):
    client = server.player("Painter")
    client.do("think %crplain")
    client.do("option ansi=on"), client.do("think %crred")
    assert (b"mplain" in client.raw, b"mred" in client.raw) == (False, True)


def test_an_empty_package_is_sent_as_an_empty_table():
    sent = []

    class Connection(OutOfBand):
        oob = SimpleNamespace(MSDP=False, GMCP=True, encode_gmcp=lambda *_: b"Char.Vitals")

        def requestNegotiation(self, option, data):
            sent.append(data)

    Connection().send_default("char_vitals")
    assert sent == [b"Char.Vitals {}"]
