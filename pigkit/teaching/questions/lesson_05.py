"""Lesson 5: random variables, simulated and exact."""

from collections.abc import Callable
from fractions import Fraction
from random import randint

from pigkit.homework.dice import scripted
from pigkit.teaching.questions.kinds import Choice, Function, Number, Prediction


def _on_scripted_dice(turn: Callable[[int], object], rolls: int, faces: list[int]) -> object:
    with scripted(faces, 6, getattr(turn, "__globals__", {})):
        return turn(rolls)


def _counting_rolls(rolls: int) -> int:
    faces = [randint(1, 6) for _ in range(rolls)]
    return 0 if 1 in faces else sum(faces)


def _skipping_ones(rolls: int) -> int:
    return sum(face for face in (randint(1, 6) for _ in range(rolls)) if face != 1)


QUESTIONS = {
    "5": Prediction(
        prompt="You always hold at 20. Counting the turns that bust, what does a turn score on "
        "average?",
        options={
            "About 4": "A turn does better than that, in spite of the busts.",
            "About 8": None,
            "About 14": "More than half of these turns end with nothing.",
            "About 22": "That is the average of the turns that work. The busts count too.",
        },
        worked="The mean is 8.14, because 62% of these turns score nothing at all.",
    ),
    "5a": Function(
        prompt="A turn that rolls a fixed number of times.",
        right=_counting_rolls,
        call=_on_scripted_dice,
        cases={
            f"rolls={rolls} and a die that shows {', '.join(map(str, faces))}": [rolls, faces]
            for rolls, faces in [
                (3, [4, 6, 2, 5]),
                (1, [5, 3]),
                (4, [6, 1, 3, 4, 2]),
                (2, [3, 1, 6]),
                (5, [6, 6, 5, 6, 4, 2, 1]),
            ]
        },
        mistakes={
            lambda rolls: _counting_rolls(rolls + 1): "Your turn rolls once too often.",
            lambda rolls: _counting_rolls(rolls - 1): "Your turn stops one roll early.",
            lambda rolls: _counting_rolls(1): "Your turn ends after one roll. Is the last "
            "`return` inside the loop?",
            _skipping_ones: "Your turn ignores a 1. It should end at once, and score 0.",
            lambda rolls: sum(randint(1, 6) for _ in range(rolls)): "You have left out the "
            "bust: a 1 should end the turn with 0.",
        },
        hint="Roll once each time round the loop, and return 0 as soon as you see a 1.",
        worked="<pre>def count_rolls(rolls):\n    total = 0\n    for _ in range(rolls):\n"
        "        face = random.randint(1, 6)\n        if face == 1:\n            return 0\n"
        "        total = total + face\n    return total</pre>",
    ),
    "5b": Number(
        prompt="A slightly braver player holds at <b>4</b>, so she rolls again on a total of 2 or "
        "3. What is the probability that her turn scores 0?",
        right=Fraction(1, 6) + 2 * Fraction(1, 36),
        probability=True,
        mistakes={
            Fraction(1, 6): "That is a 1 on the first roll. There are other ways to bust.",
            Fraction(7, 36): "That is the player who holds at 3. She has one more way to bust.",
            Fraction(2, 36): "Those are the busts on a second roll. There is a quicker way.",
            Fraction(2, 6): "She makes a second roll only after a 2 or 3, so that is rarer.",
            Fraction(11, 36): "That would be right if she always rolled twice.",
        },
        hint="Three paths bust. Multiply along each one, and add them.",
        worked="She busts with a 1, with a 2 and then a 1, or with a 3 and then a 1. Together that "
        "is 6/36 + 1/36 + 1/36 = <b>8/36</b>, or about 0.222.",
    ),
    "5c": Choice(
        prompt="With 100 turns for each dot, hold at 31 comes top. What should you conclude?",
        options={
            "31 is the best threshold.": "Press New dice a few times. Does the winner stay put?",
            "The simulation has a bug.": "The code is fine. How far do the dots stray from the "
            "exact curve with so few turns?",
            "Not much yet. 100 turns are too few to separate the thresholds.": None,
        },
        worked="<b>Not much yet.</b> A mean of 100 such turns is often out by a point or more, "
        "which is more than the differences that we are trying to see. Among 39 noisy dots, the "
        "highest is usually just the luckiest.",
    ),
    "5d": Number(
        prompt="A player always rolls <b>twice</b>, unless she busts. What is the expected score "
        "of her turn?",
        right=Fraction(5, 6) ** 2 * 8,
        mistakes={
            8: "That is her average when both rolls are safe. How often does that happen?",
            7: "That is the average of two dice. In Pig, a 1 ruins the turn.",
            Fraction(20, 3): "Both rolls must be safe, and that is less likely than one.",
            Fraction(175, 36): "A safe roll averages more than 3.5, since it is never a 1.",
        },
        hint="Multiply the chance of two safe rolls by what two safe rolls average.",
        worked="Both rolls are safe with probability 25/36, and then they average 4 + 4 = 8. "
        "So the turn is worth 25/36 × 8 = <b>5.56</b>.",
    ),
}
