"""Commands that arrive together are played one after the other, and a round only once."""

import re

ROUNDS = 6  # too few for a level a round to fell anyone


def together(*typed):
    """Send every (client, command) before any is answered. Return what each client then got."""
    for client, command in typed:
        client.send(command)
    return [client.read() for client, _ in typed]


def rounds_shown(client):
    client.read()
    return [int(n) for n in re.findall(r"(?m)^-+ .*, (?:round|turn) (\d+) -+$", client.transcript)]


def duellists(server, *names):
    """The target never strikes back, and the attacker can do only one level a blow."""
    attacker, target = map(server.player, names)
    attacker.do("+stat strength=0")
    return attacker, target


def second_connection(server, client):
    twin = server.connect()
    twin.log_in(client.name)
    return twin


def test_two_last_answers_together_play_one_round(server):
    ada, bo = duellists(server, "Adair", "Bolan")
    ada.do("+combat/attack bolan")
    # An Evade of 0 can't win and escape, and unlike a pass it stands when the attack comes second.
    bo.do("+combat/evade cbt 0")
    for _ in range(ROUNDS - 1):
        together((ada, "+combat/attack bolan"), (bo, "+combat/evade cbt 0"))
    assert rounds_shown(ada) == rounds_shown(bo) == list(range(1, ROUNDS + 1))


def test_a_last_answer_sent_on_two_connections_plays_one_round(server):
    cy, di = duellists(server, "Cyrus", "Dinah")
    twin = second_connection(server, di)
    for _ in range(ROUNDS):
        cy.do("+combat/attack dinah")
        # The later of the two is a declaration for the next round, which she takes back.
        together((di, "+combat/pass"), (twin, "+combat/pass"))
        di.do("+combat/withdraw")
    for client in (cy, di, twin):
        assert rounds_shown(client) == list(range(1, ROUNDS + 1))


def test_a_storyteller_on_two_connections_resolves_a_round_once(server):
    teller, player = server.player("Tamsin"), server.player("Piers")
    twin = second_connection(server, teller)
    teller.do("+judge/start Race")
    teller.do("+npc/add Thug=mortal")
    teller.do("+npc/do thug=evade")
    player.do("+combat/join Race")
    for _ in range(ROUNDS):
        player.do("+combat/evade")
        together((teller, "+judge/resolve"), (twin, "+judge/resolve"))
    assert rounds_shown(player) == list(range(1, ROUNDS + 1))
    teller.do("+judge/end")
