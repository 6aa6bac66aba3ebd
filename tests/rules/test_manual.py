import re
from pathlib import Path

import pigkit as pk

MANUAL = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")


def test_the_examples_run():
    names = {}
    for example in re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL):
        exec(example, names)
    assert names["risky_six"].goal == 50


def test_the_scoring_table_agrees_with_the_game():
    rows = dict(re.findall(r"^\| \*\*(.+?)\*\* \| (.+) \|$", MANUAL, re.MULTILINE))
    assert len(rows) == 6
    for first, cells in rows.items():
        outcomes = [pk.pass_the_pigs()._read((first, second)).outcome for second in rows]
        assert cells.split(" | ") == [str(each.points or each.name) for each in outcomes]
