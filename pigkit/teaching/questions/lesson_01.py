"""Lesson 1: the rules, and choice against chance."""

from pigkit.teaching.questions.kinds import Choice, Number, Prediction

QUESTIONS = {
    "1": Prediction(
        prompt="Careful Carl never takes a risk that he can avoid: he rolls once, then holds. "
        "Out of 100 games against Hamlet, about how many will Carl win?",
        options={
            "Hardly any": None,
            "About 25": "You saw that Carl would suffer, but it is far worse than that.",
            "About 50": "That is what would happen if Pig were all luck.",
            "About 75": "Carl hardly ever loses points, but he hardly wins any either.",
        },
        worked="Carl wins about 2 games in 1,000. He rolls the same die as Hamlet, so it is his "
        "choices that lose.",
    ),
    "1a": Number(
        prompt="You have <b>30</b> in the bank. You roll 5, 6, 4 and hold. On your next turn you "
        "roll 3, 6, 1. How many points are in your bank now?",
        right=30 + 5 + 6 + 4,
        mistakes={
            54: "The second turn ended with a 1. What happens to that turn's points?",
            55: "A 1 is not worth a point. What does it do to the turn total?",
            0: "A 1 takes only the turn total. Banked points are safe.",
            30: "The first turn ended with a hold, so its points went into the bank.",
            15: "That is what the first turn earned. What was in the bank before it?",
        },
        hint="Take one turn at a time. Which of the two ended with a hold?",
        worked="The first turn banks 5 + 6 + 4 = 15, and 30 + 15 = <b>45</b>. The second turn had "
        "reached 9 when the 1 came. Those 9 are lost, and the bank stays at 45.",
    ),
    "1b": Number(
        prompt="What is the smallest turn total at which Hamlet holds?",
        right=16,
        mistakes={
            15: "Watch more turns. Does he stop on exactly 15, or roll again?",
            17: "Watch more turns. Does he ever stop on less than that?",
            20: "Many people use that rule, but Hamlet often stops sooner.",
            4: "That looks like a number of rolls. Hamlet is counting something else.",
        },
        hint="Find the lowest total that he holds on, and the highest that he rolls on.",
        worked="Hamlet always rolls again on 15 or less, and holds on <b>16</b> or more. He often "
        "banks more than 16, because his last roll jumps past it.",
    ),
    "1c": Choice(
        prompt="Priya rolls until she has 100 in a single turn. Today she did it, and beat Hamlet. "
        "What does that one game tell you about her strategy?",
        options={
            "It is a good strategy, because she won.": "Set your robot to hold at 100. It wins "
            "some games too. Does it win most of them?",
            "Very little. We need to see many games.": None,
            "Strategy makes no difference in Pig.": "Think of Careful Carl. Did his make none?",
        },
        worked="<b>Very little.</b> Priya's strategy wins about 12 games in 100 against Hamlet, "
        "and today was one of them. A result mixes choice with chance, and it takes many games "
        "to tell them apart.",
    ),
    "1d": Number(
        prompt="In Pass the Pigs you toss a Snouter with a pig on its side, then a Double "
        "Razorback, then two pigs on the same side. What is your turn total?",
        right=10 + 20 + 1,
        mistakes={
            21: "A double is worth more than two singles. Look at the pictures again.",
            30: "Two pigs on the same side do score. It is opposite sides that bust.",
            32: "A pig on its side adds nothing when the other pig is posing.",
            0: "A Pig Out needs opposite sides. These two were on the same side.",
        },
        hint="Find each of the three tosses in the pictures above, and add them up.",
        worked="Snouter 10, Double Razorback 20 and Sider 1 make <b>31</b>.",
    ),
}
