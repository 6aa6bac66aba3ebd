"""How long `read_landings` takes over 100,000 tosses: python -m tests.benchmarks.reading"""

import csv
import random
import tempfile
import time
from collections import Counter
from pathlib import Path

from openpyxl import Workbook

import pigkit as pk

TOSSES = 100_000
KEYS = list(pk.KERN.counts)


def save(rows, path):
    if path.suffix == ".xlsx":
        book = Workbook()
        sheet = book.active
        for row in rows:
            sheet.append(row)
        book.save(path)
    elif path.suffix == ".txt":
        path.write_text("\n".join(map(" ".join, rows)), encoding="utf-8")
    else:
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)


def main():
    pigs = random.Random(1).choices(KEYS, list(pk.KERN.counts.values()), k=2 * TOSSES)
    tosses = list(zip(pigs[::2], pigs[1::2], strict=True))
    pairs = [("pig 1", "pig 2"), *tosses]
    form = [
        (f"2026-03-05 {n // 3600 % 24}:{n // 60 % 60:02}:{n % 60:02}", f"Pupil {n % 150}", *toss)
        for n, toss in enumerate(tosses)
    ]
    across = [(n, *(toss.count(key) or "" for key in KEYS)) for n, toss in enumerate(tosses, 1)]
    files = {
        "a toss a row.csv": pairs,
        "a form's responses.csv": [("Timestamp", "Name", "Pig 1", "Pig 2"), *form],
        "a pig a row.csv": [("position",), *zip(pigs, strict=True)],
        "a column a position.csv": [("Toss", *KEYS), *across],
        "a toss a row.txt": pairs,
        "a toss a row.xlsx": pairs,
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, rows in files.items():
            path = Path(folder, name)
            save(rows, path)
            times = []
            for _ in range(3):
                start = time.process_time()
                data = pk.read_landings(path)
                times.append(time.process_time() - start)
                assert data == pk.Landings(Counter(pigs))
            print(f"{name:26}{path.stat().st_size / 1e6:5.1f} MB{min(times):6.2f} s of CPU")


if __name__ == "__main__":
    main()
