"""Whatever a student writes is used faithfully, or refused with the reason."""

import argparse
import itertools
import logging
import math
import os
import random
import re
import secrets
import statistics
import time
from collections import UserDict
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial, wraps
from types import SimpleNamespace

import numpy as np
import pytest

import pigkit as pk
from pigkit.analysis import decisions as module
from pigkit.analysis.decisions import Decisions, decisions
from tests.analysis import plain

GAME, TEN = pk.pig(goal=30), pk.hold_at(10)
LIMIT, LIMITS, CALLS = 10, {"low": 10}, 0


def branches(score, turn_total):
    if score > 1000:
        return False
    return 1 if turn_total < 10 else 0


def below(limit, turn_total):
    return turn_total < limit


def local_import(turn_total):
    from math import floor

    return floor(turn_total) < 10


@dataclass(slots=True)
class Bot:
    limit: int

    def __call__(self, turn_total):
        return turn_total < self.limit

    def gamble(self):  # never used by the strategy, so it does not make it random
        return random.Random().random() < self.limit


def decorated(strategy):
    return wraps(strategy)(lambda *args, **facts: strategy(*args, **facts))


@pytest.mark.parametrize(
    "strategy",
    [
        branches,
        local_import,
        partial(below, 10),
        partial(below, limit=10),
        Bot(10),
        Bot(10).__call__,
        cache(lambda turn_total: turn_total < 10),
        decorated(lambda score, turn_total: turn_total < 10),
        lambda turn_total, /: turn_total < LIMITS["low"],
        lambda *, turn_total: TEN(turn_total),
        lambda limit=10, turn_total=0: turn_total < limit,
        lambda limit=10, turn_total=0, /: turn_total < limit,
        lambda turn_total: logging.getLogger("pig").debug("asked") or turn_total < 10,
        lambda turn_total, goal: turn_total < goal / 3,
        lambda **facts: facts["turn_total"] < 10,
        lambda turn_total: np.clip(turn_total, 0, 50) < np.mean([9, 11]),
        lambda turn_total: Fraction(turn_total) < statistics.mean([9, math.sqrt(121)]),
        lambda turn_total: bool(re.fullmatch(r"\d", str(turn_total))),
        lambda turn_total: print(turn_total) or turn_total < 10,
        lambda turn_total: turn_total < 10 * pk.solve(pk.piglet(2)).if_holding(1, 1, 1),
    ],
)
def test_ways_to_write_hold_at_10(strategy):
    assert pk.turn_distribution(GAME, strategy) == pk.turn_distribution(GAME, TEN)
    small = pk.pig(goal=30, sides=3)
    assert pk.simulate_games(small, [strategy, TEN], 50, seed=1).wins == (
        pk.simulate_games(small, [TEN, TEN], 50, seed=1).wins
    )


def test_an_edit_is_never_answered_from_a_cache(monkeypatch):
    def mine(turn_total):
        return turn_total < LIMIT

    def answers(strategy):
        return (
            pk.turn_distribution(GAME, strategy),
            pk.win_probability(GAME, strategy, TEN),
            pk.best_response(GAME, strategy).win_probability(),
            pk.simulate_games(GAME, [strategy, TEN], 200, seed=1).lengths,
        )

    assert answers(mine) == answers(TEN)
    monkeypatch.setitem(globals(), "LIMIT", 4)
    assert answers(mine) == answers(pk.hold_at(4))
    mine.__code__ = (lambda turn_total: turn_total < 7).__code__
    assert answers(mine) == answers(pk.hold_at(7))


def test_a_wrapper_is_not_mistaken_for_the_solution_that_it_wraps():
    timid = wraps(pk.solve(GAME))(lambda **facts: False)
    assert pk.turn_distribution(GAME, timid) == pk.turn_distribution(GAME, pk.hold_at(1))


def imports_random():
    import random

    return random.random()


OWN, NUMPY, SYSTEM = random.Random(1), np.random.default_rng(1), random.SystemRandom()
STREAM = (OWN.random() for _ in itertools.count())
DRAWS = [
    random.random,
    imports_random,
    lambda: random.uniform(0, 1),
    lambda: np.random.rand(),
    lambda: OWN.random(),
    NUMPY.random,
    lambda: SYSTEM.random(),
    lambda: random.Random().random(),
    lambda: np.random.default_rng().random(),
    lambda: secrets.randbelow(100) / 100,
    lambda: os.urandom(1)[0] / 256,
    lambda: time.time() % 1,
    lambda: next(STREAM),
    lambda bag=UserDict(luck=OWN): bag["luck"].random(),
    lambda options=argparse.Namespace(luck=OWN): options.luck.random(),  # noqa: B008
    lambda bits=np.random.PCG64(1): bits.random_raw() / 2**64,  # noqa: B008
]


@pytest.mark.parametrize("draw", DRAWS)
def test_even_a_rare_gamble_is_refused_an_exact_answer(draw):
    with pytest.raises(pk.RuleError, match=r"uses randomness.*simulate_games"):
        pk.turn_distribution(GAME, lambda turn_total: turn_total < 10 or draw() < 1e-12)


@pytest.mark.parametrize("draw", DRAWS[:6])
def test_a_random_strategy_draws_afresh_for_every_decision(draw):
    turns = pk.simulate_turns(pk.piglet(), lambda: draw() < 0.5, 8000, seed=1)
    for n in (1, 2, 3):  # n heads, n - 1 choices to roll and one to hold
        assert plain.close((turns == n).sum(), 8000, 1 / 4**n)


def test_random_strategies_in_whole_games():
    # To 2, only the choice after one head matters.
    game = pk.piglet(2)
    result = pk.simulate_games(game, [lambda: random.random() < 0.5] * 2, 50_000, seed=1)
    start = np.linalg.solve(  # the mover's chances at 0-0, 0-1, 1-0 and 1-1
        [[13 / 8, 1 / 4, 0, 0], [0, 1, 5 / 8, 1 / 4], [0, 1 / 2, 1, 0], [0, 0, 0, 3 / 2]], [1] * 4
    )[0]
    assert plain.close(result.wins[0], 50_000, start)


def remembering(period):
    """Strategies that hold at 10, and one point later after every `period` calls."""
    count, box, seen, ticks = 0, SimpleNamespace(n=0), np.zeros(1), itertools.count()

    def with_global(turn_total):
        global CALLS
        CALLS += 1
        return turn_total < 10 + CALLS // period

    def with_nonlocal(turn_total):
        nonlocal count
        count += 1
        return turn_total < 10 + count // period

    def with_log(turn_total, history=[]):  # noqa: B006
        history.append(turn_total)
        return turn_total < 10 + len(history) // period

    def bump(thing):
        thing.n += 1
        return thing.n

    def with_array(turn_total):
        seen[0] += 1
        return turn_total < 10 + seen[0] // period

    class Learner:
        n = 0

        def __call__(self, turn_total):
            return turn_total < 10 + bump(self) // period

        def shared(self, turn_total):
            return turn_total < 10 + bump(Learner) // period

    yield from (with_global, with_nonlocal, with_log, with_array, Learner(), Learner().shared)
    yield lambda turn_total: turn_total < 10 + bump(box) // period
    yield lambda turn_total: turn_total < 10 + next(ticks) // period


def with_memo(turn_total, score, memo={}):  # noqa: B006
    return memo.setdefault((turn_total, score), turn_total < 10)


@pytest.mark.parametrize("strategy", [with_memo, *remembering(period=10**9)])
def test_a_memo_or_a_log_works_alike_on_every_call(strategy, monkeypatch):
    def results(how):
        return (
            pk.simulate_games(GAME, [how, TEN], 50, seed=1).lengths,
            pk.simulate_turns(GAME, how, 50, seed=1).tolist(),
            pk.win_probability(GAME, how, TEN),
        )

    monkeypatch.setattr(module, "PROBES", 1000)
    assert results(strategy) == results(strategy) == results(TEN)


@pytest.mark.parametrize("which", range(8))
def test_a_memory_that_changes_the_answers_is_refused(which, monkeypatch):
    def fresh():
        monkeypatch.setitem(globals(), "CALLS", 0)
        return list(remembering(period=2000))[which]

    monkeypatch.setattr(module, "PROBES", 3000)
    with pytest.raises(pk.RuleError, match="keeps state"):
        pk.win_probability(GAME, fresh(), TEN)
    monkeypatch.setattr(module, "PROBES", 100)  # then only the games themselves give it away
    with pytest.raises(pk.RuleError, match="keeps state"):
        pk.simulate_games(GAME, [TEN, fresh()], 1000, seed=1)


def test_a_log_too_deep_to_save_is_still_a_log():
    log = None

    def chained(turn_total):
        nonlocal log
        log = (turn_total, log)
        return turn_total < 10

    for _ in range(2):
        assert pk.turn_distribution(GAME, chained) == pk.turn_distribution(GAME, TEN)


def test_a_memory_that_only_a_new_order_of_questions_shows():
    last = SimpleNamespace(total=0)

    def stops_after_a_six(turn_total):
        jump, last.total = turn_total - last.total, turn_total
        return turn_total < 20 and jump != 6

    with pytest.raises(pk.RuleError, match="keeps state"):
        pk.turn_distribution(GAME, stops_after_a_six)


def test_a_random_strategy_with_a_memory_meets_one_turn_at_a_time():
    log = []

    def gambler(turn_total):
        log.append(turn_total)
        return random.random() < 0.9

    pk.simulate_turns(pk.piglet(), gambler, 200, seed=1)
    assert max(log) > 5
    assert all(now in (1, before + 1) for before, now in itertools.pairwise(log))
    assert log.count(1) > 50 and any(pair == (3, 4) for pair in itertools.pairwise(log[20:]))


def test_state_kept_out_of_sight_shows_in_the_answers(tmp_path):
    def reads_a_file(turn_total):
        with (tmp_path / "log").open("ab") as log:
            return log.write(b"x") + log.tell() < 8

    with pytest.raises(pk.RuleError, match="two different answers"):
        pk.turn_distribution(GAME, reads_a_file)


@pytest.mark.parametrize(
    ("strategy", "message"),
    [
        (
            lambda turn_total, score: turn_total < 10 / (score - 12),
            r"ZeroDivisionError.*turn_total=2, score=12",
        ),
        (
            lambda turn_total: turn_total < 10 if turn_total != 7 else None,
            r"turn_total=7.*`return`",
        ),
        (lambda rolls: 20, "returned 20"),
        (lambda rolls: ..., "not finished"),
        (lambda turn_total: 1 / (random.random() > 0.01) > 0, r"ZeroDivisionError.*turn_total="),
        (lambda total: True, "Did you mean 'turn_total'"),
    ],
)
def test_a_fault_is_reported_with_its_state(strategy, message):
    with pytest.raises(pk.RuleError, match=message):
        pk.simulate_games(GAME, [TEN, strategy], 1000, seed=1)


def test_only_states_that_a_turn_can_reach_are_asked_about():
    def lookup(turn_total):  # 1 cannot be rolled, and no turn gets past 9
        return {n: n < 4 for n in range(2, 10)}[turn_total]

    assert pk.win_probability(GAME, lookup, TEN) == pk.win_probability(GAME, pk.hold_at(4), TEN)


def test_a_table_too_large_is_refused_but_simulated(monkeypatch):
    def fussy(turn_total, rolls, score, opponent):
        return turn_total + rolls < 15 + opponent - score

    tabled = pk.simulate_games(GAME, [fussy, TEN], 500, seed=1)
    monkeypatch.setattr(module, "MOST_DECISIONS", 1000)
    with pytest.raises(pk.RuleError, match="too many states"):
        pk.win_probability(GAME, fussy, TEN)
    assert pk.simulate_games(GAME, [fussy, TEN], 500, seed=1).lengths == tabled.lengths


def test_a_table_survives_as_plain_data_and_plays_like_its_strategy():
    def mine(turn_total, rolls, opponent):
        return rolls < 3 or turn_total < opponent

    entry = Decisions(GAME.goal, np.array(decisions(GAME, mine).table.tolist()))
    assert pk.win_probability(GAME, entry, TEN) == pk.win_probability(GAME, mine, TEN)
    for seed in range(10):
        a, b = (pk.Match(GAME, {"a": how, "b": TEN}, seed) for how in (entry, mine))
        assert a.score_sheet == b.score_sheet


@pytest.mark.parametrize(
    "table", [np.ones((5, 1, 1, 1)), np.ones((5, 1, 1), bool), np.ones((5, 1, 29, 1), bool), []]
)
def test_a_malformed_table_is_refused(table):
    with pytest.raises(pk.RuleError, match="not a table"):
        Decisions(30, table)
