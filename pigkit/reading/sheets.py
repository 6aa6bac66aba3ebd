"""From the bytes of a text file to a sheet: numbered rows of cells."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from pigkit.reading.figures import is_figure
from pigkit.reading.labels import says
from pigkit.reading.parts import Unclear
from pigkit.reading.rows import Row
from pigkit.reading.words import PHRASES, position

MOST_CELLS = 5_000_000
# "#1 Hogs" is a team, "# of dots" a heading, and "#N/A" a formula's error.
COMMENT = re.compile(r"#(?!$|\d| \d+$| of |[A-Z/0]+[!?]$|N/A)|//(?!/)|(?i:notes?|comments?):")
HASHTAG = re.compile(r"#\w")  # with figures after it, this may be a team too
RULED = re.compile(r"|[-=_*:#`]{3,}")
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\x1a"))
KERN_ORDER = ("dot", "no dot", "trotter", "razorback", "snouter", "leaning jowler", "oinker")
KERN_CODES = {str(code): name for code, name in enumerate(KERN_ORDER, 1)}
SPACED_CELL = re.compile(  # what stays together when spaces separate the cells
    rf"(?i)(?:\"[^\"]*\"|side \([^)]*\)|(?:{'|'.join(sorted(PHRASES, key=len, reverse=True))})s?"
    r"|(?:first|second) pig|pig [12ab]|^(?:group|team|table) \d+)(?!\S)|\S+"
)


@dataclass
class Sheet:
    """The rows that are neither empty nor comments, all padded to one width."""

    name: str = ""
    rows: list[Row] = field(default_factory=list)
    comments: list[int] = field(default_factory=list)  # their rows' numbers
    spaced: bool = False  # cells were told apart by spaces, so a blank one leaves no trace
    hidden: bool = False

    def fill(self, table: Iterable[Iterable[str]]) -> "Sheet":
        width = 0
        for count, raw in enumerate(table, 1):
            cells = list(map(str.strip, raw))
            while cells and not cells[-1]:
                cells.pop()
            if RULED.fullmatch("".join(cells)):
                continue
            first = next(filter(None, cells))
            if COMMENT.match(first) and not (HASHTAG.match(first) and cells[-1].isdigit()):
                self.comments.append(count)
                continue
            self.rows.append(Row(count, cells))
            width = max(width, len(cells))
            if width * len(self.rows) > MOST_CELLS:
                raise Unclear(0, f"it has more than {MOST_CELLS:,} cells. Split it into parts.")
        for row in self.rows:
            row.cells += [""] * (width - len(row.cells))
        _decode_kern(self.rows)
        return self


def _decode_kern(rows: list[Row]) -> None:
    """Kern's file has a code for each pig, under the headings "black" and "pink"."""
    for index, header in enumerate(rows[:20]):
        colours = [i for i, cell in enumerate(header.cells) if says(cell, {"black", "pink"})]
        if len(colours) == 2 and not says(header.cells[0], {"position"}):
            for row in rows[index + 1 :]:
                for i in [] if says(row.cells[0], {"total"}) else colours:
                    row.cells[i] = KERN_CODES.get(row.cells[i], row.cells[i])


def read_text(content: bytes) -> Sheet:
    # Positions and figures are ASCII, so it does no harm to lose the accent from a name.
    text = content.decode(json.detect_encoding(content), errors="replace").translate(INVISIBLE)
    if "\0" in text or text.startswith(("%PDF", "{\\rtf")):
        raise Unclear(0, "it is neither plain text nor an .xlsx workbook. Save it as CSV or .xlsx.")
    lines = list(io.StringIO(text, newline=None))
    sample = [line[:5000] for line in lines[:200] if not COMMENT.match(line)]
    separator = max(",\t;|:= ", key=lambda separator: _brings_out(sample, separator))
    try:
        return Sheet(spaced=separator == " ").fill(_split(lines, separator))
    except csv.Error:
        raise Unclear(0, 'it has an enormous cell. Look for a " that is never closed.') from None


def _brings_out(lines: list[str], separator: str) -> tuple[float, int]:
    """How many positions a separator brings out, and how many figures."""
    if separator == " ":
        lines = [line for line in lines if not re.search("[,;\t]", line)]
    elif separator != "," and not any(separator in re.sub('"[^"]*"', "", x) for x in lines):
        return -1, 0
    cells = [cell.strip() for line in lines for cell in next(_split([line], separator))]
    named = sum(bool(position(cell)) for cell in cells if cell[-1:] not in ",;")
    if separator == " ":  # spaces also bring out the words of titles and notes
        return named / 2.1, sum(map(is_figure, cells))
    return named, sum(map(is_figure, cells)) + sum(map(bool, cells)) - len(lines)


def _split(lines: list[str], separator: str) -> Iterator[list[str]]:
    if separator == " ":
        yield from map(_split_at_spaces, lines)
        return
    reader, read = csv.reader(lines, delimiter=separator, skipinitialspace=True), 0
    for count, cells in enumerate(reader, 1):
        if reader.line_num > read + 1:  # a note of several lines, or else rows in a quotation
            inner = [line for cell in cells for line in cell.splitlines() if separator in line]
            pieces = [piece.strip() for line in inner for piece in line.split(separator)]
            if any(position(piece) or piece.isdigit() for piece in pieces):
                raise Unclear(count, 'a stray " has swallowed the rows below. Delete it.')
        read = reader.line_num
        yield cells


@lru_cache(maxsize=256)
def _split_at_spaces(line: str) -> list[str]:
    """The cells of a line. The words before its first position or figure are one name."""
    line = " ".join(line.partition(" # ")[0].split())
    cells = [line] if COMMENT.match(line) else [c.strip('"') for c in SPACED_CELL.findall(line)]
    start = next((i for i, cell in enumerate(cells) if position(cell) or is_figure(cell)), 0)
    return [" ".join(cells[:start]), *cells[start:]] if start else cells
