"""Playing many games at once, roll by roll. No exact result is used, so each checks the other."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pigkit.analysis.decisions import Bools, ask_all, decisions
from pigkit.analysis.distribution import Distribution
from pigkit.analysis.odds import MOST_TURN_GOAL, check_goal, check_scores, endless
from pigkit.analysis.progress import progress
from pigkit.analysis.purity import NoTable, Watch
from pigkit.rules.errors import RuleError, whole_number
from pigkit.rules.game import Game
from pigkit.rules.landings import wilson
from pigkit.rules.strategies import Player, Strategy
from pigkit.rules.tables import html_table

MOST_TURNS, MOST_GAMES, MOST_PLAYERS = 10_000_000, 100_000_000, 100
PATIENCE = 20_000  # rolls, in which at least half of the games must finish
BATCH = 50_000  # games at a time: few enough to stay in the processor's cache
CODES = {"bust": 0, "wipe": -1, "eliminate": -2}  # a scoring roll is coded by its points
OUT = -1  # the score of an eliminated player

Ints = NDArray[Any]
Decide = Callable[[Bools, Ints, Ints, Ints, Ints], Bools]


class Dice:
    """Rolls a game's outcomes, as their codes, many at a time.

    Sixteen random bits pick one of 65,536 slots. A slot that two outcomes share draws again to
    choose between them, so even the rarest outcome has its true chance.
    """

    def __init__(self, game: Game, seed: int | None, most: int, dtype: type) -> None:
        outcomes = [outcome for outcome in game.outcomes if outcome.probability]
        self._random = np.random.default_rng(seed)
        self._codes = np.array([CODES.get(o.effect, min(o.points, most)) for o in outcomes], dtype)
        self._cuts = np.cumsum([float(o.probability) for o in outcomes[:-1]]) * 2**16
        widths = np.diff([0, *np.ceil(self._cuts).astype(int).clip(max=2**16), 2**16])
        self._slots = np.repeat(self._codes, widths)
        self._shared = min(CODES.values()) - 1
        self._slots[self._cuts.astype(int).clip(max=2**16 - 1)] = self._shared

    def roll(self, n: int) -> Ints:
        slots = self._random.bit_generator.random_raw(n // 4 + 1).view(np.uint16)[:n]
        codes = self._slots.take(slots, mode="wrap")
        if (shared := (codes == self._shared).nonzero()[0]).size:
            place = slots[shared] + self._random.random(shared.size)
            codes[shared] = self._codes[self._cuts.searchsorted(place, side="right")]
        return codes


def _decider(game: Game, strategy: Strategy, **start: int) -> Decide:
    """A function that says, of the games in which the strategy is `asked`, which roll again."""
    try:
        table = decisions(game, strategy, **start).table
    except NoTable:
        return _ask_every_time(game, Player(strategy))

    def look_up(asked: Bools, *state: Ints) -> Bools:
        index = np.zeros(len(asked), np.int32)
        for fact, size in zip(state, table.shape, strict=True):
            if size > 1:
                index *= size
                index += fact.clip(0, size - 1)
        return asked & table.take(index, mode="wrap")

    return look_up


def _ask_every_time(game: Game, player: Player) -> Decide:
    def ask(asked: Bools, *state: Ints) -> Bools:
        names = ("turn_total", "rolls", "score", "opponent")
        facts = {name: fact[asked] for name, fact in zip(names, state, strict=True)}
        again = asked.copy()
        again[asked] = ask_all(player, int(asked.sum()), goal=game.goal, **facts)
        return again

    return ask


@contextmanager
def _seeded(seed: int | None, strategies: Sequence[Strategy]) -> Iterator[int | None]:
    """Let the seed also govern strategies that use `random` or `np.random`, for this run only."""
    watches = [Watch(Player(strategy)) for strategy in strategies]
    if seed is None:
        yield None
    else:
        seed = whole_number(seed, "The seed")
        before = random.getstate(), np.random.get_state(legacy=False)
        random.seed(seed)
        np.random.seed(random.getrandbits(32))
        try:
            yield seed
        finally:
            random.setstate(before[0])
            np.random.set_state(before[1])
    for watch in watches:
        watch.refuse_memory()


def _batches(n: int, unit: str) -> Iterator[int]:
    """Sizes that add up to n. The first is small, so that an endless game is found out quickly."""
    with progress(n, unit) as advance:
        size = min(n, 500)
        while size:
            yield size
            advance(size)
            n -= size
            size = min(n, BATCH)


def simulate_turns(
    game: Game,
    strategy: Strategy,
    n: int,
    seed: int | None = None,
    *,
    score: int = 0,
    opponent: int = 0,
) -> NDArray[np.int64]:
    """Play `n` separate turns, and return the change that each made to the banked score."""
    score, opponent = check_scores(game, score, opponent)
    n = whole_number(n, "The number of turns", 1, MOST_TURNS)
    whole_number(
        max(o.points for o in game.outcomes), "To be simulated, a roll's points", 1, 10**18
    )
    results = []
    with _seeded(seed, [strategy]) as seed:
        decide = _decider(game, strategy, score=score, opponent=opponent)
        dice = Dice(game, seed, 10**18, np.int64)
        for size in _batches(n, "turns"):
            totals, playing, rolls = np.zeros(size, np.int64), np.arange(size), 0
            while playing.size:
                roll, rolls = dice.roll(playing.size), rolls + 1
                total = np.where(roll > 0, totals[playing] + roll, -score * (roll == CODES["wipe"]))
                totals[playing] = total
                asked = (roll > 0) & (score + total < game.goal)
                others = (np.full(playing.size, fact) for fact in (rolls, score, opponent))
                playing = playing[decide(asked, total, *others)]
            results.append(totals)
    return np.concatenate(results)


class Simulation:
    """The results of `n` games, in seat order.

    `intervals` are 95% Wilson intervals for the `win_rates`. `lengths` is the Distribution of the
    number of turns in a game, counting every player's.
    """

    def __init__(self, names: list[str], wins: list[int], lengths: Counter[int]) -> None:
        self._names = names
        self.n = sum(wins)
        self.wins = wins
        self.win_rates = [won / self.n for won in wins]
        self.intervals = [wilson(won, self.n) for won in wins]
        self.lengths = Distribution._of({x: Fraction(k, self.n) for x, k in lengths.items()})

    def __repr__(self) -> str:
        rates = ", ".join(f"{rate:.2%}" for rate in self.win_rates)
        return f"<Simulation of {self.n:,} games: win rates {rates}>"

    def _repr_html_(self) -> str:
        seats = zip(self._names, self.wins, self.intervals, strict=True)
        rows = [
            (seat, name, f"{won:,}", f"{won / self.n:.2%}", f"{low:.2%} to {high:.2%}")
            for seat, (name, won, (low, high)) in enumerate(seats, 1)
        ]
        caption = f"{self.n:,} games, of {self.lengths.mean():.1f} turns on average"
        return html_table(["Seat", "Strategy", "Wins", "Win rate", "95% interval"], rows, caption)


def simulate_games(
    game: Game, strategies: Sequence[Strategy], n: int, seed: int | None = None
) -> Simulation:
    """Play `n` games between two or more strategies, without Hog Calls. The first one starts."""
    check_goal(game, MOST_TURN_GOAL)
    if not isinstance(strategies, Sequence) or not 2 <= len(strategies) <= MOST_PLAYERS:
        raise RuleError(
            f"Give a list of 2 to {MOST_PLAYERS} strategies, one for each seat, "
            "such as [pk.hold_at(20), pk.hold_at(25)]."
        )
    n = whole_number(n, "The number of games", 1, MOST_GAMES)
    wins = np.zeros(len(strategies), np.int64)
    lengths: Counter[int] = Counter()
    with _seeded(seed, strategies) as seed:
        deciders = {key: _decider(game, s) for key, s in {id(s): s for s in strategies}.items()}
        seats = [deciders[id(strategy)] for strategy in strategies]
        dice = Dice(game, seed, game.goal, np.int16)
        for size in _batches(n, "games"):
            winners, turns = _play(game, seats, dice, size)
            wins += np.bincount(winners, minlength=len(seats))
            lengths.update(dict(enumerate(np.bincount(turns).tolist())))
    return Simulation([Player(strategy).name for strategy in strategies], wins.tolist(), lengths)


def _play(game: Game, seats: list[Decide], dice: Dice, size: int) -> tuple[Ints, Ints]:
    """The winning seat and the number of turns in each of `size` games.

    Each step rolls once in every game. Multiplying by True or False stands in for `if`, and
    `scores[0]` always belongs to the player who is rolling.
    """
    effects = {outcome.effect for outcome in game.outcomes if outcome.probability}
    scores = np.zeros((len(seats), size), np.int16)
    seat, total, rolls = np.zeros((3, size), np.int16)
    turns, live = np.zeros(size, np.int32), np.ones(size, bool)
    winners, lengths, step = [], [], 0

    def pass_dice(where: Bools) -> None:
        mask = where.astype(np.int16)
        scores[:] += (np.concatenate([scores[1:], scores[:1]]) - scores) * mask
        seat[:] += mask
        seat[:] *= seat < len(seats)

    while live.size:
        score, roll = scores[0], dice.roll(live.size)
        scored = (roll > 0) & live
        total = (total + roll) * scored
        rolls += 1
        won = score + total >= game.goal
        asked = scored & ~won
        state = total, rolls, score, scores[1:].max(axis=0)
        if len(set(seats)) == 1:
            again = seats[0](asked, *state)
        else:
            again = np.any(
                [seats[s](asked & (seat == s), *state) for s in range(len(seats))], axis=0
            )
        ended = live & ~again
        turns += ended
        live &= ~won
        score += total * ended
        total *= again
        rolls *= again
        if "wipe" in effects:
            score *= roll != CODES["wipe"]
        if "eliminate" in effects:
            score[live & (roll == CODES["eliminate"])] = OUT
        pass_dice(ended & live)
        if "eliminate" in effects:
            while (skipped := scores[0] == OUT).any():
                pass_dice(skipped)
            live &= scores[1:].max(axis=0) != OUT

        step += 1
        playing = np.count_nonzero(live)
        if step % PATIENCE == 0 and playing > size / 2 ** (step // PATIENCE):
            raise endless(f"games were still going after {step:,} rolls")
        if playing < 0.8 * live.size:  # put the finished games away
            winners.append(seat[~live])
            lengths.append(turns[~live])
            keep = live.nonzero()[0]
            scores, seat, total, rolls, turns, live = (
                each.take(keep, axis=-1) for each in (scores, seat, total, rolls, turns, live)
            )
    return np.concatenate(winners), np.concatenate(lengths)
