"""What every experiment is: some controls, and one function that draws what they stand at.

    def still_safe() -> Experiment:
        rolls = slider("Rolls", 1, 20, 6)

        def draw(ax: Axes, n: int) -> str:
            bars(ax, range(n + 1), [(5 / 6) ** k for k in range(n + 1)])
            return f"The chance of {n} safe rolls is <b>{(5 / 6) ** n:.1%}</b>."

        return Experiment("Still safe", draw, rolls, Chart())

One that simulates adds `Dice`. One that builds up a run keeps a list of what has happened, adds to
it with each `Action`, and draws the list.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from typing import Any

import ipywidgets as ui
import numpy as np

from pigkit.widgets.chart import Chart
from pigkit.widgets.panel import Panel, classed, dice_seed

CAPTION = object()  # among an experiment's parts, the place for its words. Otherwise they come last


class Action(ui.Button):
    """A button that calls `act`, and can be pressed only while `when()` is true."""

    def __init__(
        self,
        label: str,
        act: Callable[[], object],
        when: Callable[[], object] = lambda: True,
        main: bool = False,
    ) -> None:
        super().__init__(description=label)
        self.act, self.when = act, when
        if main:
            classed(self, "pk-main")


class Dice(Action):
    """Dice that fall the same way until this button is pressed, so a control changes one thing."""

    def __init__(self, label: str, when: Callable[[], object] = lambda: True) -> None:
        super().__init__(label, self._shake, when, main=True)
        self._seed = dice_seed()

    def _shake(self) -> None:
        self._seed += 1

    def rng(self) -> np.random.Generator:
        return np.random.default_rng(self._seed)

    def seed(self) -> int:
        """For pigkit's simulators. Counting on from it will not run into the next shake's."""
        return int(self.rng().integers(2**32))


class Experiment(Panel):
    """Lays out its `parts`, and calls `draw` now and after each use of a control or an Action.

    `draw` is given the axes of the Chart, if there is one, and then the value of each control, in
    the order of the parts. It returns the caption, as HTML.

    `first` is drawn instead until then, with the axes alone, so as not to give a prediction away.
    `keep` is a list to store in the lesson, and a function that checks a stored one and returns it.
    """

    def __init__(
        self,
        title: str,
        draw: Callable[..., str],
        *parts: Any,
        first: Callable[..., str] | None = None,
        keep: tuple[list[Any], Callable[[Any], list[Any]]] | None = None,
    ) -> None:
        super().__init__(title)
        self.lay_out(*(self.caption if part is CAPTION else part for part in parts), self.caption)
        inside = list(_within(parts))
        self._charts = [part for part in inside if isinstance(part, Chart)]
        self._actions = [part for part in inside if isinstance(part, Action)]
        controls = [part for part in inside if _is_control(part)]

        def redraw(*_: object) -> None:
            self._redraw(self._show, draw, *(control.value for control in controls))

        def act(action: Action) -> None:
            action.act()
            redraw()

        self.on_change(redraw, *controls)
        for action in self._actions:
            self.on_press(partial(act, action), action)
        if keep:
            self._keep_run(*keep)
        if first:
            self._show(first)
        else:
            redraw()

    def _keep_run(self, run: list[Any], check: Callable[[Any], list[Any]]) -> None:
        def load(saved: Any) -> None:
            run[:] = check(saved)

        self.keep(lambda: run, load)

    def _show(self, draw: Callable[..., str], *values: object) -> None:
        with ExitStack() as frames:
            axes = [frames.enter_context(chart.frame()) for chart in self._charts]
            self.say(draw(*axes, *values))
        for action in self._actions:
            action.disabled = not action.when()


def _within(parts: Iterable[Any]) -> Iterator[Any]:
    for part in parts:
        yield part
        yield from _within(getattr(part, "children", ()))


def _is_control(part: object) -> bool:
    return isinstance(part, ui.ValueWidget) and not isinstance(part, ui.HTML | Chart)
