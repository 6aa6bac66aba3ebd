"""Lesson 2: outcomes, relative frequency and large numbers."""

from fractions import Fraction

from pigkit.teaching.questions.kinds import Choice, Number, Prediction

QUESTIONS = {
    "2": Prediction(
        prompt="A fair die has just gone ten rolls without a 1. Compared with usual, how likely "
        "is a 1 on the next roll?",
        options={
            "More likely": "It feels overdue, but the next-roll bars stay level.",
            "Just the same": None,
            "Less likely": "It feels like a lucky run, but the next-roll bars stay level.",
        },
        worked="After a streak of any length, about one next roll in six is a 1.",
    ),
    "2a": Number(
        prompt="What is the probability that a roll in Pig is <b>safe</b>?",
        right=Fraction(5, 6),
        probability=True,
        mistakes={
            Fraction(1, 6): "That is the chance of a bust. How many faces are not a 1?",
            Fraction(1, 2): "Safe and bust are two results, but they are not equally likely.",
            5: "That counts the safe faces. Out of how many faces in all?",
            Fraction(1, 5): "That compares busts with safe faces. Compare safe faces with all.",
        },
        hint="Count the safe faces, and divide by the number of faces.",
        worked="Five of the six faces are safe, so the probability is <b>5/6</b>, or about 0.833. "
        "You can also take the chance of a bust away from certainty: 1 − 1/6.",
    ),
    "2b": Number(
        prompt="Sam rolls a die 50 times and gets 11 ones. What is the <b>relative frequency</b> "
        "of a 1 in his experiment?",
        right=Fraction(11, 50),
        probability=True,
        mistakes={
            Fraction(1, 6): "That is the probability. What share did Sam really get?",
            Fraction(11, 39): "Divide by all of the rolls, including the ones.",
            Fraction(50, 11): "That is upside down. The number of rolls goes underneath.",
            11: "That is the count. What share of his rolls is it?",
        },
        hint="Divide the number of ones by the number of rolls.",
        worked="11 out of 50 is <b>0.22</b>, or 22%. That is well above 1/6, but in only 50 rolls "
        "it is no reason to distrust the die.",
    ),
    "2c": Number(
        prompt="A class rolls a fair die 900 times. About how many ones should it get?",
        right=900 // 6,
        mistakes={
            750: "That is about how many rolls will be safe.",
            Fraction(1, 6): "That is the share. How many rolls does it come to?",
            180: "That is one in five. How many faces has the die?",
        },
        hint="What share of the rolls should be ones? Take that share of 900.",
        worked="A sixth of 900 is <b>150</b>. The real count will probably miss that by a few, "
        "but it is the best single guess.",
    ),
    "2d": Choice(
        prompt="You win a prize if <b>a third or more</b> of your rolls are ones. How many times "
        "would you choose to roll?",
        options={
            "12": None,
            "600": "Look at the twenty people after 600 rolls. Is anybody near a third?",
            "It does not matter": "Each roll is the same, but shares wobble more in some runs "
            "than in others. Compare 12 rolls with 600 above.",
        },
        worked="<b>12.</b> A third is far from the probability, so you need a fluke, and flukes "
        "live in short runs. With 12 rolls you win about one time in eight. With 600 the share "
        "stays close to 1/6, and you can forget the prize.",
    ),
}
