"""Renamed commands, clashes, roles and the rest of what a host can set."""

import re

import pytest

from lamush.conf import options
from tests.mush import flat
from tests.plugin import host

RENAMED = {"+combat": "+fight", "+hurt": "+wound", "+feedback": "+ask", "wield": "ready"}
OLD_NAMES = re.compile(r"\+combat|\+hurt|\+feedback|\bwield\b|`")


def test_a_hosts_command_keeps_its_key_and_its_aliases(mara):
    mara.character.cmdset.add(host.ClashingCmdSet)
    assert mara("+hurt 2") == mara("+ouch") == "The host's own hurt."
    assert mara("wield") == "The host's own draw."
    assert mara.body.wounds == 0


def test_a_renamed_command_works_beside_the_hosts(game, settings):
    settings.LAMUSH_COMMANDS = {"+hurt": "+wound", "+odds": None}
    mara = game.player("Mara")
    mara.character.cmdset.add(host.ClashingCmdSet)
    assert "Mara is Hurt" in mara("+wound 2")
    assert mara("+hurt") == "The host's own hurt."
    assert "not available" in mara("+odds 3 vs 2")


def test_prompts_refusals_and_notices_use_the_new_names(game, settings):
    settings.LAMUSH_COMMANDS = RENAMED
    mara, dom = game.players("Mara", "Dom", template="brawler")
    staff = game.player("Wren", staff=True)
    assert "+fight/attack" in mara("+fight/evade")
    assert "+wound/heal" in mara("+wound/hael 1") + mara("+help wound")
    assert "+ask/request" in mara("ready knife")
    mara("+ask/request knife=how: a kitchen%rmodel: Cleaver")
    assert "+ask" in staff.read()
    staff(f"+ask/approve {game.stored()['Request'][0]['id']}")
    assert "ready cleaver" in mara.read()
    mara("+fight/attack dom")
    assert "+fight/" in dom.read()
    for command in ("+fight/status", "+fight/attack", "+weapon", "+stat wits=3", "+wound mara=1"):
        dom(command)
    dom("+fight/evade"), dom("+fight/why 1"), dom("+fight/log")
    dom.disconnect(), dom.connect()
    for player in game.cast:
        assert not OLD_NAMES.search(player.everything), player.everything


def test_what_a_player_wrote_is_not_renamed(game, settings):
    settings.LAMUSH_COMMANDS = RENAMED
    mara = game.player("Mara")
    mara("+ask Help=Where did +hurt go?")
    assert "Where did +hurt go?" in mara(f"+ask {game.stored()['Request'][0]['id']}")


def test_staff_follow_their_lock(mara, dom, staff, refused, settings):
    settings.LAMUSH_LOCKS = {"staff": "tag(wizard)"}
    mara.character.tags.add("wizard")
    assert "no power over Dom" in refused(staff, "+hurt dom=1")
    assert "Dom is Bruised" in mara("+hurt dom=1")


def test_approvers_follow_their_lock_and_gain_nothing_else(
    game, mara, dom, staff, refused, settings
):
    settings.LAMUSH_LOCKS = {"approver": "perm(Armorer)"}
    mara.account.permissions.add("Armorer")
    staff.read()
    dom("+feedback/request knife=how: a kitchen%rmodel: Cleaver")
    assert ("Request" in mara.read(), staff.read()) == (True, "")
    approve = f"+feedback/approve {game.stored()['Request'][0]['id']}"
    assert "Only" in refused(staff, approve)
    assert "approved" in mara(approve)
    assert "private" in refused(mara, "+sheet dom")


def test_storytellers_follow_their_lock_even_by_handover(mara, dom, refused, settings):
    settings.LAMUSH_LOCKS = {"storyteller": "tag(judge)"}
    mara.character.tags.add("judge")
    assert refused(dom, "+judge/start")
    assert "Ambush" in mara("+judge/start Ambush")
    assert refused(mara, "+judge/handover dom")


def test_a_quelled_builder_is_no_staff(dom, staff, refused):
    staff("quell")
    assert "no power over Dom" in refused(staff, "+hurt dom=1")


def test_in_a_host_game_only_staff_set_traits(mara, staff, refused, settings):
    del settings.LAMUSH_PLAYERS_SET_STATS
    assert "Only staff" in refused(mara, "+stat brawl=5")
    assert "Brawl 5" in staff("+stat mara/brawl=5")


def test_the_rules_file_and_the_contest_function_are_the_hosts_to_name(settings, tmp_path):
    settings.LAMUSH_RULES = tmp_path / "house.toml"
    settings.LAMUSH_RULES.write_text('[blood]\npool = 12\n[la]\nmechanic = "outranked"')
    settings.LAMUSH_CONTEST = "tests.mush.higher_wins"
    rules = options.read_rules()
    assert (rules.blood.pool, rules.la.mechanic) == (12, "tests.mush.higher_wins")


@pytest.mark.parametrize("mxp", [True, False])
def test_an_mxp_client_is_told_not_to_parse_our_angle_brackets(mara, mxp):
    mara.disconnect(), mara.connect(MXP=mxp)
    lines = (mara("+combat/evade") + "\n" + mara("+hurt")).splitlines()
    assert "<name>" in flat(" ".join(lines))
    for line in lines:
        assert line.startswith("\x1b[2z") == (mxp and "<" in line)
