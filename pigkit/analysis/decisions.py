"""A strategy written out as a table of decisions, so that NumPy can look many up at once."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import repeat
from types import FunctionType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pigkit.analysis.odds import odds_of
from pigkit.analysis.purity import NoTable, Watch
from pigkit.rules.errors import RuleError
from pigkit.rules.game import Game
from pigkit.rules.strategies import Player, Strategy

MOST_DECISIONS = 120_000_000  # in one table, at a byte each
Bools = NDArray[np.bool_]


class Decisions:
    """`table[turn_total, rolls, score, opponent]` is True to roll again. It is itself a strategy.

    An axis of length 1 is a fact that the strategy ignores. It holds at the last turn total and
    the last number of rolls in the table, and beyond them.
    """

    def __init__(self, goal: int, table: Bools) -> None:
        if not (
            table.dtype == bool
            and table.ndim == 4
            and all(1 <= size <= goal + 1 for size in table.shape[:2])
            and all(size in (1, goal) for size in table.shape[2:])
        ):
            raise RuleError(f"This is not a table of decisions for a goal of {goal}.")
        self.goal = goal
        self.table = table.copy()
        self.table[[0, -1]] = False  # a turn total of 0 is never asked about
        if table.shape[1] > 1:
            self.table[:, -1] = False
        self.table.flags.writeable = False

    def __call__(self, turn_total: int, rolls: int, score: int, opponent: int) -> bool:
        totals, counts, scores, opponents = self.table.shape
        return self.table.item(
            min(turn_total, totals - 1),
            min(rolls, counts - 1),
            min(score, scores - 1),
            min(opponent, opponents - 1),
        )


def decisions(
    game: Game, strategy: Strategy, score: int | None = None, opponent: int | None = None
) -> Decisions:
    """Ask `strategy` about every state that its turns can reach, from the given or all scores.

    Nothing is cached, because a function, or a variable that it reads, may have been edited.
    """
    ready = getattr(strategy, "_decisions", strategy)
    if isinstance(ready, Decisions) and ready.goal == game.goal:
        return ready
    player = Player(strategy)
    watch = Watch(player)
    try:
        table, steady = _tabulate(game, player, score, opponent)
    except NoTable:
        watch.refuse_memory()
        raise
    watch.refuse_memory()
    watch.refuse_chance()
    if not steady:
        raise watch.remembers("it gave two different answers to the same question")
    return Decisions(game.goal, table)


def ask_all(player: Player, count: int, **facts: Any) -> Bools:
    """The strategy's answers in `count` states. Each fact is a number, or an array of them."""

    def columns(names: tuple[str, ...]) -> list[Any]:
        chosen = [facts[name] for name in names]
        return [f.tolist() if isinstance(f, np.ndarray) else repeat(f, count) for f in chosen]

    names, strategy = player.looks_at, player.strategy
    if (
        isinstance(strategy, FunctionType)
        and 0 < len(names) <= strategy.__code__.co_argcount
        and strategy.__code__.co_varnames[: len(names)] == names
    ):  # An ordinary function can be called directly, which is ten times as fast.
        try:
            answers = list(map(strategy, *columns(names)))
            if set(answers) <= {True, False}:
                return np.array(answers, bool)
        except Exception:
            pass  # Player.ask will meet the same fault, and say where
    states = zip(*columns(tuple(facts)), strict=True)
    return np.array([player.ask(**dict(zip(facts, state, strict=True))) for state in states], bool)


def _tabulate(
    game: Game, player: Player, score: int | None, opponent: int | None
) -> tuple[Bools, bool]:
    """The table, and whether a sample of its questions got the same answers a second time."""

    def axis(fact: str, given: int | None) -> NDArray[np.intp]:
        return np.arange(game.goal) if given is None and fact in sees else np.array([given or 0])

    sees, points = player.looks_at, odds_of(game, float).points
    scores, opponents = np.meshgrid(axis("score", score), axis("opponent", opponent), indexing="ij")
    step = int("rolls" in sees)

    def ask(total: int, rolls: int, where: Any) -> Bools:
        own, other = scores[where], opponents[where]
        facts = {"turn_total": total, "rolls": rolls, "score": own, "opponent": other}
        return ask_all(player, len(own), goal=game.goal, **facts)

    # Follow all turns at once. A mask says from which scores (turn total, rolls) is reached.
    nowhere: Callable[[], Bools] = partial(np.zeros, scores.shape, bool)
    reached: dict[int, dict[int, Bools]] = defaultdict(lambda: defaultdict(nowhere))
    for n in points:
        reached[n][step] = ~nowhere()
    answers, samples, most_rolls = {}, [], 0
    for total in range(1, game.goal):
        for rolls, asked in reached.pop(total, {}).items():
            asked &= scores + total < game.goal
            if not asked.any():
                continue
            most_rolls = max(most_rolls, rolls + step)
            if total * most_rolls * scores.size > MOST_DECISIONS:
                raise NoTable(
                    f"The strategy {player.name} has over {MOST_DECISIONS:,} states to consider. "
                    "Lower the goal, let it look at fewer facts, or use simulate_games."
                )
            answers[total, rolls] = again = nowhere()
            again[asked] = ask(total, rolls, asked)
            samples.append((total, rolls, tuple(index[::-37] for index in asked.nonzero())))
            for n in points if again.any() else ():
                reached[total + n][rolls + step] |= again

    table = np.zeros((max(answers, default=(0, 0))[0] + 2, most_rolls + 1, *scores.shape), bool)
    for state, again in answers.items():
        table[state] = again
    steady = all((ask(t, r, where) == table[t, r][where]).all() for t, r, where in samples[::-1])
    return table, steady
