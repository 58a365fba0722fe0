"""Lines that come with no session, help under other prefixes, and commands that are left out."""

import re
from unittest.mock import Mock

import pytest
from evennia.commands import command
from evennia.commands.default import help as stock_help
from evennia.commands.default.cmdset_character import CharacterCmdSet
from evennia.commands.default.general import CmdPose, CmdSay
from evennia.utils.evmenu import EvMenu
from evennia.utils.evmore import EvMore

from lamush.commands import cmdset
from lamush.commands.registry import VERBS
from lamush.conf.names import renamed
from lamush.render.audiences import phrases
from tests.mush import committed, flat
from tests.plugin import host


def executed(player, line):
    with committed():
        player.character.execute_cmd(line)
    return player.read()


def test_execute_cmd_and_force_reach_our_commands(mara, dom, staff):
    assert "Waiting for Dom" in executed(mara, "+combat/attack dom")
    dom.character.locks.add("edit:perm(Builder)")
    staff("force dom=+combat/evade")
    assert dom.body.wounds == 4


def test_with_no_session_the_hosts_names_still_win_and_its_near_names_do_not(mara):
    mara.character.cmdset.add(host.ClashingCmdSet)
    assert executed(mara, "+hurt 2") == "The host's own hurt."
    assert executed(mara, "wield") == "The host's own draw."
    assert executed(mara, "+roll 3").startswith("#")


@pytest.mark.parametrize(("line", "answer"), [("+hurt 2", "is Hurt"), ("help +hurt", "+hurt/undo")])
def test_a_line_typed_in_the_pager_is_run(mara, line, answer):
    mara.character.cmdset.add(CharacterCmdSet)
    EvMore(mara.character, "line\n" * 500, session=mara.session)
    assert answer in mara(line)


def test_a_menu_keeps_its_lines(mara):
    EvMenu(mara.character, {"start": lambda _: ("Choose", {"key": "a", "goto": "start"})})
    executed(mara, "+hurt 2"), mara("+hurt 2")
    assert mara.body.wounds == 0


def test_help_finds_a_command_by_its_sign_when_no_prefix_is_ignored(game, settings, monkeypatch):
    settings.CMD_IGNORE_PREFIXES = ""
    monkeypatch.setattr(cmdset, "_class_of", cmdset._class_of.__wrapped__)
    for module in (command, stock_help):
        monkeypatch.setattr(module, "CMD_IGNORE_PREFIXES", "")
    mara = game.player("Mara")
    mara.character.cmdset.add(CharacterCmdSet)
    for name in ("+roll", "+hurt"):
        assert f"Help for {name}" in re.sub(r"\|\w", "", mara(f"help {name}"))
        mara("q")


@pytest.mark.parametrize("gone", [key for key in VERBS if key.startswith("+")])
def test_no_sentence_of_ours_names_a_command_that_is_left_out(settings, gone):
    settings.LAMUSH_COMMANDS = {gone: None}
    sentences = [each for wordings in phrases().values() for each in wordings.values()]
    assert not [s for s in sentences if re.search(rf"\{gone}\b", renamed(s))]


def test_a_refusal_keeps_its_reason_and_loses_its_advice(game, settings):
    gone = ["+feedback", "+sheet", "+npc", "+roll", "+news", "+blood", "+prove"]
    settings.LAMUSH_COMMANDS, settings.LAMUSH_PLAYERS_SET_STATS = dict.fromkeys(gone), False
    mara, dom = game.players("Mara", "Dom")
    assert flat(mara("+stat brawl=5")) == "Only staff can set those traits."
    assert flat(mara("wield knife")) == "There is no approved weapon to hand."
    script = """+help; +help combat; +help sheet; +help judge/start; +stat; +weapon; +armor;
    +hurt 9; +hurt/heal 1; +judge/start; +judge/resolve; +judge/end; +combat; +combat/why 1;
    +contest 3 vs 2; +combat/attack mara; +power; +willpower; +frenzy; +odds"""
    for line in script.split(";"):
        dom(line.strip())
    assert not re.findall(
        "|".join(rf".*\{key}\b.*" for key in gone), dom.everything + mara.everything
    )


def test_a_sentence_of_the_games_keeps_its_fact_and_loses_its_advice(game, settings):
    settings.LAMUSH_COMMANDS = {"wield": None}
    assert "A spar: only you see it, and nothing in it lasts.\n" in game.player("Mara")(
        "+combat/spar"
    )


@pytest.mark.parametrize(
    "line", ["say", "say Yes.", "say hush", "pose", "pose waves.", ":'s here."]
)
def test_logging_changes_nothing_else_that_the_stock_say_and_pose_do(game, settings, line):
    """Ours has a copy of `say`'s steps, which a new Evennia could change."""
    mara, dom = game.players("Mara", "Dom")
    mara.learn(CmdPose, CmdSay)
    mara("+scene/start")
    speaker = mara.character
    speaker.at_pre_say = Mock(side_effect=lambda words, **_: words != "hush" and words.upper())
    speaker.at_say = Mock(wraps=speaker.at_say)

    def outcome(logs_poses):
        settings.LAMUSH_LOG_POSES = logs_poses
        speaker.at_pre_say.reset_mock(), speaker.at_say.reset_mock(), dom.read()
        return mara(line), dom.read(), speaker.at_pre_say.mock_calls, speaker.at_say.mock_calls

    assert outcome(True) == outcome(False)
