"""The main job, on a real server with real coins."""

from tests.live.play import flat, number_in, records


def fight_until_one_drops(first, second):
    """Each round lands a blow unless it ties, and 200 rounds of ties is beyond all chance."""
    for _ in range(200):
        assert not records(first.do("+combat/again"))
        second.read()
        played = flat(second.do("+combat/again"))
        first.read()
        if "is Incapacitated" in played:
            return played
    raise AssertionError("nobody fell")


def test_two_newcomers_duel_to_incapacitated_across_a_reload(server):
    ada, ben = server.player("Ada"), server.player("Ben")
    for player in (ada, ben):
        player.do("+stat/template mortal")
        assert "Brawl 3 5 2 1" in flat(player.do("+combat"))

    ada.do("+combat/attack ben")
    assert "+combat/attack Ada" in flat(ben.read())
    server.reload()
    assert "attacks Ben" in ben.do("+combat/status")
    (first,) = records(ben.do("+combat/attack ada"))
    assert records(ada.read()) == [first]

    fallen = ada if "Ada is Incapacitated" in fight_until_one_drops(ada, ben) else ben
    assert "Health: Incapacitated" in fallen.do("+hurt")
    assert "Incapacitated" in fallen.do("+combat/again")
    assert records(ada.do(f"+verify {first}")) == [first]
    assert "fight is over" in (ben if fallen is ada else ada).do("+combat/pass")


def test_a_weapon_from_request_to_gunfight(server):
    cy, di, admin = server.player("Cyril"), server.player("Dina"), server.admin()
    cy.do("+stat/template gunman")
    filed = cy.do("+feedback/request heavy pistol=how: a pawnshop contact%rmodel: Colt 1911")
    request = number_in(filed, "Request")
    cy.quit()
    assert "a pawnshop contact" in admin.do(f"+feedback {request}")
    admin.do(f"+feedback/approve {request}")
    admin.do("+weapon/grant dina=light revolver")

    cy = server.connect()
    assert "You have a Colt 1911: wield colt" in cy.log_in("Cyril") + cy.read()
    assert "heavy pistol" in cy.do("look colt")
    cy.do("wield colt")
    di.do("wield revolver")
    cy.do("+combat/show dina")
    assert "Colt 1911 5 8 4 2" in flat(di.read())

    cy.do("+combat/attack dina")
    assert "against your 0" in flat(di.read())
    assert "trade shots" in flat(di.do("+combat/attack cyril"))
    cy.do("+combat/leave")


def test_a_revised_turn_with_a_split_an_abort_a_reserve_and_a_reload(server):
    fast, mid, slow = (server.player(name) for name in ("Fay", "Mick", "Sol"))
    # Ratings of 20, 10 and 0 fix the order: the die is only 1 to 10.
    fast.do("+stat dex=10, wits=10, sta=10")
    mid.do("+stat dex=5, wits=5, brawl=1, dodge=2, str=1")
    slow.do("+stat dex=0, wits=0, brawl=3, dodge=3, sta=10")
    fast.do("+judge/start Docks=revised")
    for player in (fast, mid, slow):
        player.do("+combat/join")

    assert "held unseen" in flat(fast.do("+combat/declare reserve punch mick"))
    assert "punch" not in slow.read()
    slow.do("+combat/declare punch mick")
    assert "punch with 4 dice (6 - 2), dodge with 4 (7 - 3)" in flat(
        mid.do("+combat/declare punch sol, dodge")
    )
    assert "+combat/act" in flat(fast.read())
    fast.do("+combat/wait")
    assert "+combat/abort" in flat(slow.read())

    server.reload()
    assert "Sol dodges" in flat(slow.do("+combat/abort"))
    assert "+combat/act" in flat(fast.read())
    played = flat(fast.do("+combat/act"))
    assert "Fay punches" in played
    assert "Turn 2" in played
    fast.do("+judge/end")
