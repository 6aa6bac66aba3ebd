"""The outcome tables, against the published rules."""

from fractions import Fraction as F
from itertools import combinations, product

import numpy as np
import pytest

import pigkit as pk

SIDES = ["dot", "no_dot"]
POSES = {"razorback": 5, "trotter": 5, "snouter": 10, "leaning_jowler": 15}


def chance_of(game, effect):
    return sum(outcome.probability for outcome in game.outcomes if outcome.effect == effect)


def result(game, shown):
    outcome = game._read(shown).outcome
    return outcome.points if outcome.effect == "score" else outcome.effect


def table(game):
    return {o.name: (o.probability, o.points, o.effect) for o in game.outcomes}


def test_goals():
    for make in (pk.pig, pk.two_dice_pig, pk.big_pig, pk.pass_the_pigs):
        assert (make().goal, make(goal=30).goal) == (100, 30)
    assert pk.piglet().goal == 10


@pytest.mark.parametrize("sides", [2, 6, 20])
def test_pig_busts_on_1_and_adds_any_other_face(sides):
    scoring = {str(face): (F(1, sides), face, "score") for face in range(2, sides + 1)}
    assert table(pk.pig(sides=sides)) == {"1": (F(1, sides), 0, "bust"), **scoring}


def test_piglet():
    assert table(pk.piglet()) == {"heads": (F(1, 2), 1, "score"), "tails": (F(1, 2), 0, "bust")}


@pytest.mark.parametrize("game", [pk.two_dice_pig(), pk.two_dice_pig(double_ones="score")])
def test_two_dice_add_their_sum_unless_one_shows_1(game):
    for a, b in product(range(2, 7), repeat=2):
        assert result(game, (a, b)) == a + b
        assert result(game, (1, a)) == result(game, (b, 1)) == "bust"
    assert chance_of(game, "score") == F(25, 36)


def test_double_ones_lose_the_turn_or_the_score():
    assert result(pk.two_dice_pig(), (1, 1)) == "bust"
    assert chance_of(pk.two_dice_pig(), "bust") == F(11, 36)
    assert result(pk.two_dice_pig(double_ones="score"), (1, 1)) == "wipe"
    assert chance_of(pk.two_dice_pig(double_ones="score"), "wipe") == F(1, 36)


def test_big_pig():
    game = pk.big_pig()
    assert [result(game, (n, n)) for n in range(1, 7)] == [25, 8, 12, 16, 20, 24]
    for a, b in combinations(range(1, 7), 2):
        assert result(game, (a, b)) == result(game, (b, a)) == ("bust" if a == 1 else a + b)
    assert chance_of(game, "bust") == F(10, 36)


@pytest.mark.parametrize(
    "a, b, name, worth",
    [
        ("dot", "dot", "Sider", 1),
        ("no_dot", "no_dot", "Sider", 1),
        ("dot", "no_dot", "Pig Out", "bust"),
        *[("razorback", side, "Razorback", 5) for side in SIDES],
        *[("trotter", side, "Trotter", 5) for side in SIDES],
        *[("snouter", side, "Snouter", 10) for side in SIDES],
        *[("leaning_jowler", side, "Leaning Jowler", 15) for side in SIDES],
        ("razorback", "razorback", "Double Razorback", 20),
        ("trotter", "trotter", "Double Trotter", 20),
        ("snouter", "snouter", "Double Snouter", 40),
        ("leaning_jowler", "leaning_jowler", "Double Leaning Jowler", 60),
        ("razorback", "trotter", "Razorback and Trotter", 10),
        ("razorback", "snouter", "Razorback and Snouter", 15),
        ("razorback", "leaning_jowler", "Razorback and Leaning Jowler", 20),
        ("trotter", "snouter", "Trotter and Snouter", 15),
        ("trotter", "leaning_jowler", "Trotter and Leaning Jowler", 20),
        ("snouter", "leaning_jowler", "Snouter and Leaning Jowler", 25),
    ],
)
def test_every_pair_of_pigs(a, b, name, worth):
    game = pk.pass_the_pigs()
    for shown in ((a, b), (b, a), name):
        assert (str(game._read(shown)), result(game, shown)) == (name, worth)


def test_touching_pigs():
    game = pk.pass_the_pigs()
    assert table(game)["Oinker"] == (F(23, 6000), 0, "wipe")
    assert table(game)["Piggy Back"] == (0, 0, "eliminate")
    assert chance_of(pk.pass_the_pigs(piggyback=0.001), "eliminate") == F(1, 1000)


def test_pigs_that_do_not_touch_land_independently():
    counts = {"dot": 4, "no_dot": 3, "razorback": 2, "snouter": 1}
    game = pk.pass_the_pigs(landings=pk.Landings(counts, oinkers=1), piggyback=F(1, 3))
    apart = 1 - F(1, 6) - F(1, 3)
    for a, b in product([*SIDES, *POSES], repeat=2):
        expected = apart * F(counts.get(a, 0) * counts.get(b, 0), 100)
        assert game._rolls[game._read((a, b))] == expected


def test_kerns_pigs_give_the_known_odds():
    game = pk.pass_the_pigs()
    assert float(chance_of(game, "bust")) == pytest.approx(0.210212, abs=5e-7)
    mean = sum(outcome.probability * outcome.points for outcome in game.outcomes)
    assert float(mean) == pytest.approx(4.704997, abs=5e-7)
    assert sum(outcome.effect == "score" for outcome in game.outcomes) == 15


def test_a_counted_piggy_back_does_not_set_its_chance():
    landings = pk.Landings({"dot": 5, "no_dot": 5}, piggybacks=1)
    assert chance_of(pk.pass_the_pigs(landings=landings), "eliminate") == 0


@pytest.mark.parametrize(
    "shown", [("Leaning Jowler", "No dot"), ["leaning-jowler", " NO_DOT "], "leaning jowler"]
)
def test_spelling_is_forgiving(shown):
    assert result(pk.pass_the_pigs(), shown) == 15


@pytest.mark.parametrize("shown", [4, "4", (4,), np.int64(4)])
def test_ways_to_give_a_die(shown):
    assert result(pk.pig(), shown) == 4


@pytest.mark.parametrize(
    "written, exact", [(1 / 6, F(1, 6)), (1 - 1 / 3, F(2, 3)), (0.1 + 0.2, F(3, 10)), (1, 1)]
)
def test_floats_are_read_as_exact_fractions(written, exact):
    assert pk.Outcome("x", written, 1).probability == exact


def test_a_tiny_chance_is_not_rounded_to_nothing():
    assert pk.Outcome("x", 1e-12, 1).probability == pytest.approx(1e-12, abs=0)


def test_a_game_of_ones_own_is_an_immutable_value():
    def make():
        return pk.Game("Six", [pk.Outcome("six", 1 / 6, 6), pk.Outcome("no", 5 / 6, 0, "bust")], 50)

    assert len({make(), make()}) == 1
    assert repr(make()) == "<Game 'Six': 2 outcomes, goal 50>"
    with pytest.raises(AttributeError):
        make().goal = 5


def test_a_games_table_keeps_names_as_text():
    html = pk.Game("<i>", [pk.Outcome("<b>", 1, 2)])._repr_html_()
    assert "&lt;i&gt;, first to 100" in html
    assert "<td>&lt;b&gt;</td><td>1</td><td>2</td><td>score</td>" in html


HEADS, TAILS = pk.Outcome("heads", 1 / 2, 1), pk.Outcome("tails", 1 / 2, 0, "bust")


@pytest.mark.parametrize(
    "attempt, message",
    [
        (lambda: pk.Game("g", [HEADS]), "add up to 1/2"),
        (lambda: pk.Game("g", [HEADS, TAILS, pk.Outcome("edge", 0.1, 9)]), "add up to 11/10"),
        (lambda: pk.Game("g", [pk.Outcome(n, 0.33, 1) for n in "abc"]), "1/3 rather than 0.33"),
        (lambda: pk.Game("g", []), "list of outcomes"),
        (lambda: pk.Game("g", HEADS), "list of outcomes"),
        (lambda: pk.Game("g", [("heads", 1, 1)]), "list of outcomes"),
        (lambda: pk.Game("g", [HEADS, pk.Outcome("Heads", 1 / 2, 2)]), "Two outcomes"),
        (lambda: pk.Game("g", [pk.Outcome("x", 1, 0, "bust")]), "cannot end"),
        (lambda: pk.Outcome("x", 1 / 2, 0, "bsut"), "Did you mean 'bust'"),
        (lambda: pk.Outcome("x", 1 / 2, 3, "bust"), "give it 0 points"),
        (lambda: pk.Outcome("x", 1 / 2), "whole number of 1 or more"),
        (lambda: pk.Outcome("x", 1 / 2, 2.5), "whole number"),
        (lambda: pk.pig(goal=0), "The goal must be"),
        (lambda: pk.pig(goal="100"), "The goal must be"),
        (lambda: pk.pig(goal=True), "The goal must be"),
        (lambda: pk.pig(sides=1), "from 2 to 100"),
        (lambda: pk.two_dice_pig(double_ones="scores"), "Did you mean 'score'"),
        (lambda: pk.pass_the_pigs(landings="class.csv"), "read_landings"),
        (lambda: pk.pass_the_pigs(landings=pk.Landings({})), "No pigs have been counted"),
        (lambda: pk.pass_the_pigs(piggyback=1), "Make piggyback smaller"),
    ],
)
def test_bad_games_are_explained(attempt, message):
    with pytest.raises(pk.RuleError, match=message):
        attempt()


@pytest.mark.parametrize(
    "probability", [-0.1, 17, "1/6", None, True, float("nan"), pytest.param(10**400, id="huge")]
)
def test_bad_probabilities(probability):
    with pytest.raises(pk.RuleError, match="from 0 to 1"):
        pk.Outcome("x", probability, 1)
