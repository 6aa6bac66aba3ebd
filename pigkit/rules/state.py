"""One moment in a match, and what each legal move makes of it. States never change."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from pigkit.rules.errors import RuleError, one_of
from pigkit.rules.game import Outcome, Roll

HOG_CALL_FROM = 20  # the turn total at which the others may shout "Sooee!"


class Call(NamedTuple):
    """A Hog Call that is waiting for its toss."""

    caller: str
    prediction: Outcome


class Line(NamedTuple):
    """A line of the score sheet: a finished turn, or what a Hog Call did to its caller."""

    player: str
    rolls: tuple[Roll, ...]
    event: str  # "hold", "bust", "wipe", "eliminate", "right call" or "wrong call"
    change: int
    score: int


@dataclass(frozen=True)
class State:
    goal: int
    scores: dict[str, int]  # in seat order
    current: str
    turn_total: int = 0
    rolls: tuple[Roll, ...] = ()  # this turn's
    out: frozenset[str] = frozenset()
    call: Call | None = None
    winner: str | None = None
    move: str = "start"  # the move that led here: "roll", "hold" or "call"
    mover: str | None = None  # who made that move
    lines: tuple[Line, ...] = ()  # what it wrote on the score sheet
    peeker: str | None = None  # who changed that move, after taking back a random roll
    _draws: int = 0  # random rolls so far

    @property
    def others(self) -> list[str]:
        """The roller's opponents who are still in, starting with the next to play."""
        seats = list(self.scores)
        here = seats.index(self.current)
        return [name for name in seats[here + 1 :] + seats[:here] if name not in self.out]


def facts_of(state: State) -> dict[str, int]:
    """All that a strategy may look at."""
    return {
        "turn_total": state.turn_total,
        "score": state.scores[state.current],
        "opponent": max((state.scores[name] for name in state.others), default=0),
        "rolls": len(state.rolls),
        "goal": state.goal,
    }


def check_calls(hog_calls: object, hog_debt: object) -> None:
    if hog_calls not in (True, False):
        raise RuleError(f"hog_calls must be True or False, not {hog_calls!r}.")
    one_of(hog_debt, "hog_debt", ["forgiven", "kept"])


def after_call(state: State, call: Call) -> State:
    return _begin(state, "call", call.caller, call=call)


def after_hold(state: State) -> State:
    return _end_turn(_begin(state, "hold", state.current), "hold", state.turn_total)


def after_roll(state: State, roll: Roll, hog_debt: str) -> State:
    """A right call moves twice the points from the roller to the caller, and a wrong one back."""
    call, roller, points = state.call, state.current, roll.outcome.points
    state = _begin(state, "roll", roller, rolls=(*state.rolls, roll), call=None)
    match roll.outcome.effect:
        case "bust":
            debt = min(state.turn_total, 0) if hog_debt == "kept" else 0
            return _end_turn(state, "bust", debt)
        case "wipe":
            return _end_turn(state, "wipe", -state.scores[roller])
        case "eliminate":
            return _end_turn(replace(state, out=state.out | {roller}), "eliminate", 0)
    if call:
        right = call.prediction == roll.outcome
        points = -2 * points if right else 2 * points
        state = _bank(state, call.caller, (roll,), "right call" if right else "wrong call", -points)
    return replace(state, turn_total=state.turn_total + points)


def _begin(state: State, move: str, mover: str, **changes: Any) -> State:
    return replace(state, move=move, mover=mover, lines=(), peeker=None, **changes)


def _bank(state: State, player: str, rolls: tuple[Roll, ...], event: str, points: int) -> State:
    score = max(0, state.scores[player] + points)
    line = Line(player, rolls, event, score - state.scores[player], score)
    winner = player if score >= state.goal else None
    scores = state.scores | {player: score}
    return replace(state, scores=scores, lines=(*state.lines, line), winner=winner)


def _end_turn(state: State, event: str, points: int) -> State:
    state = _bank(state, state.current, state.rolls, event, points)
    following = state.winner or state.others[0]
    only_one_is_in = len(state.scores) - len(state.out) == 1
    winner = following if only_one_is_in else state.winner
    return replace(state, current=following, winner=winner, turn_total=0, rolls=(), call=None)
