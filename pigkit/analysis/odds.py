"""A game boiled down to what the calculations need, and the limits on their size."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from pigkit.rules.errors import RuleError, whole_number
from pigkit.rules.game import Game, check_game

MOST_GOAL = 250  # for exact results about a whole game, whose work grows as the goal cubed
MOST_TURN_GOAL = 1_000  # for single turns and for simulation

Bools = NDArray[np.bool_]
Floats = NDArray[np.float64]
Ints = NDArray[Any]
P = TypeVar("P", Fraction, float)


class Odds(NamedTuple, Generic[P]):
    """The chance of each effect of one roll. Outcomes with the same points are merged."""

    goal: int
    points: dict[int, P]
    bust: P
    wipe: P
    eliminate: P


def odds_of(game: Game, kind: type[P]) -> Odds[P]:
    """The game's odds, as Fractions or as floats."""
    points: dict[int, Fraction] = defaultdict(Fraction)
    effects: dict[str, Fraction] = defaultdict(Fraction)
    for outcome in game.outcomes:
        effects[outcome.effect] += outcome.probability
        if outcome.points and outcome.probability:
            points[outcome.points] += outcome.probability
    scoring = {n: kind(points[n]) for n in sorted(points)}
    return Odds(game.goal, scoring, *(kind(effects[e]) for e in ("bust", "wipe", "eliminate")))


def shares(points: dict[int, float], chances: Floats) -> Iterator[tuple[int, Floats]]:
    """Each number of points, with its probability times `chances`. Equal products are reused."""
    for p, group in groupby(points, key=points.__getitem__):
        share = p * chances
        for n in group:
            yield n, share


def check_goal(game: Game, most: int = MOST_GOAL) -> None:
    if check_game(game).goal > most:
        raise RuleError(f"This works for goals up to {most:,}, not {game.goal:,}. Lower the goal.")


def check_scores(game: Game, score: int, opponent: int) -> tuple[int, int]:
    """The two banked scores at the start of a turn. Neither has reached the goal."""
    check_goal(game, MOST_TURN_GOAL)
    most = game.goal - 1
    return whole_number(score, "score", 0, most), whole_number(opponent, "opponent", 0, most)


def endless(why: str) -> RuleError:
    return RuleError(
        f"This game would practically never end: {why}. "
        "Lower the goal, make the rolls safer, or use strategies that hold sooner."
    )
