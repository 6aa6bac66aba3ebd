"""Exact results for one player: a single turn, the turns to the goal, and Hog Calls."""

from collections import defaultdict
from fractions import Fraction
from math import inf, lcm
from operator import truediv
from typing import Any

import numpy as np

from pigkit.analysis.decisions import Decisions, decisions
from pigkit.analysis.distribution import Distribution
from pigkit.analysis.odds import Odds, check_goal, check_scores, endless, odds_of
from pigkit.analysis.weights import weigh
from pigkit.rules.display import html_table
from pigkit.rules.errors import whole_number
from pigkit.rules.exact import Number, exact
from pigkit.rules.game import Game, check_game
from pigkit.rules.strategies import Strategy

TAIL = 1e-15  # turns_to_goal stops when no more than this chance is left
MOST_TURNS = 100_000  # and refuses a game for which that would take longer than this


def turn_distribution(
    game: Game, strategy: Strategy, score: int = 0, opponent: int = 0
) -> Distribution:
    """The change that one turn makes to the banked score, in exact fractions.

    A wipe changes it by -score; a bust or an elimination, by 0. As in a match, a player who can
    bank the goal does so unasked: from a score of 90, hold_at(20) stops at 10. To study a turn
    on its own, put the goal out of reach, as in pig(goal=250).
    """
    score, opponent = check_scores(game, score, opponent)
    table = decisions(game, strategy, score, opponent)
    changes, out, _ = _turn(odds_of(game, Fraction), table, score, opponent)
    changes[0] += out
    return Distribution.from_counts(changes)


def _turn(
    odds: Odds[Fraction], again: Decisions, score: int, opponent: int
) -> tuple[dict[int, int], int, int]:
    """Ways to make each change to the score, ways to be eliminated, and ways in all.

    Counting equally likely ways is as exact as adding fractions, and much faster.
    """

    def share(ways: int, p: Fraction) -> int:
        return ways // p.denominator * p.numerator

    sides = lcm(*(p.denominator for p in (*odds.points.values(), odds.bust, odds.wipe)))
    most_rolls = len(again.table) // min(odds.points) + 1
    whole = sides**most_rolls
    one_roll = int(again.counts_rolls)
    changes: dict[int, int] = defaultdict(int)
    reached = defaultdict(int, {(0, 0): whole})  # ways, by turn total and rolls
    rolled = 0  # ways, added up over every state that rolls
    while reached:
        total, rolls = state = min(reached)
        ways = reached.pop(state)
        has_won = score + total >= odds.goal
        if total == 0 or (not has_won and again(total, rolls, score, opponent)):
            rolled += ways
            for points, p in odds.points.items():
                reached[total + points, rolls + one_roll] += share(ways, p)
        else:
            changes[total] += ways
    changes[0] += share(rolled, odds.bust)
    changes[-score] += share(rolled, odds.wipe)
    return changes, share(rolled, odds.eliminate), whole


def turns_to_goal(game: Game, strategy: Strategy) -> Distribution:
    """How many turns it takes to bank the goal, playing alone (so `opponent` is always 0).

    If a roll can bust or wipe, there is no longest game, and a tail of at most 1e-15 is cut off.
    A player who is eliminated never gets there: that is the value `math.inf`.
    """
    check_goal(game)
    table = decisions(game, strategy, opponent=0)
    odds = odds_of(game, Fraction)
    finite = odds.bust == odds.wipe == 0
    divide = Fraction if finite else truediv

    # A player is at one of the scores, or at one of two more places: home, and out of the game.
    home, out = game.goal, game.goal + 1
    moves = []  # every way that a turn can go, as (from, to, chance)
    for score in range(game.goal):
        changes, eliminated, whole = _turn(odds, table, score, 0)
        for change, ways in changes.items():
            moves.append((score, min(score + change, home), divide(ways, whole)))
        moves.append((score, out, divide(eliminated, whole)))
    start, end, chance = map(np.array, zip(*moves, strict=True))

    one_turn = np.zeros((out + 1, out + 1))
    np.add.at(one_turn, (start, end), chance.astype(float))
    many_turns = np.linalg.matrix_power(one_turn[:home, :home], MOST_TURNS)
    if many_turns[0].sum() > TAIL:
        raise endless(f"it can take more than {MOST_TURNS:,} turns")

    turns: dict[float, Number] = {inf: 0}
    places = np.zeros(out + 1, chance.dtype)  # the chance of each, after the turns so far
    places[0] = 1
    while (playing := places[:home].sum()) > (0 if finite else TAIL):
        before, places = places, np.zeros_like(places)
        np.add.at(places, end, before[start] * chance)
        turns[len(turns)] = places[home]
        turns[inf] += places[out]
    return Distribution._of(weigh(turns.items()), tail=float(playing))


class CallValues(dict[str, Number]):
    """The expected change to the caller's bank, by the name of the outcome called."""

    def __repr__(self) -> str:
        best = max(self, key=self.__getitem__)
        return f"<{len(self)} Hog Calls: the best is {best}, at {self[best]:+.4f} points>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))

    def _repr_html_(self) -> str:
        rows = [(name, f"{value:+.4f}") for name, value in self.items()]
        return html_table(["Call", "Expected change to the caller's score"], rows)


def hog_call_values(game: Game, score: int | None = None) -> CallValues:
    """The exact expected value of every Hog Call to the caller, best first.

    A right call wins twice the points that land, and a wrong one loses as much. Give the caller's
    banked `score` to stop losses at 0, as a match does; None ignores that floor.
    """
    most = inf if score is None else whole_number(score, "score")
    calls = [outcome for outcome in check_game(game).outcomes if outcome.effect == "score"]
    losses = {call: call.probability * min(2 * call.points, most) for call in calls}
    always_wrong = sum(losses.values())
    values = {}
    for call in calls:
        gain = call.probability * 2 * call.points
        loss = always_wrong - losses[call]
        values[call.name] = exact(gain - loss)
    return CallValues(sorted(values.items(), key=lambda item: -item[1]))
