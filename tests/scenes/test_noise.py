"""How much a player is told as a fight goes on."""

import pytest

from lamush.services.state.unit_of_work import Work
from tests.mush import flat, records

NAMES = ("Mara", "Dom", "Iris", "Teo")


class Brawl:
    """Four players against eight thugs. Two thugs attack each player, who fights one back."""

    def __init__(self, mush, ruleset="la", brief=False):
        self.vesper = mush.player("Vesper")
        self.players = mush.players(*NAMES, template="brawler")
        self.vesper(f"+judge/start Warehouse={ruleset}")
        self.vesper("+npc/add Thug*8=mortal")
        for player in self.players:
            player(f"+combat/brief {'on' if brief else 'off'}")
            player("+combat/join")
        for at, name in enumerate(NAMES):
            self.vesper(f"+npc/do thug{2 * at + 1}, thug{2 * at + 2}=attack {name}")

    def play(self):
        """Play a round, and return all that each player got in it."""
        start = [len(player.heard) for player in self.players]
        number = self._round()
        for at, player in enumerate(self.players):
            self._type(player, f"+combat/attack thug{2 * at + 1}")
        while self._round() == number:
            self.vesper("+judge/resolve")
            for player in self.players:
                if "abort" in player.heard[-1]:
                    self._type(player, "+combat/take all")
        return ["\n".join(each.heard[at:]) for each, at in zip(self.players, start, strict=True)]

    def _type(self, player, command):
        if not player.body.down:
            player(command)

    def _round(self):
        return Work(None).fight(self.players[0].sheet.fight_id).round


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("ruleset", ["la", "revised"])
@pytest.mark.parametrize(("brief", "most"), [(True, 14), (False, 25)])
def test_the_lines_that_four_against_eight_costs_a_player_each_round(
    mush, ruleset, brief, most, seed
):
    mush.seed(seed)
    brawl = Brawl(mush, ruleset, brief)
    for _ in range(3):
        for text in brawl.play():
            assert 0 < len(text.splitlines()) <= most, text


def test_a_declaration_reaches_its_target_at_once_and_the_rest_in_one_digest(mush):
    brawl = Brawl(mush)
    mara, dom, iris, teo = brawl.players
    assert "Thug1 will attack Mara" in mara.everything
    assert "Thug3 will attack" not in mara.everything
    dom("+combat/attack thug3")
    assert "Dom will attack Thug3" in brawl.vesper.read()
    assert "attacks Thug3" in mara("+combat/status")
    iris("+combat/evade")
    mara("+combat/pass")
    teo("+combat/attack thug3")
    digest = flat(mara.read())
    for part in ("Thug3, Thug4 on Dom", "Dom, Teo on Thug3", "Iris to evade"):
        assert part in digest
    brawl.vesper("+judge/resolve")
    assert mara.everything.count("Also declared") == 1


def test_an_order_that_an_npc_repeats_is_not_announced_again_but_a_new_one_is(mush):
    brawl = Brawl(mush)
    mara = brawl.players[0]
    brawl.play()
    assert mara.everything.count("Thug2 will attack Mara") == 1
    assert "Thug2 will attack Mara" in brawl.vesper("+npc/do thug2=attack mara")
    brawl.vesper("+npc/do thug2=attack dom")
    assert "Thug2 will attack Dom" in mara.read()


def test_brief_gives_a_line_for_each_result_that_touches_you_and_sums_up_the_rest(mush):
    brawl = Brawl(mush, brief=True)
    text = brawl.play()[0]
    log = brawl.players[0]("+combat/log").splitlines()
    own = records("\n".join(line for line in log if "Mara" in line))
    assert records(text) == own
    assert len(own) == 2
    assert text.count("Elsewhere") == 1


def test_a_hint_is_given_until_it_has_been_used(mush):
    mara, dom = mush.players("Mara", "Dom")

    def fight():
        mara("+combat/attack dom")
        dom("+combat/yield")
        return flat(mara("+combat/pass"))

    assert "+combat/log" in fight()
    assert "+combat/log" in fight()
    mara("+combat/log")
    assert "The fight is over. Poses" in fight()
    assert "+combat/log" in dom.read()


@pytest.mark.parametrize(("columns", "used"), [(60, 60), (80, 78), (140, 138), (999, 200)])
def test_a_wide_client_gets_its_width(mush, columns, used):
    mara = mush.player("Mara")
    mara.session.protocol_flags["SCREENWIDTH"] = {0: columns}
    assert len(mara("+combat").splitlines()[0]) == used


def test_pass_is_offered_first_once_the_last_opponent_is_down(mush):
    vesper, mara, dom = mush.players("Vesper", "Mara", "Dom")
    vesper("+judge/start")
    mara("+combat/join")
    dom("+combat/join")
    vesper("+npc/add Thug=mortal")
    assert "waits for you: +combat/attack Thug" in flat(mara("+combat/status"))
    vesper("+hurt thug=7")
    assert "waits for you: +combat/pass" in flat(mara("+combat/status"))


@pytest.mark.parametrize(("brief", "answer"), [("on", "Done."), ("off", "Dom accepts")])
def test_a_move_is_answered_with_done_only_if_nothing_else_is_said(mush, brief, answer):
    mara, dom = mush.players("Mara", "Dom")
    mara("+combat/brief on"), dom(f"+combat/brief {brief}")
    mara("+combat/attack dom"), mara("+combat/claim dom=high ground"), dom.read()
    (line,) = dom("+combat/accept").splitlines()
    assert line.startswith(answer)
    assert mara.read() == ""
