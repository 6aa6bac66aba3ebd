import pytest
from hypothesis import given, settings
from pytest import approx

import pigkit as pk
from tests.analysis import plain

PIG = pk.pig()


def test_hold_at_duels():
    at = pk.hold_at
    assert pk.win_probability(PIG, at(20), at(20)) == approx(0.534698326165, abs=1e-11)
    assert pk.win_probability(PIG, at(25), at(20)) == approx(0.543482422085, abs=1e-11)


def test_optimal_play_against_the_popular_strategies():
    entries = {"20": pk.hold_at(20), "25": pk.hold_at(25), "pace": pk.keep_pace}
    result = pk.tournament(PIG, entries | {"best": pk.solve(PIG)})
    assert [result["best", "20"], result["20", "best"]] == approx([0.571498, 0.491658], abs=5e-7)
    margins = [100 * (2 * result.both_seats("best", name) - 1) for name in entries]
    assert margins == approx([7.984, 4.214, 0.922], abs=5e-4)
    assert list(result) == list(result.overall) == ["best", "pace", "25", "20"]
    assert result["best"] == approx(0.5 + sum(margins) / 600)
    assert sum(result.overall.values()) == approx(2)
    assert result["20", "20"] == approx(0.534698326165)


@pytest.mark.parametrize(
    ("lift", "margin"),
    [(lambda gap: round(gap / 8), 0.931), (lambda gap: round(abs(gap) / 8), 2.171)],
)
def test_misreadings_of_keep_pace(lift, margin):
    def misread(turn_total, score, opponent):
        return max(score, opponent) >= 71 or turn_total < 21 + lift(opponent - score)

    result = pk.tournament(PIG, {"best": pk.solve(PIG), "misread": misread})
    assert 100 * (result["best"] - result["misread"]) == approx(margin, abs=5e-4)


@settings(max_examples=50)
@given(plain.games(), plain.strategies(), plain.strategies())
def test_both_seats_agree_with_one_equation_for_every_state(game, a, b):
    result = pk.tournament(game, {"a": a, "b": b})
    expected = plain.start_chances(game, a, b)
    assert (result["a", "b"], result["b", "a"]) == approx(expected, abs=1e-10)
    assert pk.win_probability(game, a, b) == approx(expected[0], abs=1e-10)


def test_players_who_almost_never_finish_still_get_the_right_answer():
    def never_hold():
        return True

    def bank_one_first(score):
        return score > 0

    game = pk.piglet(goal=100)  # a turn wins with chance 2**-100, or 2**-99 from a score of 1
    assert pk.win_probability(game, never_hold, never_hold) == approx(1 / 2, abs=1e-12)
    assert pk.win_probability(game, bank_one_first, never_hold) == approx(2 / 3, abs=1e-12)


@pytest.mark.parametrize("goal", [6, 10])
def test_a_game_with_hundreds_of_wipes(goal):
    game, a, b = plain.coin("1/2", "1/2", goal), pk.hold_at(1), pk.hold_at(3)
    assert pk.win_probability(game, a, b) == approx(plain.start_chances(game, a, b)[0], abs=1e-9)


@pytest.mark.parametrize("game", [plain.coin("1/2", "1/2", 60), plain.coin("1/1000", 0, 120)])
def test_a_game_beyond_the_reach_of_floats_is_refused(game):
    strategy = pk.hold_at(5 if game.goal == 60 else 120)
    with pytest.raises(pk.RuleError, match="never end"):
        pk.win_probability(game, strategy, strategy)


def test_the_largest_goal():
    assert 0.5 < pk.win_probability(pk.pig(250), pk.hold_at(20), pk.hold_at(20)) < 0.53
    with pytest.raises(pk.RuleError, match="up to 250"):
        pk.win_probability(pk.pig(251), pk.hold_at(20), pk.hold_at(20))


def test_a_tournament_shows_names_as_text_and_names_a_faulty_entry():
    game = pk.pig(goal=20)
    result = pk.tournament(game, {"<b>": pk.hold_at(20), "timid": pk.hold_at(2)})
    assert "&lt;b&gt;" in result._repr_html_() and "<b>" not in result._repr_html_()
    assert "<b> leads" in repr(result)
    with pytest.raises(pk.RuleError, match="Did you mean 'timid'"):
        result["<b>", "timmid"]
    with pytest.raises(pk.RuleError, match=r"Ben: .*ZeroDivisionError.*score=0"):
        pk.tournament(game, {"Ada": pk.hold_at(20), "Ben": lambda score: 1 / score > 0})
    for entries in ([pk.hold_at(20)] * 2, {"alone": pk.hold_at(20)}):
        with pytest.raises(pk.RuleError, match="from 2 to 200"):
            pk.tournament(game, entries)
