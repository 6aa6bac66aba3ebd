"""Lesson 8: joint chances, prices and the Hog Call."""

from fractions import Fraction

from pigkit.teaching.questions.kinds import Choice, Number, Prediction

QUESTIONS = {
    "8": Prediction(
        prompt="You must make a Hog Call, and have plenty of points. Which call does best on "
        "average?",
        options={
            "Sider (1 point)": "It is common, but being right pays only 2.",
            "Razorback (5)": None,
            "Double Razorback (20)": "That is the second best.",
            "Double Leaning Jowler (60)": "The biggest prize is the very worst call.",
        },
        worked="Razorback is best, and even it loses 3.60 points on average.",
    ),
    "8a": Number(
        prompt="Say that a pig is a Trotter with probability <b>0.09</b> and a Snouter with "
        "probability <b>0.03</b>. What is the probability that a toss gives one of each?",
        right=2 * Fraction(9, 100) * Fraction(3, 100),
        probability=True,
        mistakes={
            Fraction(27, 10_000): "That is Trotter first and Snouter second. Is there another way?",
            Fraction(12, 100): "Both must happen, so multiply instead of adding.",
            Fraction(54, 1000): "Check the decimal places when you multiply.",
        },
        hint="How many squares of the table show this pair? Multiply to get each one.",
        worked="Two squares show it, and each has probability 0.09 × 0.03 = 0.0027. Together they "
        "make <b>0.0054</b>.",
    ),
    "8b": Number(
        prompt="On some other pigs, a Razorback has probability <b>0.24</b> and scores 5. A "
        "Snouter has probability <b>0.03</b>. How many points would make the Snouter earn as much?",
        right=Fraction(24, 3) * 5,
        mistakes={
            8: "That is how many times rarer it is. Now use the Razorback's points.",
            10: "That is the price on the box. Does it earn as much as the Razorback?",
            Fraction(6, 5): "That is what the Razorback earns per pig. What price matches it?",
            Fraction(5, 8): "The rarer position needs the higher price.",
        },
        hint="Probability × points should come out the same for both.",
        worked="The Razorback earns 0.24 × 5 = 1.2 a pig. To match it, 0.03 × points = 1.2, so the "
        "Snouter needs <b>40</b> points. Eight times as rare, eight times the price.",
    ),
    "8c": Number(
        prompt="A simpler bet: you win <b>10</b> with probability <b>0.3</b>, lose <b>12</b> with "
        "probability <b>0.5</b>, and otherwise nothing happens. What is its expected value?",
        right=Fraction(3, 10) * 10 - Fraction(1, 2) * 12,
        mistakes={
            3: "That leaves out the loss, or has the wrong sign.",
            9: "A loss counts as negative.",
            Fraction(-27, 5): "You lose only half of the time. The rest of the time, nothing.",
            -2: "Weigh each amount by its probability.",
        },
        hint="Multiply each result by its probability, and add. Mind the signs.",
        worked="0.3 × 10 − 0.5 × 12 + 0.2 × 0 = <b>−3</b>. That is close to the best Hog Call.",
    ),
    "8d": Choice(
        prompt="Why does a Hog Call gain points on average for a caller whose score is 0?",
        options={
            "A player who is behind is more likely to guess right.": "The pigs do not know the "
            "score. Something other than the chances has changed.",
            "A wrong call costs nothing, and a right one still pays.": None,
            "It does not. Every call always loses.": "Turn on the floor in the chart above, and "
            "slide the score down to 0.",
        },
        worked="<b>A wrong call costs nothing.</b> The floor removes the losses and leaves the "
        "wins, so calling Razorback is worth +2.90 to your score. It may still be unwise, because "
        "a wrong call doubles the roller's points.",
    ),
}
