"""A strategy is a plain function that returns True to roll again.

Its parameter names say what it looks at: any of `turn_total`, `score`, `opponent` (the leading
opponent's score), `rolls` (made this turn) and `goal`.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from inspect import Parameter, signature
from typing import Any

import numpy as np

from pigkit.rules.errors import RuleError, suggest, whole_number

Strategy = Callable[..., bool]
FACTS = ("turn_total", "score", "opponent", "rolls", "goal")


class Player:
    """A strategy whose parameters have been checked, ready to be asked about any state."""

    def __init__(self, strategy: Strategy) -> None:
        self.strategy = strategy
        self.name: str = getattr(strategy, "__name__", None) or repr(strategy)
        self._parameters = _parameters(strategy)
        self.looks_at = self._facts_wanted()
        self._call = strategy if self._takes_facts_in_order() else self._call_by_name

    def rolls_again(self, **facts: int) -> bool:
        """The first roll is compulsory and a win is banked; the rest is up to the strategy."""
        if facts["rolls"] == 0:
            return True
        return facts["score"] + facts["turn_total"] < facts["goal"] and self.ask(**facts)

    def ask(self, **facts: int) -> bool:
        """The strategy's own answer."""
        return bool(self.ask_many(1, {name: [facts[name]] for name in self.looks_at})[0])

    def ask_many(self, count: int, facts: Mapping[str, Sequence[int]]) -> list[bool]:
        """Its answers in `count` states, from a list for each fact. An error names its state."""

        def failed(what: str, place: int, advice: str = "") -> RuleError:
            state = ", ".join(f"{name}={facts[name][place]}" for name in self.looks_at)
            return RuleError(
                f"The strategy {self.name} {what} when asked about {state or 'any state'}.{advice}"
            )

        columns = [facts[name] for name in self.looks_at] or [range(count)]
        answers: list[Any] = []
        try:
            answers.extend(map(self._call, *columns))
        except Exception as error:
            raise failed(f"raised {type(error).__name__} ({error})", len(answers)) from error
        if set(map(type, answers)) <= {bool, np.bool_}:  # as is usual, and quick to see
            return answers
        for place, answer in enumerate(answers):
            if answer is ...:
                raise RuleError(
                    f"The strategy {self.name} is not finished. Replace its three dots with a test "
                    "that is True when it should roll again, such as turn_total < 20."
                )
            if getattr(answer, "ndim", 0) or answer not in (True, False):
                advice = " It must return True to roll again or False to hold."
                advice += " Is a `return` missing?" if answer is None else ""
                raise failed(f"returned {answer!r}", place, advice)
        return answers

    def _facts_wanted(self) -> tuple[str, ...]:
        fixed = self.strategy.keywords if isinstance(self.strategy, partial) else {}
        offered = [fact for fact in FACTS if fact not in fixed]
        unused = [fact for fact in FACTS if fact not in self._parameters]
        wanted = []
        for name, parameter in self._parameters.items():
            if parameter.kind is Parameter.VAR_KEYWORD:
                wanted += [fact for fact in offered if fact not in wanted]
            elif name in offered:
                wanted.append(name)
            elif parameter.kind is not Parameter.VAR_POSITIONAL:
                default_hides_a_typo = suggest(name, unused, cutoff=0.85)
                if parameter.default is Parameter.empty or default_hides_a_typo:
                    raise RuleError(
                        f"The strategy {self.name} has a parameter called {name!r}, but a strategy "
                        f"can only look at {', '.join(FACTS)}.{suggest(name, FACTS)}"
                    )
        return tuple(wanted)

    def _takes_facts_in_order(self) -> bool:
        """Whether the facts need no names, which makes a call ten times as quick."""
        try:
            outermost = signature(self.strategy, follow_wrapped=False).parameters.values()
        except ValueError:  # functools.cache hides its signature
            return False
        in_order = tuple(p.name for p in outermost if p.kind <= Parameter.POSITIONAL_OR_KEYWORD)
        return bool(self.looks_at) and in_order[: len(self.looks_at)] == self.looks_at

    def _call_by_name(self, *values: int) -> bool:
        facts = dict(zip(self.looks_at, values, strict=False))
        unnamed = [p for p in self._parameters.values() if p.kind is Parameter.POSITIONAL_ONLY]
        return self.strategy(*[facts.pop(p.name, p.default) for p in unnamed], **facts)


def _parameters(strategy: object) -> Mapping[str, Parameter]:
    if callable(strategy) and strategy is not hold_at and strategy is not hold_after:
        with suppress(ValueError):  # some of Python's own functions have no signature
            return signature(strategy).parameters
    raise RuleError(
        f"{getattr(strategy, '__name__', strategy)!r} is not a strategy. Use one such as "
        "pk.hold_at(20), or the name of your own function without brackets after it."
    )


def _named(strategy: Strategy, name: str) -> Strategy:
    strategy.__name__ = strategy.__qualname__ = name
    return strategy


def hold_at(target: int, race_from: int | None = None) -> Strategy:
    """Roll until the turn total reaches `target`; with `race_from` banked, roll for the goal."""
    target = whole_number(target, "The turn total to hold at")
    if race_from is None:
        return _named(lambda turn_total: turn_total < target, f"hold_at({target})")
    start = whole_number(race_from, "race_from")
    return _named(
        lambda turn_total, score: turn_total < target or score >= start,
        f"hold_at({target}, race_from={start})",
    )


def hold_after(count: int) -> Strategy:
    """Roll `count` times, whatever the points."""
    count = whole_number(count, "The number of rolls", 1)
    return _named(lambda rolls: rolls < count, f"hold_after({count})")


def keep_pace(turn_total: int, score: int, opponent: int, goal: int = 100) -> bool:
    """Neller and Presser's rule for Pig: risk more when behind, and race once anyone is close."""
    if max(score, opponent) >= goal - 29:
        return True
    return turn_total < 21 + (opponent - score + 4) // 8  # an eighth of the gap, rounded half up
