"""Exact win chances for two players with fixed strategies. Hog Calls are left out.

A turn either changes nothing or raises the sum of the two scores. So we work back from the
highest sum, and at each pair of scores solve two equations, one for each player to move.
Only a wipe goes the other way: we guess the chances after one, and improve the guess.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from pigkit.analysis.decisions import Decisions, decisions
from pigkit.analysis.odds import Floats, check_goal, endless, odds_of
from pigkit.rules.game import Game
from pigkit.rules.strategies import Strategy


@lru_cache(maxsize=8)
def _pairs(goal: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Every (score, opponent), in order of their sum and then of the opponent's score."""
    opponent, score = np.divmod(np.arange(goal * goal), goal)
    order = np.argsort(score + opponent, kind="stable")
    return score[order], opponent[order]


class Turns:
    """How one player's turn ends, from every pair of scores in the order of `_pairs`.

    `bank[pair, n - 1]` is the chance of banking n points without winning. `stay` is the chance
    that the score does not change, and `move` is 1 - stay, added up so that it can be tiny.
    """

    def __init__(self, game: Game, again: Decisions) -> None:
        goal, points, bust, wipe, eliminate = odds_of(game, float)
        _, counts, _, opponents = again.table.shape
        longest = min(goal - 1, len(again.table) - 2 + max(points))
        bank = np.zeros((max(longest, 1), goal, opponents))
        win, rolls_made = np.zeros((2, goal, opponents))
        reach = min(max(points), goal)
        enough = np.array(
            [[sum(p for n, p in points.items() if n >= k)] for k in range(reach, 0, -1)]
        )

        # rolling[total][rolls, score, opponent] is the chance of getting there and rolling on.
        rolling = {0: np.zeros((counts, goal, opponents))}
        rolling[0][0] = 1
        for total in range(longest + 1):
            rows = goal - total  # any higher score has won already
            if total:
                here = np.zeros((counts, rows, opponents))
                for n, p in points.items():
                    if total - n in rolling:
                        here += p * rolling[total - n][:, :rows]
                here = np.roll(here, 1, axis=0) if counts > 1 else here
                rolling[total] = here * again.table[min(total, len(again.table) - 1), :, :rows]
                bank[total - 1, :rows] = _sum(here - rolling[total])
                rolling.pop(total - reach, None)
            onward = _sum(rolling[total])
            rolls_made[:rows] += onward
            win[max(rows - reach, 0) : rows] += enough[-rows:] * onward[-reach:]

        score, opponent = _pairs(goal)
        pair = score * opponents + opponent % opponents
        used = np.flatnonzero(bank.any(axis=(1, 2))).max(initial=0) + 1
        made = rolls_made.take(pair)
        self.goal = goal
        self.bank = bank[:used].reshape(used, -1).T[pair]
        self.win = win.take(pair)
        self.wipe = made * wipe * (score > 0)
        self.stay = made * (bust + wipe * (score == 0))
        self.move = bank[:used].sum(axis=0).take(pair) + self.win + self.wipe + made * eliminate


def _sum(planes: Floats) -> Floats:
    total: Floats = planes.sum(axis=0) if len(planes) > 1 else planes[0]
    return total


def duel(a: Turns, b: Turns, guess: Floats | None = None) -> Floats:
    """`[0, score, opponent]` is a's chance of winning when about to start a turn; `[1]` is b's.

    An earlier result, as `guess`, saves time in a game with wipes, but skips a check.
    """
    if not (a.wipe.any() or b.wipe.any()):
        return _work_back(a, b, np.zeros((2, a.goal)))
    if guess is not None:
        return _settle(lambda wiped: _work_back(a, b, wiped), guess[:, :, 0])
    # Suppose first that b wins after any wipe, and then that a does. The answers must meet.
    sure = np.outer([0, 1], np.ones(a.goal))
    low, high = (_settle(lambda wiped: _work_back(a, b, wiped), z) for z in (sure, 1 - sure))
    if not np.abs(high - low).max() < 1e-9:
        raise endless("the scores are wiped out too many times to calculate with")
    return (low + high) / 2


def _diagonals(goal: int) -> Iterator[tuple[int, slice, slice]]:
    """Each sum of scores, downwards, with its place in `_pairs` and its opponent's scores."""
    end = goal * goal
    for total in range(2 * goal - 2, -1, -1):
        low, high = max(0, total - goal + 1), min(total + 1, goal)
        yield total, slice(end - high + low, end), slice(low, high)
        end -= high - low


def _work_back(a: Turns, b: Turns, wiped: Floats) -> Floats:
    """The result of `duel`, if `wiped[player, score]` is the chance against a wiped opponent."""
    goal = a.goal
    score, opponent = _pairs(goal)
    sure_a = a.win + a.wipe * (1 - wiped[1, opponent])
    sure_b = b.win + b.wipe * (1 - wiped[0, opponent])
    # after[player, opponent, sum of scores] is the chance of a player whose turn has just ended.
    after = np.zeros((2, goal, 3 * goal))
    after_a, after_b = after
    span_a, span_b = a.bank.shape[1] + 1, b.bank.shape[1] + 1
    with np.errstate(all="ignore"):
        for total, pairs, rows in _diagonals(goal):
            # The chance of moving on this turn and then winning. b sees the pairs in reverse.
            on_a = sure_a[pairs] + np.vecdot(
                a.bank[pairs], after_a[rows, total + 1 : total + span_a]
            )
            on_b = sure_b[pairs] + np.vecdot(
                b.bank[pairs], after_b[rows, total + 1 : total + span_b]
            )
            on_b, stay_a, move_b = on_b[::-1], a.stay[pairs], b.move[pairs][::-1]
            # Solve x = on_a + stay_a * (1 - y) and y = on_b + stay_b * (1 - x).
            x = (on_a + stay_a * (move_b - on_b)) / (a.move[pairs] + stay_a * move_b)
            after_b[rows, total] = 1 - x[::-1]
            after_a[rows, total] = (move_b - on_b) + b.stay[pairs][::-1] * x
    own, other = np.ogrid[:goal, :goal]
    chances: Floats = 1 - after[::-1, own, own + other]
    if not np.isfinite(chances).all():
        raise endless("the chance that a turn banks anything is too small to calculate with")
    return chances


def _settle(work_back: Callable[[Floats], Floats], guess: Floats) -> Floats:
    """Improve the guess until it reproduces itself, by Anderson's method.

    Each new guess is the mix of the results so far whose errors come closest to cancelling.
    """
    results, errors = [], []
    for _ in range(100):
        chances = work_back(guess)
        results.append(chances[:, :, 0].ravel())
        errors.append(results[-1] - guess.ravel())
        if np.abs(errors[-1]).max() < 1e-14:
            return chances
        changes = np.diff(errors, axis=0)
        sizes = np.linalg.norm(changes, axis=1) + 1e-300
        mix = np.linalg.lstsq(changes.T / sizes, errors[-1])[0] / sizes
        guess = (results[-1] - mix @ np.diff(results, axis=0)).reshape(2, -1)
    raise endless("the scores are wiped out too many times to calculate with")


def both_seats(a: Turns, b: Turns) -> tuple[float, float]:
    """a's chance of winning if a starts, and b's chance of winning if b starts."""
    first, second = duel(a, b)[:, 0, 0].clip(0, 1).tolist()
    return first, second


def win_probability(game: Game, first: Strategy, second: Strategy) -> float:
    """The chance that `first`, who starts, beats `second`: right to 1e-9, with no Hog Calls."""
    check_goal(game)
    return both_seats(*(Turns(game, decisions(game, each)) for each in (first, second)))[0]
