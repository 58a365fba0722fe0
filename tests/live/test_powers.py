"""Powers over telnet, by a player, a retainer and an NPC, with a restart in the middle."""

from tests.live.play import NO_CHANCE, flat


def test_powers_in_and_out_of_a_scene_survive_a_restart(make_server):
    game = make_server(settings=NO_CHANCE).start()
    vesper, mara, dom = map(game.player, ("Vesper", "Mara", "Dom"))
    mara.do("+stat/template tzimisce")
    dom.do("+stat/template brawler")
    dom.do("+npc/retainer Ivo=ventrue")
    dom.do("+npc/do ivo=power dread gaze=mara")
    assert "Ivo means to use Dread Gaze on Mara" in flat(mara.read())

    vesper.do("+judge/start Chantry")
    vesper.do("+npc/add Mage=tremere")
    assert "-1 on actions" in flat(mara.do("+contest/accept"))
    mara.do("+combat/join")
    assert "needs 2 rounds" in flat(mara.do("+power horrid form"))
    mara.do("+combat/attack mage")
    vesper.do("+npc/do mage=power campfire=mara")
    assert "Mage (NPC) uses Campfire on Mara" in flat(vesper.do("+judge/resolve"))
    assert "+frenzy/check Mara=fear" in flat(mara.read())
    watched = flat(dom.read())
    assert "caught in flames" in watched
    assert "Campfire" not in watched

    game.restart()
    vesper, mara = game.connect(), game.connect()
    vesper.log_in("Vesper"), mara.log_in("Mara")
    assert "calling on Horrid Form" in flat(mara.do("+combat/status"))
    mara.do("+combat/again")
    assert "Mara swells into something monstrous" in flat(vesper.do("+judge/resolve"))
    assert "Horrid Form, for a fight's length" in flat(mara.do("+combat"))
    assert "Blood: 8/10" in mara.do("+blood")
    vesper.do("+judge/end")
    assert "Horrid Form" not in mara.do("+sheet")
    assert "Traceback" not in game.log
