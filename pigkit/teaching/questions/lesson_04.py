"""Lesson 4: expected value, and the break-even point."""

from fractions import Fraction

from pigkit.teaching.questions.kinds import Choice, Function, Number, Prediction

QUESTIONS = {
    "4": Prediction(
        prompt="You want as many points as possible, on average. At about what turn total does "
        "one more roll stop being worth it?",
        options={
            "6": "A roll is still a very good deal there.",
            "12": "Most people stop about there, and leave points on the table.",
            "20": None,
            "35": "By then a roll loses 2.5 points on average.",
            "Never": "The chance of a 1 never changes, but what it costs you does.",
        },
        worked="Below 20 a roll gains on average, and above 20 it loses.",
    ),
    "4a": Number(
        prompt="Your turn total is <b>14</b>. What is the expected <b>change</b> in it if you roll "
        "once more?",
        right=Fraction(20 - 14, 6),
        mistakes={
            Fraction(20, 6): "You have left out the bust. What does a 1 do to your 14 points?",
            4: "That is the average safe roll. A 1 can come up too.",
            Fraction(7, 2): "That is the average face. But a 1 does not add a point in Pig.",
            Fraction(34, 6): "A bust is a loss, so it counts as negative.",
            15: "That is the expected new total. How much of a change is that?",
            6: "That is the sum of the six changes. Each one has a probability.",
        },
        hint="List the six changes, one for each face. Weigh each by 1/6, and add.",
        worked="(−14 + 2 + 3 + 4 + 5 + 6)/6 = <b>1</b>. No roll really adds exactly 1, but that is "
        "what such rolls earn on average.",
    ),
    "4b": Choice(
        prompt="With a turn total of 8, Jo rolls again, gets a 1, and loses the lot. Was rolling "
        "a mistake?",
        options={
            "Yes. She would have 8 more points if she had held.": "She would, but she could not "
            "know that. Judge the choice by what she knew when she made it.",
            "No. It was a good bet that turned out badly.": None,
            "Nobody can say. It is a matter of taste.": "She makes this choice dozens of times an "
            "evening, and one way earns more than the other. Which?",
        },
        worked="<b>It was a good bet.</b> The roll was worth +2 on average. One time in six a good "
        "bet like this loses, and Jo should take it again next time.",
    ),
    "4c": Function(
        prompt="The expected change from one more roll of an eight-sided die.",
        right=lambda total: Fraction(35 - total, 8),
        cases={f"a turn total of {total}": [total] for total in (0, 11, 35, 51)},
        mistakes={
            lambda total: Fraction(35, 8): "You have left out the bust, which loses `total`.",
            lambda total: Fraction(35 - total, 6): "This die has eight equally likely faces.",
            lambda total: Fraction(20 - total, 8): "This die can also show a 7 or an 8.",
            lambda total: Fraction(20 - total, 6): "That is the six-sided die.",
            lambda total: Fraction(36 - total, 8): "A 1 busts, so it does not add a point too.",
            lambda total: Fraction(35 + total, 8): "A bust is a loss, so it counts as negative.",
        },
        hint="List the eight changes, add them, and divide by the number of faces.",
        worked="<pre>def one_more_with_eight(total):\n"
        "    return sum([-total, 2, 3, 4, 5, 6, 7, 8]) / 8</pre>"
        "That is (35 − total)/8, so this die breaks even at 35.",
    ),
    "4d": Number(
        prompt="In a nastier Pig, a <b>1 or a 2</b> busts, and 3 to 6 score as usual. At what turn "
        "total does one more roll break even?",
        right=Fraction(3 + 4 + 5 + 6, 2),
        mistakes={
            18: "That is the sum of the prizes. But now two faces lose the turn total.",
            10: "The 2 no longer scores, so leave it out of the gain.",
            20: "That is ordinary Pig. Both the gain and the risk have changed.",
            3: "That is the expected gain. At what turn total is the expected loss as large?",
        },
        hint="Write down the expected gain and the expected loss. When are they equal?",
        worked="The expected gain is (3 + 4 + 5 + 6)/6 = 3. The expected loss is 2/6 of the turn "
        "total. They are equal at <b>9</b>.",
    ),
}
