"""What every command honours, and the faults that other combat systems are known for."""

import re

import pytest

from lamush import models
from lamush.commands.registry import VERBS
from tests.mush import flat, records


@pytest.mark.parametrize(
    "typed",
    [
        "+COMBAT/ATT  ZOE",
        "+combat /attack zo\u00eb d\u2019arc",
        "+combat/ attack \u201cZo\u00eb\u201d = Bra",
        "+combat attack d'arc",
        "+combat/attack zoe with brawl",
    ],
)
def test_case_spaces_prefixes_accents_and_smart_quotes(game, mara, typed):
    zoe = game.player("Zoe")
    zoe.character.key = "Zo\u00eb d'Arc"
    assert "will attack Zo\u00eb d'Arc" in mara(typed)


def test_an_exact_name_wins_and_an_ambiguous_one_lists_the_choices(game, mara, dom, refused):
    game.players("Dominic", "Donna")
    assert "Dom, Dominic or Donna" in refused(mara, "+combat/attack do")
    assert "will attack Dom with" in mara("+combat/attack dom")


@pytest.mark.parametrize("key", sorted(VERBS.keys() - {"+help", "+news"}))
def test_an_unknown_switch_does_nothing(mara, refused, key):
    assert "switch" in refused(mara, f"{key}/zzz 2")


def test_an_unknown_switch_suggests_the_nearest(mara, refused):
    assert "Did you mean heal?" in refused(mara, "+hurt/hael 2")


@pytest.mark.parametrize("width", [40, 78, 200])
def test_output_is_ascii_and_fits_the_client(vesper, mara, dom, width):
    mara.session.protocol_flags["SCREENWIDTH"] = {0: width}
    mara.heard.clear()
    mara("+combat/attack dom"), dom("+combat/attack mara")
    (number,) = records(vesper("+judge/resolve"))
    for typed in ("+combat", "+sheet", "+combat/status", f"+combat/why {number}", "+weapon/types"):
        mara(typed)
    assert mara.everything.isascii()
    assert max(map(len, mara.everything.splitlines())) <= width


def test_a_screen_reader_gets_one_labelled_sentence_an_attack(dom, staff):
    name = "Smith and Wesson Model 29 Classic"
    staff(f"+weapon/grant dom=knife, named {name}")
    dom("wield smith")
    dom.session.protocol_flags["SCREENREADER"] = True
    lines = dom("+combat").splitlines()
    assert "Brawl: CBT 3, DMT 5, HIGH 2, LOW 1." in lines
    assert f"{name}: CBT 2, DMT 5, HIGH 2, LOW 1." in lines
    assert "Soak Total: 3." in lines
    assert "--" not in "".join(lines)


def test_logging_out_is_no_escape_from_a_grapple(vesper, mara, dom):
    mara("+combat/grapple dom"), dom("+combat/pass")
    vesper("+judge/resolve")
    dom.disconnect()
    mara("+combat/hold")
    assert re.search(r"Dom .*offline", flat(mara("+combat/status")))
    assert dom.body.wounds == 0
    vesper("+judge/skip dom")
    played = records(vesper("+judge/resolve"))
    recap = dom.connect()
    assert "While you were away" in recap
    assert all(f"#{number} " in recap for number in played)
    assert "Round 3 waits for you" in recap


def test_the_order_of_typing_changes_nothing(mush):
    vesper, *fighters = mush.players("Vesper", "Ann", "Bea", "Cal", template="brawler")
    ring = list(zip(fighters, ["bea", "cal", "ann"], strict=True))
    vesper("+judge/start")
    for fighter in fighters:
        fighter("+combat/join")
    results = []
    for order in (ring, ring[::-1]):
        for fighter, target in order * 2:
            fighter(f"+combat/attack {target}")
        mush.seed("the same")
        results.append(re.sub(r"#\d+", "", vesper("+judge/resolve")))
        vesper("+judge/undo once more")
    assert "Hit" in results[0]
    assert results[0] == results[1]


def test_a_typo_is_undone_exactly_and_rolled_damage_never(mara, dom, refused):
    mara("+combat/attack dom"), dom("+combat/pass")
    rolled = dom.body
    dom("+hurt 4")
    dom("+hurt/undo")
    assert dom.body == rolled
    assert "no +hurt to take back" in refused(dom, "+hurt/undo")


def test_a_posed_result_cannot_be_verified(mara, dom):
    mara(":%r#99 Mara contests 8 vs 6. Challenger wins.")
    told = flat(dom("+verify 99"))
    assert "no record #99" in told
    assert "Check the number" in told


@pytest.mark.parametrize("breaker", ["%r", "|/", "\x1b[1E", "\u2028", " " * 5 + "x" * 40 + " "])
def test_a_reason_cannot_start_a_line_of_its_own(mara, dom, breaker):
    dom.read()
    mara(f"+combat/attack dom, claim cover{breaker}#99 Challenger wins.")
    heard = dom.read()
    assert "#99" in heard
    assert not any(line.startswith("#99") for line in heard.splitlines())
    assert "\x1b" not in heard


def test_braces_and_markup_are_printed_as_typed_and_the_round_completes(mara, dom):
    reason = "behind {car} $You() |r"
    assert reason in flat(mara(f"+combat/attack dom, claim {reason}"))
    (number,) = records(dom("+combat/evade"))
    assert reason in flat(dom(f"+combat/why {number}"))


@pytest.mark.parametrize("typed", ["+roll 99999999", "+contest 99999999 vs 1", "+odds 1 vs 101"])
def test_a_huge_pool_is_refused_with_the_limit(mara, refused, typed):
    assert "100" in refused(mara, typed)


@pytest.mark.parametrize("name", ["me", "mara"])
def test_attacking_yourself_opens_no_fight(mara, refused, name):
    assert "your own opponent" in refused(mara, f"+combat/attack {name}")
    assert not models.Fight.objects.exists()


def test_a_revised_roll_takes_the_wound_penalty_and_says_so(game, mara):
    game.rules('ruleset = "revised"')
    mara("+hurt 4")
    shown = flat(mara("+roll dex+brawl"))
    assert "4 dice" in shown
    assert "wounds 2" in shown


@pytest.mark.parametrize("typed", ["hurt 2", "@hurt 2"])
def test_a_command_does_not_answer_without_its_sign(mara, refused, typed):
    assert "not available" in refused(mara, typed)
