"""What holds for any game, any players and any moves, legal or not."""

from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

import pigkit as pk

NAMES = ["Ada", "Ben", "Cy", "Di"]
MOVES = ["roll", "enter", "enter", "enter", "call", "call", "hold", "undo", "step"]
moves = st.lists(
    st.tuples(st.sampled_from(MOVES), st.integers(0, 3), st.integers(0, 20)),
    min_size=25,
    max_size=60,
)
STRATEGIES = [pk.hold_at(10), pk.hold_at(25), pk.hold_after(2)]
computers = st.sampled_from(STRATEGIES)
mostly_people = st.sampled_from([None] * 6 + STRATEGIES)


@st.composite
def invented_games(draw):
    scoring = st.tuples(st.integers(1, 30), st.just("score"))
    losing = st.tuples(st.just(0), st.sampled_from(["bust", "wipe", "eliminate"]))
    rows = draw(st.lists(scoring, min_size=2, max_size=4)) + draw(st.lists(losing, max_size=2))
    weights = [draw(st.integers(3, 9) if points else st.integers(0, 1)) for points, _ in rows]
    outcomes = [
        pk.Outcome(f"roll {i}", Fraction(weight, sum(weights)), *row)
        for i, (weight, row) in enumerate(zip(weights, rows, strict=True))
    ]
    return pk.Game("Invented", outcomes, goal=draw(st.integers(1, 150)))


games = invented_games() | st.sampled_from(
    [pk.pig(), pk.two_dice_pig(double_ones="score"), pk.big_pig(), pk.pass_the_pigs(piggyback=0.02)]
)


@st.composite
def matches(draw, seat=mostly_people):
    return pk.Match(
        draw(games),
        {name: draw(seat) for name in NAMES[: draw(st.integers(2, 4))]},
        seed=draw(st.integers(0, 999)),
        hog_calls=True,
        hog_debt=draw(st.sampled_from(["forgiven", "kept"])),
        autoplay=draw(st.booleans()),
    )


def seen(match):
    return match.state, match.score_sheet


def attempt(match, move, seat, pick):
    """Make the move and return True, or check that its refusal changed nothing."""
    result = match.game.outcomes[pick % len(match.game.outcomes)].name
    before = seen(match)
    try:
        if move == "enter":
            match.roll(result)
        elif move == "call":
            match.hog_call(NAMES[seat], result)
        else:
            getattr(match, move)()
    except pk.RuleError:
        assert seen(match) == before
        return False
    return True


def check(match):
    banks = dict.fromkeys(match.scores, 0)
    for line in match.score_sheet:
        banks[line.player] += line.change
        assert banks[line.player] == line.score >= 0
    assert banks == match.scores
    out = {line.player for line in match.score_sheet if line.event == "eliminate"}
    still_in = [name for name in banks if name not in out]
    winners = [name for name in still_in if banks[name] >= match.game.goal or len(still_in) == 1]
    assert winners == ([match.winner] if match.winner else [])
    assert match.current in still_in


@settings(max_examples=80)
@given(matches(), moves)
def test_no_bank_is_negative_and_the_sheet_adds_up(match, moves):
    for move in moves:
        attempt(match, *move)
        check(match)


@settings(max_examples=50)
@given(matches(), moves)
def test_undo_restores_every_earlier_position(match, moves):
    earlier = []
    for move in moves:
        before = seen(match)
        if move[0] != "undo" and attempt(match, *move):
            earlier.append(before)
            after = seen(match)
            assert seen(match.undo()) == before
            assert attempt(match, *move) and seen(match) == after
    while earlier:
        assert seen(match.undo()) == earlier.pop()
    assert not attempt(match, "undo", 0, 0)


@given(matches(seat=computers))
def test_computers_finish_and_bank_exactly_what_they_rolled(match):
    while not match.winner:
        match.step()
    check(match)
    for line in match.score_sheet:
        if line.event == "hold":
            assert line.change == sum(roll.outcome.points for roll in line.rolls) > 0


@settings(max_examples=30)
@given(st.data(), games, moves)
def test_its_moves_make_a_match_again(data, game, moves):
    players = {name: data.draw(mostly_people) for name in NAMES}
    match, twin = (pk.Match(game, players, 7, hog_calls=True, autoplay=False) for _ in range(2))
    for move in moves:
        attempt(match, *move)
    for method, *arguments in match.moves:
        getattr(twin, method)(*arguments)
    assert (twin.history, twin.next_roll_seen) == (match.history, match.next_roll_seen)
