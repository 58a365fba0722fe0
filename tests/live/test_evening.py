"""Whole scenes over telnet, in a game where the higher total wins so that the story is fixed."""

import re

from tests.live.play import flat, number_in, records


def come_back(game, name):
    client = game.connect()
    return client, flat(client.log_in(name) + client.read())


def test_an_evening_with_a_storyteller_and_four_players(fixed_server):
    game = fixed_server
    vesper, mara, dom, iris, teo = map(game.player, ("Vesper", "Mara", "Dom", "Iris", "Teo"))
    mara.do("+stat/template clawed vampire")
    dom.do("+stat/template brawler")
    dom.do("+stat brawl=5")
    iris.do("+stat/template vampire")
    iris.do("+stat dominate=1")
    teo.do("+stat/template gunman")
    teo.do("+stat dodge=0, dex=2")
    filed = teo.do("+feedback/request heavy pistol=how: a pawnshop contact%rmodel: Colt 1911")
    game.admin().do(f"+feedback/approve {number_in(filed, 'Request')}")
    teo.do("wield colt")

    vesper.do("+judge/start Alley ambush")
    for player in (mara, dom, iris, teo):
        player.do("+combat/join")
    vesper.do("+npc/add Thug1, Thug2=gunman")
    vesper.do("+npc/add Thug3=knifeman")
    vesper.do("+npc/do Thug1=attack teo")
    vesper.do("+npc/do Thug2=attack mara")
    vesper.do("+npc/do Thug3=attack dom")
    teo.do("+combat/default evade")
    teo.do("+combat/attack thug1")
    teo.do("+combat/claim thug1=the dumpster is between us")
    assert "Thug1, Thug2 or Thug3" in mara.do("+combat/att thug=claws")
    assert "against your 0" in flat(mara.do("+combat/att thug2=claws"))
    dom.do("+combat/grapple thug3")
    iris.do("+combat/power Dominate=thug3")
    assert "Everyone has declared" in vesper.read()

    first = flat(vesper.do("+judge/resolve"))
    # DMT 8 ties soak 6 with Advantage, so LOW. Then her claws' DMT 9 beats soak 3.
    assert "LOW, 2 levels. Mara is Hurt." in first
    assert "HIGH, 5 aggravated. Thug2 is Mauled." in first
    assert "Dominate" in first
    assert "Dominate" not in dom.read() + teo.read() + mara.read()
    # Dom's 8 lost to the knife's 5 with Advantage twice.
    assert "Dom is Injured" in first

    mara.do("+hurt 4")
    assert "Mara is Hurt again" in mara.do("+hurt/undo")

    teo.close()
    vesper.expect("Teo has disconnected")
    grab = int(re.search(r"#(\d+) Dom \(Brawl 8\) grabs", first)[1])
    dom.do(f"+combat/dispute {grab}=Wasn't he blinded by the headlights?")
    replayed = flat(vesper.do(f"+judge/rule {grab}=advantage dom/headlights"))
    assert "same dice" in replayed
    assert "Dom has Thug3" in replayed
    assert "Health: Unhurt" in dom.do("+hurt")

    assert "standing order applies" in vesper.do("+judge/skip teo")
    mara.do("+combat/again")
    dom.do("+combat/hold")
    vesper.do("+judge/pause")

    game.restart()
    vesper, greeting = come_back(game, "Vesper")
    assert "paused" in greeting
    assert "Mara Hurt attacks Thug2" in greeting
    iris, greeting = come_back(game, "Iris")
    assert "Round 2 waits for you" in greeting
    iris.do("+combat/attack thug1")
    vesper.do("+judge/resume")
    second = records(vesper.do("+judge/resolve"))

    _, greeting = come_back(game, "Teo")
    assert "While you were away" in greeting
    assert second
    assert all(f"#{number} " in greeting for number in second)
    assert "Round 3 waits for you" in greeting


def test_three_against_one_with_a_grapple_and_a_gun(fixed_server):
    game = fixed_server
    joe, sam, bo, gil = map(game.player, ("Joe", "Sam", "Bo", "Gil"))
    joe.do("+stat/template vampire")
    sam.do("+stat/template brawler")
    sam.do("+stat brawl=4")
    bo.do("+stat/template mortal")
    gil.do("+stat/template gunman")
    game.admin().do("+weapon/grant gil=light pistol")
    gil.do("wield pistol")

    sam.do("+combat/grapple joe")
    bo.do("+combat/attack joe")
    gil.do("+combat/attack joe, dmt 0")
    first = flat(joe.do("+combat/attack sam, evade bo"))
    assert "Sam has Joe" in first
    assert "Joe (0)" in first

    assert "grapple" in joe.do("+combat/evade")
    joe.do("+combat/hold fangs")
    sam.do("+combat/hold")
    bo.do("+combat/again")
    gil.read()
    second = gil.do("+combat/again")
    # The grapple check, the exchange inside it, and each outsider against 0.
    assert len(records(second)) == 4
    assert flat(second).count("Joe (0)") == 2
