"""What `import pigkit` offers, and that docs/reference.md tells the truth about it."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

import pigkit as pk

REFERENCE = (Path(__file__).parents[1] / "docs" / "reference.md").read_text(encoding="utf-8")


def test_charts_and_widgets_load_only_on_first_use():
    script = """
import sys, pigkit as pk
pk.simulate_games(pk.pig(20), [pk.solve(pk.pig(20)), pk.hold_at(20)], 10)
assert not {"matplotlib", "ipywidgets", "openpyxl", "IPython"} & set(sys.modules)
assert pk.plots.__name__ == "pigkit.views.plots" and pk.widgets.__name__ == "pigkit.widgets"
assert callable(pk.read_landings)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(AttributeError, match="Did you mean 'simulate_games'"):
        pk.simulate_game  # noqa: B018


def test_the_reference_covers_every_public_name():
    assert [name for name in pk.__all__ if not re.search(rf"\b{name}\b", REFERENCE)] == []


def test_the_examples_in_the_reference_run():
    text = re.sub(r"(?m)^```.*$", "", REFERENCE)
    examples = doctest.DocTestParser().get_doctest(text, {}, "reference.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted and not failed


def test_the_example_in_the_readme_prints_what_its_comments_say(capsys):
    readme = (Path(__file__).parents[1] / "README.md").read_text(encoding="utf-8")
    example = re.search(r"(?s)```python\n(.*?)```", readme)[1]
    exec(example, {})
    said = [float(number) for number in re.findall(r"# ([\d.]+)", example)]
    assert [float(line) for line in capsys.readouterr().out.split()] == pytest.approx(said, 1e-3)
