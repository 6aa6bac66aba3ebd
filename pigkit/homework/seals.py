"""Sealing an answer key, so that a student's copy can judge an answer without showing it.

Each answer in the key, right or wrong, is enciphered under a digest of its own rough size. The
student's value therefore opens only the answers near it, and those are judged as the master would
judge them. This stops reading, but not a loop that tries many values.

Students keep their notebooks, so `unseal` must go on reading every format that was released.
"""

import json
import math
from base64 import b64decode, b64encode
from dataclasses import replace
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
        padded = _OPENED + text + b" " * (-len(text) % 48)
        boxes.append(b64encode(_cipher(padded, key, len(boxes), _sizes(answer, key)[0])).decode())
    label = json.dumps(vars(replace(key, answers=[]))).encode()
    return ".".join([FORMAT, b64encode(label).decode(), *boxes])


def unseal(token: str, given: Answer | None = None) -> Key:
    """The key in `token`, with only those of its answers that `given` opens."""
    try:
        version, label, *rest = token.split(".")
        if version != FORMAT:
            raise ValueError(version)
        key = Key(**json.loads(b64decode(label)))
        boxes = [b64decode(box) for box in rest]
    except (ValueError, TypeError):
        raise RuleError(
            "This check is damaged, or needs a newer pigkit. Your answer can still be marked."
        ) from None
    for number, box in enumerate(boxes):
        for size in [] if given is None else _sizes(given, key):
            if (text := _cipher(box, key, number, size)).startswith(_OPENED):
                value, advice = json.loads(text.removeprefix(_OPENED))
                key.answers.append((Fraction(value) if key.kind == "number" else value, advice))
    return key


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
