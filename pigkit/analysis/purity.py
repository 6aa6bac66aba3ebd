"""Finding out whether a strategy's answers depend on anything but the state of the game.

Asking twice is not enough: a strategy may gamble once in a thousand calls, or change its mind
after a million. So we also note all that its code can reach, and see whether calls change that.
"""

import random
from collections import deque
from collections.abc import Iterator
from functools import partial
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from pigkit.rules.errors import RuleError
from pigkit.rules.strategies import Player

# Sources of chance with no state to watch. Code that so much as names one counts as random.
UNWATCHABLE = {
    "SystemRandom",
    "Random",
    "default_rng",
    "RandomState",
    "secrets",
    "urandom",
    "uuid4",
}
UNWATCHABLE |= {"time_ns", "perf_counter", "monotonic", "time", "datetime"}
PLAIN = (int, float, str, bytes, type(None), np.generic)


class NoTable(RuleError):
    """The strategy cannot be written down as a table, but it can be simulated."""


class Watch:
    """All that a strategy could change, as it is now."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self._names = {"__call__"}  # the variables and attributes that its code mentions
        known = 0
        while known < len(self._names):  # new names lead to new functions, and so to more names
            known = len(self._names)
            self._memory, self._generators = self._look()

    def refuse_memory(self) -> None:
        """Raise an error if the strategy has remembered anything since the watch began."""
        if self._look()[0] != self._memory:
            raise self.remembers("it changes a variable that outlives the call")

    def refuse_chance(self) -> None:
        """Raise NoTable if the strategy has drawn a random number since the watch began."""
        if self._look()[1] != self._generators or self._names & UNWATCHABLE:
            raise NoTable(
                f"The strategy {self._player.name} uses randomness (or the clock), so it has no "
                "fixed answers to calculate with. Try it with simulate_turns or simulate_games."
            )

    def remembers(self, evidence: str) -> RuleError:
        return RuleError(
            f"The strategy {self._player.name} keeps state between calls: {evidence}. One game "
            "would then affect the next. Decide from its parameters alone (`rolls` counts this "
            "turn's rolls), or play it one game at a time in a Match."
        )

    def _look(self) -> tuple[list[object], list[object]]:
        """The values that the strategy can reach, and the states of its random generators."""
        memory: list[object] = []
        generators: list[object] = [random.getstate(), _state(np.random.get_state(legacy=False))]
        seen: dict[int, object] = {}  # holding each object stops its id from being used again
        waiting: list[Any] = [self._player.strategy]
        while waiting:
            thing = waiting.pop()
            if isinstance(thing, PLAIN):
                memory.append(thing if thing == thing else "nan")
            elif id(thing) not in seen:
                seen[id(thing)] = thing
                if isinstance(thing, random.SystemRandom):
                    self._names.add("SystemRandom")
                elif isinstance(thing, random.Random):
                    generators.append(thing.getstate())
                elif isinstance(thing, np.random.Generator):
                    generators.append(_state(thing.bit_generator.state))
                elif isinstance(thing, np.random.RandomState):
                    generators.append(_state(thing.get_state(legacy=False)))
                elif isinstance(thing, Iterator):
                    raise self.remembers("it uses an iterator")
                else:
                    waiting += self._parts(thing)
        return memory, generators

    def _parts(self, thing: Any) -> list[object]:
        """What code that holds `thing` can reach through it."""
        if isinstance(thing, np.ndarray):
            return [hash(thing.tobytes())]
        if isinstance(thing, list | tuple | set | frozenset | deque):
            return [len(thing), *thing]
        if isinstance(thing, dict):
            return [len(thing), *thing, *thing.values()]
        if isinstance(thing, partial):
            return [thing.func, thing.args, thing.keywords]
        if isinstance(thing, CodeType):
            self._names.update(thing.co_names)
            return [part for part in thing.co_consts if isinstance(part, CodeType)]
        if _is_library(thing):
            return []
        spaces = [getattr(thing, "__dict__", {})]
        parts = [getattr(thing, link, None) for link in _links(thing)]
        if isinstance(thing, FunctionType):
            self._names.update(thing.__code__.co_names)
            parts += [thing.__code__, thing.__defaults__, thing.__kwdefaults__]
            parts += [_contents(cell) for cell in thing.__closure__ or ()]
            parts += [thing.__globals__.get(name) for name in _mentioned(thing.__code__)]
        elif not isinstance(thing, ModuleType):
            spaces += map(vars, (thing if isinstance(thing, type) else type(thing)).__mro__[:-1])
        return parts + [space[n] for space in spaces for n in sorted(self._names) if n in space]


def _links(thing: object) -> list[str]:
    """The attributes by which methods, properties, caches and slotted objects hold things."""
    if isinstance(thing, ModuleType | type):
        return []
    return ["__self__", "__func__", "__wrapped__", "fget", *getattr(type(thing), "__slots__", ())]


def _mentioned(code: CodeType) -> list[str]:
    inner = [part for part in code.co_consts if isinstance(part, CodeType)]
    return [*code.co_names, *(name for part in inner for name in _mentioned(part))]


def _is_library(thing: object) -> bool:
    """pigkit's own results and NumPy's functions remember nothing that changes an answer."""
    home = getattr(thing, "__module__", None)
    return isinstance(home, str) and home.startswith(("pigkit.analysis", "numpy"))


def _contents(cell: Any) -> object:
    try:
        return cell.cell_contents
    except ValueError:  # a variable that has not been given a value yet
        return None


def _state(state: object) -> bytes:
    import pickle

    return pickle.dumps(state)
