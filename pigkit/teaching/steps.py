"""How lesson mode divides a notebook into steps, and which of its code it hides."""

import ast
import re
from collections.abc import Sequence
from typing import NamedTuple

PANEL = "Panel|Experiment"
SHOWS_A_PANEL = re.compile(
    rf"(?m)^[^#\n]*\b(quiz\.(ask|check|predict|write)|widgets\.\w+|{PANEL})\("
)
MAKES_A_PANEL = re.compile(rf"\b({PANEL}|quiz\.(Number|Choice|Prediction|Function|Writing))\(")
MODULES = {"pk", "pigkit", "quiz", "widgets"}


class Cell(NamedTuple):
    id: str
    code: str  # empty for a cell of text
    tags: Sequence[str] = ()


def steps_of(cells: Sequence[Cell]) -> list[int]:
    """The step of each cell, counting from 1. A step ends after each panel."""
    step, steps = 1, []
    for cell in cells:
        steps.append(step)
        stops = SHOWS_A_PANEL.search(cell.code) and "no-continue" not in cell.tags
        if stops or "continue" in cell.tags:
            step += 1
    return steps


def hides_code(cell: Cell) -> bool:
    """Is there nothing in this cell for a student to read or change?"""
    if "show-code" in cell.tags or "hide-code" in cell.tags:
        return "hide-code" in cell.tags
    try:
        statements = ast.parse(cell.code).body
    except (SyntaxError, ValueError):
        return False
    if MAKES_A_PANEL.search(cell.code) and "quiz.check(" not in cell.code:
        return True  # a teacher's own experiment, or a question with its answer
    showing = [each for each in statements if not _is_bare_name(each)]
    return bool(showing) and all(map(_only_sets_up, showing))


def _is_bare_name(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Name)


def _only_sets_up(statement: ast.stmt) -> bool:
    """An import of pigkit, a question, or a widget that uses none of the lesson's variables."""
    match statement:
        case ast.Import() | ast.ImportFrom():
            return "pigkit" in ast.unparse(statement)
        case ast.Expr(value=ast.Call() as call) | ast.Assign(value=ast.Call() as call):
            called = ast.unparse(call.func)
            names = {node.id for node in ast.walk(call) if isinstance(node, ast.Name)}
            if called.startswith("quiz."):
                return called != "quiz.check"
            return "widgets." in called and names <= MODULES
    return False
