"""Lesson 16's experiments report the right numbers."""

import re

import pytest

import pigkit as pk
from pigkit import widgets
from pigkit.widgets.memory import memory
from tests.widgets.controls import choose, find, press, text

pytestmark = pytest.mark.usefixtures("no_charts")

STAKE = "Stake, as % of the purse"


def figures(pattern, panel):
    return [float(n.replace(",", "")) for n in re.search(pattern, text(panel)).groups()]


def test_a_purse_follows_its_rolls_and_stops_after_thirty():
    panel = widgets.stake_a_purse()
    choose(panel, STAKE, 25)
    press(panel, "Roll", *["Roll 10 times"] * 3)
    won, lost, purse = figures(r"won: (\d+)\. Rolls lost: (\d+)\..*purse: ([\d,]+)", panel)
    assert won + lost == 30 and find(panel, "Roll").disabled
    assert purse == round(100 * 1.25**won * 0.75**lost)


def test_ruin_ends_the_game():
    panel = widgets.stake_a_purse()
    choose(panel, STAKE, 100)
    press(panel, "Roll 10 times")
    assert "Rolls lost: 1. Points in your purse: 0. The game is over." in text(panel)


def test_a_purse_is_kept_and_a_damaged_one_is_reported(lesson_mode):
    panel = widgets.stake_a_purse()
    press(panel, "Roll 10 times")
    assert text(widgets.stake_a_purse()) == text(panel)
    (key,) = memory.states
    memory.states[key] = [[80, 7]]
    assert "cannot be read" in text(widgets.stake_a_purse())


@pytest.mark.parametrize("staked", [0, 35, 50])
def test_the_crowd_s_mean_and_median(staked):
    panel, share = widgets.hundred_purses(), staked / 100
    choose(panel, STAKE, staked)
    mean, median = 100 * (1 + share / 3) ** 30, 100 * (1 + share) ** 20 * (1 - share) ** 10
    assert figures(r"mean is ([\d,]+) and the median is (\d+)", panel) == [
        round(mean),
        round(median),
    ]


def test_the_hill_agrees_with_win_win_lose():
    panel = widgets.growth_hill()
    choose(panel, STAKE, 50)
    assert f"by +16.67% a roll, and the typical purse by {1.125 ** (1 / 3) - 1:+.2%}" in text(panel)


def test_the_map_s_advice_is_the_solver_s():
    game = pk.pass_the_pigs(50)
    panel, best = widgets.sooee_map(game), pk.solve(game, hog_calls=True)
    for theirs, yours in (29, 40), (0, 45), (10, 5):
        choose(panel, "Roller's score", theirs)
        choose(panel, "Your score", yours)
        chances = best.call_chances(theirs, yours, 20)
        assert f"{chances[None]:.1%} in silence, and {chances['Razorback']:.1%}" in text(panel)
        assert ("Shout!" in text(panel)) == (chances["Razorback"] > chances[None])
    choose(panel, "Roller's score", 30)
    assert "can hold and win" in text(panel)
