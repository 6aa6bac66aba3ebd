"""The course in a real JupyterLab, in Chromium."""

import os

import pytest

import pigkit as pk
from tests.lessons.course import LESSONS, NUMBERS, ROOT
from tools.lab import CHROMIUM, NO_BROWSER, lab


@pytest.fixture(scope="module")
def server():
    if not CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)
    with lab(ROOT / "lessons", pause=0.02) as running:
        yield running


def button(panel, label):
    return panel.get_by_role("button", name=label, exact=True)


def play_to_the_end(notebook, table):
    """Hold at 20, with the keyboard alone."""
    for _ in range(500):
        if table.locator(".pk-won").count():
            return [int(score) for score in table.locator(".pk-score").all_inner_texts()]
        total = int(table.locator(".pk-total b").inner_text())
        hold = total >= 20 or "Hold now" in table.inner_text()
        table.locator(".pk-hold" if hold else ".pk-move.pk-main").press("Enter")
        notebook.settle()
    pytest.fail("The game did not end.")


@pytest.mark.parametrize("game", ["Pig", "Pass the Pigs"])
def test_a_whole_game_in_a_narrow_window(server, game):
    with server.open(LESSONS[1].name, width=800) as notebook:
        notebook.run_all()
        title = notebook.page.locator(".pk-title").get_by_text(game, exact=True)
        table = notebook.page.locator(".pk", has=title)
        notebook.press(table, "Players and rules")
        table.get_by_label("Player 1", exact=True).fill("<b>Zoë</b>")
        notebook.press(table, "Start this game")
        assert table.locator(".pk-name").first.inner_text() == "<b>Zoë</b>"
        assert button(table, "Hold").is_disabled()

        scores = play_to_the_end(notebook, table)
        assert min(scores) < 100 <= max(scores)
        winner = ["<b>Zoë</b>", "Hamlet"][scores.index(max(scores))]
        assert f"Winner: {winner}!" in table.inner_text()
        assert button(table, "Roll").is_disabled()
        assert table.evaluate("card => card.scrollWidth <= card.clientWidth")
        assert notebook.faults() == []


@pytest.mark.parametrize("number", NUMBERS)
def test_a_lesson_runs_and_its_widgets_answer(server, number):
    with server.open(LESSONS[number].name) as notebook:
        notebook.run_all()
        panels = notebook.page.locator(".pk").all()
        assert len(panels) >= 7
        for panel in panels:
            for slider in panel.locator(".noUi-target:not([disabled]) [role=slider]").all():
                slider.press("ArrowRight")
            if (buttons := panel.locator("button:enabled:visible:not(.widget-upload)")).count():
                buttons.first.press("Enter")
        notebook.settle()
        for chart in notebook.page.locator(".pk-chart:visible").all():
            assert chart.evaluate("image => image.decode().then(() => image.naturalWidth)") > 1000
            assert chart.get_attribute("title")
        assert notebook.faults() == []


def test_a_tally_downloads_and_pools(server, tmp_path):
    with server.open(LESSONS[7].name) as notebook:
        notebook.run_all()
        tally = notebook.page.locator(".pk", has_text="Download CSV")
        for label in ("Dot 0", "Snouter 0"):
            notebook.press(tally, label)
        with notebook.page.expect_download() as download:
            tally.get_by_text("Download CSV").click()
        download.value.save_as(file := tmp_path / "group.csv")
        assert pk.read_landings(file) == pk.Landings({"dot": 1, "snouter": 1})

        with notebook.page.expect_file_chooser() as chooser:
            tally.get_by_text("Pool files").click()
        chooser.value.set_files(file)
        tally.get_by_text("2 by hand, 2 from files").wait_for()
        assert notebook.faults() == []


def test_an_error_in_a_callback_would_be_noticed(server):
    with server.open(LESSONS[3].name) as notebook:
        notebook.run_all()
        notebook.settle("widgets.waiting.np = None")
        notebook.slide(notebook.page.locator(".pk", has_text="The tree of a turn"), 2)
        assert "AttributeError" in "".join(notebook.faults())
