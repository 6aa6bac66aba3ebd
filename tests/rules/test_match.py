"""Turns, winning, the start, computers, undo and illegal moves."""

from collections import Counter

import pytest

import pigkit as pk
from pigkit.rules import match as match_module
from pigkit.rules.state import facts_of

THREE = ["Ada", "Ben", "Cy"]


def start(game=None, players=("Ada", "Ben"), **options):
    return pk.Match(game or pk.pig(), players, **{"first": "Ada", "seed": 1, **options})


def play(match, *moves):
    for move in moves:
        match.hold() if move == "hold" else match.roll(move)
    return match


def seen(match):
    return match.scores, match.turn_total, match.current, match.winner, match.score_sheet


def test_rolls_add_up_and_holding_banks_them():
    match = play(start(), 4, 6)
    assert seen(match) == ({"Ada": 0, "Ben": 0}, 10, "Ada", None, ())
    assert seen(match.hold())[:4] == ({"Ada": 10, "Ben": 0}, 0, "Ben", None)


def test_turns_go_round_in_seat_order():
    match = start(players=THREE, first="Ben")
    assert [match.roll(1).current for _ in range(4)] == ["Cy", "Ada", "Ben", "Cy"]


@pytest.mark.parametrize(
    "game, good, bad, left",
    [
        (pk.pig(), 5, 1, 5),
        (pk.piglet(), "heads", "tails", 1),
        (pk.big_pig(), (1, 1), (1, 2), 25),
        (pk.two_dice_pig(), (3, 5), (6, 1), 8),
        (pk.two_dice_pig(), (3, 5), (1, 1), 8),
        (pk.two_dice_pig(double_ones="score"), (3, 5), (6, 1), 8),
        (pk.two_dice_pig(double_ones="score"), (3, 5), (1, 1), 0),
        (pk.pass_the_pigs(), ("razorback", "snouter"), ("dot", "no_dot"), 15),
        (pk.pass_the_pigs(), ("razorback", "snouter"), "oinker", 0),
    ],
)
def test_a_bad_roll_ends_the_turn_and_loses_what_it_should(game, good, bad, left):
    match = play(start(game), good, "hold", good, "hold", good, bad)
    assert (match.scores["Ada"], match.turn_total, match.current) == (left, 0, "Ben")
    assert match.scores["Ben"] == game._read(good).outcome.points


@pytest.mark.parametrize("last, winner", [(3, None), (4, "Ada"), (5, "Ada")])
def test_banking_the_goal_or_more_wins_at_once(last, winner):
    assert play(start(pk.pig(goal=10)), 6, last, "hold").winner == winner


def test_a_person_must_hold_to_win():
    match = play(start(pk.pig(goal=10)), 6, 6)
    assert match.winner is None
    assert match.roll(1).scores["Ada"] == 0


@pytest.mark.parametrize("shown", ["piggy back", "piggyback", "Piggy Back"])
def test_the_last_player_left_in_wins(shown):
    assert start(pk.pass_the_pigs()).roll(shown).winner == "Ben"


def test_a_player_who_is_out_keeps_their_score_but_takes_no_part():
    match = play(start(pk.pass_the_pigs(), THREE), "double snouter", "hold", "snouter", "hold")
    play(match, "pig out", "trotter", "piggy back")
    assert seen(match)[:4] == ({"Ada": 40, "Ben": 10, "Cy": 0}, 0, "Ben", None)
    assert facts_of(match.roll("pig out").state)["opponent"] == 10
    assert match.roll("pig out").current == "Ben"
    assert "<td>Ada</td><td>out</td>" in match._repr_html_()
    assert match.roll("piggy back").winner == "Cy"


@pytest.mark.parametrize("game, faces", [(pk.pig(), range(1, 7)), (pk.big_pig(), range(2, 13))])
def test_those_tied_for_the_highest_roll_again(game, faces):
    matches = [pk.Match(game, THREE, seed=seed) for seed in range(200)]
    for match in matches:
        left = THREE
        for thrown in match.roll_off:
            assert list(thrown) == left and len(left) > 1
            left = [name for name in left if thrown[name] == max(thrown.values())]
        assert left == [match.current]
    assert any(len(match.roll_off) > 1 for match in matches)
    assert {n for match in matches for n in match.roll_off[0].values()} == set(faces)


@pytest.mark.parametrize("game", [pk.pig(), pk.piglet(), pk.pass_the_pigs()])
def test_everyone_is_as_likely_to_start(game):
    starts = Counter(pk.Match(game, THREE, seed=seed).current for seed in range(600))
    assert all(160 < starts[name] < 240 for name in THREE)


def test_there_is_no_roll_off_without_dice_or_when_the_players_choose():
    assert pk.Match(pk.pass_the_pigs(), THREE).roll_off == []
    match = pk.Match(pk.pig(), THREE, first="Cy")
    assert (match.current, match.roll_off) == ("Cy", [])


def test_random_rolls_follow_the_table():
    game = pk.pass_the_pigs(goal=10**6)
    match = start(game)
    for _ in range(6000):
        match.roll()
    counts = Counter(str(roll) for line in match.score_sheet for roll in line.rolls)
    for outcome in game.outcomes:
        mean = 6000 * outcome.probability
        assert abs(counts[outcome.name] - mean) <= 4 * mean**0.5


def test_a_seed_repeats_a_game():
    def sheet(seed):
        return pk.Match(pk.pig(), {"A": pk.hold_at(20), "B": pk.keep_pace}, seed=seed).score_sheet

    assert sheet(0) == sheet(0) != sheet(1)


def test_the_score_sheet():
    match = play(start(players=["Ada", "<b>Zoë</b>"]), 4, 6, "hold", 3, 1)
    lines = [(s.player, [*map(str, s.rolls)], *s[2:]) for s in match.score_sheet]
    assert lines == [("Ada", ["4", "6"], "hold", 10, 10), ("<b>Zoë</b>", ["3", "1"], "bust", 0, 0)]
    for shown in (match, match.score_sheet):
        assert "<td>&lt;b&gt;Zoë&lt;/b&gt;</td>" in shown._repr_html_()
    assert repr(match.roll(2)).endswith("Ada to play, turn total 2>")


def test_changing_the_scores_dict_does_not_change_the_match():
    match = start()
    match.scores["Ada"] = 99
    assert match.scores["Ada"] == 0


def test_undo_takes_back_a_win():
    match = play(start(pk.pig(goal=5)), 6, "hold").undo()
    assert seen(match) == ({"Ada": 0, "Ben": 0}, 6, "Ada", None, ())


def test_undo_brings_the_same_random_roll_again():
    match = start(seed=None)
    for _ in range(20):
        rolled = seen(match.roll())
        assert seen(match.undo().roll()) == rolled


def test_a_computer_replies_at_once_and_undo_takes_back_both():
    match = start(players={"Ada": None, "Bot": pk.hold_at(20)}).roll(5)
    before = seen(match)
    assert [line.player for line in match.hold().score_sheet] == ["Ada", "Bot"]
    assert match.current == "Ada"
    assert seen(match.undo()) == before


def test_a_computers_opening_turn_cannot_be_undone():
    match = start(players={"Ada": pk.hold_at(20), "Ben": None})
    assert match.current == "Ben"
    with pytest.raises(pk.RuleError, match="no move to undo"):
        match.undo()


def test_stepping_plays_the_same_game_one_move_at_a_time():
    players = {"Ada": pk.hold_at(20), "Ben": pk.hold_after(4)}
    match, moves = start(players=players, autoplay=False), 0
    while not match.winner:
        match.step()
        moves += 1
    assert match.score_sheet == start(players=players).score_sheet
    assert moves == sum(len(line.rolls) + (line.event == "hold") for line in match.score_sheet)
    assert match.undo().winner is None and match.turn_total > 0


def test_a_computer_always_rolls_once_and_always_banks_a_win():
    sure = pk.Game("Sure", [pk.Outcome("three", 1, 3)], goal=7)
    match = start(sure, {"Ada": lambda: False, "Ben": lambda: True})
    assert (match.scores, match.winner) == ({"Ada": 3, "Ben": 9}, "Ben")


def test_an_endless_match_is_given_up(monkeypatch):
    monkeypatch.setattr(match_module, "MOST_COMPUTER_MOVES", 500)
    with pytest.raises(pk.RuleError, match="made 500 moves and nobody won"):
        start(pk.pig(goal=10**6), {"Ada": lambda: True, "Ben": lambda: True})


@pytest.mark.parametrize(
    "moves, attempt, message",
    [
        ([], lambda m: m.hold(), "Ada must roll at least once"),
        ([2, "hold"], lambda m: m.hold(), "Ben must roll at least once"),
        ([], lambda m: m.undo(), "no move to undo"),
        ([3], lambda m: m.step(), "Ada is not a computer"),
        ([6, 6, "hold"], lambda m: m.roll(), "Ada has won"),
        ([6, 6, "hold"], lambda m: m.roll(3), "Ada has won"),
        ([6, 6, "hold"], lambda m: m.hold(), "Ada has won"),
        ([6, 6, "hold"], lambda m: m.hog_call("Ben", 3), "Ada has won"),
        *[
            ([3], lambda m, shown=shown: m.roll(shown), r"Use one of: 1, 2, 3, 4, 5, 6\.$")
            for shown in (7, 0, -1, 12, 2.5, True, "", (), (3, 5), "snouter")
        ],
    ],
)
def test_an_illegal_move_is_explained_and_changes_nothing(moves, attempt, message):
    match, twin = (play(start(pk.pig(goal=10)), *moves) for _ in range(2))
    with pytest.raises(pk.RuleError, match=message):
        attempt(match)
    assert match.history == twin.history
    assert match.winner or seen(match.roll()) == seen(twin.roll())


@pytest.mark.parametrize(
    "game, shown, message",
    [
        (pk.two_dice_pig(), 8, "Give both faces"),
        (pk.two_dice_pig(), (3, 7), "from: 1, 2, 3, 4, 5, 6"),
        (pk.pass_the_pigs(), "dot", "Give both faces"),
        (pk.pass_the_pigs(), ("dot", "oinker"), "Give both faces"),
        (pk.pass_the_pigs(), "double snoutr", "Did you mean 'Double Snouter'"),
        (pk.piglet(), "head", "Did you mean 'heads'"),
    ],
)
def test_a_roll_that_cannot_happen(game, shown, message):
    with pytest.raises(pk.RuleError, match=message):
        start(game).roll(shown)


@pytest.mark.parametrize(
    "options, message",
    [
        ({"players": ["Ada", "Ben", "Ada"]}, "Two players are called 'Ada'"),
        ({"players": ["Ada", "Ada "]}, "Two players are called 'Ada'"),
        *[({"players": p}, "two or more") for p in (["Ada"], "Ada", 2, ["Ada", " "], [1, 2])],
        ({"game": pk.pig}, "with its brackets"),
        ({"first": "ada"}, "Did you mean 'Ada'"),
        ({"seed": "lucky"}, "The seed must be"),
        ({"hog_debt": "keep"}, "Did you mean 'kept'"),
        ({"hog_calls": "no"}, "hog_calls must be True or False"),
    ],
)
def test_a_match_that_cannot_start(options, message):
    with pytest.raises(pk.RuleError, match=message):
        start(**options)


def about_to_bust(players=("Ada", "Ben"), **options):
    """Ada has 20 at stake, and has seen and taken back a 1."""
    matches = (pk.Match(pk.pig(), players, seed, "Ada", **options) for seed in range(99))
    for match in matches:
        match.roll(5).roll(5).roll(5).roll(5).roll()
        if match.score_sheet:
            return match.undo()


def peekers(match):
    return [state.peeker for state in match.history if state.peeker]


def test_a_hold_that_dodges_a_seen_bust_is_marked():
    match = about_to_bust().hold()
    assert peekers(match) == ["Ada"]
    assert "hold +20 (after a peek by Ada)" in match.score_sheet._repr_html_()
    assert not match.next_roll_seen  # Ben is not handed the 1


def test_no_route_back_washes_the_mark_off_or_changes_the_roll():
    match = about_to_bust()
    assert peekers(match.hold().undo().hold()) == ["Ada"]
    assert peekers(match.roll().undo().undo().hold()) == ["Ada"]
    assert match.undo().roll().score_sheet[0].event == "bust"


def test_holding_first_and_peeking_afterwards_is_marked_too():
    match = pk.Match(pk.pig(), ["Ada", "Ben"], 1, "Ada").roll(6)
    assert peekers(match.hold().undo().roll().undo().hold()) == ["Ada"]


def test_rolling_on_after_seeing_the_computers_dice_is_marked():
    match = pk.Match(pk.pig(), {"Ada": None, "Bot": pk.hold_at(20)}, 1, "Ada").roll(6)
    assert peekers(match.hold().undo().roll()) == ["Ada"]


def test_the_same_moves_again_and_corrections_to_real_dice_are_not_marked():
    assert peekers(about_to_bust().undo().roll(5).roll()) == []
    match = pk.Match(pk.pig(), ["Ada", "Ben"], first="Ada")
    assert peekers(match.roll(6).roll(1).undo().hold()) == []


def test_a_call_made_or_dropped_after_a_peek_is_marked_against_the_caller():
    assert peekers(about_to_bust(hog_calls=True).hog_call("Ben", 2)) == ["Ben"]
    match = pk.Match(pk.pass_the_pigs(), ["Ada", "Ben"], 1, "Ada", hog_calls=True)
    match.roll("Double Trotter").hog_call("Ben", "Double Snouter").roll()
    assert peekers(match.undo().undo().roll()) == ["Ben"]


def test_the_sheet_gives_a_callers_prediction_and_whose_toss_it_was():
    match = pk.Match(pk.pass_the_pigs(), ["Ada", "Ben"], first="Ada", hog_calls=True)
    match.roll("Double Trotter").hog_call("Ben", "Snouter").roll("Sider")
    assert match.score_sheet.rows == [("Ben", "called Snouter (Ada threw Sider)", "wrong call", 0)]
