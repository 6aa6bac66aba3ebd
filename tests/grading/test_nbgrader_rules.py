"""An ordinary nbgrader master gets nbgrader's marks, or is refused before it is handed out."""

import pytest

from pigkit import RuleError
from tests.grading.builders import (
    MASTER,
    answered,
    as_bytes,
    cell,
    code,
    in_process,
    marker_for,
    points,
    question,
    released,
    solved,
)

TENTHS = "score = 0\nfor n in range(10):\n    score += 0.1 * (n in digits)\nscore"
COMPLAIN = "import sys\nif total != 6:\n    print('wanted 6', file=sys.stderr)"
WARN = "import warnings\nif double(2) != 4:\n    warnings.warn('no')"
STYLES = [
    *question("tenths", "List the digits.", solved("digits = range(10)"), TENTHS),
    *question("stderr", "Add 1, 2 and 3.", solved("total = 6"), "total", COMPLAIN),
    *question("warns", "Double.", solved("def double(n): return 2 * n"), WARN),
    *question("large", "Is 50 even?", solved("half = 25"), "assert half % 1 == 0\nhalf", points=30),
    *question("no mark", "A number.", solved("big = 99"), "assert big\nbig", points=2),
    *question(
        "quiet", "A chance.", solved("p = 0.5"), "import asyncio\nawait asyncio.sleep(0)\np;"
    ),
]


def test_partial_credit_and_stderr(tmp_path):
    marker = marker_for(tmp_path, STYLES)
    (remark,) = marker.remarks
    assert "only 25 of 30 for large" in remark

    def mark(*answers):
        ids = [f"{test.id}_answer" for test in marker.master.tests]
        return marker.mark(as_bytes(answered(STYLES, dict(zip(ids, answers, strict=True)))), "")

    noisy = "import sys\ndef double(n):\n    print(n, file=sys.stderr)\n    return n + n"
    right = mark("digits = range(10)", "total = 6", noisy, "half = 25", "big = 1", "p = 0.25")
    assert points(right) == [1, 1, 1, 25, 2, 1]
    wrong = mark("digits = []", "total = 5", "double = abs", "half = 0.5", "big = 0", None)
    assert points(wrong) == [0, 0, 0, 0, 0, 0]
    assert "wanted 6" in wrong.verdicts["stderr"].detail
    assert "wanted 6" not in wrong.verdicts["stderr"].message
    assert points(mark("digits = [1, 2, 3]", *[None] * 5))[0] == 0.3


def test_a_master_that_itself_writes_to_stderr_is_warned_of(tmp_path):
    master = question("q", "One.", solved("n = 1"), "import sys\nsys.stderr.write('OK');")
    marker = marker_for(tmp_path, master)
    assert "writes to stderr" in marker.remarks[0]
    assert points(marker.mark(as_bytes(answered(master, {"q_answer": "n = 1"})), "")) == [1]


@in_process()
def test_a_master_edited_as_text_is_read_as_kindly_as_a_submission(tmp_path):
    content = as_bytes([*MASTER, {"cell_type": "markdown"}]).replace(b"Four faces", b"Four\tfaces")
    (tmp_path / "master.ipynb").write_bytes(content)
    marker = marker_for(tmp_path, tmp_path / "master.ipynb")
    assert points(marker.mark(as_bytes(answered()), "")) == [1, 2, 4]


@in_process()
def test_a_courses_own_markers_hide_what_they_should(tmp_path):
    (tmp_path / "nbgrader_config.py").write_text(
        "c = get_config()\n"
        'c.ClearHiddenTests.begin_test_delimeter = "PSST"\n'
        "c.ClearHiddenTests.end_test_delimeter = 'PSST OVER'\n"
        '# c.ClearSolutions.begin_solution_delimeter = "safe"\n',
        encoding="utf-8",
    )
    path = tmp_path / "source" / "week" / "master.ipynb"
    path.parent.mkdir(parents=True)
    content = as_bytes(MASTER).replace(b"BEGIN HIDDEN TESTS", b"PSST")
    path.write_bytes(content.replace(b"END HIDDEN TESTS", b"PSST OVER"))
    marker = marker_for(tmp_path, path)
    assert not [part for part in marker.master.parts if "0.31640625" in part.released]
    result = marker.mark(as_bytes(answered(q2_answer="def survive(n):\n    return 1")), "")
    assert result.verdicts["q2"].message == "Your answer failed a hidden test."


@pytest.mark.parametrize(
    ("master", "message"),
    [
        (as_bytes(released()), "Is this a student's copy"),
        (as_bytes(MASTER).replace(b"7 / 16", b"7 / 15"), "fails its own test q3"),
        (as_bytes(MASTER).replace(b'"q2"', b'"q1"'), "a grade_id of its own"),
        (as_bytes(MASTER).replace(b'"points": 4', b'"points": "x"'), "needs points"),
        (as_bytes(MASTER).replace(b"check(bust, 7 / 16)", b"### AUTOTEST bust"), "as asserts"),
        (as_bytes(MASTER).replace(b"BEGIN HIDDEN TESTS", b"START SECRET"), "would hide nothing"),
        (as_bytes(MASTER).replace(b"3 / 4", b"float(open('../p.txt').read())"), "FileNotFound"),
        (as_bytes(MASTER, kernelspec={"language": "R"}), "Only Python"),
        (as_bytes([code("1"), cell("markdown", "Hello.")]), "no graded nbgrader cells"),
        (b"%PDF", "cannot be read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_honoured_is_refused(tmp_path, master, message):
    path = tmp_path / "masters" / "master.ipynb"
    path.parent.mkdir()
    path.write_bytes(master)
    (tmp_path / "p.txt").write_bytes(b"0.75")
    with pytest.raises(RuleError, match=message):
        marker_for(tmp_path, path)
