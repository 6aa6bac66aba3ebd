"""Lesson 3: independence, trees and waiting times."""

from fractions import Fraction

from pigkit.teaching.questions.kinds import Choice, Number, Prediction

SAFE, BUST = Fraction(5, 6), Fraction(1, 6)

QUESTIONS = {
    "3": Prediction(
        prompt="You roll a die six times. How likely is it that you get <b>no 1 at all</b>?",
        options={
            "Impossible": "One in six is an average, and no promise about six particular rolls.",
            "About 1 in 20": "Luck lasts longer than most people think.",
            "About 1 in 6": "That is the chance of a 1 on one roll, which is another question.",
            "About 1 in 3": None,
        },
        worked="The chance is 33.5%. A third of all players sail through six rolls.",
    ),
    "3a": Number(
        prompt="What is the probability of <b>three</b> safe rolls in a row?",
        right=SAFE**3,
        probability=True,
        mistakes={
            Fraction(1, 2): "You took away 1/6 three times. But each roll takes a sixth of those "
            "who are left, and fewer are left each time.",
            SAFE: "That is one safe roll. You need three, one after another.",
            3 * SAFE: "Adding gives more than 1, which cannot be. Think: a share of a share.",
            BUST**3: "That is three ones in a row. What is the chance that one roll is safe?",
            1 - SAFE**3: "That is the chance of busting somewhere in the three rolls.",
        },
        hint="Follow the top of the tree. What do you multiply by at each roll?",
        worked="5/6 × 5/6 × 5/6 = <b>125/216</b>, or about 0.579. In the tree, that is 750 of the "
        "1,296 players.",
    ),
    "3b": Number(
        prompt="You plan to roll <b>five</b> times. What is the probability of at least one 1?",
        right=1 - SAFE**5,
        probability=True,
        mistakes={
            5 * BUST: "Adding 1/6 five times counts some players twice. Start with the chance of "
            "no 1 at all.",
            SAFE**5: "That is the chance of no 1 at all. You are one step from the answer.",
            BUST**5: "That is the chance that all five rolls are ones.",
            SAFE**4 * BUST: "That is the chance that the first 1 comes on roll five exactly.",
        },
        hint="Find the chance that all five rolls are safe. What is left over?",
        worked="Five safe rolls have probability (5/6)<sup>5</sup> = 0.402. Everything else has a "
        "1 in it, so the answer is 1 − 0.402 = <b>0.598</b>.",
    ),
    "3c": Number(
        prompt="What is the probability that your <b>first</b> 1 comes on roll <b>four</b>?",
        right=SAFE**3 * BUST,
        probability=True,
        mistakes={
            BUST: "That is so once you have reached roll four. But you have to get there.",
            SAFE**4 * BUST: "That has four safe rolls and then a 1. Which roll is that 1 on?",
            SAFE**3: "That gets you through three rolls. What must happen next?",
            SAFE**4: "That is four safe rolls. The fourth should be a 1.",
            1 - SAFE**4: "That includes busting on roll one, two or three as well.",
        },
        hint="Write out the path: what must each of the four rolls be? Then multiply.",
        worked="The path is safe, safe, safe, bust: 5/6 × 5/6 × 5/6 × 1/6 = <b>125/1296</b>, or "
        "about 0.096. You can find those 125 players in the tree.",
    ),
    "3d": Choice(
        prompt="Lena has <b>already</b> made five safe rolls. What is the chance that her sixth "
        "is safe too?",
        options={
            "0": "That would mean that six rolls must hold a 1. Do they?",
            "About 1/3": "That was her chance of all six, before she began. Five of them are "
            "now certain.",
            "5/6": None,
        },
        worked="<b>5/6.</b> Six safe rolls were unlikely when she started, but she has already "
        "got through five. Only one roll is still in doubt, and it is like any other.",
    ),
}
