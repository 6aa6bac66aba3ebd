"""Pass the Pigs: its scoring, and its odds worked out from observed landings."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial

from pigkit.rules.errors import RuleError
from pigkit.rules.exact import chance
from pigkit.rules.game import Face, Game, Outcome, Result, tabulate
from pigkit.rules.landings import KERN, POSITIONS, Landings

POINTS = {"razorback": 5, "trotter": 5, "snouter": 10, "leaning_jowler": 15}


def toss_result(a: str, b: str, points: Mapping[str, int] = POINTS) -> Result:
    """The name, points and effect of two pigs that land apart."""
    posed = [position for position in POINTS if position in (a, b)]  # not lying on a side
    if not posed:
        return ("Sider", 1, "score") if a == b else ("Pig Out", 0, "bust")
    if a == b:
        return f"Double {POSITIONS[a]}", 4 * points[a], "score"
    name = " and ".join(POSITIONS[position] for position in posed)
    return name, sum(points[position] for position in posed), "score"


def pigs_outcomes(
    landings: Landings, piggyback: Fraction, points: Mapping[str, int] = POINTS
) -> list[Outcome]:
    """Oinkers keep their observed share of tosses; otherwise the pigs land independently."""
    pig: dict[Face, Fraction] = {position: landings.estimate(position) for position in POSITIONS}
    oinker = landings.estimate("oinker")
    if oinker + piggyback >= 1:
        raise RuleError("Every toss would be an Oinker or a Piggy Back. Make piggyback smaller.")
    apart = tabulate(pig, 2, partial(toss_result, points=points), 1 - oinker - piggyback)
    return [
        *sorted(apart, key=lambda outcome: (outcome.effect != "score", outcome.points)),
        Outcome("Oinker", oinker, 0, "wipe", ways=[(("oinker",), oinker)]),
        Outcome("Piggy Back", piggyback, 0, "eliminate", ways=[(("piggyback",), piggyback)]),
    ]


def pass_the_pigs(
    goal: int = 100, landings: Landings = KERN, piggyback: Fraction | float = 0
) -> Game:
    """Two pigs that land as those in `landings` did. `piggyback` is the chance of a Piggy Back."""
    if not isinstance(landings, Landings):
        raise RuleError(
            'landings must be pk.read_landings("class.csv") or pk.Landings({"dot": 30, ...}), '
            f"not {landings!r}."
        )
    return Game("Pass the Pigs", pigs_outcomes(landings, chance(piggyback, "piggyback")), goal)
