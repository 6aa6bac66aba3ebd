"""The running score that a student sees under each check."""

from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

_earned: dict[str, float] = {}  # by question, since the kernel started


def keep_score(question: str, points: float, out_of: float) -> None:
    """When the cell that is running ends, count its points if it passed, and show the score."""
    shell = get_ipython()
    if shell is None:
        return

    def report(result: Any) -> None:
        shell.events.unregister("post_run_cell", report)
        _earned[question] = points if result.success else 0
        total = sum(_earned.values())
        text = f"Score so far: {total:g} of {out_of:g}."
        style = "padding: 0.3em 0.6em"
        if result.success:
            text = f"✓ Right. {text}"
            style += "; border-left: 4px solid #2e8540; background: #2e854022"
        display({"text/plain": text, "text/html": f'<div style="{style}">{text}</div>'}, raw=True)

    shell.events.register("post_run_cell", report)
