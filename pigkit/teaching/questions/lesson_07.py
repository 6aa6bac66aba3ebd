"""Lesson 7: estimates, intervals and sample size."""

from fractions import Fraction

from pigkit.teaching.questions.kinds import Choice, Number, Prediction

QUESTIONS = {
    "7": Prediction(
        prompt="Out of 100 pigs, about how many will land as a <b>Leaning Jowler</b>?",
        options={
            "0 or 1": None,
            "About 5": "You saw that it would be rare, but it is rarer still.",
            "About 17": "That would be so if the six positions were equally likely.",
            "About 30": "Only the two sides are as common as that.",
        },
        worked="In the largest published sample, about 6 pigs in 1,000 did it.",
    ),
    "7a": Number(
        prompt="A group makes <b>40 tosses of two pigs</b>, none touching, and counts 18 "
        "Razorbacks. What is their estimate of the chance that one pig lands as a Razorback?",
        right=Fraction(18, 80),
        probability=True,
        mistakes={
            Fraction(18, 40): "Forty is the number of tosses. How many pigs landed?",
            Fraction(1, 6): "The positions are not equally likely. Use the group's data.",
            Fraction(18, 62): "Divide by all of the pigs, including the Razorbacks.",
        },
        hint="Divide the number of Razorbacks by the number of single pigs.",
        worked="Forty tosses are 80 pigs, so the estimate is 18/80 = <b>0.225</b>.",
    ),
    "7b": Number(
        prompt="With <b>200</b> pigs, your interval for Dot is about 12 percentage points wide. "
        "About how many pigs in all would make it <b>6</b> points wide?",
        right=200 * 2**2,
        mistakes={
            400: "Twice the pigs is not enough. Compare 100 with 400 in the chart above.",
            100: "Fewer pigs make a wider interval.",
            600: "That is how many more you need. How many in all?",
        },
        hint="In the chart above, what does it take to halve the width?",
        worked="The width shrinks with the square root of the number of pigs. Half the width "
        "takes four times the pigs: <b>800</b>.",
    ),
    "7c": Choice(
        prompt="Another group tosses just <b>10</b> pigs, and sees no Trotter. What can they say? "
        "You may change the counts in the cell above to find out.",
        options={
            "A Trotter is impossible.": "Ten pigs can easily miss something that does happen.",
            "Its chance must be below 1 in 10.": "Put in ten pigs with no Trotter. How far does "
            "the interval reach?",
            "Very little. Even 1 in 4 fits their data.": None,
        },
        worked="<b>Very little.</b> Their interval runs from 0 to 28%. The smaller the sample, the "
        "less it means to see none.",
    ),
    "7d": Number(
        prompt="One group sees <b>6</b> Trotters in <b>20</b> pigs. Another sees <b>14</b> in "
        "<b>180</b>. What is the best estimate from the two together?",
        right=Fraction(6 + 14, 20 + 180),
        probability=True,
        mistakes={
            (Fraction(6, 20) + Fraction(14, 180)) / 2: "You averaged the two estimates, which "
            "gives 20 pigs as much say as 180. Add up the counts first.",
            Fraction(14, 180): "The larger group is more reliable, but every pig counts.",
            Fraction(6, 20) + Fraction(14, 180): "Add the counts, and not the shares.",
        },
        hint="How many Trotters were there in all, and out of how many pigs?",
        worked="There were 20 Trotters in 200 pigs, so the estimate is <b>0.1</b>.",
    ),
}
