"""A solved game, and the chances within a turn that follow from those between turns."""

from collections.abc import Iterator
from functools import lru_cache
from inspect import Signature, signature
from math import ceil
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pigkit.analysis.odds import Bools, Floats, odds_of, shares
from pigkit.rules.display import html_table
from pigkit.rules.errors import RuleError
from pigkit.rules.game import Game

MOST_CALLING_GOAL = 150
LOWEST_TOTAL = -MOST_CALLING_GOAL  # a right call that took away any more would have won
USEFUL = 1e-11  # a call must gain more than the solver's error


class Solution:
    """Best play, and the chance of winning with it, for the player whose turn it is.

    It is a strategy: `best(score=41, opponent=49, turn_total=27)` is True to roll. Every method
    also takes NumPy arrays, which broadcast. A turn total of 0 is the start of a turn, when the
    roll is compulsory, unless `rolls` says that a Hog Call has brought the total back there.
    """

    _lowest_total = 0
    _calls: tuple[str | None, ...] = (None,)  # all that the other player may do before a roll

    def __init__(self, game: Game, name: str, table: Bools, passed: Floats) -> None:
        self.game = game
        self.__name__ = name
        self.goal = game.goal
        self.table = table  # [turn_total, 0, score, opponent], as Decisions has it
        self._passed = passed  # [score, opponent]: the chance of losing once the turn is over

    @property
    def __signature__(self) -> Signature:
        """What it looks at, as a strategy. Without calls, `rolls` makes no difference."""
        return signature(self.win_probability if self._lowest_total else self.if_rolling)

    def __call__(
        self,
        score: ArrayLike = 0,
        opponent: ArrayLike = 0,
        turn_total: ArrayLike = 0,
        rolls: int = 0,
    ) -> Any:
        own, other, _ = self._state(score, opponent, 0)
        total = _whole(turn_total, "turn_total", LOWEST_TOTAL, None)
        starting = (total == 0) & (rolls == 0)
        return _plain(self._prefers_rolling(own, other, total) | starting)

    def at(self, turn_total: int, rolls: int, score: int, opponent: int) -> bool:
        """The same decision, with the facts in the order of the `table`'s axes."""
        return bool(self(score, opponent, turn_total, rolls))

    def if_rolling(
        self, score: ArrayLike = 0, opponent: ArrayLike = 0, turn_total: ArrayLike = 0
    ) -> Any:
        """The chance of winning by rolling now, and playing best after that."""
        chances = self._others_chances(*self._state(score, opponent, turn_total))
        return _plain(1 - chances.max(axis=0))

    def if_holding(
        self, score: ArrayLike = 0, opponent: ArrayLike = 0, turn_total: ArrayLike = 0
    ) -> Any:
        """The chance of winning by holding now, and playing best after that."""
        own, other, total = self._state(score, opponent, turn_total)
        banked = np.clip(own + total, 0, self.goal - 1)
        return _plain(np.where(own + total < self.goal, 1 - self._passed[banked, other], 1.0))

    def win_probability(
        self,
        score: ArrayLike = 0,
        opponent: ArrayLike = 0,
        turn_total: ArrayLike = 0,
        rolls: int = 0,
    ) -> Any:
        """The chance of winning with the better of the two moves."""
        state = score, opponent, turn_total
        again = self(*state, rolls)
        return _plain(np.where(again, self.if_rolling(*state), self.if_holding(*state)))

    def best_call(
        self, score: ArrayLike = 0, opponent: ArrayLike = 0, turn_total: ArrayLike = 0
    ) -> Any:
        """What the other player should call if this roller rolls, or None to keep quiet."""
        chances = self._others_chances(*self._state(score, opponent, turn_total))
        useful = chances.max(axis=0) > chances[0] + USEFUL
        return np.array(self._calls, object)[np.where(useful, chances.argmax(axis=0), 0)]

    def call_chances(
        self, score: ArrayLike = 0, opponent: ArrayLike = 0, turn_total: ArrayLike = 0
    ) -> dict[str | None, Any]:
        """The other player's chance of winning if this roller rolls, after each call or None.

        The best comes first. In arrays, a call that is not allowed counts as no call.
        """
        chances = self._others_chances(*self._state(score, opponent, turn_total))
        best_first = sorted(range(len(chances)), key=lambda call: -chances[call].sum())
        return {self._calls[call]: _plain(chances[call]) for call in best_first}

    def _prefers_rolling(self, own: Any, other: Any, total: Any) -> Any:
        row = np.minimum(np.maximum(total, 0), self.goal)
        return self.table[row, 0, own, other] | (total <= 0)  # it may meet calls in a Match

    def _others_chances(self, own: Any, other: Any, total: Any) -> Any:
        """The chance of losing by rolling, after each of `_calls` that is allowed."""
        return np.array([_losing_by_rolling(self)[np.minimum(total, self.goal), own, other]])

    def _state(self, score: Any, opponent: Any, turn_total: Any) -> tuple[Any, Any, Any]:
        return (
            _whole(score, "score", 0, self.goal),
            _whole(opponent, "opponent", 0, self.goal),
            _whole(turn_total, "turn_total", self._lowest_total, None),
        )

    def __repr__(self) -> str:
        start = self.win_probability()
        return f"<{self.__name__} for {self.game.name}: wins {start:.2%} when it starts>"

    def _repr_html_(self) -> str:
        goal = self.goal
        scores = range(0, goal, ceil(goal / 10))

        def first_hold(score: int, opponent: int) -> object:
            total = self(score, opponent, np.arange(goal + 1)).argmin()
            return total if score + total < goal else "goal"

        rows = [(score, *(first_hold(score, other) for other in scores)) for score in scores]
        caption = f"{repr(self)[1:-1]}. The lowest turn total at which it holds:"
        return html_table(["Score \\ opponent", *scores], rows, caption)


def _whole(value: Any, what: str, least: int, goal: int | None) -> Any:
    """An int or an array of ints, from `least` up to but not including `goal`."""
    limit = goal or 2**62
    if type(value) is int and least <= value < limit:
        return value
    array = np.asarray(value)
    if array.dtype.kind in "iuf":
        in_range = (array >= least) & (array < limit)
        if (in_range & (array == array.round())).all():
            return array.astype(np.int64)
    allowed = f"from 0 to {goal - 1}, as the goal is {goal}" if goal else f"of {least} or more"
    raise RuleError(f"{what} must be a whole number {allowed}, not {value!r}.")


def _plain(result: Any) -> Any:
    """An array as it is, but a single value as Python's own."""
    return result if result.ndim else result.item()


def choices(game: Game, passed: Floats) -> Iterator[tuple[int, Floats, Floats]]:
    """For each turn total, downwards, the chance of losing by rolling and by holding.

    The planes are [score, opponent], and stop before the score at which holding would win.
    """
    goal, points, *_ = odds_of(game, float)
    failed = failing(game, passed)
    lower: dict[int, Floats] = {}  # the chances by rolling at lower totals, still being added up
    for total in range(goal - 1, -1, -1):
        rolling, holding = lower.pop(total, failed[: goal - total]), passed[total:]
        yield total, rolling, holding
        for n, share in shares(points, np.minimum(rolling, holding)):
            earlier = total - n  # the total from which a roll of n leads here
            if earlier >= 0:
                if earlier not in lower:
                    lower[earlier] = failed[: goal - earlier].copy()
                lower[earlier][: goal - total] += share


def failing(game: Game, passed: Floats) -> Floats:
    """The chance that one roll ends the turn and the game is then lost."""
    odds = odds_of(game, float)
    failed: Floats = odds.bust * passed + odds.wipe * passed[0] + odds.eliminate
    return failed


@lru_cache(maxsize=2)  # 8 MB each at a goal of 100, but 125 MB at 250
def _losing_by_rolling(solution: Solution) -> Floats:
    game, passed = solution.game, solution._passed
    chances = np.repeat([failing(game, passed)], game.goal + 1, axis=0)
    for total, rolling, _ in choices(game, passed):
        chances[total, : len(rolling)] = rolling
    return chances.clip(0, 1, out=chances)
