"""From the bytes of an .xlsx file to its sheets."""

import io
import re
import warnings
import zipfile
from typing import Any

from pigkit.reading.figures import thousands
from pigkit.reading.parts import Unclear
from pigkit.reading.rows import Formula
from pigkit.reading.sheets import INVISIBLE, Sheet

MOST_UNPACKED = 100_000_000
REFERENCE = re.compile(r"[A-Za-z]\$?\d|[A-Z]:\$?[A-Z]|\[")  # B2, B:B or Table[Dot]


def read_workbook(content: bytes) -> list[Sheet]:
    from openpyxl import load_workbook

    file = io.BytesIO(content)
    try:
        if sum(part.file_size for part in zipfile.ZipFile(file).infolist()) > MOST_UNPACKED:
            raise Unclear(
                0, f"it unpacks to more than {MOST_UNPACKED // 10**6} MB. Save it as CSV."
            )
        with warnings.catch_warnings(action="ignore"):  # about styles and drop-down lists
            sheets = [_read(each) for each in load_workbook(file, read_only=True).worksheets]
            for sheet in sheets:
                if any(cell[:1] == "=" for row in sheet.rows for cell in row.cells):
                    _fill_in(sheet, load_workbook(file, read_only=True, data_only=True)[sheet.name])
        return sheets
    except Unclear:
        raise
    except Exception as error:  # openpyxl has no one error for a file that it cannot read
        advice = "From Numbers, LibreOffice or any other program, export it as CSV or .xlsx."
        raise Unclear(0, f"it is damaged, or is not an .xlsx workbook. {advice}") from error


def _text(value: object) -> str:
    if isinstance(value, float):
        text = f"{value:.12g}"
        return text + "0" if thousands(text) else text  # 1.125 is certainly not 1,125
    value = getattr(value, "text", value)  # an array formula
    return "" if value is None else str(value).translate(INVISIBLE)


def _read(worksheet: Any) -> Sheet:
    if worksheet.sheet_state != "visible":
        return Sheet(worksheet.title, hidden=True)
    worksheet.reset_dimensions()  # some programs state a size that leaves rows out
    return Sheet(worksheet.title).fill(map(_text, row) for row in worksheet.values)


def _fill_in(sheet: Sheet, worksheet: Any) -> None:
    """Replace formulas by their saved values, and mark the figures that come from other cells."""
    rows = {row.number: row.cells for row in sheet.rows}
    worksheet.reset_dimensions()
    for number, saved in enumerate(worksheet.iter_rows(), 1):
        for column, source in enumerate(rows.get(number, ())):
            if source.startswith("="):
                value, wordy = saved[column].value, saved[column].data_type in ("s", "str")
                text = _text(value).strip() if wordy or value is not None else source
                refers = REFERENCE.search(source) and not wordy
                rows[number][column] = Formula(text) if refers else text
    sheet.rows = [row for row in sheet.rows if row.filled]
