"""Lesson 10: strategies as functions, and sampling error."""

from fractions import Fraction

from pigkit.rules.strategies import Player, Strategy
from pigkit.teaching.questions.kinds import Choice, Function, Number, Prediction, Unanswered


def _asked(strategy: Strategy, turn_total: int, score: int, opponent: int) -> bool:
    facts = {
        "turn_total": turn_total,
        "score": score,
        "opponent": opponent,
        "rolls": 5,
        "goal": 100,
    }
    player = Player(strategy)
    answer: object = strategy(**{name: facts[name] for name in player.looks_at})
    if answer is ...:
        raise Unanswered
    return player.ask(**facts)


QUESTIONS = {
    "10": Prediction(
        prompt="Hold at 25 scores fewer points a turn than hold at 20. They play a great many "
        "games, taking it in turns to start. Who wins more?",
        options={
            "Hold at 20, easily": "Their averages are close, and a race is not won on averages.",
            "Hold at 20, just": "That is what the averages suggest, and they mislead.",
            "Hold at 25, just": None,
            "Hold at 25, easily": "You have the right winner, but it is close.",
        },
        worked="Hold at 25 wins 51.2% of the games.",
    ),
    "10a": Function(
        prompt="Hold at 30 when behind, and otherwise at 18.",
        right=lambda turn_total, score, opponent: turn_total < (30 if score < opponent else 18),
        call=_asked,
        cases={
            f"turn_total={total}, score={score} and opponent={opponent}": [total, score, opponent]
            for score, opponent in [(10, 50), (50, 10), (40, 40), (39, 40)]
            for total in (5, 17, 18, 24, 29, 30, 36)
        },
        mistakes={
            lambda turn_total, score, opponent: (
                turn_total <= (30 if score < opponent else 18)
            ): "To hold at 30 is to stop when you have exactly 30 too. Look at `<` and `<=`.",
            lambda turn_total, score, opponent: (
                turn_total >= (30 if score < opponent else 18)
            ): "That is back to front. True means roll again.",
            lambda turn_total, score, opponent: (
                turn_total < (30 if score <= opponent else 18)
            ): "A player whose score is level is not behind.",
            lambda turn_total, score, opponent: (
                turn_total < (30 if score > opponent else 18)
            ): "You have the bold plan for the player who is ahead.",
        },
        hint="True means roll again. You are behind when `score` is less than `opponent`.",
        worked="<pre>def chaser(turn_total, score, opponent):\n    if score &lt; opponent:\n"
        "        return turn_total &lt; 30\n    return turn_total &lt; 18</pre>",
    ),
    "10b": Number(
        prompt="Two equal players have a series of <b>five</b> games. What is the probability "
        "that the first of them wins <b>four or more</b>?",
        right=Fraction(5 + 1, 32),
        probability=True,
        mistakes={
            Fraction(5, 32): "That is exactly four wins. Five wins count too.",
            Fraction(1, 16): "The one loss could be any of the five games.",
            Fraction(12, 32): "That is for either player. The question asks about the first.",
            Fraction(2, 6): "The six possible scores are not equally likely.",
        },
        hint="How many orders of wins and losses are there? How many have four wins, or five?",
        worked="Of 2⁵ = 32 equally likely orders, five have four wins and one has five. That is "
        "<b>6/32</b>, or 0.1875.",
    ),
    "10c": Choice(
        prompt="Your strategy wins 56 of 100 games, and the 95% interval is 46% to 65%. What can "
        "you say?",
        options={
            "It is better than its rival.": "Is 50% inside the interval, or outside?",
            "It is no better than its rival.": "60% is inside the interval too. Failing to show a "
            "difference does not show that there is none.",
            "We cannot tell yet, and need more games.": None,
        },
        worked="<b>We cannot tell yet.</b> The data fit a slightly worse strategy, an equal one "
        "and a much better one.",
    ),
    "10d": Number(
        prompt="A beats B with probability <b>0.58</b> when A starts. B beats A with probability "
        "<b>0.48</b> when B starts. If a coin decides who starts, what is A's chance?",
        right=(Fraction(58, 100) + 1 - Fraction(48, 100)) / 2,
        probability=True,
        mistakes={
            Fraction(58, 100): "That is when A starts, which is only half of the time.",
            Fraction(29, 100): "A can also win when B starts.",
            Fraction(45, 100): "That is B's chance.",
            Fraction(53, 100): "0.48 is the chance that B wins. You need A's chance in that seat.",
        },
        hint="Find A's chance in each seat, and take their average.",
        worked="A wins 0.58 of the games that A starts, and 1 − 0.48 of those that B starts. The "
        "average is <b>0.55</b>.",
    ),
}
