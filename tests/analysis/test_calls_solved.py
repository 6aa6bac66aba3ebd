import random
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import pigkit as pk
from pigkit.analysis import hog_calls, progress
from pigkit.rules.game import Roll
from pigkit.rules.state import Call, State, after_call, after_hold, after_roll, facts_of
from tests.analysis import plain

PIGS, SHORT = pk.pass_the_pigs(), pk.pass_the_pigs(50)
NO_JOWLER = pk.Landings({"dot": 9, "no_dot": 7, "razorback": 8, "trotter": 3, "snouter": 2}, 1)


@pytest.mark.parametrize(
    ("state", "chance", "gain"),
    [
        ((0, 0, 20), 0.593978047, 0.016381786),
        ((50, 50, 20), 0.641660608, 0.005883964),
        ((70, 90, 25), 0.428847634, 0.264745131),
        ((50, 90, 20), 0.231087206, -0.041336283),
        ((10, 50, 20), 0.323403510, -0.032066721),
    ],
)
def test_figures_from_a_separate_solver(state, chance, gain):
    best = pk.solve(PIGS, hog_calls=True)
    chances = best.call_chances(*state)
    assert best.win_probability(*state) == approx(chance, abs=1e-9)
    assert chances["Razorback"] - chances[None] == approx(gain, abs=1e-9)
    assert best.best_call(*state) == next(iter(chances)) == ("Razorback" if gain > 0 else None)


def test_the_start_of_the_game():
    best = pk.solve(PIGS, hog_calls=True)
    assert best.win_probability() == approx(0.530386540250, abs=1e-11)
    assert best(0, 0, np.arange(30)).argmin() == 20
    assert "Hog Calls" in best._repr_html_()
    assert best is pk.solve(pk.pass_the_pigs(), hog_calls=True, hog_debt="forgiven")


@pytest.mark.parametrize(("debt", "chance"), [("forgiven", 0.701989068), ("kept", 0.646516000)])
def test_the_two_readings_of_a_debt(debt, chance):
    best = pk.solve(SHORT, hog_calls=True, hog_debt=debt)
    assert best.win_probability() == approx(0.545926513421, abs=1e-11)
    assert best.win_probability(30, 20, -10) == approx(chance, abs=1e-9)


@pytest.mark.parametrize("debt", ["forgiven", "kept"])
@pytest.mark.parametrize(
    "game",
    [pk.pass_the_pigs(45, piggyback=0.2), pk.pass_the_pigs(48, NO_JOWLER), pk.big_pig(41)],
    ids=["piggy backs", "a class's pigs", "dice"],
)
def test_every_chance_follows_from_the_rules_of_a_match(game, debt):
    best, pick = pk.solve(game, hog_calls=True, hog_debt=debt), random.Random(1)
    rolls = [Roll((), outcome) for outcome in game.outcomes]

    def chance(state):
        if state.winner:
            return float(state.winner == "roller")
        facts = {name: n for name, n in facts_of(state).items() if name != "goal"}
        mover = best.win_probability(**facts)
        return mover if state.current == "roller" else 1 - mover

    def if_rolling(state):
        return sum(r.outcome.probability * chance(after_roll(state, r, debt)) for r in rolls)

    for total in (-140, -30, -5, 0, 19, 20, 30, 40, 130):
        facts = pick.randrange(game.goal // 2), pick.randrange(game.goal), total
        scores = {"roller": facts[0], "caller": facts[1]}
        state = State(game.goal, scores, "roller", total, rolls=(rolls[0],))
        expected = {None: 1 - if_rolling(state)}
        for outcome in game.outcomes:
            if outcome.points and total >= 20:
                expected[outcome.name] = 1 - if_rolling(after_call(state, Call("caller", outcome)))
        rolling, holding = 1 - max(expected.values()), chance(after_hold(state))
        assert best.call_chances(*facts) == approx(expected, abs=1e-10)
        assert expected[best.best_call(*facts)] == approx(1 - rolling, abs=1e-10)
        assert (best.if_rolling(*facts), best.if_holding(*facts)) == approx((rolling, holding))
        assert chance(state) == approx(max(rolling, holding), abs=1e-10)


@settings(max_examples=8)
@given(plain.games(), st.integers(2, 4), st.integers(21, 30), st.booleans())
def test_any_game_agrees_with_value_iteration(game, scale, goal, kept):
    outcomes = [
        pk.Outcome(o.name, o.probability, scale * o.points, o.effect) for o in game.outcomes
    ]
    game = pk.Game("Scaled", outcomes, goal)
    best = pk.solve(game, hog_calls=True, hog_debt="kept" if kept else "forgiven")
    scores, opponents = np.ogrid[:goal, :goal]
    for total, chances in plain.values_with_calls(game, kept).items():
        assert np.abs(best.win_probability(scores, opponents, total, 1) - chances).max() < 1e-9


def test_the_shortcut_changes_no_answer_even_if_it_misleads(monkeypatch):
    quiet = pk.solve(pk.pass_the_pigs(30))
    right = hog_calls.with_calls(quiet, False).win_probability()
    monkeypatch.setattr(hog_calls, "_carried_back", lambda step, turns: -3 * step)
    assert hog_calls.with_calls.__wrapped__(quiet, False).win_probability() == approx(right, 1e-10)


def play(best, seed):
    """Whether the starter wins a match in which both players move and call as `best` says."""
    match = pk.Match(best.game, ["a", "b"], seed, first="a", hog_calls=True)
    rolls, roller = 0, "a"
    while not match.winner:
        rolls, roller = rolls * (roller == match.current), match.current
        other = "b" if roller == "a" else "a"
        state = match.scores[roller], match.scores[other], match.turn_total
        if not best(*state, rolls):
            match.hold()
            continue
        if match.turn_total >= 20 and (call := best.best_call(*state)):
            match.hog_call(other, call)
        match.roll()
        rolls += 1
    return match.winner == "a"


@pytest.mark.slow
def test_matches_are_won_as_often_as_it_says():
    landings = pk.Landings({"dot": 10, "no_dot": 10, "razorback": 20, "trotter": 1})
    game, games = pk.pass_the_pigs(60, landings), 6000
    best = pk.solve(game, hog_calls=True)
    wins = sum(play(best, seed) for seed in range(games))
    assert plain.close(wins, games, best.win_probability())
    assert not plain.close(wins, games, pk.solve(game).win_probability())


def test_it_is_a_strategy():
    best = pk.solve(SHORT, hog_calls=True)
    assert pk.Match(SHORT, {"a": best, "b": best}, seed=1, hog_calls=True).winner
    assert pk.win_probability(SHORT, best, pk.solve(SHORT)) < pk.solve(SHORT).win_probability()


def test_a_total_brought_back_to_0_may_be_held():
    best = pk.solve(pk.pass_the_pigs(45, piggyback=Fraction(1, 5)), hog_calls=True)
    assert best(10, 10, 0) and not best(10, 10, 0, rolls=2)
    assert best.win_probability(10, 10, 0) < best.win_probability(10, 10, 0, rolls=2)


def test_arrays_give_the_same_answers_as_single_states():
    best = pk.solve(SHORT, hog_calls=True)
    scores, totals = np.ogrid[0:50:7, -20:70:10]
    for method in (best, best.if_rolling, best.if_holding, best.win_probability, best.best_call):
        one_by_one = [[method(s, 40, t) for t in range(-20, 70, 10)] for s in range(0, 50, 7)]
        assert method(scores, 40, totals).tolist() == one_by_one


def test_without_calls_nobody_calls():
    best = pk.solve(SHORT)
    assert best.best_call(20, 45, 25) is None
    assert best(20, 45, -10) is True
    assert best.call_chances(20, 45, 25) == {None: approx(1 - best.if_rolling(20, 45, 25))}


def test_a_slow_solve_shows_progress(capsys, monkeypatch):
    monkeypatch.setattr(progress, "DELAY", 0)
    pk.solve(pk.pass_the_pigs(27), hog_calls=True)
    assert "digits" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pk.solve(pk.pass_the_pigs(151), hog_calls=True), "up to 150"),
        (lambda: pk.solve(PIGS, hog_calls="yes"), "True or False"),
        (lambda: pk.solve(PIGS, hog_calls=True, hog_debt="keep"), "Did you mean 'kept'"),
        (lambda: pk.solve(SHORT, hog_calls=True).best_call(50, 0, 20), "from 0 to 49"),
        (lambda: pk.solve(SHORT, hog_calls=True)(0, 0, -151), "-150 or more"),
        (lambda: pk.solve(SHORT).if_rolling(0, 0, -1), "0 or more"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(pk.RuleError, match=message):
        call()
