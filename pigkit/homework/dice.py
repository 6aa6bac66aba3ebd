"""Scripted dice: however a student's function asks for a roll, it gets the teacher's next face."""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import cycle
from typing import Any
from unittest.mock import patch

import numpy as np

from pigkit.rules.errors import RuleError

MOST_ROLLS = 100_000


class Die:
    """Shows `faces` in order, over and over. Its methods stand in for NumPy's of the same name."""

    def __init__(self, faces: Sequence[int], sides: int) -> None:
        self.faces, self.sides, self.rolls = cycle(faces), sides, 0

    def below(self, sides: int) -> int:
        """The next face, counted from 0."""
        if sides != self.sides:
            raise RuleError(
                f"This rolls a die with {sides} sides. "
                f"Roll one with {self.sides}: random.randint(1, {self.sides})."
            )
        self.rolls += 1
        if self.rolls > MOST_ROLLS:
            raise RuleError("This never stops rolling. What should end the loop?")
        return next(self.faces) - 1

    def random(self, size: Any = None) -> Any:
        return (self.choice(self.sides, size) + 0.5) / self.sides

    def choice(self, a: Any, size: Any = None) -> Any:
        faces = range(a) if isinstance(a, int) else a
        if size is None:
            return faces[self.below(len(faces))]
        return np.reshape([self.choice(faces) for _ in range(np.prod(size))], size)

    def integers(self, low: int, high: Any = None, size: Any = None, endpoint: bool = False) -> Any:
        low, high = (0, low) if high is None else (low, high)
        return self.choice(range(low, high + endpoint), size)


@contextmanager
def scripted(faces: Sequence[int], sides: int, variables: dict[str, Any]) -> Iterator[None]:
    """Script `random` and `numpy.random`, and the parts of them held in the `variables`."""
    die = Die(faces, sides)
    stand_ins: list[tuple[object, str, Callable[..., object]]] = [
        (random.Random, "_randbelow", die.below),  # behind randint, randrange, choice and sample
        (random.Random, "random", die.random),  # behind choices and uniform
        (random, "random", die.random),
        (np.random, "randint", die.integers),
        (np.random, "choice", die.choice),
        (np.random, "random", die.random),
        (np.random, "default_rng", lambda *_, **__: die),
    ]
    by_identity = {id(getattr(owner, name)): new for owner, name, new in stand_ins}
    held = {
        name: value
        for name, value in variables.items()
        if id(value) in by_identity or isinstance(value, np.random.Generator)
    }
    with ExitStack() as stack:
        for owner, name, new in stand_ins:
            stack.enter_context(patch.object(owner, name, new))
        stack.callback(variables.update, held)
        variables.update({name: by_identity.get(id(value), die) for name, value in held.items()})
        yield


@contextmanager
def seeded() -> Iterator[None]:
    """Give a simulation the same luck each time that it is checked, and so the same mark."""
    state = random.getstate()
    random.seed(0)
    try:
        yield
    finally:
        random.setstate(state)
