"""A strategy written out as a table of decisions, so that NumPy can look many up at once."""

import inspect
from collections import defaultdict
from collections.abc import Callable, Iterator
from copy import copy
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pigkit.analysis.odds import MOST_GOAL, odds_of
from pigkit.analysis.purity import NoTable, Watch
from pigkit.rules.errors import RuleError
from pigkit.rules.game import Game
from pigkit.rules.strategies import Player, Strategy

MOST_DECISIONS = 120_000_000  # in one table, at a byte each
AXES = ("turn_total", "rolls", "score", "opponent")
Bools = NDArray[np.bool_]


class Decisions:
    """`table[turn_total, rolls, score, opponent]` is True to roll again. It is itself a strategy.

    An axis of length 1 is a fact that the strategy ignores. It holds at the last turn total and
    the last number of rolls in the table, and beyond them.
    """

    def __init__(self, goal: int, table: Bools) -> None:
        if not (
            isinstance(table, np.ndarray)
            and table.dtype == bool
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

    def at(self, turn_total: int, rolls: int, score: int, opponent: int) -> bool:
        totals, counts, scores, opponents = self.table.shape
        return self.table.item(
            min(turn_total, totals - 1),
            min(rolls, counts - 1),
            min(score, scores - 1),
            min(opponent, opponents - 1),
        )

    __call__ = at


def decisions(
    game: Game, strategy: Strategy, score: int | None = None, opponent: int | None = None
) -> Decisions:
    """Ask `strategy` about every state that its turns can reach, from the given or all scores.

    Nothing is cached, because a function, or a variable that it reads, may have been edited.
    """
    if isinstance(strategy, Decisions) and strategy.goal == game.goal:
        return strategy
    player = Player(strategy)
    watch = Watch(player)
    table, same_again = _tabulate(game, player, score, opponent)
    watch.check()
    steady = same_again()
    watch.check()  # again, in case the first questions happened to leave its memory as it was
    if not steady:
        raise watch.remembers("it gave two different answers to the same question")
    return Decisions(game.goal, table)


def asker(player: Player, goal: int) -> Callable[..., Bools]:
    """A function from arrays of turn_total, rolls, score and opponent to the player's answers."""
    names = player.looks_at
    try:
        parameters = inspect.signature(player.strategy, follow_wrapped=False).parameters.values()
        in_order = tuple(p.name for p in parameters if p.kind <= p.POSITIONAL_OR_KEYWORD)
    except ValueError:  # functools.cache hides its signature
        in_order = ()
    direct = names and in_order[: len(names)] == names  # ten times as fast as Player.ask

    def ask(*state: NDArray[Any]) -> Bools:
        facts = dict(zip(AXES, state, strict=True))
        count, judge = len(state[0]), player
        columns = [[goal] * count if name == "goal" else facts[name].tolist() for name in names]
        if direct:
            answers: list[object] = []
            try:
                answers.extend(map(player.strategy, *columns))
            except Exception as error:
                answers.append(error)
            if set(map(type, answers)) <= {bool, np.bool_}:
                return np.array(answers, bool)
            judge = _replaying(player, iter(answers))
        states = zip(*columns, strict=True) if names else [()] * count
        return np.array([judge.ask(**dict(zip(names, s, strict=True))) for s in states], bool)

    return ask


def _replaying(player: Player, answers: Iterator[object]) -> Player:
    """A stand-in that repeats odd answers and errors, so that Player.ask can report them."""

    def replay(*args: int, **facts: int) -> Any:
        if isinstance(answer := next(answers), Exception):
            raise answer
        return answer

    stand_in = copy(player)
    stand_in.strategy = replay
    return stand_in


def _tabulate(
    game: Game, player: Player, score: int | None, opponent: int | None
) -> tuple[Bools, Callable[[], bool]]:
    """The table, and a test that asks some of its questions again, backwards."""

    def axis(fact: str, given: int | None) -> NDArray[np.intp]:
        return np.arange(game.goal) if given is None and fact in sees else np.array([given or 0])

    sees, points = player.looks_at, odds_of(game, float).points
    scores, opponents = np.meshgrid(axis("score", score), axis("opponent", opponent), indexing="ij")
    step = int("rolls" in sees)
    ask_about = asker(player, game.goal)

    def ask(total: int, rolls: int, where: Any) -> Bools:
        own = scores[where]
        return ask_about(np.full(own.size, total), np.full(own.size, rolls), own, opponents[where])

    def nowhere() -> Bools:
        return np.zeros(scores.shape, bool)

    # Follow all turns at once. A mask says from which scores (turn total, rolls) is reached.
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
            if scores.size > MOST_GOAL**2 or total * most_rolls * scores.size > MOST_DECISIONS:
                raise NoTable(
                    f"The strategy {player.name} has too many states to write down. "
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
    return table, lambda: all(
        (ask(t, r, at) == table[t, r][at]).all() for t, r, at in samples[::-1]
    )
