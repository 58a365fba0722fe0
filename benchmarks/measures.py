"""The rows of the benchmark. Whatever a row compares is sampled in turn, so noise falls on both."""

import re
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import dataclass
from statistics import median

from benchmarks.house import PEER, POSE, POSED

RULESETS = {"la": "LA", "revised": "Revised"}
TABLE = 5  # players in each fight of a full house
BURST = 3  # rounds at saturation between healings, so that few fighters are knocked out

NOTHING = re.compile(rb"Nothing happens")
_SHEET = re.compile(rb"Evade")
_NEXT_ROUND = re.compile(rb"Everyone has declared|waits for Npc")
_NEXT_TURN = re.compile(rb"Turn 2\. Initiative")
_CONTEST = re.compile(rb"wins\.|Tie\.")


@dataclass(frozen=True)
class Scale:
    players: int
    busy: int  # how many of them fight flat out
    seconds: int  # for which they all play at a human pace
    samples: int
    bursts: int
    crowd_rounds: int
    rounds: int
    records: int
    simulated: int
    log_rounds: int


@dataclass(frozen=True)
class Row:
    measure: str
    figures: str
    ratio: float | None = None
    at_most: float | None = None
    at_least: float | None = None


def times(measure, ours, other, **target):
    ours, other = median(ours), median(other)
    return Row(measure, f"{ours * 1000:.2f} ms / {other * 1000:.2f} ms", ours / other, **target)


def _duel_round(duel):
    """Seconds until the first declaration is answered, and until the second plays the round."""
    declaring = duel.play(1)
    duel.play(0, until_asked=1)
    duel.house.catch_up()
    resolving = duel.finish_round(1)
    duel.mend()
    return declaring, resolving


def latency(house, scale, peer, untuned):
    """`untuned` plays in a second game, with Evennia's own protocols and command sets."""
    samples = defaultdict(list)
    with ExitStack() as stack:
        games = [*RULESETS, *[PEER] * peer]
        duels = {
            game: stack.enter_context(house.fights([table], game))
            for game, table in zip(games, house.tables(2, len(games)), strict=True)
        }
        fighter = house.bots[0]
        house.stage("add_spare_row")
        for _ in range(scale.samples):
            for command, last_words in (
                ("noop", NOTHING),
                ("storeone", NOTHING),
                ("+combat", _SHEET),
                ("+contest 8 vs 6", _CONTEST),
                (POSE, POSED),
            ):
                samples[command].append(fighter.time(command, last_words))
                house.stage("mend", [])
            samples["untuned"].append(untuned.time("noop", NOTHING))
            for game, duel in duels.items():
                declaring, resolving = _duel_round(duel)
                samples["declaring", game].append(declaring)
                samples[game].append(resolving)
    noop, floor = samples["noop"], samples["untuned"]
    yield times("A no-op / one in an untuned game", noop, floor)
    yield times("A no-op that commits one row / no-op", samples["storeone"], noop)
    yield times("A pose in a scene / no-op", samples[POSE], noop)
    for measure, key, target in (
        ("`+combat`", "+combat", 2),
        ("`+contest`", "+contest 8 vs 6", 2),
        *((f"A declaration, {title}", ("declaring", r), 1.7) for r, title in RULESETS.items()),
        *((f"Resolving a duel round, {title}", r, 2.2) for r, title in RULESETS.items()),
    ):
        yield times(f"{measure} / no-op", samples[key], noop, at_most=target)
        yield times(f"{measure} / untuned no-op", samples[key], floor, at_most=target)
    for ruleset, title in RULESETS.items() if peer else ():
        measure = f"Resolving a duel round, {title} / turnbattle's `attack`"
        yield times(measure, samples[ruleset], samples[PEER], at_most=0.5)


def saturation(house, scale, peer):
    tables = house.tables(TABLE, scale.busy // TABLE)
    commands = BURST * scale.busy
    for ruleset, title in RULESETS.items():
        with ExitStack() as stack:
            games = [
                stack.enter_context(house.fights(tables, g)) for g in [ruleset, *[PEER] * peer]
            ]
            rates = [[] for _ in games]
            for _ in range(scale.bursts):
                for fights, rate in zip(games, rates, strict=True):
                    rate.append(commands / fights.play(commands))
                    fights.mend()
        ours, *theirs = map(median, rates)
        measure = f"Commands a second, {scale.busy} players in {len(tables)} fights, {title}"
        if peer:
            figures = f"{ours:.0f} / {theirs[0]:.0f}"
            yield Row(f"{measure} / turnbattle", figures, ours / theirs[0], at_least=4)
        else:
            yield Row(measure, f"{ours:.0f}")


def crowds(house, scale):
    many, few = house.tables(60, 1), house.tables(6, 1, skip=60)
    for ruleset, title in RULESETS.items():
        samples = {60: [], 6: []}
        with house.fights(many, ruleset) as riot, house.fights(few, ruleset) as brawl:
            riot.play_first_round()
            brawl.play_first_round()
            for _ in range(scale.crowd_rounds):
                for fights in (riot, brawl, brawl, brawl):
                    size = len(fights.commands)
                    fights.pose()
                    samples[size].append(fights.finish_round(size))
                    fights.mend()
        measure = f"A whole round of 60 players / of 6, {title}"
        yield times(measure, samples[60], samples[6], at_most=12)
    yield from _npc_crowds(house, scale)
    yield _swift_crowd(house, scale)


def _npc_crowds(house, scale):
    """One `+judge/resolve` has every NPC declare, and plays the round."""
    tellers = {size: table[0] for size, table in zip((60, 6), house.tables(1, 2), strict=True)}
    for ruleset, title in RULESETS.items():
        samples = {60: [], 6: []}
        for size, teller in tellers.items():
            house.stage("open_ring", teller.name, size, ruleset)
        for _ in range(3 * scale.crowd_rounds):
            for size, teller in tellers.items():
                resolve = f"+judge/resolve {house.stage('mend_fight', teller.name)}"
                samples[size].append(teller.time(resolve, _NEXT_ROUND))
        for teller in tellers.values():
            house.stage("end_fight", [teller.name])
        measure = f"A whole round of 60 NPCs / of 6, {title}"
        yield times(measure, samples[60], samples[6], at_most=12)


def _swift_crowd(house, scale):
    """Two sides of vampires, who choose their own moves and answer their own interrupts."""
    (teller,) = house.tables(1, 1)[0]
    samples = {100: [], 10: []}
    for _ in range(scale.crowd_rounds):
        for size, taken in samples.items():
            house.stage("open_battle", teller.name, size)
            taken.append(teller.time("+judge/resolve", _NEXT_TURN))
            house.stage("end_fight", [teller.name])
    measure = "A Revised turn of 100 NPCs with Celerity 5 / of 10"
    return times(measure, samples[100], samples[10], at_most=15)


def ageing(house, scale):
    """A small journal and a large one can't be sampled in turn, so each goes with a no-op."""
    tables = dict(zip(RULESETS, house.tables(2, len(RULESETS)), strict=True))

    def in_noops(duel):
        noop = next(iter(duel.commands)).time("noop", NOTHING)
        return _duel_round(duel)[1] / noop

    early, late, growth = defaultdict(list), defaultdict(list), {}
    for _ in range(scale.samples // 2):
        for ruleset, table in tables.items():
            with house.fights([table], ruleset) as duel:
                early[ruleset].append(in_noops(duel))
    records = house.stage("fill_journal", scale.records)
    for ruleset, table in tables.items():
        with house.fights([table], ruleset) as duel:
            stored = house.stage("bytes_stored")
            for _ in range(scale.rounds - 1):
                _duel_round(duel)
            growth[ruleset] = (house.stage("bytes_stored") - stored) / (scale.rounds - 1)
            late[ruleset] = [in_noops(duel) for _ in range(scale.samples // 2)]
    for ruleset, title in RULESETS.items():
        now, then = median(late[ruleset]), median(early[ruleset])
        measure = f"Resolving round {scale.rounds} with {records:,} records / round 1, {title}"
        yield Row(measure, f"{now:.2f} no-ops / {then:.2f} no-ops", now / then, at_most=1.2)
    for ruleset, title in RULESETS.items():
        yield Row(f"Database growth for a duel round, {title}", f"{growth[ruleset]:,.0f} bytes")
