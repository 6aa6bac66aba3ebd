import re
from base64 import b64decode
from datetime import datetime

import ipywidgets as ui

import pigkit as pk
from pigkit import widgets
from tests.widgets.controls import choose, html, parts, press, text


def upload(tally, **files):
    if ui.__version__.startswith("7"):
        value = {f"{name}.csv": {"content": data} for name, data in files.items()}
    else:
        more = {"type": "text/csv", "size": 0, "last_modified": datetime.now()}
        value = [{"name": f"{n}.csv", "content": memoryview(d), **more} for n, d in files.items()]
    tally._upload.set_trait("value", value)


def download(tally):
    return b64decode(re.search(r'data:text/csv;base64,([^"]+)', html(tally))[1])


def test_pictures_count_and_undo_takes_back_even_a_fresh_start():
    tally = widgets.tally()
    press(tally, "Dot 0", "Dot 1", "Snouter 0", "Oinker 0", "Trotter 0", "Undo")
    counted = pk.Landings({"dot": 2, "snouter": 1}, oinkers=1)
    assert tally.landings == counted
    assert "Leaning Jowler 0.0% to 56.1%" in text(tally)
    press(tally, "Start again")
    assert tally.landings.pigs == 0
    press(tally, "Undo")
    assert tally.landings == counted


def test_virtual_tosses_are_marked_as_virtual_and_can_be_played_on():
    tally = widgets.tally()
    press(tally, "Toss 50 times", "Toss virtual pigs")
    assert tally.landings.pigs / 2 + tally.landings.oinkers == 51
    assert f"{tally.landings.pigs} virtual" in text(tally)
    assert 0.5 < pk.solve(pk.pass_the_pigs(30, tally.landings)).win_probability() < 0.7


def test_published_samples_are_shown_on_request():
    tally = widgets.tally()
    before = parts(tally, ui.Image)[0].value
    choose(tally, "Show published samples", True)
    assert parts(tally, ui.Image)[0].value != before


def test_the_download_reads_back(tmp_path):
    tally = widgets.tally()
    press(tally, "Toss 50 times", "Piggy Back 0")
    (tmp_path / "tally.csv").write_bytes(download(tally))
    assert pk.read_landings(tmp_path / "tally.csv") == tally.landings


def test_good_files_are_pooled_once_and_bad_ones_named():
    tally, good = widgets.tally(), b"position,count\ndot,3\ntrotter,1\n"
    upload(tally, a=good, b=good, **{"<i>c": b"position,count\ndot,-3\n"})
    assert tally.landings == pk.Landings({"dot": 6, "trotter": 2})
    assert "Added 2 of 3" in text(tally) and "<i>c.csv" in text(tally)
    assert "<i>" not in html(tally)
    upload(tally, a=good)
    assert tally.landings.pigs == 8 and "a.csv is in the pool already" in text(tally)
