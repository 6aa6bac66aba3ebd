"""Reading a student's number, and judging whether it is the right one."""

import math
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real
from typing import Any

from pigkit.homework import typed
from pigkit.rules.errors import RuleError
from pigkit.rules.exact import Number

VERY_CLOSE = "Very close. Keep more decimal places as you work, and round only at the end."


def from_numpy(value: Any) -> Any:
    """One of NumPy's single values as Python's own. Anything else is left as it is."""
    return value.item() if getattr(value, "ndim", None) == 0 and hasattr(value, "item") else value


def as_number(value: object) -> Fraction:
    """The number in 3.5, Fraction(7, 2), a NumPy scalar, or text: "7/2", "35%", "150 ones"."""
    value = from_numpy(value)
    try:
        if isinstance(value, Rational) and not isinstance(value, bool):
            return Fraction(int(value.numerator), int(value.denominator))
        if isinstance(value, Real | Decimal) and not isinstance(value, bool):
            return Fraction(repr(float(value)))
        *working, answer = typed.values(value) if isinstance(value, str) else []
    except (ValueError, SyntaxError, ArithmeticError):
        problem = f"{value!r:.60} is not a number. Give one such as 12, 0.25 or 1/4."
        raise RuleError(problem) from None
    if not all(same(answer, step) or same(step, answer) for step in working):
        raise RuleError(f"The numbers in {value!r} are not equal. Give just your final answer.")
    return answer


def same(given: Fraction, right: Number, digits: int = 2) -> bool:
    """Is `given` the right answer, or that answer rounded to `digits` or more significant figures?

    A whole-number answer must be exact, and below 100 rounding must keep a decimal place. From
    three figures on, cutting the rest off (0.166 for 1/6) is as good as rounding.
    """
    right = Fraction(right)
    error = abs(given - right)
    float_noise = abs(right) / 10**9 + Fraction(1, 10**14)
    if error <= float_noise:
        return True
    shown = next((places for places in range(12) if (given * 10**places).denominator == 1), None)
    if shown is None or right.denominator == 1:
        return False
    size = math.floor(math.log10(abs(right)))  # 0 for units, 1 for tens, -1 for tenths
    places = max(shown, digits - 1 - size, 1 if size < 2 else 0)
    figures, unit = places + size + 1, Fraction(1, 10**places)
    rounded = error <= unit * Fraction(500_001, 1_000_000)  # a half may go either way
    cut_off = given == math.trunc(right / unit) * unit
    return rounded or (cut_off and figures >= 3)


def fault(
    value: object,
    right: Number,
    mistakes: Mapping[Any, str],
    hint: str,
    *,
    probability: bool = False,
    digits: int = 2,
) -> str | None:
    """None if `value` is right; otherwise advice that does not give the answer away.

    `mistakes` maps well-known wrong answers to what to say about each; `hint` serves for the rest.
    """
    try:
        given = as_number(value)
    except RuleError as error:
        return str(error)
    for answer, advice in [(right, None), *mistakes.items()]:
        if same(given, answer, digits):
            return advice
    return general_advice(given, right, probability) or hint


def general_advice(given: Fraction, right: Number | None, probability: bool) -> str:
    """What can be said of a wrong answer to any question, or "". A seal may not tell `right`."""
    if probability and 1 < given <= 100:
        return "That looks like a percentage. A probability runs from 0 to 1, so 25% is 0.25."
    if probability and not 0 <= given <= 1:
        return "A probability is never below 0 or above 1."
    if right and right % 1 and abs(given - Fraction(right)) <= abs(Fraction(right)) / 100:
        return VERY_CLOSE
    return ""
