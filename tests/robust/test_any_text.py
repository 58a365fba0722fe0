"""Arbitrary text after every command and switch."""

import re

import pytest
from django.db import transaction
from hypothesis import given, note
from hypothesis import strategies as st

from lamush.combat.rulesets import RULESETS
from lamush.commands.registry import VERBS
from tests.robust import phrasebook
from tests.robust.effort import effort
from tests.robust.referee import Referee, check_everything

FORMS = [
    f"{verb.key}/{switch}" if switch else verb.key
    for verb in VERBS.values()
    for switch in verb.forms
]
MOVES = [f"+combat/{verb}" for each in RULESETS.values() for verb in each.verbs]
PLAUSIBLE = [
    *phrasebook.PLAYER,
    *phrasebook.STORYTELLER,
    *phrasebook.STAFF,
    *(f"+combat/{move}" for moves in phrasebook.MOVES.values() for move in moves),
]
NAMES = ["Mara", "Dom", "Thug", "me", "here", "all"]
AWKWARD = [
    *"=,/:*#+-.'\"{}|%\\ \t\x00\x1b\u00a0\u200b\u0301\u202e\u00b2\u0663\u2460\u00df\u0130\ufdfa",
    *(" vs ", " to ", "%r", "%t", "|/", "|r", "{who}", "{0}", "%s", "$eval(1)", "how:", "for:"),
    *("0", "-1", "1", "100", "101", "1e9", "9" * 20, "x" * 61, "off", "named", "exception"),
]
WORDS = sorted({word for form in PLAUSIBLE for word in re.findall(r"[a-z]+", form)})

# A client's bytes are decoded before they get here, so there are no lone surrogates.
piece = st.sampled_from(AWKWARD) | st.sampled_from(NAMES + WORDS) | st.text(max_size=8)
text = st.text() | st.lists(piece, max_size=8).map("".join) | st.lists(piece).map(" ".join)


@pytest.fixture(params=["la", "revised"])
def table(request, mush, monkeypatch):
    """Types as a fighter in a fight that has played a round, or as staff who are running it."""
    mara, dom = mush.players("Mara", "Dom", template="clawed vampire")
    vesper = mush.player("Vesper", staff=True)
    vesper("+weapon/grant Mara=smg")
    mara("+feedback/request knife=how: found%rdesc: rusty")
    dom("+contest Mara=strength vs strength")
    vesper(f"+judge/start Ambush={request.param}")
    for player in (mara, dom):
        player("+combat/join")
    vesper("+npc/add Thug=gunman")
    vesper("+npc/do Thug=attack dom")
    for _ in range(4):
        vesper("+judge/skip mara")
        vesper("+judge/skip dom")
        vesper("+judge/resolve")
    referee = Referee(mush, monkeypatch)

    def type_and_take_back(command):
        for player in (mara, vesper):
            note(f"{player.name}> {command!r}")
            with transaction.atomic():
                referee.type(player, command)
                if not referee.refused:
                    check_everything()
                    # What was stored has to be readable afterwards, too.
                    for reading in ("+combat/status", "+combat/log", "+combat Mara"):
                        referee.type(vesper, reading)
                transaction.set_rollback(True)

    # Evennia's objects outlive a rollback, so none is made or deleted from here on.
    monkeypatch.setattr("lamush.services.staff.grants.issue", lambda *_: None)
    monkeypatch.setattr(type(mara.character.contents[0]), "delete", lambda _: True)
    return type_and_take_back


def test_every_form_answers_any_text_and_a_refusal_changes_nothing(table, request):
    # The two rulesets share out the forms that are the same in both.
    half = FORMS[request.node.callspec.params["table"] == "la" :: 2]

    @effort(2)
    @given(st.data())
    def run(data):
        for form in dict.fromkeys([*MOVES, *half]):
            table(f"{form} {data.draw(text)}")

    run()


def test_so_does_a_good_command_with_one_part_spoiled(table):
    @effort(40)
    @given(st.sampled_from(PLAUSIBLE), st.randoms(use_true_random=True), piece | text)
    def run(form, random, spoiler):
        moves = [move for each in phrasebook.MOVES.values() for move in each]
        known = {"name": NAMES, "party": NAMES, "record": range(1, 9), "move": moves}
        verb, rest = re.fullmatch(
            r"(\W?\w+)(.*)", phrasebook.filled(form, random, **known)
        ).groups()
        parts = re.findall(r"\w+|\W", rest or " ")
        at = random.randint(1, len(parts))
        parts[at : at + random.randint(0, 1)] = [spoiler]
        table(verb + "".join(parts))

    run()
