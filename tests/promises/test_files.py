"""What a release stored opens whole. A folder of samples is named after their release."""

import csv
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat
import pytest

import pigkit as pk

KEPT = Path(__file__).parent / "samples" / "967c0cf"


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def shown(notebook):
    """The plain text of each output, and the name of each error."""
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    return [o.get("ename") or o.get("text") or o["data"]["text/plain"] for o in outputs]


def run_again(name):
    notebook = nbformat.read(KEPT / name, 4)
    before = shown(notebook)
    nbclient.execute(notebook, allow_errors=True, store_widget_state=False)
    return before, shown(notebook)


def test_a_tally_reads_alike():
    data = pk.read_landings(KEPT / "tally.csv")
    assert list(data.counts.values()) == [26, 41, 24, 6, 3, 0]
    assert (data.oinkers, data.piggybacks) == (1, 0)


def test_a_saved_lesson_runs_alike():
    before, after = run_again("lesson.ipynb")
    assert after == before


def test_answered_homework_gets_the_same_instant_verdicts():
    before, after = run_again("ada.ipynb")
    scores = [re.findall(r"(\d+) of 17", "\n".join(outputs)) for outputs in (before, after)]
    assert scores[0] == scores[1] == ["0", "2", "5", "7", "9", "11", "13", "15"]


def test_answered_homework_and_its_written_marks_are_marked_alike(tmp_path):
    shutil.copy(KEPT / "marks.csv", tmp_path)
    grade = ["grade", KEPT / "master.ipynb", KEPT / "ada.ipynb", "--out", tmp_path]
    subprocess.run([sys.executable, "-m", "pigkit", *grade], check=True)
    for name, may_change in (("grades.csv", "status"), ("marks.csv", "id")):
        [old], [new] = rows(KEPT / name), rows(tmp_path / name)
        del old[may_change]
        assert old.items() <= new.items()
    [page] = (tmp_path / "feedback").glob("*.html")
    assert "Хорошо, but say why." in page.read_text(encoding="utf-8")


@pytest.mark.slow
def test_a_master_is_still_released(tmp_path):
    release = ["release", KEPT / "master.ipynb", "--out", tmp_path]
    subprocess.run([sys.executable, "-m", "pigkit", *release], check=True)
    copy = (tmp_path / "master.ipynb").read_text(encoding="utf-8")
    assert "sealed_check" in copy and "BEGIN SOLUTION" not in copy
