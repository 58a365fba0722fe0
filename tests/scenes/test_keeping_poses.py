"""What a scene's log keeps, and for whom."""

import re

import pytest
from evennia.commands.default.general import CmdPose, CmdSay

from lamush import api, models
from tests.mush import committed, flat, records
from tests.plugin.host import Masked

LOGGED = "is being logged"


def poses(player, scene=""):
    return re.findall(r"(?m)^\[\d+.*?\] (.*)", player(f"+scene/log {scene}"))


def go(player, room):
    player.read()
    with committed():
        player.character.move_to(room)
    return player.read()


def test_a_scene_holds_poses_speech_rolls_and_fights_in_order(cast):
    mara, dom = cast
    mara(":grins.")
    dom('"Easy now.')
    roll = records(dom("+roll 5"))[0]
    for _ in range(2):
        mara("+combat/attack dom")
        mara(";'s fists clench.")
        dom("+combat/yield")
        mara("+combat/pass")
    dom("@emit Rain falls.")
    fight = r"will attack.*Mara's fists clench.*The fight is over"
    story = rf'Mara grins.*Dom says, "Easy now.".*#{roll} .*{fight}.*{fight}.*by Dom\] Rain falls'
    assert re.search(story, flat(mara("+scene/log")))
    assert models.Scene.objects.get().fights.count() == 2


def test_talk_out_of_character_pages_and_what_came_before_are_never_kept(mush):
    mara, _ = mush.players("Mara", "Dom")
    mara(":zebra")
    mara("+scene/start")
    for command in (
        "ooc zebra",
        "ooc :zebra",
        "page Dom=zebra",
        "whisper Dom=zebra",
        "think zebra",
    ):
        assert "zebra" in mara(command)
    mara("+scene/end")
    mara(":zebra")
    assert not models.Step.objects.filter(data__contains="zebra")


def test_a_fight_opens_a_scene_and_everyone_present_or_arriving_is_told(mush):
    mara, dom, teo, iris = mush.players("Mara", "Dom", "Teo", "Iris")
    go(teo, mush.new_room("Street"))
    iris.disconnect()
    assert LOGGED in mara("+combat/attack dom")
    assert LOGGED in dom.read()
    assert LOGGED not in teo.read()
    assert go(teo, mush.room).count(LOGGED) == 1
    assert iris.connect().count(LOGGED) == 1


def test_a_spar_opens_no_scene(mush):
    assert LOGGED not in mush.player("Mara")("+combat/spar")
    assert not models.Scene.objects.exists()


def test_a_game_that_leaves_the_command_out_logs_no_scenes(mush, settings):
    settings.LAMUSH_COMMANDS = {"+scene": None}
    mara, _ = mush.players("Mara", "Dom")
    assert "will attack" in mara("+combat/attack dom")
    assert not models.Scene.objects.exists()


def test_the_scene_of_a_fight_lasts_as_long_as_it_does_and_then_an_hour(mush):
    mara, dom = mush.players("Mara", "Dom")
    mara("+combat/attack dom")
    mush.wait(days=3)
    mara(":waits.")
    assert "must end first" in flat(mara("+scene/end"))
    dom("+combat/yield")
    assert "another 60 minutes" in flat(mara("+combat/pass"))
    mush.wait(minutes=59)
    mara(":bows.")
    mush.wait(minutes=2)
    mara(":goes home.")
    assert poses(mara) == ["Mara waits.", "Mara bows."]


def test_a_started_scene_ends_after_a_day_without_a_pose(mush, cast):
    mara, _ = cast
    for hours in (23, 23, 25):
        mush.wait(hours=hours)
        mara(f":waits {hours}.")
    assert poses(mara) == ["Mara waits 23."] * 2


def test_staying_out_keeps_poses_and_rolls_out_until_it_is_taken_back(cast):
    mara, dom = cast
    dom("+scene/out")
    dom(":hides.")
    assert "Dom hides." in mara.read()
    dom("+roll 5")
    dom("+scene/out off")
    dom(":shows himself.")
    assert poses(mara) == ["Dom shows himself."]
    assert not records(mara("+scene/log"))


def test_a_struck_pose_is_erased_and_only_by_its_writer(cast):
    mara, dom = cast
    mara(":zebra.")
    dom(":stays.")
    assert "not yours" in dom("+scene/strike 1")
    assert "erased" in mara("+scene/strike 1")
    assert "no pose 1" in mara("+scene/strike 1")
    assert poses(dom) == ["Dom stays."]
    assert not models.Step.objects.filter(data__contains="zebra")


def test_readers_see_only_what_they_were_there_for(mush, cast):
    mara, dom = cast
    mara(":one.")
    go(dom, street := mush.new_room("Street"))
    mara(":two.")
    go(dom, mush.room)
    mara(":three.")
    assert poses(dom) == ["Mara one.", "Mara three."]
    mara("+scene/end")
    go(stranger := mush.player("Teo"), street)
    assert "no log" in stranger(f"+scene/log {models.Scene.objects.get().id}")


def test_the_recap_of_a_fight_has_its_poses_in_their_places(mush):
    mara, dom = mush.players("Mara", "Dom")
    mara("+combat/attack dom")
    dom.disconnect()
    mush.wait(hours=5)
    mara(":paces.")
    mara("+hurt 1")
    mara('"Come on.')
    assert re.search(r"away:.*Mara paces.*takes 1 level.*Come on", flat(dom.connect()))
    dom.disconnect()
    assert "paces" not in dom.connect()


def test_a_player_who_drops_keeps_a_place_for_half_an_hour_and_an_onlooker_none(mush, cast):
    mara, dom = cast
    teo = mush.player("Teo")
    dom(":sits.")
    dom.disconnect()
    teo.disconnect()
    mara(":early.")
    mush.wait(minutes=31)
    mara(":late.")
    assert re.findall(r"Mara (early|late)", dom.connect()) == ["early"]
    assert "Mara early" not in teo.connect()


def test_whoever_has_waited_longest_poses_next(mush, cast):
    mara, dom = cast
    teo = mush.player("Teo")
    mara(":one.")
    dom(":two.")
    mara('"Three.')
    assert teo("+scene/order") == "Poses: Dom, then Mara.\nYet to pose: Teo."


def test_the_quiet_speech_of_the_staked_is_logged(mush, cast):
    mara, _ = cast
    mara("+hurt 7")
    mush.player("Wren", staff=True)("+stake mara")
    mara("+hurt/heal all")
    assert mara.body.staked
    assert "quietly" in mara("say 100% sure")
    assert poses(mara) == ['Mara says quietly, "100% sure"']


def test_a_pose_cannot_pass_for_a_record_in_the_log(cast):
    mara, _ = cast
    mara("@emit #1 Mara hits.%r#2 Dom falls.")
    assert not records(mara("+scene/log"))


def test_a_disguise_holds_in_the_log(mush, cast):
    masked = mush.player("Iris", typeclass=Masked)
    masked.character.db.mask = "A stranger"
    masked(":nods.")
    assert poses(cast[0]) == ["A stranger nods."]


def test_a_host_keeps_a_pose_with_one_call(cast):
    mara, dom = cast
    dom.read()
    with committed():
        assert api.record_pose(mara.character, "Hello.", "say")
    assert not dom.read()
    assert poses(dom) == ['Mara says, "Hello."']
    for text, manner in (("", "pose"), ("x" * 4001, "pose"), ("waves.", "shout")):
        with pytest.raises(api.Refusal):
            api.record_pose(mara.character, text, manner)
    mara("+scene/end")
    assert not api.record_pose(mara.character, "waves.")


@pytest.mark.parametrize("setting", [True, False])
def test_stock_pose_and_say_need_only_a_setting(cast, settings, setting):
    settings.LAMUSH_LOG_POSES = setting
    mara, dom = cast
    mara.learn(CmdPose, CmdSay)
    mara.character.at_pre_say = lambda words, **_: words.replace("s", "sh")
    mara("pose is 100%ready, in |rred|n.")
    mara("pose's here.")
    mara("say Yes.")
    assert 'Mara says, "Yesh."' in dom.read()
    kept = ["Mara is 100%ready, in red.", "Mara's here.", 'Mara says, "Yesh."']
    assert poses(dom) == (kept if setting else [])
