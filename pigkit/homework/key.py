"""An answer key: what to look at, what it should be, and what to say when it is not."""

from dataclasses import dataclass
from fractions import Fraction

from pigkit.homework.answers import as_number, from_numpy, general_advice, same
from pigkit.rules.errors import RuleError

Answer = bool | str | Fraction


@dataclass(frozen=True)
class Key:
    subject: str  # a name or an expression, in terms of the student's variables
    kind: str  # "number", "text" or "truth"
    hint: str
    probability: bool
    digits: int
    within: float | None
    dice: list[int]
    sides: int
    answers: list[tuple[Answer, str | None]]  # with advice for each, or None for the right one

    @property
    def part(self) -> str:
        """Which part of a question this judges. All the calls of one function are one part."""
        return self.subject.partition("(")[0] or self.subject

    def matches(self, given: Answer, answer: Answer) -> bool:
        if not isinstance(given, Fraction) or not isinstance(answer, Fraction):
            return given == answer
        if self.within:
            return abs(given - answer) <= self.within
        return same(given, answer, self.digits)

    def advice(self, given: Answer) -> str | None:
        """None if `given` is right. An opened seal may lack the answers that are far from it."""
        for answer, advice in self.answers:
            if self.matches(given, answer):
                return advice
        if not isinstance(given, Fraction):
            return self.hint
        right = next((answer for answer, advice in self.answers if advice is None), None)
        near = right if isinstance(right, Fraction) and not self.within else None
        return general_advice(given, near, self.probability) or self.hint


def kind_of(right: object) -> str:
    if isinstance(right, str):
        return "text"
    return "truth" if isinstance(from_numpy(right), bool) else "number"


def read(value: object, kind: str) -> Answer:
    """`value` as it is compared, or a RuleError that tells the student what is expected."""
    value = from_numpy(value)
    if kind == "text":
        if not isinstance(value, str):
            raise RuleError('Give this answer as text, in quotes, such as "A".')
        return " ".join(str(value).casefold().split()).strip("(). ")
    if kind == "truth":
        if not isinstance(value, int) or value not in (0, 1):
            raise RuleError("This should be True or False, without quotes.")
        return bool(value)
    if isinstance(value, tuple):
        raise RuleError(
            "This is several numbers, and the question wants one. If you typed a comma, write 0.5 "
            "and 1000, not 0,5 and 1,000."
        )
    if callable(value):
        raise RuleError("This is a function, not a number. Are the brackets () missing after it?")
    return as_number(value)
