"""Hog Calls at the table."""

import pytest

import pigkit as pk
from pigkit.widgets import game_table
from tests.widgets.controls import choose, find, press, text
from tests.widgets.table.playing import enabled, labels, scorekeeper, seed_for

PIGS = pk.pass_the_pigs(50)
SPINNER = pk.Game(
    "Spinner",
    [pk.Outcome("20", 1 / 3, 20), pk.Outcome("3", 1 / 3, 3), pk.Outcome("1", 1 / 3, 0, "bust")],
    goal=40,
)


def test_a_hog_call_is_explained_offered_from_20_and_can_be_undone():
    table = scorekeeper(pk.pass_the_pigs(), hog_calls=True)
    assert not enabled(table, "Sooee!") and "another player may predict the toss" in text(table)
    press(table, "Razorback", "Razorback")
    choose(table, "predicts", "Snouter")
    press(table, "Sooee!")
    assert "Ben called Snouter. If it lands, that takes 20" in text(table) and not enabled(
        table, "Sooee!"
    )
    press(table, "Snouter", "Dot")
    assert (table.match.scores["Ben"], table.match.turn_total) == (20, 0)
    assert "Ben called Snouter (Ada threw Snouter) right call +20" in text(table)
    press(table, "Undo", "Undo")
    assert table.match.turn_total == 20 and enabled(table, "Sooee!")


def test_a_toss_that_was_taken_back_cannot_be_called():
    table = game_table(SPINNER, ["Ada", "Ben"], hog_calls=True, seed=seed_for(20, 3, game=SPINNER))
    press(table, "Roll", "Roll", "Undo")
    assert not enabled(table, "Sooee!") and "has been seen" in text(table)
    press(table, "Roll")
    assert enabled(table, "Sooee!")


def test_a_computer_waits_for_a_call_and_then_keeps_to_its_choice():
    answers = iter([True, False])
    players = {"Ada": None, "Bot": lambda: next(answers)}
    table = game_table(SPINNER, players, hog_calls=True, seed=seed_for(1, 20, 3, game=SPINNER))
    press(table, "Roll")
    assert table.match.turn_total == 20 and "Let Bot roll" in labels(table)
    choose(table, "predicts", "3")
    press(table, "Sooee!")
    assert table.match.scores == {"Ada": 6, "Bot": 14}


def test_hamlet_rolls_on_far_enough_to_be_called():
    table = game_table(PIGS, hog_calls=True)
    assert table.match.computers["Hamlet"](turn_total=20)


def against_a_computer(*others, game=PIGS, **options):
    players = {"Ada": None, "Bot": pk.hold_at(25)} | dict.fromkeys(others)
    return game_table(game, players, hog_calls=True, scorekeeper=True, **options)


def test_a_computer_shouts_the_best_call_before_the_roller_chooses():
    table = against_a_computer()
    press(table, "Trotter", "Trotter")
    best = pk.solve(PIGS, hog_calls=True).best_call(0, 0, 20)
    assert f"Sooee! Bot called {best}" in text(table) and enabled(table, "Hold")
    press(table, "Razorback", "Dot")
    assert (table.match.scores["Bot"], table.match.turn_total) == (10, 10)


@pytest.mark.parametrize(("presses", "caller"), [([], "Bot"), (["Sooee!"], "Cy")])
def test_people_have_the_first_chance_to_call(presses, caller):
    table = against_a_computer("Cy")
    press(table, "Trotter", "Trotter")
    assert table.match.state.call is None
    press(table, *presses, "Razorback", "Dot")
    assert table.match.score_sheet[0].player == caller


def test_beyond_the_solvers_limit_computers_keep_quiet_and_the_coach_is_refused():
    table = against_a_computer(game=pk.pass_the_pigs(200))
    press(table, "Trotter", "Trotter")
    assert table.match.state.call is None
    with pytest.raises(pk.RuleError, match="goal of 150 or less"):
        against_a_computer(game=pk.pass_the_pigs(200), coach=True)


def test_the_coach_advises_a_caller_and_reviews_the_calls():
    table = scorekeeper(PIGS, hog_calls=True, coach=True)
    chances = pk.solve(PIGS, hog_calls=True).call_chances(0, 0, 20)
    press(table, "Trotter", "Trotter", "Ask the coach")
    assert "To Ben, the coach says call Razorback." in text(table)
    assert f"{chances['Razorback']:.1%}. With no call: {chances[None]:.1%}" in text(table)
    choose(table, "predicts", "Double Snouter")
    press(table, "Sooee!", "Ask the coach")
    assert f"if you roll: {1 - chances['Double Snouter']:.1%}" in text(table)
    press(table, "Leaning Jowler", "Dot", "Hold")
    assert "Called Double Snouter on a turn total of 20" in text(table)
    assert "Calling Razorback was better" in text(table)


def test_a_menu_that_is_put_back_to_nothing_still_says_so():
    table = scorekeeper(pk.pass_the_pigs(), hog_calls=True)
    press(table, "Players and rules")
    choose(table, "First", "Player 2")
    for label, nothing in ("Hog Calls", "Off"), ("First", "Left to chance"):
        choose(table, label, nothing)
        assert find(table, label).label == nothing
    press(table, "Start this game")
    assert not table.match.hog_calls and table.match.current == "Ada"
