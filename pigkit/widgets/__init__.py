"""The game table, the tally and the lessons' experiments. End a cell with one to show it."""

from pigkit.widgets.contests import short_series, strategy_race
from pigkit.widgets.designer import game_designer, goal_sweep
from pigkit.widgets.expectation import balance_point, gain_and_loss
from pigkit.widgets.frequency import after_a_streak, many_runs, roll_many
from pigkit.widgets.perfect import roll_or_hold_map, settling_values
from pigkit.widgets.pricing import hog_call_odds, pig_pairs, reprice_pigs
from pigkit.widgets.risk import last_turn, mean_and_spread, rare_wipeout
from pigkit.widgets.sampling import many_classes
from pigkit.widgets.scoring import scoring_card
from pigkit.widgets.skill import guess_the_rule, hundred_games
from pigkit.widgets.table import game_table
from pigkit.widgets.tally import tally
from pigkit.widgets.turns import threshold_sweep, turn_scores
from pigkit.widgets.two_dice import bank_at_risk, dice_grid
from pigkit.widgets.waiting import luck_tree, survival_curve

__all__ = [
    "after_a_streak",
    "balance_point",
    "bank_at_risk",
    "dice_grid",
    "gain_and_loss",
    "game_designer",
    "game_table",
    "goal_sweep",
    "guess_the_rule",
    "hog_call_odds",
    "hundred_games",
    "last_turn",
    "luck_tree",
    "many_classes",
    "many_runs",
    "mean_and_spread",
    "pig_pairs",
    "rare_wipeout",
    "reprice_pigs",
    "roll_many",
    "roll_or_hold_map",
    "scoring_card",
    "settling_values",
    "short_series",
    "strategy_race",
    "survival_curve",
    "tally",
    "threshold_sweep",
    "turn_scores",
]
