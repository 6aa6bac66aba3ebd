"""What panels remember. In lesson mode it is stored in the notebook; elsewhere nothing is kept."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from IPython.core.getipython import get_ipython


@dataclass
class Memory:
    """The state of each panel, by key. `changed` is told of every change."""

    states: dict[str, Any] = field(default_factory=dict)
    changed: Callable[[], None] | None = None  # None until a lesson has been started
    damaged: set[str] = field(default_factory=set)  # keys that could not be read, and so are left

    def store(self, key: str, state: object) -> None:
        state = json.loads(json.dumps(state))  # a copy, and just as it will come back
        if self.changed and key not in self.damaged and state != self.states.get(key):
            self.states[key] = state
            self.changed()


memory = Memory()


def current_message() -> dict[str, Any]:
    """The message from the browser that the kernel is answering. Outside a kernel it is empty."""
    kernel = getattr(get_ipython(), "kernel", None)
    return dict(kernel.get_parent()) if kernel else {}


def running_cell() -> str:
    """The id of the cell that is being run, which Jupyter sends with its code."""
    return str(current_message().get("metadata", {}).get("cellId", ""))
