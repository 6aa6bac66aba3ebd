"""Lining a student's cells up with the master's, however they were moved, copied or retyped."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from pigkit.grading.masters.master import Master, Part
from pigkit.grading.masters.statements import Names, Statement, inputs, outputs, split
from pigkit.grading.notebook import Cell

OWN_CHECKS = {"start_homework", "keep_score", "sealed_check"}  # they play no part in a mark
_NUMBER = re.compile(
    r"\d+([.,/]\d+)*|\b(one|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty)\b", re.I
)
_MARKUP = re.compile(r"</?span[^>]*>|# YOUR CODE HERE")
_POSITION = re.compile(r"(cell)?[-_]?\d{0,7}")  # an id that says only where the cell was


@dataclass(eq=False)
class Step:
    """A cell to run.

    The teacher's are "given", "test" and "entry" (which fetches a strategy for the league). The
    student's are "answer", "blank" (an untouched answer) and "extra".
    """

    role: str
    part: Part  # the master's cell that it is, or that it follows
    python: str
    statements: list[Statement]  # those to be run

    @property
    def is_students(self) -> bool:
        return self.role in ("answer", "blank", "extra")

    @property
    def needs(self) -> Names:
        return inputs(self.statements) | (self.part.names if self.role == "test" else Names())

    def changes(self, name: str) -> bool:
        return any(name in statement.changes for statement in self.statements)


class Alignment:
    """For each cell of the master: the student's copies of it, and the new cells that follow."""

    def __init__(self, master: Master, cells: list[Cell]) -> None:
        self.master, self.cells = master, cells
        self.copies: dict[int, list[Cell]] = defaultdict(list)
        self.extras: dict[int, list[Cell]] = defaultdict(list)
        self._texts: dict[tuple[str, str], list[Part]] = defaultdict(list)
        for part in master.parts:
            self._texts[part.cell.kind, squeezed(part.released)].append(part)
        recognised = [self._recognise(cell) for cell in cells]
        self._recognise_reworded(recognised)
        place = -1
        for cell, found in zip(cells, recognised, strict=True):
            if found:
                place = next((part for part in found if part.index > place), found[0]).index
                self.copies[place].append(cell)
            elif cell.source.strip():
                self.extras[place].append(cell)
        for part in master.parts:
            if part.role == "answer" and not self.copies[part.index]:
                self._adopt(part)

    def _recognise(self, cell: Cell) -> list[Part]:
        """By grade_id, else by its text, else by an id that is not a mere position."""
        parts = self.master.parts
        found = [part for part in parts if cell.grade_id and part.id == cell.grade_id]
        if not found and cell.source.strip():
            found = self._texts.get((cell.kind, squeezed(cell.source)), [])
        if not found and not _POSITION.fullmatch(cell.id):
            found = [part for part in parts if part.cell.id == cell.id]
        return found

    def _recognise_reworded(self, recognised: list[list[Part]]) -> None:
        """A text that is missing goes to the unknown cell that is most like it, if any is."""
        for part in self.master.parts:
            if part.role != "text" or any(part in found for found in recognised):
                continue
            unknown = [at for at, found in enumerate(recognised) if not found]
            likeness = {at: _likeness(part, self.cells[at]) for at in unknown}
            if max(likeness.values(), default=0) > 0.35:
                recognised[max(unknown, key=likeness.__getitem__)] = [part]

    def _adopt(self, part: Part) -> None:
        """An answer cell without its metadata is among the new cells just before its place."""
        before = max((i for i in range(part.index) if self.copies[i]), default=-1)
        extras = self.extras[before]
        for at, cell in enumerate(extras):
            if cell.kind == part.cell.kind and (
                cell.kind != "code" or outputs(split(cell.source)[1]) & part.names
            ):
                self.copies[part.index].append(cell)
                self.extras[part.index], self.extras[before] = extras[at + 1 :], extras[:at]
                return

    def is_this_homework(self) -> bool:
        """Homeworks share grade_ids and sometimes names, so the wording has the first say."""
        parts = [part for part in self.master.parts if part.role != "answer"]
        ours = lines_of(part.released for part in parts)
        if _size(ours & lines_of(cell.source for cell in self.cells)) > 0.6 * _size(ours):
            return True
        prose = lines_of(part.released for part in parts if part.role == "text")
        theirs = lines_of(
            cell.source
            for cell in self.cells
            if cell.kind == "markdown" and not cell.nbgrader.get("solution")
        )
        if _size(prose & theirs) > 0.6 * _size(prose):
            return True
        wanted = self.master.answer_names
        named = wanted & outputs(
            s for cell in self.cells if cell.kind == "code" for s in split(cell.source)[1]
        )
        if _size(theirs - prose) > 0.4 * _size(prose):  # it has wording of its own
            ids = {cell.grade_id for cell in self.cells if cell.nbgrader.get("solution")}
            return 2 * len(named) > len(wanted) and ids <= {part.id for part in self.master.parts}
        return bool(named)

    def other_numbers(self) -> str:
        """A note, if the copy has a sentence of the master's with different numbers in it."""
        parts = [p for p in self.master.parts if p.role == "text" or p.cell.nbgrader.get("locked")]
        ours = _sentences(part.released for part in parts)
        theirs = _sentences(cell.source for cell in self.cells)
        strange = {_NUMBER.sub("#", each): each for each in theirs if each not in ours}
        for sentence in ours:
            shape = _NUMBER.sub("#", sentence)
            is_heading = sentence.startswith("#")  # its numbers are the question's, and its points
            if sentence not in theirs and shape in strange and len(shape) > 6 and not is_heading:
                return (
                    "other numbers, so the marks may be wrong: the copy has "
                    f"“{strange[shape]:.150}” where the master has “{sentence:.150}”"
                )
        return ""

    def steps(self) -> list[Step]:
        """The master's own code and the student's, in the master's order."""
        steps = _added(self.extras[-1], self.master.parts[0])
        for part in self.master.parts:
            copies = self.copies[part.index]
            if part.role in ("given", "test"):
                steps.append(Step(part.role, part, part.python, part.statements))
            if part.role == "answer" and part.cell.kind == "code":
                steps += _answers(copies, part)
            else:
                steps += _added(copies, part, part.statements)
            steps += _added(self.extras[part.index], part)
        return steps


def _answers(copies: list[Cell], part: Part) -> list[Step]:
    """An answer cell that has become a text cell is still code."""
    blank = Step("blank", part, *split(part.released))
    template = {statement.code for statement in blank.statements}
    answers = []
    for cell in copies:
        source = cell.source if cell.kind == "code" else re.sub(r"(?m)^```.*", "", cell.source)
        step = Step("answer", part, *split(source))
        if all(s.placeholder or s.code in template for s in step.statements):
            blank = replace(step, role="blank")
        else:
            answers.append(step)
    return answers or [blank]


def _added(cells: list[Cell], part: Part, known: Iterable[Statement] = ()) -> list[Step]:
    """The code that the student added. An answer typed into a test cell is still an answer."""
    old = {statement.code for statement in known}
    steps = []
    for cell in cells:
        step = Step("extra", part, *split(cell.source if cell.kind == "code" else ""))
        new = [
            statement
            for statement in step.statements
            if statement.code not in old and not (statement.reads | statement.sets) & OWN_CHECKS
        ]
        if any(statement.changes for statement in new) or (new and not old):
            steps.append(replace(step, statements=new))
    return steps


def _sentences(texts: Iterable[str]) -> dict[str, None]:
    pieces = (piece for text in texts for piece in re.split(r"\n|(?<=[.?!:]) ", text))
    return dict.fromkeys(" ".join(_MARKUP.sub("", piece).split()) for piece in pieces)


def _likeness(part: Part, cell: Cell) -> float:
    """How surely this is the master's text from another edition: by its heading, or its words."""
    if cell.kind != "markdown":
        return 0
    heading = part.released.partition("\n")[0]
    if heading.startswith("#") and heading == cell.source.partition("\n")[0]:
        return 1
    ours, theirs = (set(re.findall(r"[^\W\d]+", text)) for text in (part.released, cell.source))
    return len(ours & theirs) / len(ours | theirs) if len(ours) > 8 else 0


def squeezed(text: str) -> str:
    """The text without its layout, which editors change."""
    return "".join(_MARKUP.sub("", text).split())


def lines_of(texts: Iterable[str]) -> set[str]:
    return {squeezed(line) for text in texts for line in text.split("\n")} - {""}


def _size(lines: set[str]) -> int:
    return sum(map(len, lines))
