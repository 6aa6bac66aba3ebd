"""The panel and controls that teachers build on."""

import sys
import textwrap

import pytest

import pigkit as pk
from pigkit.views import style
from pigkit.widgets import Panel, choice, slider
from pigkit.widgets import experiment as mechanism
from tests.widgets.controls import choose, text


def experiment():
    panel, sides = Panel("Sides"), slider("Sides", 1, 8, 6)
    chart = panel.chart()

    def draw(sides):
        game = pk.pig(sides=sides)
        with chart.frame() as ax:
            ax.plot([outcome.points for outcome in game.outcomes])
        panel.say(f"{sides} sides")

    panel.follow(draw, sides)
    return panel.lay_out(sides, chart, panel.caption), sides, chart


def test_a_refused_setting_takes_the_old_result_away():
    panel, sides, _ = experiment()
    sides.value = 1
    assert "pk-stale" in panel._dom_classes and "sides" not in panel.caption.value
    sides.value = 4
    assert "pk-stale" not in panel._dom_classes and "4 sides" in panel.caption.value


def test_a_chart_that_cannot_load_says_so_and_is_drawn_once_it_can(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "matplotlib", None)
        panel, sides, chart = experiment()
    assert b"could not be loaded" in bytes(chart.value) and "6 sides" in panel.caption.value
    sides.value = 4
    assert chart.format == "png" and bytes(chart.value).startswith(b"\x89PNG")


def test_without_matplotlib_a_drawing_goes_as_far_as_it_can_but_a_refusal_is_heard(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    chart = Panel("Test").chart()
    with chart.frame() as ax:
        (line,) = ax.plot([1, 2])
    with pytest.raises(pk.RuleError), chart.frame():
        pk.pig(sides=1)


def test_a_frame_owes_nothing_to_the_one_before():
    def picture(*tops):
        chart = Panel("Test").chart(1.5, top=0.4)
        for top in tops:
            with chart.frame() as ax:
                ax.bar([1, 2], [1, top], label=f"up to {top}")
                ax.set_title(f"Up to {top}")
                ax.legend()
        return chart.value

    assert picture(9, 2.001, 2) == picture(2)


def test_the_example_of_an_experiment_runs():
    example = mechanism.__doc__[mechanism.__doc__.index("    def ") :].split("\n\nOne that")[0]
    names = vars(style) | vars(mechanism) | {"slider": slider}
    exec(textwrap.dedent(example), names)
    panel = names["still_safe"]()
    choose(panel, "Rolls", 2)
    assert "2 safe rolls is 69.4%" in text(panel)


def test_controls_take_what_a_teacher_would_give():
    assert slider("Chance", 0, 1, 0.25, 0.05).value == 0.25
    assert choice("Rolls", [10, 100]).value == 10
    with pytest.raises(pk.RuleError, match="lowest, highest"):
        slider("Rolls", 6, 1, 20)
