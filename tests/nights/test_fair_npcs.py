from collections import Counter

import pytest

from lamush.services.state.unit_of_work import Work
from tests.mush import flat

NAMES = ("Ann", "Bob", "Cal")


def targets(party):
    """How many NPCs' latest declarations are on each player."""
    fight = party[0].sheet.fight_id
    work = Work(None)
    moves = work.fight(fight).data.last
    npcs = [move for who, move in moves.items() if work.sheet(who).role == "npc"]
    return Counter(work.sheet(whom).name for move in npcs for whom in set(move.targets()))


@pytest.fixture(params=["la", "revised"])
def party(request, game, teller):
    """Three quick players, who have yet to join six slow gunmen."""
    players = game.players(*NAMES, template="brawler")
    for player in players:
        player("+stat dexterity=10, wits=10")
    teller(f"+judge/start Warehouse={request.param}")
    teller("+npc/add Gunman*6=gunman, wits 1, auto")
    return players


def test_automatic_npcs_choose_once_the_party_is_in_and_spread_out(party):
    for player in party[:2]:
        player("+combat/join")
        assert not targets(party)
    party[2]("+combat/join")
    assert targets(party) == dict.fromkeys(NAMES, 2)


def test_an_onlooker_holds_nobody_up(party):
    party[0]("+combat/join")
    party[1]("+combat/join")
    party[0]("+combat/evade")
    assert targets(party) == {"Ann": 3, "Bob": 3}


def test_a_revised_fight_says_why_it_waits_and_how_to_begin(game, teller):
    ann, bob, _ = game.players(*NAMES, template="brawler")
    teller("+judge/start Riot=revised"), teller("+npc/add Thug*2=brawler, auto")
    why = "wait for everyone here to join"
    assert why in flat(ann("+combat/join"))
    assert "+judge/resolve" in flat(teller.read()).partition(why)[2]
    bob("+combat/join")
    assert why in flat(bob("+combat/status"))
    teller("+judge/resolve")
    assert why not in flat(bob("+combat/status"))


def test_the_last_to_join_hears_of_no_wait(party):
    party[0]("+combat/join"), party[1]("+combat/join")
    assert "everyone here to join" not in flat(party[2]("+combat/join"))


def test_the_wait_gives_away_nobody_who_is_hiding(party):
    party[2]("+stat/template vampire"), party[2]("+stat obfuscate=2")
    party[2]("+power unseen presence")
    party[0]("+combat/join")
    assert "everyone here to join" not in flat(party[1]("+combat/join"))
    assert targets(party) == {"Ann": 3, "Bob": 3}


def test_they_share_out_those_who_are_left_standing(party, teller):
    party[0]("+combat/join")
    teller("+hurt ann=7")
    party[1]("+combat/join")
    party[2]("+combat/join")
    assert targets(party) == {"Bob": 3, "Cal": 3}


@pytest.mark.parametrize("struck", ["thug1", "thug2"])
@pytest.mark.parametrize("first", [0, 1])
def test_they_leave_a_player_to_the_npc_whom_that_player_attacks(game, teller, first, struck):
    party = game.players(*NAMES, template="brawler")
    teller("+judge/start"), teller("+npc/add Thug*2=brawler, auto")
    party[0]("+combat/join"), party[1]("+combat/join")
    assert "change your answer" not in flat(party[first](f"+combat/attack {struck}"))
    assert targets(party) == {"Ann": 1, "Bob": 1}
