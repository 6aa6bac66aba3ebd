"""The score sheet of a match."""

from collections.abc import Sequence
from itertools import pairwise

from pigkit.rules.display import html_table
from pigkit.rules.state import Line, State

RESULTS = {"wipe": "wiped out", "eliminate": "out"}  # the other events speak for themselves


class ScoreSheet(tuple[Line, ...]):
    """The swineherd's record. Each player's changes add up to their score."""

    rows: Sequence[tuple[str, str, str, int]] = ()  # each line in words

    def __repr__(self) -> str:
        return f"<ScoreSheet: {len(self)} lines>"

    def _repr_html_(self) -> str:
        return html_table(["Player", "Play", "Result", "Score"], self.rows)


def sheet_of(history: Sequence[State]) -> ScoreSheet:
    rows = []
    peekers: list[str] = []  # since the last line was written
    for before, after in pairwise(history):
        if after.peeker:
            peekers.append(after.peeker)
        for line in after.lines:
            rows.append((line.player, _play(line, before), _result(line, peekers), line.score))
            peekers = []
    sheet = ScoreSheet(line for state in history for line in state.lines)
    sheet.rows = rows
    return sheet


def signed(points: int, plus: str = "+") -> str:
    return f"−{-points}" if points < 0 else f"{plus}{points}"


def _play(line: Line, before: State) -> str:
    rolls = ", ".join(map(str, line.rolls))
    if before.call and before.call.caller == line.player:
        return f"called {before.call.prediction.name} ({before.current} threw {rolls})"
    return rolls


def _result(line: Line, peekers: list[str]) -> str:
    result = RESULTS.get(line.event, line.event)
    if line.change:
        result += f" {signed(line.change)}"
    if peekers:
        result += f" (after a peek by {' and '.join(dict.fromkeys(peekers))})"
    return result
