"""Finding out whether a strategy's answers depend on anything but the state of the game.

Asking twice is not enough: a strategy may gamble once in a thousand calls, or change its mind
after a million. So we also note all that its code can reach, and see whether calls change that.
"""

import pickle
import random
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from inspect import isroutine
from io import IOBase
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from pigkit.rules.errors import RuleError
from pigkit.rules.strategies import Player

GENERATORS = (random.Random, np.random.Generator, np.random.RandomState)
# Sources of chance with no state to watch. A strategy that can reach one counts as random.
UNWATCHABLE = {"Random", "SystemRandom", "default_rng", "RandomState", "urandom", "uuid4"}
UNWATCHABLE |= {"secrets", "time", "datetime"}
LIBRARIES = {"pigkit", *sys.stdlib_module_names}
LINKS = ("__self__", "__func__", "__wrapped__", "fget")  # of methods, caches and properties


class NoTable(RuleError):
    """The strategy cannot be written down as a table, but it can be simulated."""


class Watch:
    """All that a strategy could change, as it was when the watch began."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self._names = {"__call__"}  # the variables and attributes that its code mentions
        self._unwatchable = False
        known = 0
        while known < len(self._names):  # new names lead to new functions, and so to more names
            known = len(self._names)
            self._memory, self._generators = self._look()

    def check(self, allow_chance: bool = False) -> None:
        """Refuse a strategy that has since remembered something, or drawn a random number."""
        memory, generators = self._look()
        if memory != self._memory:
            raise self.remembers("it changes a variable that outlives the call")
        if not allow_chance and (self._unwatchable or generators != self._generators):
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
        generators: list[object] = [random.getstate(), pickle.dumps(np.random.get_state(False))]
        seen: set[int] = set()
        waiting: list[Any] = [self._player.strategy]
        while waiting:
            thing = waiting.pop()
            if isinstance(thing, int | float | str | bytes | np.generic):
                memory.append(thing if thing == thing else "nan")
            elif isinstance(thing, random.SystemRandom):
                self._unwatchable = True
            elif isinstance(thing, GENERATORS):
                generators.append(pickle.dumps(thing))
            elif isinstance(thing, Iterator) and not isinstance(thing, IOBase):
                raise self.remembers("it uses an iterator")
            elif id(thing) not in seen:
                seen.add(id(thing))
                memory.append(thing if isinstance(thing, FunctionType | type) else None)
                waiting += self._parts(thing)
        return memory, generators

    def _parts(self, thing: Any) -> list[object]:
        """What the strategy's code can reach through `thing`."""
        if isinstance(thing, np.ndarray):
            return [hash(thing.tobytes())]
        if isinstance(thing, dict):
            return [len(thing), *thing, *thing.values()]
        if isinstance(thing, list | tuple | set | frozenset | deque):
            return [len(thing), *thing]
        if isinstance(thing, partial):
            return [thing.func, thing.args, thing.keywords]
        kind, own = type(thing), getattr(thing, "__dict__", {})
        links = (*LINKS, *getattr(kind, "__slots__", ()))
        parts = [getattr(thing, link, None) for link in links if link in own or hasattr(kind, link)]
        spaces = [own]
        if _is_library(thing):  # its code is trusted to remember nothing that changes an answer
            if callable(thing):
                called = {getattr(thing, label, None) for label in ("__name__", "__module__")}
                self._unwatchable |= bool(called & UNWATCHABLE)
                spaces = []
        elif isinstance(thing, FunctionType):
            names = _mentioned(thing.__code__)
            self._names.update(names)
            parts += [thing.__defaults__, thing.__kwdefaults__]
            parts += [thing.__globals__.get(name, sys.modules.get(name)) for name in names]
        else:
            spaces += map(vars, (thing if isinstance(thing, type) else kind).__mro__[:-1])
        for cell in (thing.__closure__ or ()) if isinstance(thing, FunctionType) else ():
            with suppress(ValueError):  # a variable that has no value yet
                parts.append(cell.cell_contents)
        return parts + [space[n] for space in spaces for n in sorted(self._names) if n in space]


def _mentioned(code: CodeType) -> list[str]:
    inner = [part for part in code.co_consts if isinstance(part, CodeType)]
    return [*code.co_names, *(name for part in inner for name in _mentioned(part))]


def _is_library(thing: object) -> bool:
    """Whether it was defined by Python, pigkit or an installed package, and not by the user."""
    if isinstance(thing, FunctionType):
        home = thing.__globals__.get("__name__")
    else:
        owner = thing if isinstance(thing, type) or isroutine(thing) else type(thing)
        home = getattr(owner, "__module__", None) or "builtins"
    if home == "__main__" or home not in sys.modules:
        return False
    installed = "-packages" in (getattr(sys.modules[home], "__file__", None) or "")
    return installed or home.partition(".")[0] in LIBRARIES
