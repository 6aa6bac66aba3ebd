from collections import Counter
from fractions import Fraction
from math import comb, inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import pigkit as pk
from tests.analysis import plain

PIG = pk.pig()


def test_hold_at_20():
    d = pk.turn_distribution(PIG, pk.hold_at(20))
    assert d.prob(0) == Fraction(9440899, 15116544)
    assert float(d.mean()) == approx(8.141794893727, abs=1e-12)
    chances = [0.624541, 0.099713, 0.094991, 0.074189, 0.054196, 0.035198, 0.017173]
    assert [x for x, _ in d.items()] == [0, *range(20, 26)]
    assert [float(p) for _, p in d.items()] == approx(chances, abs=5e-7)


@pytest.mark.parametrize(
    ("target", "mean", "std"),
    [
        (1, 3.333333, 1.9720),
        (10, 6.873714, 5.8340),
        (19, 8.124622, 10.1466),
        (20, 8.141795, 10.5390),
        (21, 8.141795, 10.9185),
        (25, 7.997182, 12.2528),
        (30, 7.579393, 13.5373),
        (50, 5.019044, 15.3119),
    ],
)
def test_thresholds(target, mean, std):
    d = pk.turn_distribution(PIG, pk.hold_at(target))
    assert (float(d.mean()), d.std()) == (approx(mean, abs=5e-7), approx(std, abs=5e-5))


def test_counting_rolls():
    five, six = (pk.turn_distribution(PIG, pk.hold_after(n)).mean() for n in (5, 6))
    assert five == six == 20 * Fraction(5, 6) ** 5
    assert float(five) == approx(8.037551, abs=5e-7)


def test_going_for_30():
    def within(n):
        return pk.turn_distribution(PIG, lambda rolls: rolls < n, score=70).at_least(30)

    assert float(within(30)) == approx(0.239172, abs=5e-7)
    rolls = sum(n * (within(n) - within(n - 1)) for n in range(2, 16)) / within(30)
    assert float(rolls) == approx(7.757, abs=5e-4)


def test_pass_the_pigs():
    pigs = pk.pass_the_pigs()
    means = {k: pk.turn_distribution(pigs, pk.hold_at(k)).mean() for k in range(1, 31)}
    assert max(means, key=means.get) == 22
    assert [float(means[1]), float(means[22])] == approx([4.704997, 9.853223], abs=5e-7)
    one_toss = pk.turn_distribution(pigs, pk.hold_at(1), score=50)
    assert float(one_toss.prob(0)) == approx(0.210212, abs=5e-7)
    assert one_toss.prob(-50) == Fraction(23, 6000)


def test_the_goal_is_banked_unasked():
    d = pk.turn_distribution(PIG, pk.hold_at(20), score=90)
    assert d == pk.turn_distribution(PIG, pk.hold_at(10))


@given(plain.games(), plain.strategies(), st.data())
def test_a_turn_equals_the_sum_over_every_sequence_of_rolls(game, strategy, data):
    score, opponent = (data.draw(st.integers(0, game.goal - 1)) for _ in range(2))
    expected = Counter()
    for change, p in plain.turn(game, strategy, score, opponent):
        expected[change] += p
    assert pk.turn_distribution(game, strategy, score, opponent) == pk.Distribution(expected)


@pytest.mark.parametrize(("target", "mean"), [(20, 12.636769490), (25, 12.685158209)])
def test_turns_to_goal(target, mean):
    d = pk.turns_to_goal(PIG, pk.hold_at(target))
    assert d.mean() == approx(mean, abs=1e-9)
    assert 0 < d.tail <= 1e-15
    assert "cut off" in repr(d) and "cut off" in d._repr_html_()
    assert d.quantile(1) == inf
    assert (d + d).tail == 2 * d.tail


def test_piglet_one_point_at_a_time_is_negative_binomial():
    d = pk.turns_to_goal(pk.piglet(3), pk.hold_at(1))
    assert [d.prob(n) for n in range(1, 30)] == approx(
        [comb(n - 1, 2) / 2**n for n in range(1, 30)]
    )
    assert d.quantile(0.5) == 5


def test_turns_are_exact_when_there_is_a_longest_game():
    game = pk.Game("Safe", [pk.Outcome("one", 2 / 3, 1), pk.Outcome("two", 1 / 3, 2)], goal=3)
    d = pk.turns_to_goal(game, pk.hold_at(1))
    assert (d.items(), d.tail) == ([(2, Fraction(5, 9)), (3, Fraction(4, 9))], 0)


def test_an_eliminated_player_never_arrives():
    d = pk.turns_to_goal(plain.coin("3/4", 0, goal=2, eliminate="1/4"), pk.hold_at(1))
    assert d.items() == [(2, Fraction(9, 16)), (inf, Fraction(7, 16))]
    assert d.mean() == d.std() == inf
    assert "never" in repr(d)


@settings(max_examples=40)
@given(plain.games(most_goal=4), plain.strategies())
def test_turns_to_goal_follows_from_single_turns(game, strategy):
    # An elimination is a bust here, since `plain.turn` does not tell them apart.
    rows = [(o.name, o.probability, o.points, o.effect) for o in game.outcomes]
    outcomes = [pk.Outcome(*row[:3], row[3].replace("eliminate", "bust")) for row in rows]
    game = pk.Game("Alone", outcomes, game.goal)
    d, places = pk.turns_to_goal(game, strategy), {0: 1}
    for n in range(1, 6):
        before, places = places, Counter()
        for score, p in before.items():
            for change, q in plain.turn(game, strategy, score, 0) if score < game.goal else ():
                places[score + change] += p * q
        arrived = sum(p for score, p in places.items() if score >= game.goal)
        assert float(d.prob(n)) == approx(float(arrived), abs=1e-13)


def test_hog_calls_all_lose_on_average():
    values = pk.hog_call_values(pk.pass_the_pigs())
    assert len(values) == 15
    assert next(iter(values)) == "Razorback"
    assert float(values["Razorback"]) == approx(-3.6037, abs=5e-5)
    assert "<td>Razorback</td><td>-3.6037</td>" in values._repr_html_()
    assert "Razorback" in repr(values)


@pytest.mark.parametrize("score", [0, 5, 20])
def test_hog_calls_with_the_floor_agree_with_the_match(score):
    game = pk.pass_the_pigs(goal=250)
    match = pk.Match(game, ["Caller", "Roller"], first="Caller", hog_calls=True)
    if score:
        match.roll({5: "Trotter", 20: "Double Trotter"}[score]).hold()
    else:
        match.roll("Pig Out")
    match.roll("Double Razorback")
    for name, value in pk.hog_call_values(game, score).items():
        match.hog_call("Caller", name)
        expected = 0
        for outcome in game.outcomes:
            expected += outcome.probability * (match.roll(outcome.name).scores["Caller"] - score)
            match.undo()
        match.undo()
        assert value == expected


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pk.turn_distribution(pk.pig, pk.hold_at(20)), "brackets"),
        (lambda: pk.turn_distribution(PIG, 20), "not a strategy"),
        (lambda: pk.turn_distribution(PIG, pk.hold_at(20), score=100), "from 0 to 99"),
        (lambda: pk.turn_distribution(pk.pig(1001), pk.hold_at(20)), "up to 1,000"),
        (lambda: pk.turns_to_goal(pk.pig(251), pk.hold_at(20)), "up to 250"),
        (lambda: pk.turns_to_goal(pk.piglet(50), lambda: True), "never end"),
        (lambda: pk.hog_call_values(PIG, score=-1), "whole number"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(pk.RuleError, match=message):
        call()
