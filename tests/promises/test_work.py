"""Work that version 0.2.0 stored, in a lesson's boxes and in a results folder, carries on."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from pigkit import widgets
from pigkit.teaching import quiz
from pigkit.widgets.memory import memory
from tests.promises.test_files import KEPT as FIRST
from tests.promises.test_files import rows
from tests.widgets.controls import html

KEPT = Path(__file__).parent / "samples" / "0.2.0"
PANELS = json.loads((KEPT / "panels.json").read_text(encoding="utf-8"))
HANDED_IN = "ba34b7656e0b302c6ccda00723997af4.ipynb"  # Ada's homework, as the register names it


@pytest.mark.parametrize("call", PANELS)
def test_a_box_shows_its_work_and_stores_it_again_unchanged(call, monkeypatch):
    def make():
        return eval(call, {"widgets": widgets, "quiz": quiz})

    untouched = html(make())
    monkeypatch.setattr(memory, "states", json.loads(json.dumps(PANELS[call])))
    monkeypatch.setattr(memory, "damaged", set())
    monkeypatch.setattr(memory, "changed", lambda: None)
    panel = make()
    panel.remember()
    assert not memory.damaged and memory.states == PANELS[call]
    assert html(panel) != untouched


def test_late_work_joins_a_results_folder_and_its_marks_stay(tmp_path):
    out = shutil.copytree(KEPT / "results", tmp_path / "results")
    shutil.copy(FIRST / "ada.ipynb", out / ".handed-in" / HANDED_IN)
    late = tmp_path / "ben.ipynb"
    adas = (FIRST / "ada.ipynb").read_bytes()
    late.write_bytes(re.sub(rb"I would choose[^.]*", b"No idea", adas))
    grade = ["grade", FIRST / "master.ipynb", late, "--out", out]
    subprocess.run([sys.executable, "-m", "pigkit", *grade], check=True)
    for name in ("grades.csv", "marks.csv", "students.csv"):
        [old], [ada, ben] = rows(KEPT / "results" / name), rows(out / name)
        assert old.items() <= ada.items() and ben["student"] == "ben"
    assert not rows(out / "marks.csv")[1]["mark"]
