from xml.etree import ElementTree

import pytest
from matplotlib import pyplot, rcParams
from matplotlib.figure import Figure

import pigkit as pk
from pigkit.rules.landings import LABELS
from pigkit.views import art

TURN = pk.turn_distribution(pk.pig(), pk.hold_at(20))
PLOTS = [
    TURN.plot,
    pk.BALLARD.plot,
    pk.Landings({}).plot,
    pk.Distribution({3: 1}).plot,
    lambda ax=None: pk.plots.plot_intervals({r"$\oops$": (0.1, 0.2, 0.3)}, ax, "Rate"),
]


@pytest.mark.parametrize("plot", PLOTS)
def test_a_plot_draws_on_given_axes_and_returns_them(plot):
    ax, style, figures = Figure().add_subplot(), dict(rcParams), pyplot.get_fignums()
    assert plot(ax) is ax
    ax.figure.draw_without_rendering()
    assert ax.get_xlabel() and ax.get_label()
    assert dict(rcParams) == style and pyplot.get_fignums() == figures


def test_bars_are_as_tall_as_the_chances_and_the_figure_describes_them():
    ax = TURN.plot()
    heights = [path.vertices[:, 1].max() for path in ax.collections[0].get_paths()]
    assert heights == pytest.approx([float(chance) for _, chance in TURN.items()])
    assert "The mean is 8.14" in repr(ax.figure)
    pyplot.close(ax.figure)


def test_every_face_has_its_own_labelled_picture():
    faces = [*range(1, 21), "heads", "tails", *LABELS]
    pictures = [ElementTree.fromstring(art.svg(face)) for face in faces]
    assert all(picture.get("aria-label") for picture in pictures)
    assert len({b"".join(map(ElementTree.tostring, p)) for p in pictures}) == len(faces)
