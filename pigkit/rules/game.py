"""A game is data: a table of outcomes, each with an exact probability, points and an effect."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import prod
from typing import NamedTuple

from pigkit.rules.display import html_table
from pigkit.rules.errors import RuleError, one_of, suggest, whole_number
from pigkit.rules.exact import Exact, chance, check_total

Face = int | str  # a number on a die, a side of a coin or the position of a pig
Faces = tuple[Face, ...]
Result = tuple[str, int, str]  # an outcome's name, points and effect

EFFECTS = {
    "score": "adds its points to the turn total",
    "bust": "loses the turn total",
    "wipe": "loses the turn total and the banked score",
    "eliminate": "puts the player out of the game",
}


@dataclass(frozen=True, init=False)
class Outcome:
    """One thing that a roll can do. Its effect is "score", "bust", "wipe" or "eliminate"."""

    name: str
    probability: Fraction
    points: int
    effect: str
    ways: tuple[tuple[Faces, Fraction], ...] = field(repr=False, compare=False)

    def __init__(
        self,
        name: str,
        probability: Fraction | float,
        points: int = 0,
        effect: str = "score",
        *,
        ways: Iterable[tuple[Faces, Fraction]] = (),
    ) -> None:
        """`ways` lists the faces that make up this outcome, with their chances, for drawing."""
        name = str(name)
        probability = chance(probability, f"The probability of {name!r}")
        effect = one_of(effect, f"The effect of {name!r}", EFFECTS)
        if effect != "score" and points != 0:
            raise RuleError(f"{name!r} {EFFECTS[effect]}, so give it 0 points, not {points!r}.")
        if effect == "score":
            points = whole_number(points, f"{name!r} has the effect 'score', so its points", 1)
        ways = tuple(ways) or (((), probability),)
        vars(self).update(
            name=name, probability=Exact(probability), points=int(points), effect=effect, ways=ways
        )


class Roll(NamedTuple):
    """What one roll showed, and the outcome that this counts as."""

    faces: Faces
    outcome: Outcome

    def __str__(self) -> str:
        return self.outcome.name


@dataclass(frozen=True, init=False)
class Game:
    """A race to bank `goal` points, in which every roll is one of `outcomes`."""

    name: str
    outcomes: tuple[Outcome, ...]
    goal: int

    def __init__(self, name: str, outcomes: Iterable[Outcome], goal: int = 100) -> None:
        table = _adding_up_to_1(_check_outcomes(outcomes))
        if not any(outcome.probability and outcome.points for outcome in table):
            raise RuleError("No roll can score, so this game cannot end. Add an outcome that does.")
        vars(self).update(name=str(name), outcomes=table, goal=whole_number(goal, "The goal", 1))

    @cached_property
    def _rolls(self) -> dict[Roll, Fraction]:
        """Everything that can land, with its chance."""
        return {Roll(faces, each): p for each in self.outcomes for faces, p in each.ways}

    def _read(self, shown: object) -> Roll:
        """The roll that a player means by 4, (3, 5), ("trotter", "dot") or an outcome's name."""
        given = shown if isinstance(shown, tuple | list) else [shown]
        parts = tuple(map(plain, given))
        for roll in self._rolls:
            if parts and parts == tuple(map(plain, roll.faces)):
                return roll
        for roll in self._rolls:
            if parts == (plain(roll.outcome.name),):
                return roll
        raise RuleError(f"{shown!r} is not a roll in {self.name}. {self._advice(shown)}")

    def _advice(self, shown: object) -> str:
        names = [outcome.name for outcome in self.outcomes]
        pairs = [roll.faces for roll in self._rolls if len(roll.faces) > 1]
        if not pairs:
            return f"Use one of: {', '.join(names)}.{suggest(shown, names)}"
        faces = ", ".join(dict.fromkeys(str(face) for pair in pairs for face in pair))
        return f"Give both faces, as in {pairs[0]!r}, from: {faces}.{suggest(shown, names)}"

    def __repr__(self) -> str:
        return f"<Game {self.name!r}: {len(self.outcomes)} outcomes, goal {self.goal}>"

    def _repr_html_(self) -> str:
        def show(p: Fraction) -> str:
            return str(p) if p.denominator <= 1000 else f"{float(p):.5f}"

        rows = [(o.name, show(o.probability), o.points, o.effect) for o in self.outcomes]
        caption = f"{self.name}, first to {self.goal}"
        return html_table(["Outcome", "Probability", "Points", "Effect"], rows, caption)


def _check_outcomes(outcomes: object) -> list[Outcome]:
    table = list(outcomes) if isinstance(outcomes, Iterable) else []
    if not table or not all(isinstance(outcome, Outcome) for outcome in table):
        raise RuleError(
            "A game needs a name and a list of outcomes, such as "
            'Game("Coin", [Outcome("heads", 1/2, 1), Outcome("tails", 1/2, 0, "bust")]).'
        )
    names = set()
    for outcome in table:
        if plain(outcome.name) in names:
            raise RuleError(f"Two outcomes are called {outcome.name!r}. Rename one of them.")
        names.add(plain(outcome.name))
    return table


def _adding_up_to_1(table: list[Outcome]) -> tuple[Outcome, ...]:
    """Chances that were worked out in floats may miss 1. The likeliest makes up the difference."""
    missing = 1 - check_total(outcome.probability for outcome in table)
    old = max(table, key=lambda outcome: outcome.probability)
    probability = old.probability + missing
    ways = [(faces, p * probability / old.probability) for faces, p in old.ways]
    new = Outcome(old.name, probability, old.points, old.effect, ways=ways)
    return tuple(new if outcome is old else outcome for outcome in table)


def check_game(game: object) -> Game:
    """Return `game` if it is one. The usual slip is `pk.pig` for `pk.pig()`."""
    if not isinstance(game, Game):
        raise RuleError(f"Expected a game, such as pk.pig() with its brackets, not {game!r}.")
    return game


def plain(word: object) -> str:
    """A name or face as it is compared: letter case, hyphens and underscores do not matter."""
    text = str(word).casefold().replace("_", " ")
    text = text[:1] + text[1:].replace("-", " ")  # a minus sign does matter
    return " ".join(text.split())


def tabulate(
    piece: Mapping[Face, Fraction],
    pieces: int,
    result: Callable[..., Result],
    share: Fraction = Fraction(1),
) -> list[Outcome]:
    """The outcomes of throwing independent pieces, on the `share` of throws that land freely."""
    ways: dict[Result, list[tuple[Faces, Fraction]]] = {}
    for faces in product(piece, repeat=pieces):
        probability = share * prod(piece[face] for face in faces)
        ways.setdefault(result(*faces), []).append((faces, probability))
    return [
        Outcome(name, sum(p for _, p in found), points, effect, ways=found)
        for (name, points, effect), found in ways.items()
    ]
