"""A match of any game: the dice, who sits where, which moves are legal, and undo."""

import random
from bisect import bisect
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import accumulate

from pigkit.rules.display import html_table
from pigkit.rules.errors import RuleError, one_of, whole_number
from pigkit.rules.game import Game, Roll, check_game
from pigkit.rules.sheet import ScoreSheet, sheet_of
from pigkit.rules.state import (
    HOG_CALL_FROM,
    Call,
    State,
    after_call,
    after_hold,
    after_roll,
    check_calls,
    facts_of,
)
from pigkit.rules.strategies import Player, Strategy

MOST_COMPUTER_MOVES = 100_000  # in a row, before a match is given up as endless

Players = Iterable[str] | Mapping[str, Strategy | None]
Move = tuple[object, ...]  # the name of one of Match's methods, then its arguments


class _Dice:
    """A match's random rolls. Each is kept, so that an undo brings the same one again."""

    def __init__(self, game: Game, seed: int | None) -> None:
        self._random = random.Random(seed if seed is None else whole_number(seed, "The seed"))
        self._rolls = list(game._rolls)
        self._cuts = [float(p) for p in accumulate(game._rolls.values())]
        self._drawn: list[Roll] = []

    def roll(self, number: int) -> Roll:
        while len(self._drawn) <= number:
            self._drawn.append(self._rolls[bisect(self._cuts, self._random.random())])
        return self._drawn[number]

    def roll_off(self, names: list[str]) -> tuple[str, list[dict[str, int]]]:
        """Who starts, and each round's throws. A game without numbered faces draws a name."""
        totals = [sum(f for f in roll.faces if isinstance(f, int)) for roll in self._rolls]
        if not all(totals):
            return self._random.choice(names), []
        rounds = []
        while len(names) > 1:  # those tied for highest go again
            thrown = self._random.choices(totals, cum_weights=self._cuts, k=len(names))
            rounds.append(dict(zip(names, thrown, strict=True)))
            names = [name for name in names if rounds[-1][name] == max(thrown)]
        return names[0], rounds


class Match:
    """A game in progress. An illegal move raises RuleError and changes nothing.

    `players` is a list of names, or a dict from names to strategies, with None for a person.
    Computers play as soon as it is their turn; with `autoplay=False` they wait for `step()`.
    """

    def __init__(
        self,
        game: Game,
        players: Players,
        seed: int | None = None,
        first: str | None = None,
        hog_calls: bool = False,
        hog_debt: str = "forgiven",
        *,
        autoplay: bool = True,
    ) -> None:
        self.game = check_game(game)
        names = _names(players)
        seats = players if isinstance(players, Mapping) else {}
        self.computers = {name: how for name, how in seats.items() if how is not None}
        self._players = {name: Player(how) for name, how in self.computers.items()}
        check_calls(hog_calls, hog_debt)
        self.hog_calls, self.hog_debt = hog_calls, hog_debt
        self._autoplay = autoplay
        self._dice = _Dice(game, seed)
        if first is None:
            starter, self.roll_off = self._dice.roll_off(names)
        else:
            starter, self.roll_off = one_of(first, "first", names), []
        start = State(game.goal, dict.fromkeys(names, 0), starter)
        self._history = self._with_replies(start)
        self._furthest = [start]  # of the histories taken back, the first to see the most rolls
        self.moves: list[Move] = []  # undos too: with the same seed, they make this match again

    @property
    def state(self) -> State:
        return self._history[-1]

    @property
    def history(self) -> tuple[State, ...]:
        """The state at the start, and after each move that has not been taken back."""
        return tuple(self._history)

    @property
    def next_roll_seen(self) -> bool:
        """Whether the next random roll is one that was taken back, and so is known."""
        return self.state._draws < self._furthest[-1]._draws

    @property
    def scores(self) -> dict[str, int]:
        return dict(self.state.scores)

    @property
    def turn_total(self) -> int:
        return self.state.turn_total

    @property
    def current(self) -> str:
        return self.state.current

    @property
    def winner(self) -> str | None:
        return self.state.winner

    @property
    def score_sheet(self) -> ScoreSheet:
        return sheet_of(self._history)

    def roll(self, shown: object = None) -> "Match":
        """Roll at random, or enter what real dice showed: 4, (3, 5), ("dot", "snouter")."""
        self._check("roll")
        if shown is None:
            return self._play(self._random_roll(self.state), "roll")
        roll = self.game._read(shown)
        rolled = after_roll(self.state, roll, self.hog_debt)
        return self._play(rolled, "roll", roll.faces or roll.outcome.name)

    def hold(self) -> "Match":
        """Bank the turn total and pass the dice."""
        self._check("hold")
        return self._play(after_hold(self.state), "hold")

    def hog_call(self, caller: str, prediction: object) -> "Match":
        """`caller` shouts "Sooee!" and predicts the next toss, by name or by both positions."""
        self._check("call")
        if one_of(caller, "The caller", self.scores) not in self.state.others:
            why = "has the pigs" if caller == self.current else "is out of the game"
            raise RuleError(f"{caller} {why}, and so cannot call.")
        outcome = self.game._read(prediction).outcome
        if outcome.effect != "score":
            raise RuleError(f"{outcome.name} cannot be called. Predict a result that scores.")
        called = after_call(self.state, Call(caller, outcome))
        return self._play(called, "hog_call", caller, outcome.name)

    def step(self) -> "Match":
        """Let the computer whose turn it is make one move."""
        self._check("roll")
        if self.current not in self.computers:
            raise RuleError(f"{self.current} is not a computer. Use roll() or hold().")
        moved = self._computer_move(self.state)
        return self._play(moved, moved.move)

    def undo(self) -> "Match":
        """Take back the last move, with any replies that computers made to it by themselves."""
        self._check("undo")
        if self.state._draws > self._furthest[-1]._draws:
            self._furthest = self._history[:]
        del self._history[self._undo_to() :]
        self.moves.append(("undo",))
        return self

    def why_not(self, move: str) -> str | None:
        """Why "roll", "hold", "call" or "undo" is illegal now, or None if it is legal."""
        state = self.state
        if move == "undo":
            return None if self._undo_to() else "There is no move to undo."
        if state.winner:
            return f"The game is over: {state.winner} has won. Start a new Match, or undo()."
        if move == "hold" and not state.rolls:
            return f"{state.current} must roll at least once before holding."
        if move == "call":
            if not self.hog_calls:
                return "Hog Calls are off. Start the match with hog_calls=True to allow them."
            if state.call:
                return f"{state.call.caller} called first, and a toss has only one caller."
            if state.turn_total < HOG_CALL_FROM:
                return (
                    f"A Hog Call needs a turn total of {HOG_CALL_FROM} or more, "
                    f"and {state.current} has {state.turn_total}."
                )
        return None

    def _check(self, move: str) -> None:
        if reason := self.why_not(move):
            raise RuleError(reason)

    def _undo_to(self) -> int:
        """How many states an undo would keep: 0 if nobody has made a move of their own."""
        keep = len(self._history) - 1
        while keep and self._plays_itself(self._history[keep - 1]):
            keep -= 1
        return keep

    def _plays_itself(self, state: State) -> bool:
        return self._autoplay and not state.winner and state.current in self.computers

    def _play(self, state: State, *move: object) -> "Match":
        """Record a move and the computers' replies: all of them or, after an error, none."""
        if self.next_roll_seen:
            state = self._after_a_peek(state)
        self._history += self._with_replies(state)
        self.moves.append(move)
        return self

    def _after_a_peek(self, state: State) -> State:
        """A move made when the next roll is known is marked, unless it is the one made before."""
        suspects = [state.mover]
        if undone := self._undone_from_here():
            if replace(undone, peeker=None, _draws=state._draws) == state:
                return undone
            if undone.move == "call" and state.move == "roll":  # the caller has thought again
                suspects.insert(0, undone.mover)
        people = [name for name in suspects if name not in self.computers]
        if not people or not self.state.rolls:  # a turn's first roll is no choice
            return state
        if state.move == "hold":  # the next player is not handed the roll that was dodged
            state = replace(state, _draws=self._furthest[-1]._draws)
        return replace(state, peeker=people[0])

    def _undone_from_here(self) -> State | None:
        """What came next before the undo, if the match has not taken another path since."""
        place = len(self._history)
        same_path = place < len(self._furthest) and self._furthest[place - 1] == self.state
        return self._furthest[place] if same_path else None

    def _with_replies(self, state: State) -> list[State]:
        states = [state]
        while self._plays_itself(states[-1]):
            if len(states) > MOST_COMPUTER_MOVES:
                raise RuleError(
                    f"The computers made {MOST_COMPUTER_MOVES:,} moves and nobody won. "
                    "Lower the goal, or use strategies that hold sooner."
                )
            states.append(self._computer_move(states[-1]))
        return states

    def _computer_move(self, state: State) -> State:
        again = self._players[state.current].rolls_again(**facts_of(state))
        return self._random_roll(state) if again else after_hold(state)

    def _random_roll(self, state: State) -> State:
        rolled = after_roll(state, self._dice.roll(state._draws), self.hog_debt)
        return replace(rolled, _draws=state._draws + 1)

    def _status(self) -> str:
        if self.winner:
            return f"{self.winner} has won"
        return f"{self.current} to play, turn total {self.turn_total}"

    def __repr__(self) -> str:
        return f"<Match of {self.game.name}: {self.scores}; {self._status()}>"

    def _repr_html_(self) -> str:
        rows = [(name, "out" if name in self.state.out else n) for name, n in self.scores.items()]
        return html_table(["Player", "Score"], rows, f"{self.game.name}: {self._status()}")


def _names(players: Players) -> list[str]:
    names = list(players) if isinstance(players, Iterable) and not isinstance(players, str) else []
    if len(names) < 2 or not all(isinstance(name, str) and name.strip() for name in names):
        raise RuleError(
            'A match needs two or more players, each with a name: ["Ada", "Ben"], or '
            '{"Ada": None, "Bot": pk.hold_at(20)} to seat a computer.'
        )
    for seat, name in enumerate(names):
        if name.strip() in map(str.strip, names[:seat]):
            raise RuleError(f"Two players are called {name.strip()!r}. Give each their own name.")
    return names
