"""Every player in a fight at once: what it costs in memory, and how long anyone has to wait."""

import re
from contextlib import ExitStack
from heapq import heapify, heapreplace
from random import Random
from statistics import median, quantiles
from time import perf_counter

from benchmarks.house import POSE
from benchmarks.measures import BURST, NOTHING, RULESETS, TABLE, Row

PACE = 10  # seconds between one player's commands
_FLOOR_SAMPLES = 300


def full_house(house, scale):
    """It comes first, while the server has yet to see a fight."""
    tables = house.tables(TABLE)
    for bot in house.bots:
        bot.time("noop", NOTHING)
    idle, readings = house.memory(), []
    floor = median(house.bots[0].time("noop", NOTHING) for _ in range(_FLOOR_SAMPLES))
    with ExitStack() as stack:
        halves = [
            stack.enter_context(house.fights(tables[first::2], ruleset))
            for first, ruleset in enumerate(RULESETS)
        ]
        house.stage("watch_pauses")
        waits = _at_a_human_pace(house, halves, scale.seconds)
        pauses = house.stage("pauses")
        for _ in range(2):
            for fights in halves:
                fights.mend()
                fights.play(BURST * len(fights.commands))
            readings.append(house.memory())
    crowd, slowest = f"{scale.players:,} players", quantiles(waits, n=100)[-1]
    yield Row(
        f"{crowd} in {len(tables)} fights, each typing every {PACE} s: p99 / idle no-op",
        f"{slowest * 1000:.1f} ms / {floor * 1000:.2f} ms, over {len(waits):,} commands",
        slowest / floor,
        at_most=20,
    )
    middle, high = (quantiles(waits, n=10)[at] * 1000 for at in (4, 8))
    yield Row("The same: median and p90", f"{middle:.1f} ms and {high:.1f} ms")
    yield Row(
        f"The longest pause meanwhile, for {' and for '.join(pauses)}",
        " and ".join(f"{seconds * 1000:.0f} ms" for seconds in pauses.values()),
    )
    for measure, now, then, limit in (
        (f"Server memory, {crowd} fighting / idle", max(readings), idle, 1.1),
        (f"Server memory after {BURST} more rounds / before", readings[1], readings[0], 1.01),
    ):
        yield Row(measure, f"{now / 1e6:.1f} MB / {then / 1e6:.1f} MB", now / then, at_most=limit)


def _at_a_human_pace(house, halves, seconds):
    """Seconds from typing each command until its answer. Nobody waits for anyone else.

    A player attacks if their fight has asked them to, two times in three, and otherwise poses.
    """
    random, began = Random(1), perf_counter()
    attacks = {bot: command for fights in halves for bot, command in fights.commands.items()}
    due = [(began + random.uniform(0, PACE), bot.name, bot) for bot in attacks]
    heapify(due)
    awaited, waits = {}, []
    while (next_at := due[0][0]) < began + seconds or awaited:
        if next_at <= perf_counter() and next_at < began + seconds:
            _, name, bot = due[0]
            heapreplace(due, (next_at + PACE, name, bot))
            if bot in awaited:
                raise TimeoutError(f"{name} had no answer in {PACE} seconds.")
            if "ours" in bot.asked and random.random() < 2 / 3:
                awaited[bot] = perf_counter(), None
                bot.attack("ours", attacks[bot])
            else:
                awaited[bot] = perf_counter(), re.compile(f"{name} circles".encode())
                bot.send(POSE)
            continue
        if perf_counter() > began + seconds + PACE:
            raise TimeoutError(f"{len(awaited)} commands had no answer.")
        for key, _ in house.selector.select(max(0.001, min(next_at - perf_counter(), 1))):
            bot = key.fileobj
            accepted = bot.hear()
            typed_at, echo = awaited.get(bot, (0, None))
            if typed_at and (echo.search(bot.latest) if echo else accepted):
                waits.append(perf_counter() - typed_at)
                del awaited[bot]
    return waits
