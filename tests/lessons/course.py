"""The lessons as text."""

import json
import re
from pathlib import Path

from pigkit.teaching.questions import of_lesson

ROOT = Path(__file__).parents[2]
LESSONS = {int(path.name[:2]): path for path in sorted(ROOT.glob("lessons/*.ipynb"))}
NUMBERS = range(1, 13)


def notebook(path):
    return json.loads(path.read_text(encoding="utf-8"))


def sources(path, kind):
    cells = notebook(path)["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == kind]


def plain(text):
    """Without emphasis, links or line breaks."""
    text = re.sub(r"\[[^]]*\]\([^)]*\)|</?b>|\*|\\(?=%)", "", text)
    return " ".join(text.split())


def everything_said(number):
    """A lesson's prose, with its questions' worked answers and advice."""
    parts = sources(LESSONS[number], "markdown")
    for question in of_lesson(number).values():
        parts += [question.worked, *filter(None, getattr(question, "options", {}).values())]
    return plain(" ".join(parts))
