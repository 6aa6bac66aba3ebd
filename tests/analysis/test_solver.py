import numpy as np
import pytest
from hypothesis import given, settings
from pytest import approx

import pigkit as pk
from tests.analysis import plain

PIG = pk.pig()


@pytest.mark.parametrize(
    ("game", "chance"),
    [
        (PIG, 0.530592725274),
        (pk.pig(20), 0.615558549805),
        (pk.pig(40), 0.544694393482),
        (pk.piglet(2), 4 / 7),
        (pk.piglet(3), 6 / 11),
        (pk.piglet(10), 0.522479407949),
        (pk.two_dice_pig(), 0.529894578975),
        (pk.two_dice_pig(double_ones="score"), 0.519558893861),
        (pk.big_pig(), 0.535963070534),
        (pk.pass_the_pigs(), 0.530343938459),
    ],
)
def test_the_first_players_chance(game, chance):
    best = pk.solve(game)
    assert best.win_probability() == approx(chance, abs=1e-11)
    assert pk.win_probability(game, best, best) == approx(chance, abs=1e-11)


def test_piglet_by_hand():
    states = [(0, 0, 1), (0, 1, 0), (0, 1, 1), (1, 0, 0), (1, 1, 0)]
    chances = [pk.solve(pk.piglet(2)).win_probability(*state) for state in states]
    assert chances == approx([5 / 7, 2 / 5, 3 / 5, 4 / 5, 2 / 3])


def test_optimal_play_is_not_a_threshold():
    best = pk.solve(PIG)
    assert [t for t in range(29) if not best(score=41, opponent=49, turn_total=t)] == [
        *range(22, 27),
        28,
    ]
    assert best(score=41, opponent=49, turn_total=27) is True
    totals = np.arange(100)
    assert (best(0, 0, totals).argmin(), best(70, 0, totals).argmin()) == (21, 12)
    assert pk.solve(pk.pass_the_pigs())(0, 0, totals).argmin() == 23


def test_best_response_to_hold_at_20():
    reply = pk.best_response(PIG, pk.hold_at(20))
    assert reply.win_probability() == approx(0.587367621237, abs=1e-11)
    assert pk.win_probability(PIG, pk.hold_at(20), reply) == approx(0.477618027609, abs=1e-11)
    assert "hold_at(20)" in repr(reply)


def check_every_state(best, expected):
    for state, (rolling, holding) in expected.items():
        assert best.if_rolling(*state) == approx(rolling, abs=1e-10)
        assert best.if_holding(*state) == approx(holding, abs=1e-10)
        if state[2] and abs(rolling - holding) > 1e-9:
            assert best(*state) == (rolling > holding)
        better = max(rolling, holding) if state[2] else rolling
        assert best.win_probability(*state) == approx(better, abs=1e-10)


@settings(max_examples=40)
@given(plain.games(most_goal=5))
def test_solve_agrees_with_value_iteration(game):
    check_every_state(pk.solve(game), plain.best_values(game))


@settings(max_examples=30)
@given(plain.games(most_goal=5), plain.strategies())
def test_best_response_agrees_with_value_iteration(game, rival):
    check_every_state(pk.best_response(game, rival), plain.best_values(game, rival))


@settings(max_examples=30)
@given(plain.games(most_goal=14))
def test_nothing_beats_optimal_play(game):
    best = pk.solve(game)
    assert pk.best_response(game, best).win_probability() == approx(best.win_probability())


def test_with_the_goal_in_hand():
    best = pk.solve(PIG)
    for total in (10, 11, 500):
        assert best(90, 50, total) is False
        assert best.if_holding(90, 50, total) == best.win_probability(90, 50, total) == 1
        assert best.if_rolling(90, 50, total) == approx(1 - best.win_probability(50, 90) / 6)


def test_arrays_give_the_same_answers_as_single_states():
    best = pk.solve(pk.pig(20))
    scores, totals = np.ogrid[:20, :25]
    for method in (best, best.if_rolling, best.if_holding, best.win_probability):
        one_by_one = [[method(s, 7, t) for t in range(25)] for s in range(20)]
        assert method(scores, 7, totals).tolist() == one_by_one


@pytest.mark.parametrize(
    "state",
    [{"score": 100}, {"opponent": -1}, {"turn_total": 2.5}, {"score": [0, -1]}, {"score": "1"}],
)
def test_impossible_states_are_refused(state):
    with pytest.raises(pk.RuleError, match=f"{next(iter(state))} must be a whole number"):
        pk.solve(PIG)(**state)


def test_a_solution_is_cached_and_plays_in_a_match():
    best = pk.solve(pk.pig(30))
    assert best is pk.solve(pk.pig(30))
    assert pk.Match(pk.pig(30), {"a": best, "b": best}, seed=1).winner in ("a", "b")
    assert "<td>goal</td>" in best._repr_html_()


def test_a_solution_plays_another_game_by_its_own_decisions():
    best, game = pk.solve(pk.pig(30)), pk.pig(25)

    def copy(score, opponent, turn_total):
        return best(score, opponent, turn_total)

    assert pk.win_probability(game, best, best) == pk.win_probability(game, copy, copy)


def test_refusals():
    with pytest.raises(pk.RuleError, match="up to 250"):
        pk.solve(pk.pig(10**9))
    with pytest.raises(pk.RuleError, match="never end"):
        pk.solve(plain.coin("1/2", "1/2", goal=50))


def test_a_solution_has_its_goal_and_table():
    best = pk.solve(pk.pig(20))
    assert best.goal == 20 and best.table[5, 0, 0, 0] and best.at(5, 1, 0, 0)
