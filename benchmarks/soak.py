"""Kills the live Server under load, again and again, and checks that nothing seen was lost.

After each SIGKILL and restart, every record that a client was shown must read the same in
`+verify`, every declaration that it saw must be in the journal, and the journal must agree with
the sheets and the fights. This shows what a crash of the process leaves, not a power cut.
"""

import os
import re
import signal
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from random import Random, SystemRandom
from tempfile import TemporaryDirectory

import click

from benchmarks.audit import Books
from tests.live.client import TIMEOUT
from tests.live.server import Server

RULESETS = ("la", "revised", "la", "revised")
_DECLARED = re.compile(r"(?m)^(\w+) (?:will attack|declares:) ")
_DECLARATIONS = ("la_will_blow", "revised.Declared")


class Table:
    """Two fighters and their storyteller."""

    def __init__(self, server, number, ruleset):
        self.server = server
        self.names = [f"{role}{number}" for role in ("Vesper", "Mara", "Dom")]
        self.clients = teller, *fighters = [server.player(name) for name in self.names]
        teller.do(f"+judge/start Table {number}={ruleset}")
        teller.do("+judge/auto on")
        for fighter in fighters:
            fighter.do("+stat/template vampire")
            fighter.do("+combat/default take")
            fighter.do(f"+combat/join Table {number}")

    def log_in(self):
        self.clients = [self.server.connect() for _ in self.names]
        for client, name in zip(self.clients, self.names, strict=True):
            client.log_in(name)

    def play(self, random, answered):
        """Type until the connection ends. Commands out of turn are refused, which does no harm."""
        teller, *fighters = self.clients
        with suppress(AssertionError, OSError):
            while True:
                one, other = random.sample(fighters, 2)
                client, command = random.choice(
                    [
                        *[(one, f"+combat/attack {other.name}")] * 12,
                        *[(teller, f"+hurt/heal {one.name}=all")] * 4,
                        (teller, "+judge/undo a mistake"),
                        (one, "+contest 8 vs 6"),
                        (one, "+roll 6"),
                        (one, "+hurt 1B"),
                    ]
                )
                client.do(command)
                answered.release()


class Soak:
    def __init__(self, server, seed):
        self.server, self.random = server, Random(seed)
        self.tables = [Table(server, *each) for each in enumerate(RULESETS, 1)]
        self.compared = 0
        """How many records have been compared with what a client saw."""

    def crash_and_compare(self):
        """Play, kill the Server, restart it, and return whatever is amiss."""
        before = Books(self.server.game_dir)
        for client in self._clients():
            client.read()
            client.transcript = ""
        self._play_until_killed()
        seen = {client.name: _heard(client) for client in self._clients()}
        faults = ["The Server logged a traceback."] * ("Traceback" in self.server.log)
        self.server.restart()
        after = Books(self.server.game_dir)
        for table in self.tables:
            table.log_in()
        faults += after.faults()
        faults += _lost_declarations(seen, after.steps[len(before.steps) :])
        return [*faults, *self._changed_records(seen)]

    def _clients(self):
        return [client for table in self.tables for client in table.clients]

    def _play_until_killed(self):
        answered, pid = threading.Semaphore(0), self.server.pids["server"]
        with ThreadPoolExecutor(len(self.tables)) as pool:
            plays = [
                pool.submit(table.play, Random(self.random.random()), answered)
                for table in self.tables
            ]
            try:
                for _ in range(self.random.randint(60, 300)):
                    assert answered.acquire(timeout=TIMEOUT), "The game stopped answering."
                # Without this, the kill would always fall just after a reply.
                time.sleep(self.random.uniform(0, 0.02))
            finally:
                os.kill(pid, signal.SIGKILL)
        for play in plays:
            play.result()
        for client in self._clients():
            client.wait_for_hang_up()

    def _changed_records(self, seen):
        witnesses = {}
        for client in self._clients():
            for number in re.findall(r"(?m)^#(\d+) ", seen[client.name]):
                witnesses.setdefault(int(number), []).append(client)
        for number, clients in sorted(witnesses.items()):
            client = self.random.choice(clients)
            client.read()
            answer = client.do(f"+verify {number}").replace("[struck] ", "")
            record = answer[answer.find(f"\n#{number} ") :]
            self.compared += 1
            if "On record" not in answer or _flat(record) not in _flat(seen[client.name]):
                yield f"{client.name} saw a #{number} that the journal lacks: {_flat(answer)}"


def _heard(client):
    return re.sub(r"(?m)^> .*\n", "", client.transcript)


def _flat(text):
    return " ".join(text.split())


def _lost_declarations(seen, steps):
    """Events are counted, not moves: one typed early may be shown only after the next kill."""
    stored = Counter(
        entry["cast"][str(event["who"])]["name"]
        for *_, entry in steps
        for event in entry["events"]
        if event.get("what", event["type"]) in _DECLARATIONS
    )
    for witness, text in seen.items():
        for name, lost in (Counter(_DECLARED.findall(text)) - stored).items():
            yield f"{witness} saw {lost} more declarations by {name} than the journal holds."


@click.command(help=__doc__)
@click.option("--kills", default=20, type=click.IntRange(1), show_default=True)
@click.option("--seed", type=int, help="Chooses the commands and the moments. Random by default.")
def main(kills, seed):
    seed = SystemRandom().randrange(10**6) if seed is None else seed
    click.echo(f"Seed {seed}. Starting a game.")
    with TemporaryDirectory(prefix="lamush-soak-") as folder:
        with Server.create(Path(folder, "game")) as server:
            soak = Soak(server, seed)
            for kill in range(1, kills + 1):
                if faults := soak.crash_and_compare():
                    raise click.ClickException("\n".join([f"After kill {kill}:", *faults]))
                click.echo(f"Kill {kill}: {soak.compared:,} records compared so far, none lost.")
        rounds = sum(map(len, Books(server.game_dir).rounds_played().values()))
    click.echo(f"Nothing was lost in {kills} kills and {rounds:,} rounds.")


if __name__ == "__main__":
    main()
