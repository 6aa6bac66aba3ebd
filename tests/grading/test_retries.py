"""Any amount of rearranging keeps the marks. The real agent runs here, in the tests' process."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.grading.builders import (
    MASTER,
    RIGHT,
    answered,
    as_bytes,
    cell,
    code,
    in_process,
    marker_for,
    place,
    question,
    released,
    solved,
)

SCRATCH = ["1 +", "1 / 0", "check = None", "faces = math = 0", "print(safe, bust)", "del check"]


def mark(master, cells):
    with in_process():
        return master.mark(as_bytes(cells), "")


def outcomes(master, cells):
    return [verdict.outcome for verdict in mark(master, cells).verdicts.values()]


@st.composite
def rearranged(draw, **changes):
    cells = []
    for blank, done in zip(released(), answered(**changes), strict=True):
        if blank == done:
            cells += [done] * draw(st.integers(0, 2))
        else:
            retyped = code(done["source"]) if done["cell_type"] == "code" else done
            cells += draw(st.sampled_from([[done], [done, done], [retyped], [blank, retyped]]))
    cells += map(code, draw(st.lists(st.sampled_from(SCRATCH), max_size=3)))
    if draw(st.booleans()):
        cells = [each | {"metadata": {}} for each in cells]
    return draw(st.permutations(cells))


@pytest.fixture(scope="module")
def master(tmp_path_factory):
    return marker_for(tmp_path_factory.mktemp("exam"))


@settings(max_examples=100)
@given(cells=rearranged())
def test_right_answers_stay_right(master, cells):
    assert outcomes(master, cells) == ["right"] * 3


@settings(max_examples=30)
@given(cells=rearranged(q2_answer=RIGHT["q2_answer"].replace("3 / 4", "1 / 4")))
def test_wrong_answers_stay_wrong(master, cells):
    assert outcomes(master, cells) == ["right", "wrong", "wrong"]


def retyped_as(kind, grade_id, source):
    cells = answered()
    cells[place(cells, grade_id)] |= {"cell_type": kind, "source": source}
    return cells


@pytest.mark.parametrize(
    "cells",
    [
        answered(q1_answer="safe = _", after={"setup": ["1 - 1 / 4"]}),
        answered(q1_answer="safe = 3 / sides", after={"q4": ["sides = two * 2", "two = 2"]}),
        answered(q1_answer="safe = three() / 4", after={"q4": ["def three(): return 3"]}),
        answered(q1_answer="safe = 1 - p", after={"setup": ["p = 0.5"], "q4": ["p = 0.25"]}),
        answered(q1_answer="safe = 0.75\nsafe = ..."),
        answered(q1_answer="safe = 0.75\nraise NotImplementedError()"),
        answered(after={"q2_answer": ["def survive(n):\n    pass  # Replace this line."]}),
        answered(
            q1_answer="from google.colab import drive as d\nx = d.mount('/')\nx.y\nsafe = 0.75"
        ),
        answered(q1_answer=None, after={"q4": ["safe = 0.75", "safe = None"]}),
        answered(after={"q2_answer": ["survive = 0"], "q3_answer": ["del bust"]}),
        retyped_as("markdown", "q2_answer", RIGHT["q2_answer"]),
        retyped_as("markdown", "q1_answer", "```python\nsafe = 0.75\n```"),
        retyped_as("raw", "q3_answer", RIGHT["q3_answer"]),
    ],
)
def test_an_answer_that_worked_for_the_student_keeps_its_marks(master, cells):
    assert outcomes(master, cells) == ["right"] * 3


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("raise NotImplementedError()\nsafe = 0.75", "Delete that line"),
        ("safe = 75%", "For 25%, write 0.25.\nIn the line: safe = 75%"),
        ("1 / 0\nsafe = 0.75", "ZeroDivisionError"),
    ],
)
def test_an_answer_that_never_ran_says_why(master, answer, message):
    verdict = mark(master, answered(q1_answer=answer)).verdicts["q1"]
    assert verdict.outcome == "error" and message in verdict.message


@pytest.mark.parametrize(
    "scratch",
    [
        "x = 1",
        "middle(rolls)",
        "rolls.sort()",
        "rolls = [1, 2, 3]",
        "middle = middle",
        "n = middle(rolls)",
    ],
)
def test_a_second_try_gains_nothing_from_what_the_first_did(tmp_path, scratch):
    test = "before = list(rolls)\nassert middle(rolls) == 2\nassert rolls == before"
    cells = [
        cell("code", "rolls = [3, 1, 2]", "setup", locked=True),
        *question("q", "The median.", solved("def middle(xs): return sorted(xs)[1]"), test),
    ]
    with in_process():
        master = marker_for(tmp_path, cells)
    sorts = {"q_answer": "def middle(xs):\n    xs.sort()\n    return xs[1]"}
    assert outcomes(master, answered(cells, sorts, after={"q": [scratch]})) == ["wrong"]


def test_feedback_names_every_wrong_part_and_only_the_rolls_that_a_student_may_see(tmp_path):
    checks = """from pigkit.homework import check
check("a", 1, "Not a.")
check("b", 2, "Not b.")
check("turn(1)", 4, "Follow these rolls.", dice=[4], seal=True)
check("turn(2)", 5, "Again.", dice=[5], seal=True)
check(f"other({2 + 1})", 5, "Any rolls.", dice=[5])"""
    model = "from random import *\na, b = 1, 2\nturn = other = lambda n: randint(1, 6)"
    cells = question("q", "All.", solved(model), "", checks)
    with in_process():
        master = marker_for(tmp_path, cells)
    wrong = model.replace("1, 2", "0, 0") + " + 9"
    assert mark(master, answered(cells, {"q_answer": wrong})).verdicts["q"].message.split("\n") == [
        "a: Not a.",
        "b: Not b.",
        "turn: Follow these rolls.",
        "The check tried turn(1) with the roll 4, and got 13.",
        "other: Any rolls.",
    ]


@pytest.mark.parametrize(
    ("old", "new", "flagged"),
    [
        ("within two rolls", "within three rolls", True),
        ("faces = [1, 2, 3, 4]", "faces = [1, 2, 3, 6]", True),
        ("the 1 loses the turn.", "the 4 loses the turn. Good luck!", True),
        ("## 1. One roll (1 point)", "## 2. One roll (1 point)", False),
        ("Why is a 1 never due?", "Why is a 1 never due? Why is a 2 never due?", False),
        ("Write a function for", "Write 1 function, giving", False),
    ],
)
def test_a_copy_with_other_numbers_is_flagged(master, old, new, flagged):
    assert any(old in each["source"] for each in MASTER)
    cells = [each | {"source": each["source"].replace(old, new)} for each in answered()]
    assert any("other numbers" in note for note in mark(master, cells).notes) == flagged
