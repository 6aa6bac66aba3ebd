"""Tables with positions down their columns: lists of tosses, unless other columns count them."""

import re
from collections import defaultdict
from itertools import islice, pairwise

from pigkit.reading.choosing import Use, choose, settle
from pigkit.reading.figures import is_figure, number, ticks
from pigkit.reading.labels import KNOWN, TOSS, heads_details, heads_pigs, says, sets_apart
from pigkit.reading.parts import Part, Unclear, ask
from pigkit.reading.rows import Row, Table, letter
from pigkit.reading.tosses import add_tosses
from pigkit.reading.totals import read_down
from pigkit.reading.words import COUNTING, GLUE, mentions, position, words

HEADS_COUNTS = re.compile(r"(?i)\b(counts?|freq\w*|many|quantity|qty|tally|times|number of|n)\b")


def read_columns(table: Table, whole: Part, use: Use) -> None:
    """Give `whole` a piece for each group's rows or, in a table of totals, for each column."""
    pigs = _pig_columns(table, whole, use)
    columns, whole.pieces = whole.pieces, []
    groups = _by_name(table.rows, table.names(pigs))
    counts = _count_columns(table, pigs, groups)
    are_totals = bool(counts) and len(pigs) == 1
    if are_totals and _each_once(table.rows, pigs[0]):
        read_down(table, table.rows, pigs[0], counts, whole)
        groups = {}
    for name, rows in groups.items():
        part = table.piece(whole, rows, name)
        if are_totals:
            read_down(table, rows, pigs[0], counts, part)
            settle(part, use)
        else:
            add_tosses(part, table, rows, pigs, counts)
    settle(whole, use)
    whole.pieces += columns


def _by_name(rows: list[Row], names: list[str]) -> dict[str, list[Row]]:
    """A name that is written once stands for the rows below it too, but a remark does not."""
    groups: dict[str, list[Row]] = defaultdict(list)
    remarks, above = set(filter(sets_apart, set(names))), ""
    for row, name in zip(rows, names, strict=True):
        groups[name or above].append(row)
        above = above if name in remarks else name or above
    return groups


def _each_once(rows: list[Row], column: int) -> bool:
    keys = [key for row in rows[:100] if (key := position(row.cells[column]))]
    return len(set(keys)) == len(keys)


def _pig_columns(table: Table, whole: Part, use: Use) -> list[int]:
    """The columns that say how pigs landed, rather than who tossed them or what they scored."""
    columns: dict[Part, int] = {}
    only_codes = not any(row.has_position for row in table.rows)
    for i, heading in enumerate(table.header.cells):
        cells = list(islice(filter(None, table.column(i)), 500))
        naming = sum(bool(position(cell)) for cell in cells)
        mostly = naming and (2 * naming >= len(cells) or not heading or heads_pigs(heading))
        run_together = not columns and cells and all(map(mentions, cells))  # "Dot;Razorback"
        expected = only_codes or any(says(part.label, {"1", "a"}) for part in columns)
        if mostly or run_together or (expected and heads_pigs(heading)):
            columns[whole.piece(f"column {letter(i)}", heading)] = i
    if any(part.is_called(use) for part in columns):
        return [columns[part] for part in choose(list(columns), use)]
    results = [part for part in columns if part.label and set(words(part.label)) <= TOSS | GLUE]
    for part in columns:
        is_score = part in results and len(columns) - len(results) > 1
        if is_score or (heads_details(part.label) and len(columns) > 1):
            part.left_out = "names, notes or scores"
    chosen = choose(list(columns), use)
    unexplained = [part for part in chosen if not heads_pigs(part.label)]
    if unexplained and len(chosen) > 1 and (unexplained != chosen or not _are_alike(chosen)):
        raise ask(chosen, unexplained, f"{unexplained[-1]} may be a pig, or something else")
    return [columns[part] for part in chosen]


def _are_alike(columns: list[Part]) -> bool:
    """Whether the headings are of one kind, such as pupils' names. With none, pigs go in pairs."""
    said = [set(words(column.label)) - GLUE for column in columns]
    if not any(said):
        return len(columns) % 2 == 0
    return all(len(each) < 2 for each in said) or bool(set.intersection(*said))


def _count_columns(table: Table, pigs: list[int], groups: dict[str, list[Row]]) -> list[int]:
    """The columns that may say how many times each row happened."""
    lead, header = pigs[0], table.header.cells
    rows = [row for row in table.rows[:500] if position(row.cells[lead])]
    each_once = len(pigs) == 1 and all(_each_once(own, lead) for own in groups.values())
    headed, unknown, numbered = [], [], False
    for i, heading in enumerate(header):
        cells = [row.cells[i] for row in rows if row.cells[i]]
        may_be_a_group = each_once and i > lead and not says(heading, {"note", "date", "code"})
        if i in pigs or position(heading) or (heads_details(heading) and not may_be_a_group):
            continue
        if HEADS_COUNTS.search(heading):
            headed.append(i)
        elif i < lead and (says(heading, TOSS) or _number_the_rows(cells)):
            numbered |= says(heading, TOSS) or not each_once
        elif cells and 2 * sum(map(_could_count, cells)) >= len(cells):
            unknown.append(i)
    if len(pigs) == 1 and (headed or (each_once and not numbered)):
        return sorted(headed + unknown)
    doubtful = headed[1:]
    for i in [] if headed or numbered else unknown:
        explained = says(header[i], KNOWN - COUNTING - {"size"} | {"time"})
        if len(pigs) > 1:  # then a total is a score, and a figure in front is a label
            explained |= i < lead and not says(header[i], COUNTING)
        else:
            explained &= not says(header[i], {"total"})
        if not explained and any(is_figure(row.cells[i]) for row in rows):
            doubtful.append(i)
    if doubtful:
        question = f"are the numbers in column {letter(doubtful[0])} counts?"
        advice = "Head the one that is 'Count', and any other 'Notes'."
        raise Unclear(table.header.number or table.rows[0].number, f"{question} {advice}")
    return headed


def _could_count(cell: str) -> bool:
    return (cell[0].isdigit() and ":" not in cell) or is_figure(cell) or bool(ticks(cell))


def _number_the_rows(cells: list[str]) -> bool:
    """Whether these go up from 1, perhaps with gaps or starting again."""
    values = [number(cell.lstrip("#")) or 0 for cell in cells]
    small_steps = all(b - a in (0, 1, 2) or b == 1 for a, b in pairwise(values))
    return small_steps and values[:2] in ([1, 1], [1, 2], [0, 1])
