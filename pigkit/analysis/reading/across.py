"""Tables with a column for each position, and a row for each group or toss."""

from collections import Counter
from itertools import islice

from pigkit.analysis.reading.cells import (
    Row,
    Sheet,
    Unclear,
    filled,
    is_figure,
    letter,
    line_up,
    sums_up,
)
from pigkit.analysis.reading.counts import Counts, add_up
from pigkit.analysis.reading.words import (
    LABELS,
    SCORE,
    STATISTIC,
    counted_position,
    is_heading,
    is_pig_heading,
    mentions_position,
    nearest,
    not_a_position,
    number,
    position,
    summary,
    ticks,
    words,
)
from pigkit.rules.landings import POSITIONS


def find_header(rows: list[Row]) -> int | None:
    """The index of the row that names the positions, unless the table is a list of landings."""
    for index, row in enumerate(rows[:100]):
        columns = [i for i, cell in enumerate(row.cells) if counted_position(cell)]
        below = rows[index + 1 : index + 6]
        if len(columns) > 1:
            under = [other.cells[i] for other in below for i in columns if other.cells[i]]
            counts = sum(is_figure(cell) or ticks(cell) is not None for cell in under)
            listed = any(
                is_pig_heading(cell) and any(position(other.cells[i]) for other in below)
                for i, cell in enumerate(row.cells)
            )
            first = [cell for other in below[:1] for i in columns if (cell := other.cells[i])]
            if listed or any(map(position, first)):
                return None
            kinds = {counted_position(row.cells[i]) for i in columns}
            return (
                index if len(kinds) > 2 or (len(kinds) == 2 and counts > len(under) / 2) else None
            )
        if any(sum(bool(position(r.cells[i])) for r in below) > 1 for i in columns):
            return None
    return None


def read_across(sheet: Sheet, start: int) -> Counter[str]:
    header, rows = sheet.rows[start], _without_summary(sheet.rows[start + 1 :])
    columns, keys, others = _columns(header, rows)
    sets: list[Counts] = []
    for index, row in enumerate(rows):
        row = line_up(row, header) if sheet.spaced else row
        cells = tuple([row.cells[i] for i in columns])
        labels = [row.cells[i] for i in others]
        digits = "".join(cells)
        if sheet.spaced or not digits.isdigit():
            if (
                len({counted_position(cell) for cell in row.cells} - {None}) > 2
                or row[1] == header[1]
            ):
                header = row  # the next group's table, whose columns may be in another order
                columns, keys, others = _columns(header, rows[index + 1 :])
                continue
            if _is_remark(row, sheet.spaced):
                continue
            if any(sums_up(row.cells[i], row.number, i) for i in columns):
                labels = ["Total" if "SUM" in digits.upper() else "Proportion"]
        if sheet.spaced and len(filled(row)) != len(filled(header)):
            labels, cells = _short_row(row, header, sets)
        _check_overflow(row, header, cells)
        sets.append(Counts(labels, keys, cells, (row.number,) * len(keys)))
    return add_up(sets)


def _columns(header: Row, rows: list[Row]) -> tuple[list[int], tuple[str, ...], list[int]]:
    """The columns of counts, their positions, and the columns that can label a row."""
    keys = {i: key for i, cell in enumerate(header.cells) if (key := counted_position(cell))}
    complete = set(POSITIONS) <= set(keys.values())
    for i, heading in enumerate(header.cells):
        if keys.get(i) in LABELS:
            if heading in header.cells[:i]:
                raise Unclear(header.number, f"two columns are headed {heading!r}. Keep one.")
            continue
        cells = filter(None, (row.cells[i] for row in rows))
        if not any(number(cell) or ticks(cell) for cell in islice(cells, 100)):
            keys.pop(i, None)
        elif (STATISTIC | SCORE).intersection(words(heading)):
            continue
        elif i in keys or mentions_position(heading) or nearest(heading, 0.8):
            if (
                keys.pop(i, None)
                and {"dot", "no_dot"} <= set(keys.values())
                and "total" in words(heading)
            ):
                continue
            raise Unclear(header.number, not_a_position(heading))
        elif is_heading(heading) or summary(heading) or heading.casefold() in ("#", "n", "no."):
            continue
        elif heading and (not complete and i > 0 or min(keys) < i < max(keys)):
            raise Unclear(header.number, not_a_position(heading))
        elif not complete and min(keys) < i < max(keys):
            raise Unclear(header.number, f"column {letter(i)} has counts but no heading. Add one.")
    # Whatever stands to the right of the counts is mostly sums and notes, which name nobody.
    first = min(keys, default=0)
    others = [
        i
        for i, heading in enumerate(header.cells)
        if i not in keys and (i < first or _names_rows(heading, [r.cells[i] for r in rows[-20:]]))
    ]
    return list(keys), tuple(keys.values()), others


def _names_rows(heading: str, cells: list[str]) -> bool:
    said = set(words(heading))
    if said & {"note", "comment", "remark"} or not heading:
        return any(summary(cell) in ("total", "statistic") for cell in cells)
    return bool(said & {"group", "team", "name"}) or not all(map(is_figure, filter(None, cells)))


def _without_summary(rows: list[Row]) -> list[Row]:
    """Cut off a list of totals by position that follows the data."""
    tail = rows[-30:]
    named = {position(filled(row)[0]): index for index, row in enumerate(tail) if filled(row)}
    if "dot" not in named or "no_dot" not in named:
        return rows
    start = min(named["dot"], named["no_dot"])
    while start and (
        position(filled(tail[start - 1])[0]) or not any(map(is_figure, tail[start - 1].cells))
    ):
        start -= 1
    stays = [r for r in tail[start:] if any(map(is_figure, r.cells)) and not position(filled(r)[0])]
    if len(rows) == len(tail) - start or not all(summary(filled(row)[0]) for row in stays):
        raise Unclear(
            tail[named["dot"]].number,
            "the positions run both across and down. Give a row to each group or toss instead.",
        )
    return rows[: len(rows) - len(tail) + start]


def _is_remark(row: Row, spaced: bool) -> bool:
    """Whether the row is a section's title or a footnote, with no counts in it."""
    said = filled(row)
    if spaced:
        return not any(is_figure(cell) or ticks(cell) for cell in said)
    if said != row.cells[:1] or is_figure(said[0]) or ticks(said[0]) is not None:
        return False
    if sum(word.isdigit() for word in words(said[0])) > 3:
        raise Unclear(row.number, "its counts are all in one cell. Give each its own column.")
    return is_heading(said[0]) or len(words(said[0])) > 2


def _short_row(row: Row, header: Row, sets: list[Counts]) -> tuple[list[str], tuple[str, ...]]:
    """In space-separated text, only a row with all of its counts and no name can be placed."""
    said = filled(row)
    width = sum(bool(counted_position(cell)) for cell in header.cells)
    if summary(said[0]) in ("total", "statistic") and sets:
        return said[:1], ("",) * width
    if (
        len(said) == width
        and sets
        and not is_figure("".join(sets[0].labels))
        and is_figure(said[0])
    ):
        return [], tuple(said)
    if len(said) == width + 1 == len(filled(header)) + 1 and not is_figure(said[0]):
        return said[:1], tuple(said[1:])
    raise Unclear(
        row.number,
        f"it has {len(said)} cells under {len(filled(header))} headings. "
        "With only spaces between cells, write 0 for a blank and each name as one word.",
    )


def _check_overflow(row: Row, header: Row, cells: tuple[str, ...]) -> None:
    """A stray separator pushes a row's last count past the headings."""
    if header.cells[-1]:
        return
    end = max(i for i, heading in enumerate(header.cells) if heading) + 1
    extra = row.cells[end]
    if extra.isdecimal() and extra not in cells[-1:] and counted_position(header.cells[end - 1]):
        counts = [number(cell) or 0 for cell in cells]
        pigs, touching = sum(counts[: len(POSITIONS)]), sum(counts[len(POSITIONS) :])
        if int(extra) not in (pigs, pigs + touching, pigs + 2 * touching, pigs / 2 + touching):
            raise Unclear(
                row.number, f"{extra!r} in column {letter(end)} has no heading. Move or head it."
            )
