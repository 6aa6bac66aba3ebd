"""The game table, the tally and the lessons' experiments. End a cell with one to show it.

Each is loaded when it is first used, so that the game table does not wait for the charts.
"""

from importlib import import_module
from typing import Any

from pigkit.rules.errors import suggest

# Each module, with the names that it offers. A module must not be called by one of those names.
_MODULES = {
    "panel": ["Panel", "choice", "row", "slider"],
    "table.play": ["game_table"],
    "tallies": ["tally"],
    "own_results": ["class_data"],
    "experiments.binomial": ["pegboard", "stack_up", "too_lucky"],
    "experiments.calling": ["sooee_map"],
    "experiments.contests": ["short_series", "strategy_race"],
    "experiments.designer": ["game_designer", "goal_sweep"],
    "experiments.evidence": ["catch_the_die", "dice_jar"],
    "experiments.expectation": ["balance_point", "gain_and_loss"],
    "experiments.frequency": ["after_a_streak", "many_runs", "roll_many"],
    "experiments.peeking": ["peek_grid", "pig_from_a_pack"],
    "experiments.perfect": ["roll_or_hold_map", "settling_values"],
    "experiments.pricing": ["hog_call_odds", "pig_pairs", "reprice_pigs"],
    "experiments.risk": ["last_turn", "mean_and_spread", "rare_wipeout"],
    "experiments.sampling": ["many_classes", "stray_counts", "stray_shares"],
    "experiments.scoring": ["scoring_card"],
    "experiments.skill": ["guess_the_rule", "hundred_games"],
    "experiments.stakes": ["growth_hill", "hundred_purses", "stake_a_purse"],
    "experiments.turns": ["threshold_sweep", "turn_scores"],
    "experiments.two_dice": ["bank_at_risk", "dice_grid"],
    "experiments.utility": ["insurance_office", "sure_thing", "worth_insuring"],
    "experiments.waiting": ["luck_tree", "survival_curve"],
}

__all__ = [name for names in _MODULES.values() for name in names]


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"pigkit.widgets has nothing called {name!r}.{suggest(name, __all__)}")


def __dir__() -> list[str]:
    return __all__
