"""Time the analysis layer against a plain loop: python -m tests.benchmarks.analysis

Each job is timed right after the baseline, several times over, and its cost is given in baseline
games so that the figures carry from one machine to another. The exit status is 1 if any job
misses its target.
"""

import platform
import random
import sys
import tracemalloc
from itertools import combinations
from statistics import median
from time import process_time

import numpy as np

import pigkit as pk
from pigkit.analysis import progress
from pigkit.analysis.decisions import decisions
from pigkit.analysis.duel import Turns, both_seats
from pigkit.analysis.solver import _solve

MILLION = 1_000_000


def baseline_game():
    """Hold-at-20 against itself, as a teacher would write it."""
    scores, player = [0, 0], 0
    while True:
        total = 0
        while total < 20 and scores[player] + total < 100:
            roll = random.randint(1, 6)
            if roll == 1:
                total = 0
                break
            total += roll
        scores[player] += total
        if scores[player] >= 100:
            return player
        player = 1 - player


def seconds(job):
    start = process_time()
    job()
    return process_time() - start


def baseline_rate(games=5_000):
    return games / seconds(lambda: [baseline_game() for _ in range(games)])


def solve_afresh(game):
    _solve.cache_clear()
    pk.solve(game)


def league(entries):
    """A job that plays every pair of `entries` score-watching strategies, to a goal of 50."""
    game = pk.pig(goal=50)

    def entry(k):
        return lambda turn_total, score, opponent: turn_total < 15 + k + (opponent - score) / 5

    turns = [Turns(game, decisions(game, entry(k))) for k in range(entries)]
    return lambda: [both_seats(a, b) for a, b in combinations(turns, 2)]


def jobs():
    """Each job's name, its target in baseline games if it has one, and the job."""
    pig, pigs, at = pk.pig(), pk.pass_the_pigs(), pk.hold_at
    best = pk.solve(pig)

    def million(*strategies):
        return lambda: pk.simulate_games(pig, strategies, MILLION, seed=1)

    yield "A million games, hold at 20", MILLION / 25, million(at(20), at(20))
    yield "A million games, optimal", MILLION / 20, million(best, best)
    yield "A million games, optimal v hold at 20", MILLION / 20, million(best, at(20))
    yield "Solve Pig", 8_000, lambda: solve_afresh(pig)
    yield "Solve Pass the Pigs", 30_000, lambda: solve_afresh(pigs)
    yield "Duel in Pig, hold at 25 v 20", 3_000, lambda: pk.win_probability(pig, at(25), at(20))
    yield "The same in Pass the Pigs", 3_000, lambda: pk.win_probability(pigs, at(25), at(20))
    yield (
        "Duel, keep_pace v hold at 20",
        None,
        lambda: pk.win_probability(pig, pk.keep_pace, at(20)),
    )
    yield "One turn, hold at 20", None, lambda: pk.turn_distribution(pig, at(20)).mean()
    yield "Turns to 100, hold at 20", None, lambda: pk.turns_to_goal(pig, at(20))
    yield "190 league duels to 50", None, league(20)
    yield "Solve Pig to 250", None, lambda: solve_afresh(pk.pig(goal=250))


def scaling():
    """Whether ten million games fit in 500 MB and take ten times as long as one million."""

    def run(n):
        return lambda: pk.simulate_games(pk.pig(), [pk.hold_at(20)] * 2, n, seed=1)

    before, large, after = (seconds(run(n)) for n in (MILLION, 10 * MILLION, MILLION))
    growth = 2 * large / (before + after)
    tracemalloc.start()
    run(10 * MILLION)()
    megabytes = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    print(f"Ten million games: {large:.1f} s, {growth:.1f} times a million, {megabytes:.0f} MB")
    return growth < 12 and megabytes < 500


def main(repeats=5):
    progress.DELAY = float("inf")
    print(f"Python {platform.python_version()}, NumPy {np.__version__}, median of {repeats}")
    print(f"{'':40}{'seconds':>9}{'baseline games':>16}{'target':>9}")
    rates, met = [], True
    for name, target, job in jobs():
        runs = [(baseline_rate(), seconds(job)) for _ in range(repeats)]
        rates += [rate for rate, _ in runs]
        time, cost = median(t for _, t in runs), median(rate * t for rate, t in runs)
        verdict = f"{target:9,.0f}  {'met' if cost <= target else 'MISSED'}" if target else ""
        print(f"{name:40}{time:9.3f}{cost:16,.0f}{verdict}", flush=True)
        met &= not target or cost <= target
    print(f"Baseline: {median(rates):,.0f} games a second")
    return scaling() and met


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
