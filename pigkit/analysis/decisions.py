"""A strategy written out as a table of decisions, so that NumPy can look many up at once."""

from collections import defaultdict
from collections.abc import Callable
from math import ceil
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pigkit.analysis.odds import MOST_GOAL, odds_of
from pigkit.analysis.purity import Watch
from pigkit.rules.errors import RuleError
from pigkit.rules.game import Game
from pigkit.rules.strategies import Player, Strategy

MOST_DECISIONS = 120_000_000  # in one table, at a byte each
PROBES = 100_000  # further questions for a strategy that remembers
AXES = ("turn_total", "rolls", "score", "opponent")
Bools = NDArray[np.bool_]
Ints = NDArray[Any]


class NoTable(RuleError):
    """The strategy cannot be written down as a table, but it can be simulated."""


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
    watch = Watch(strategy)
    survey = Survey(game, player, score, opponent)
    # A memo or a log is harmless, so a memory is judged by whether it changes the answers.
    steady = not watch.gambled() and survey.answers_again(thorough=watch.remembered())
    if watch.gambled():
        raise NoTable(
            f"The strategy {player.name} uses randomness (or the clock), so it has no fixed "
            "answers to calculate with. Try it with simulate_turns or simulate_games."
        )
    if not steady:
        raise changed_its_mind(player)
    return Decisions(game.goal, survey.table)


def changed_its_mind(player: Player) -> RuleError:
    return RuleError(
        f"The strategy {player.name} keeps state between calls: it gave two different answers to "
        "the same question. One game would then affect the next. Decide from its parameters alone "
        "(`rolls` counts this turn's rolls), or play it one game at a time in a Match."
    )


def asker(player: Player, goal: int) -> Callable[..., Bools]:
    """A function from arrays of turn_total, rolls, score and opponent to the player's answers."""

    def ask(*state: Ints) -> Bools:
        count = len(state[0])
        facts = dict(zip(AXES, state, strict=True), goal=np.full(count, goal))
        wanted = {name: facts[name].tolist() for name in player.looks_at}
        return np.array(player.ask_many(count, wanted), bool)

    return ask


class Survey:
    """A player's answers in every state that its turns can reach, as a `table` of decisions."""

    def __init__(self, game: Game, player: Player, score: int | None, opponent: int | None) -> None:
        def axis(fact: str, given: int | None) -> Ints:
            every = given is None and fact in player.looks_at
            return np.arange(game.goal) if every else np.array([given or 0])

        self._scores, self._opponents = np.meshgrid(
            axis("score", score), axis("opponent", opponent), indexing="ij"
        )
        self._ask = asker(player, game.goal)
        self._asked: dict[tuple[int, int], Bools] = {}  # by turn total and rolls: at which scores
        answers = self._follow_turns(game, player)

        most_total, most_rolls = np.max([(0, 0), *answers], axis=0)
        counts = most_rolls + 2 if "rolls" in player.looks_at else 1
        self.table = np.zeros((most_total + 2, counts, *self._scores.shape), bool)
        for state, again in answers.items():
            self.table[state] = again

    def _follow_turns(self, game: Game, player: Player) -> dict[tuple[int, int], Bools]:
        """Play out the turns from all scores at once. Rolls count only if the player looks."""
        scores, points = self._scores, odds_of(game, float).points
        step = int("rolls" in player.looks_at)

        def nowhere() -> Bools:
            return np.zeros(scores.shape, bool)

        reached: dict[int, dict[int, Bools]] = defaultdict(lambda: defaultdict(nowhere))
        for n in points:
            reached[n][step] = ~nowhere()
        answers, most_rolls = {}, 0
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
                self._asked[total, rolls] = asked
                answers[total, rolls] = again = nowhere()
                again[asked] = self._ask(*self._questions(total, rolls))
                if again.any():
                    for n in points:
                        reached[total + n][rolls + step] |= again
        return answers

    def _questions(self, total: int, rolls: int) -> Ints:
        """Rows of turn totals, rolls, scores and opponents, with a column for each question."""
        asked = self._asked[total, rolls]
        return np.array(
            np.broadcast_arrays(total, rolls, self._scores[asked], self._opponents[asked])
        )

    def answers_again(self, thorough: bool) -> bool:
        """Whether it answers alike in a shuffled order: a sample, or else over and over again."""
        if not self._asked:
            return True
        every = 1 if thorough else 37
        questions = np.hstack([self._questions(*state)[:, ::-every] for state in self._asked])
        if thorough:
            questions = np.tile(questions, ceil(PROBES / questions.shape[1]))
        questions = np.random.default_rng(0).permutation(questions, axis=1)
        totals, rolls, scores, opponents = questions
        rows, columns = self._scores.shape  # an axis of length 1 stands for any score
        before = self.table[totals, rolls, scores % rows, opponents % columns]
        return bool((self._ask(*questions) == before).all())
