"""Choosing the versions to hand out: each a good homework, and unlike its neighbours."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from pigkit.grading.masters.versions import BadDraw, fingerprint, is_test, role
from pigkit.grading.release.rehearsal import Passed, Rehearsal
from pigkit.rules.errors import RuleError

MOST_DRAWS = 2000  # for one copy. The numbers cell rejects a draw in about a millisecond,
MOST_RUNS = 30  # but to run one takes a good part of a second.
NEIGHBOURS = 29  # a numbered version is kept unlike this many before it


@dataclass(frozen=True)
class Draw:
    version: str
    passed: Passed
    is_close: bool = False  # it shares half its answers with a neighbour


def good_draws(rehearsal: Rehearsal, seed: str, prefix: str = "") -> Iterator[Draw]:
    """The versions that pass, in an order that depends on the seed alone."""
    reasons: Counter[str] = Counter()
    runs = good = 0
    for attempt in range(MOST_DRAWS):
        version = prefix + fingerprint(f"{seed}/{attempt}", 6)
        try:
            master = rehearsal.master.versions.master(version)
            runs += 1
            passed = rehearsal.run(master)
            if near := passed.near:
                raise BadDraw(f"The mistake {near[0]} would be marked right if it was rounded.")
            good += 1
            yield Draw(version, passed)
        except BadDraw as error:
            reasons[str(error)] += 1
        except RuleError as error:
            raise RuleError(f"In version {version}, with other numbers: {error}") from None
        if runs == MOST_RUNS:
            break
    if runs < MOST_RUNS or not good:
        commonest = reasons.most_common(1)[0][0]
        raise RuleError(f"Too few draws are good. The commonest reason is this. {commonest}")


def numbered(rehearsal: Rehearsal, seed: str, count: int) -> Iterator[Draw]:
    """Versions whose answers never all agree, and mostly differ if the numbers allow it."""
    tests = filter(is_test, rehearsal.master.versions.refreshed()["cells"])
    varying = [role(cell)["grade_id"] for cell in tests if "  # = " in cell["source"]]
    earlier: list[Draw] = []

    def shared(draw: Draw, others: list[Draw]) -> int:
        """The most questions that have the same answers in any one of the others."""
        ours, theirs = draw.passed.answers, [other.passed.answers for other in others]
        return max((sum(ours[q] == each[q] for q in varying) for each in theirs), default=0)

    for number in range(1, count + 1):
        candidates = []
        for draw in good_draws(rehearsal, f"{seed}/{number}", prefix=f"{number}-"):
            if earlier and shared(draw, earlier) == len(varying):
                continue
            alike = shared(draw, earlier[-NEIGHBOURS:])
            is_close = 2 * alike >= len(varying)
            candidates.append((alike, draw.version, replace(draw, is_close=is_close)))
            if not is_close:
                break
        if not candidates:
            raise RuleError(
                f"The numbers allow only {number - 1} of these {count} versions to differ. "
                "Give them more choices, or ask for fewer."
            )
        _, _, least_alike = min(candidates)
        earlier.append(least_alike)
        yield least_alike
