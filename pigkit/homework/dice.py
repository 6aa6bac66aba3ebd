"""Scripted dice: however a student's function asks for a roll, it gets the teacher's next face."""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import cycle
from types import FunctionType
from typing import Any, NoReturn

import numpy as np

from pigkit.rules.errors import RuleError

MOST_ROLLS = 100_000
_PYTHONS = ("randrange", "choices", "sample", "shuffle", "random", "uniform")
_NUMPYS = ("randint", "choice", "random", "uniform")
_GENERATORS = (np.random.Generator, np.random.RandomState)


class Die:
    """Shows `faces` in order, over and over. Its methods stand in for those of the same name."""

    def __init__(self, faces: Sequence[int], sides: int) -> None:
        self.faces, self.sides = cycle(faces), sides
        self.rolls: list[Any] = []  # as the student's code received them
        self.out_of_reach = (
            "The check loads the die with rolls of its own, but your code did not take any. "
            f"Roll with random.randint(1, {sides}), inside your function."
        )

    def _face(self, sides: int) -> int:
        if sides != self.sides:
            raise RuleError(
                f"This rolls a die with {sides} sides. "
                f"Roll one with {self.sides}: random.randint(1, {self.sides})."
            )
        if len(self.rolls) >= MOST_ROLLS:
            raise RuleError("This never stops rolling. What should end the loop?")
        return next(self.faces)

    def _share(self) -> float:
        """The middle of the next face's share of the numbers from 0 to 1."""
        return (self._face(self.sides) - 0.5) / self.sides

    def _give(self, roll: Callable[[], Any], size: Any = None) -> Any:
        """One roll, or an array of that size. Everything that is handed out is noted here."""
        if size is not None:
            return np.reshape([self._give(roll) for _ in range(np.prod(size))], size)
        self.rolls.append(roll())
        return self.rolls[-1]

    def _pick(self, options: Any) -> Any:
        face = self._face(len(options))
        numbers = range(1, self.sides + 1)
        is_this_die = not isinstance(options, str) and all(n in options for n in numbers)
        return face if is_this_die else options[face - 1]

    def choice(self, a: Any, size: Any = None, replace: bool = True, p: Any = None) -> Any:
        options = range(a) if isinstance(a, int | np.integer) else a
        if p is None:
            return self._give(lambda: self._pick(options), size)
        ends = np.cumsum(p, dtype=float)
        return self._give(lambda: options[np.searchsorted(ends, self._share() * ends[-1])], size)

    def choices(
        self, population: Any, weights: Any = None, *, cum_weights: Any = None, k: int = 1
    ) -> list[Any]:
        if weights is None:
            weights = np.diff([0, *(cum_weights or range(1, len(population) + 1))])
        return [self.choice(population, p=list(weights)) for _ in range(k)]

    def one_of(self, seq: Any) -> Any:
        """Python's `choice`, which unlike NumPy's takes no number."""
        return self._give(lambda: self._pick(seq))

    def between(self, a: int, b: int) -> Any:
        """Python's `randint`, which unlike NumPy's includes its upper end."""
        return self.randrange(a, b + 1)

    def sample(self, population: Any, k: int) -> list[Any]:
        return [self.one_of(population)] if k == 1 else self.refuse()

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> Any:
        return self.choice(range(start) if stop is None else range(start, stop, step))

    def uniform(self, low: float = 0, high: float = 1, size: Any = None) -> Any:
        return self._give(lambda: low + (high - low) * self._share(), size)

    def random(self, size: Any = None) -> Any:
        return self.uniform(size=size)

    def integers(
        self, low: int, high: Any = None, size: Any = None, dtype: Any = int, endpoint: bool = False
    ) -> Any:
        low, high = (0, low) if high is None else (low, high)
        return self.choice(range(low, high + endpoint), size)

    randint = integers

    def refuse(self, *_: object, **__: object) -> NoReturn:
        raise RuleError(self.out_of_reach)

    def __getattr__(self, name: str) -> Callable[..., NoReturn]:
        """Any other way to roll. After `shuffle`, nothing says which place will be read."""
        if name.startswith("_"):
            raise AttributeError(name)
        return self.refuse


@contextmanager
def scripted(die: Die, variables: dict[str, Any]) -> Iterator[None]:
    """Put the die in place of `random`, `secrets` and `numpy.random`, and a notebook's copies."""
    replacements = _replacements(die)
    originals = [(getattr(owner, name), new) for owner, name, new in replacements]
    by_identity = {id(original): new for original, new in originals}

    def stand_in(value: Any) -> Any:
        if id(value) in by_identity:  # as after `from random import choice`
            return by_identity[id(value)]
        if isinstance(value, _GENERATORS):
            return die
        if callable(value) and isinstance(getattr(value, "__self__", None), _GENERATORS):
            return getattr(die, value.__name__)
        return value

    def swap(setter: Callable[[str, Any], None], name: str, old: object, new: object) -> None:
        if new is not old:
            setter(name, new)
            afterwards.callback(setter, name, old)

    # The notebook's own functions, classes and objects may each hold a generator too.
    notebook = variables.get("__name__")
    own = [value for value in variables.values() if getattr(value, "__module__", "") == notebook]
    with ExitStack() as afterwards:
        for name, value in list(variables.items()):
            swap(variables.__setitem__, name, value, stand_in(value))
        for thing in own:
            kind = type if isinstance(thing, type) else object  # a frozen object too
            setter = partial(kind.__setattr__, thing)
            for name, value in list(getattr(thing, "__dict__", {}).items()):
                swap(setter, name, value, stand_in(value))
            if isinstance(thing, FunctionType) and (defaults := thing.__defaults__):
                swap(setter, "__defaults__", defaults, tuple(map(stand_in, defaults)))
        for owner, name, new in replacements:
            swap(partial(setattr, owner), name, getattr(owner, name), new)
        yield


def _replacements(die: Die) -> list[tuple[object, str, object]]:
    """Each way to roll: its module or class, its name, and the die's method that replaces it."""
    pythons = {name: getattr(die, name) for name in _PYTHONS}
    pythons |= {"choice": die.one_of, "randint": die.between}
    methods = pythons | {"_randbelow": die.randrange}  # behind secrets.randbelow
    numpys = {name: getattr(die, name) for name in _NUMPYS} | {"default_rng": lambda *_, **__: die}
    owners = {random: pythons, random.Random: methods, random.SystemRandom: methods}
    owners[np.random] = numpys
    return [(owner, name, new) for owner, names in owners.items() for name, new in names.items()]


@contextmanager
def seeded() -> Iterator[None]:
    """Give a simulation the same luck each time that it is checked, and so the same mark."""
    pythons, numpys = random.getstate(), np.random.get_state()
    random.seed(0)
    np.random.seed(0)
    try:
        yield
    finally:
        random.setstate(pythons)
        np.random.set_state(numpys)
