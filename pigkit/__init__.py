"""Probability, expected value and risk, by way of the dice games Pig and Pass the Pigs."""

from pigkit.rules.dice import big_pig, pig, piglet, two_dice_pig
from pigkit.rules.errors import RuleError
from pigkit.rules.game import Game, Outcome
from pigkit.rules.landings import BALLARD, KERN, Landings
from pigkit.rules.match import Match
from pigkit.rules.pigs import pass_the_pigs
from pigkit.rules.strategies import hold_after, hold_at, keep_pace

__all__ = [
    "BALLARD",
    "KERN",
    "Game",
    "Landings",
    "Match",
    "Outcome",
    "RuleError",
    "big_pig",
    "hold_after",
    "hold_at",
    "keep_pace",
    "pass_the_pigs",
    "pig",
    "piglet",
    "two_dice_pig",
]
