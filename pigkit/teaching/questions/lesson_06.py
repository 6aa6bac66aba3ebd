"""Lesson 6: compound events with two dice."""

from fractions import Fraction

from pigkit.teaching.questions.kinds import Choice, Number, Prediction

QUESTIONS = {
    "6": Prediction(
        prompt="You throw two dice. What is the chance that at least one of them shows a 1?",
        options={
            "1/6, as before": "A second die is a second way to be unlucky.",
            "A little under 1/3": None,
            "Exactly 1/3": "1/6 + 1/6 counts double ones twice.",
            "A little over 1/3": "Double ones make it smaller than 1/6 + 1/6, not larger.",
        },
        worked="Eleven of the 36 squares have a 1, which is 30.6%.",
    ),
    "6a": Number(
        prompt="Call a 5 or a 6 <i>high</i>. What is the probability that <b>at least one</b> of "
        "two dice is high?",
        right=Fraction(20, 36),
        probability=True,
        mistakes={
            Fraction(4, 6): "2/6 + 2/6 counts some squares twice. Which ones?",
            Fraction(23, 36): "The overlap is more than one square this time.",
            Fraction(22, 36): "That counts (5, 6) and (6, 5) twice.",
            Fraction(16, 36): "That is no high die, or exactly one. Two high dice count too.",
            Fraction(4, 36): "That is the chance that both dice are high.",
            Fraction(2, 6): "That is one die. The other might be the high one.",
        },
        hint="Picture two rows and two columns of the grid, and count the squares.",
        worked="Two rows and two columns share four squares: 12 + 12 − 4 = 20, so <b>20/36</b>. "
        "Or take away the chance that neither is high: 1 − 4/6 × 4/6.",
    ),
    "6b": Choice(
        prompt="When is it right to find the chance of “A or B” by simply adding their chances?",
        options={
            "Always.": "Try it on “a 1 on the first die, or a 1 on the second”.",
            "When A and B are independent.": "The two dice are independent, and adding failed "
            "for them. Independence is for multiplying.",
            "When A and B cannot both happen.": None,
        },
        worked="<b>When they cannot both happen.</b> Then no square is in both, so nothing is "
        "counted twice. A sum of 7 and a double are like that: 6/36 + 6/36 = 12/36.",
    ),
    "6c": Number(
        prompt="Use the code above, or the grid. What is the probability that a throw is "
        "<b>safe and adds 10 or more</b>?",
        right=Fraction(6, 36),
        probability=True,
        mistakes={
            Fraction(4, 36): "(4, 6) and (6, 4) are different squares. So are (5, 6) and (6, 5).",
            Fraction(3, 36): "That is a sum of exactly 10, or of more than 10. You need both.",
            Fraction(6, 25): "That is the share of the safe throws. Count out of all the throws.",
            Fraction(3, 11): "The eleven sums are not equally likely. Count squares.",
        },
        hint="Count the pairs that make 10, 11 or 12, and divide by the number of throws.",
        worked="Three pairs make 10, two make 11 and one makes 12, and none has a 1. That is "
        "<b>6/36</b>, or 1/6. In Python: <code>len([a for a, b in safe if a + b &gt;= 10])</code>.",
    ),
    "6d": Number(
        prompt="Under a milder rule, double ones take your turn total and <b>half</b> of your "
        "bank. You have <b>48</b> banked. At what turn total does one more throw break even?",
        right=Fraction(200 - 24, 11),
        mistakes={
            Fraction(200, 11): "That is with nothing to lose from the bank.",
            Fraction(152, 11): "That is if you lose the whole bank.",
            Fraction(176, 10): "Double ones lose the turn total as well, so eleven throws do.",
            Fraction(176, 12): "How many of the 36 throws have a 1 in them?",
            Fraction(224, 11): "The bank is a possible loss, so it lowers the break-even point.",
        },
        hint="Over 36 throws you gain 200. What do you lose, from the turn and from the bank?",
        worked="Over 36 throws you gain 200, lose the turn total 11 times and lose 24 once. "
        "So 11 × total = 200 − 24, and the total is <b>16</b>.",
    ),
}
