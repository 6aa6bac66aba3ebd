"""Sealing an answer key, so that a student's copy can judge an answer without showing it.

Each answer in the key, right or wrong, is enciphered under a digest of its own rough size. The
student's value therefore opens only the answers near it, and those are judged as the master would
judge them. This stops reading, but not a loop that tries many values.

Students keep their notebooks, so `unseal` must go on reading every format that was released.
"""

import json
import math
from base64 import b64decode, b64encode
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from hashlib import shake_256

from pigkit.homework.key import Answer, Key
from pigkit.rules.errors import RuleError

FORMAT = "1"
_OPENED = b"pigkit: "  # how a correctly deciphered answer begins


def seal(key: Key) -> str:
    """The same key always gives the same token, so that a release can be checked for drift."""
    boxes: list[str] = []
    for answer, advice in key.answers:
        value = repr(float(answer)) if isinstance(answer, Fraction) else answer
        text = json.dumps([value, advice]).encode()
        padded = _OPENED + text + b" " * (-len(text) % 48)  # so that its length says little
        own_size = _sizes(answer, key)[0]
        boxes.append(b64encode(_cipher(padded, key, len(boxes), own_size)).decode())
    label = json.dumps(vars(replace(key, answers=[]))).encode()
    return ".".join([FORMAT, b64encode(label).decode(), *boxes])


@dataclass(frozen=True)
class SealedKey(Key):
    """A key whose `answers` are still in their boxes."""

    boxes: list[bytes]

    def advice(self, given: Answer) -> str | None:
        return Key.advice(replace(self, answers=self.opened_by(given)), given)

    def opened_by(self, given: Answer) -> list[tuple[Answer, str | None]]:
        answers = []
        for number, box in enumerate(self.boxes):
            for size in _sizes(given, self):
                text = _cipher(box, self, number, size)
                if text.startswith(_OPENED):
                    value, advice = json.loads(text.removeprefix(_OPENED))
                    answers.append((Fraction(value) if self.kind == "number" else value, advice))
        return answers


def unseal(token: str) -> SealedKey:
    with suppress(ValueError, TypeError):
        version, label, *boxes = token.split(".")
        if version == FORMAT:
            return SealedKey(**json.loads(b64decode(label)), boxes=list(map(b64decode, boxes)))
    raise RuleError(
        "This check is damaged, or needs a newer pigkit. Your answer can still be marked."
    )


def _sizes(value: Answer, key: Key) -> list[str]:
    """The band that `value` lies in, then its neighbours. Rounding never crosses two bands."""
    if not isinstance(value, Fraction):
        return [str(value)]
    if key.within:
        sign, band = "", round(value / Fraction(2 * key.within))
    elif abs(value) < 1e-13:
        return ["0"]
    else:
        sign = "-" if value < 0 else "+"
        band = round(10 * (math.log(abs(value.numerator)) - math.log(value.denominator)))
    return [f"{sign}{band + step}" for step in (0, -1, 1)]


def _cipher(text: bytes, key: Key, number: int, size: str) -> bytes:
    stream = shake_256(f"{key.subject} {key.hint} {number} {size}".encode()).digest(len(text))
    return bytes(a ^ b for a, b in zip(text, stream, strict=True))
