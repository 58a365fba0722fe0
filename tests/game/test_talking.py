"""The bundled game's descriptions, profiles, pages and mail."""

from functools import partial

import pytest
from evennia.utils import create, logger
from twisted.internet import reactor
from twisted.internet.task import Clock

from lamush.delivery import closing
from lamush.game import inputs, limits
from tests.mush import flat


@pytest.fixture
def pair(mush):
    return mush.players("Ann", "Bob")


def test_a_page_goes_to_those_named_and_then_to_the_same_again(mush, pair):
    (ann, bob), eve = pair, mush.player("Eve")
    assert "Say whom" in ann("page hello")
    assert "You paged Bob: hi" in ann("page bo=hi")
    ann("p :waves.")
    assert bob.read().endswith("Ann pages: hi\nFrom afar, Ann waves.")
    ann("page bob eve=both")
    assert eve.read() == "Ann pages (to Bob and Eve): both"
    assert "Ann to Bob: hi" in bob("page")
    assert "hi" not in eve("page")


def test_words_about_someone_are_not_paged_to_them_by_mistake(mush, pair):
    (ann, bob), eve = pair, mush.player("Eve")
    ann("p bob hi")
    ann("p Bob again")
    assert "p Eve=<words>. For Bob again, type: p =<words>" in flat(ann("p Eve is lying"))
    ann("p =Eve is lying")
    assert bob.read().endswith("Ann pages: hi\nAnn pages: again\nAnn pages: Eve is lying")
    assert not eve.read()
    ann("page eve hello")
    assert eve.read() == "Ann pages: hello"


def test_mail_takes_a_mux_s_switches(pair):
    ann, bob = pair
    ann("@mail bob=Elysium/Come.")
    assert "Sent to Ann: Fwd from Ann: Elysium" in bob("@mail/fwd 1=ann")
    assert "Deleted: Elysium" in bob("@mail/clear 1")


def test_mail_waits_for_its_reader_and_can_be_answered_and_deleted(pair):
    ann, bob = pair
    bob.disconnect()
    assert "Sent to Bob" in ann("+mail bob=Elysium/Come at ten/eleven.")
    bob.connect()
    assert "Elysium (new)" in bob("@mail")
    assert "Come at ten/eleven." in bob("@mail 1")
    assert "(new)" not in bob("@mail")
    bob("@mail/reply 1=Yes."), bob("@mail/delete 1")
    assert "no mail" in bob("@mail")
    assert "Re: Elysium" in ann("@mail")


def test_a_full_mailbox_refuses_the_whole_letter(pair, monkeypatch):
    ann, bob = pair
    ann("@mail bob=One/x")
    for limit in ("LETTERS_FROM_ONE", "MAILBOX"):
        with monkeypatch.context() as patch:
            patch.setattr(limits, limit, 1)
            assert "the limit" in ann("@mail ann,bob=Two/x")
    assert "no mail" in ann("@mail")
    assert "Two" not in bob("@mail")


def test_input_past_a_limit_is_refused_with_its_number(pair):
    for typed, limit in {
        "page bob=" + "x" * 4001: "4,000",
        "@mail bob=a/" + "x" * 4001: "4,000",
        "@desc me=" + "x" * 4001: "4,000",
        f"@mail bob={'x' * 81}/a": "80",
        "+finger/set notes=" + "x" * 501: "500",
        f"page {'bob,' * 20}bob=hi": "20",
    }.items():
        assert f"the limit is {limit}." in pair[0](typed)


def test_a_player_describes_nobody_else_and_a_builder_a_room(mush, pair):
    assert "only yourself" in pair[0]("@desc bob=Ugly.")
    assert "only yourself" in pair[0]("@desc here=Mine.")
    mush.room.locks.add("edit:perm(Builder)")
    mush.player("Wren", staff=True)("@desc here=One.%rTwo.")
    assert mush.room.db.desc == "One.|/Two."


def test_where_lists_people_by_room(mush, pair):
    pair[1].character.location = mush.new_room("Crypt")
    assert "Crypt: Bob." in pair[0]("+where")


def test_a_stop_waits_for_the_warning_or_until_everyone_has_left(pair, settings):
    settings.SHUTDOWN_WARNING = 30
    ann, bob = pair
    clock, stops = Clock(), []

    def warn():
        return closing.warn(lambda: stops.append(clock.seconds()), but=ann.account, clock=clock)

    warn()
    assert "Shutting down in 30 seconds" in bob.read()
    clock.pump([1] * 30)
    warn()
    bob.disconnect()
    clock.advance(1)
    assert warn() == 0
    assert stops == [30, 31, 31]


def test_someone_who_logs_in_during_the_warning_is_told_how_long_is_left(mush, pair, settings):
    settings.SHUTDOWN_WARNING = 30
    clock = Clock()
    closing.warn(list, clock=clock)
    clock.pump([1] * 9)
    eve = mush.player("Eve")
    clock.pump([1] * 5)
    assert eve.read().startswith("GAME: Shutting down in 20 seconds.")
    assert eve.everything.count("Shutting down") == pair[0].everything.count("Shutting down") == 1


def test_attack_and_dodge_run_our_forms(pair):
    ann, bob = pair
    assert "Ann will attack Bob" in ann("+attack bob")
    assert "Bob will" in bob("+dodge")


def test_a_backspace_from_a_raw_client_rubs_out_a_character(monkeypatch):
    typed = []
    monkeypatch.setattr(inputs.inputfuncs, "text", lambda _, line: typed.append(line))
    inputs.text(None, "\b+sheex\bz\x7ft")
    assert typed == ["+sheet"]


def test_a_channels_history_is_sent_by_the_games_thread_and_not_its_readers(pair, monkeypatch):
    """A send from another thread can garble the link to the Portal, and lose anyone's next line."""
    reader, handed_over = pair[0], []
    create.create_channel("Public", locks="listen:all()").connect(reader.account)
    monkeypatch.setattr(logger, "tail_log_file", lambda *_, callback: callback(["[-] Dom: hi\n"]))
    monkeypatch.setattr(reactor, "callFromThread", lambda *call: handed_over.append(partial(*call)))
    assert reader("channel/history public") == ""
    (show,) = handed_over
    show()
    assert reader.read() == "Dom: hi"
