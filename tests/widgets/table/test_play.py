"""Playing at the table: its buttons, real dice, Undo, and the choice of players and rules."""

import inspect
import random
import subprocess
import sys

import ipywidgets as ui
import pytest

import pigkit as pk
from pigkit.widgets import game_table
from pigkit.widgets.table.settings import GAMES, SEATS
from tests.widgets.controls import choose, click, find, html, parts, press, text
from tests.widgets.table.playing import (
    big_button,
    enabled,
    labels,
    play_out,
    scorekeeper,
    seed_for,
)


def test_a_table_and_the_checks_load_no_matplotlib():
    script = """
import runpy, sys, pigkit as pk
from pigkit import homework
from pigkit.teaching import quiz
press = runpy.run_path(sys.argv[1])["press"]
table = pk.widgets.game_table(pk.pass_the_pigs(20), scorekeeper=True, coach=True)
press(table, "Snouter", "Dot", "Ask the coach", "Players and rules")
quiz.predict(4), quiz.ask("4a"), homework.check
assert "matplotlib" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script, inspect.getfile(press)], check=True)


def test_only_legal_moves_are_enabled():
    table = scorekeeper(pk.pig(10))
    assert not enabled(table, "Hold")
    press(table, "6", "5", "Hold")
    assert "Winner: Ada" in text(table)
    assert not enabled(table, "Hold") and not enabled(table, "6")
    press(table, "Undo")
    assert (table.match.winner, table.match.turn_total) == (None, 11)


def test_real_pigs_are_entered_one_at_a_time():
    table = scorekeeper(pk.pass_the_pigs())
    press(table, "Snouter")
    assert "Snouter, and the other one?" in text(table)
    press(table, "Undo", "Trotter", "Trotter", "Hold", "Dot", "No dot", "Oinker")
    assert [line.event for line in table.match.score_sheet] == ["hold", "bust", "wipe"]
    press(table, "Piggy Back")
    assert table.match.winner == "Ada"


def test_choosing_real_dice_seats_people_and_invents_no_roll_off():
    table = game_table()
    press(table, "Players and rules")
    choose(table, "Dice", "Real: keep our score")
    choose(table, "Player 1", "Reds")
    choose(table, "Player 2", "Blues")
    press(table, "Start this game")
    assert not table.match.computers and not table.match.roll_off
    assert "Throw for who starts" in text(table)
    press(table, "Start with Blues", "4", "Hold")
    assert table.match.scores == {"Reds": 0, "Blues": 4}
    assert not any("Start with" in label for label in labels(table))


def test_with_real_dice_people_throw_for_a_computer_and_it_only_chooses():
    table = game_table(pk.pig(), {"Ada": None, "Bot": pk.hold_at(10)}, scorekeeper=True)
    press(table, "1", "6")
    assert "Throw for Bot, the computer" in text(table) and not enabled(table, "Hold")
    press(table, "5")
    assert (table.match.scores["Bot"], table.match.current) == (11, "Ada")
    press(table, "Undo", "2")
    assert (table.match.turn_total, table.match.current, table.match.state._draws) == (8, "Bot", 0)


def test_a_computer_is_marked_whatever_it_is_called():
    table = game_table()
    press(table, "Players and rules")
    choose(table, "Player 2", "Sam")
    press(table, "Start this game")
    assert "You 0 Sam computer 0" in text(table)


def test_the_computers_turn_is_shown_roll_by_roll_and_undone_as_one():
    players = {"Ada": None, "Bot": pk.hold_at(8)}
    table, shown = game_table(pk.pig(), players, seed=seed_for(2, 3, 6)), []
    press(table, "Roll")
    board = next(part for part in parts(table, ui.HTML) if 'class="pk-board' in part.value)
    board.observe(lambda _: shown.append(text(board)), "value")
    press(table, "Hold")
    stories = ["Ada: +2 in the bank", "Bot rolled 3", "Bot rolled 6", "Bot: +9 in the bank"]
    assert all(story in words for story, words in zip(stories, shown, strict=True))
    press(table, "Undo")
    assert table.match.current == "Ada" and not table.match.score_sheet


def test_a_failing_strategy_is_reported_and_the_game_is_kept():
    def broken(turn_total):
        return 1 / 0

    table = game_table(pk.pig(), {"Ada": None, "Bot": broken}, seed=seed_for(2, 3))
    press(table, "Roll", "Hold")
    assert "ZeroDivisionError" in text(table) and "pk-playing" not in table._dom_classes
    assert "Let Bot play" in labels(table) and table.match.scores["Ada"] == 2


def test_dodging_a_bust_by_undo_stays_in_sight_to_the_end():
    table = game_table(pk.pig(8), ["Ada", "Ben"], seed=seed_for(6, 1))
    press(table, "Roll", "Roll", "Undo", "Hold")
    assert "Ada changed this move after seeing the dice" in text(table)
    play_out(table)
    assert "Ada peeked" in text(table) and "hold +6 (after a peek by Ada)" in text(table)


def test_new_game_can_be_undone_however_often_it_is_pressed():
    table = scorekeeper(pk.pig())
    press(table, "6", "Hold", "New game", "New game", "Players and rules", "Start this game")
    assert table.match.scores["Ada"] == 0
    press(table, "Undo")
    assert table.match.scores["Ada"] == 6


def test_the_form_changes_nothing_until_its_game_is_started():
    table = game_table()
    press(table, "Players and rules")
    choose(table, "Game", "Piglet")
    press(table, "Back to the game", "New game", "Players and rules")
    assert table.match.game.name == find(table, "Game").label == "Pig"


@pytest.mark.parametrize(("game", "seat"), list(zip(GAMES, SEATS * 2, strict=False)))
def test_every_game_and_seat_can_be_set_up_and_finished(game, seat):
    table = game_table()
    press(table, "Players and rules")
    choose(table, "Game", game)
    choose(table, "Goal", 4 if game == "Piglet" else 30)
    choose(table, "Players", "3")
    for menu in parts(table, ui.Dropdown):
        if menu.description == "is a" and menu.label != "Person":
            menu.label = seat
    press(table, "Start this game")
    play_out(table)
    assert len(table.match.scores) == 3 and f"Winner: {table.match.winner}" in text(table)
    assert table.match.game.outcomes == GAMES[game]().outcomes


@pytest.mark.parametrize(
    ("label", "value", "words"),
    [
        ("Player 2", " You ", "Two players are called You."),
        ("Player 2", " ", "Player 2 needs a name. Type one in the box."),
        ("Goal", 0, "The goal must be"),
        ("First", "Player 5", "There is no Player 5."),
    ],
)
def test_bad_settings_are_explained_and_the_game_is_kept(label, value, words):
    table = game_table()
    match = table.match
    press(table, "Players and rules")
    choose(table, label, value)
    press(table, "Start this game")
    assert table.match is match and words in text(table)


def test_names_stay_text():
    game = pk.Game("<b>G</b>", [pk.Outcome("<b>O</b>", 1, 5)], 10)
    table = game_table(game, ["<b>Zoë</b>", '"><b>Al</b>'], coach=True)
    play_out(table)
    assert not any(f"<b>{name}</b>" in html(table) for name in ("Zoë", "Al", "O"))
    assert "&lt;b&gt;Zoë&lt;/b&gt;" in html(table) and "&lt;b&gt;G" in html(table)


@pytest.mark.parametrize("seed", range(4))
def test_pressing_buttons_at_random_never_meets_an_illegal_move(seed):
    players = {"Ada": None, "Bot": pk.hold_at(30), "Cy": None if seed < 2 else pk.hold_at(9)}
    game, hand = pk.pass_the_pigs(45, piggyback=0.02), random.Random(seed)
    table = game_table(game, players, hog_calls=True, scorekeeper=seed % 2, seed=seed)
    for _ in range(120):
        buttons = [button for button in parts(table, ui.Button) if not button.disabled]
        rare = ("New game", "Undo", "Players and rules", "Start this game", "Piggy Back")
        click(*hand.choices(buttons, [1 if b.description in rare else 12 for b in buttons]))
        assert 'role="alert">' not in html(table)


def test_computers_alone_play_a_turn_for_each_press():
    table = game_table(pk.pig(), {"A": pk.hold_at(10), "B": pk.hold_at(10)})
    for turns in (1, 2):
        click(big_button(table))
        assert len(table.match.score_sheet) == turns


def test_a_solution_that_was_given_is_solved_again_for_a_new_goal():
    table = game_table(pk.pig(10), {"Ada": None, "Best": pk.solve(pk.pig(10))})
    press(table, "Players and rules")
    choose(table, "Goal", 30)
    press(table, "Start this game")
    assert table.match.computers["Best"].game == pk.pig(30)
