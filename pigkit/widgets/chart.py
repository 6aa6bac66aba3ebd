"""A matplotlib chart that stays in its place and redraws quickly."""

import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

import ipywidgets as ui
import numpy as np
from numpy.typing import NDArray
from traitlets import Unicode

from pigkit.rules.errors import RuleError
from pigkit.views.style import STYLE, WIDTH, Axes, NoAxes

NO_CHART = b"""<svg xmlns="http://www.w3.org/2000/svg" width="740" height="56" viewBox="0 0 740 56">
<rect width="740" height="56" fill="#fff3cd"/><text x="14" y="34" font-family="sans-serif"
font-size="17" fill="#333">This chart could not be loaded. The words here say what it shows.</text>
</svg>"""


class Chart(ui.Image):
    """One kept figure, unknown to pyplot, at twice the screen's resolution.

    Axes, ticks and their labels take most of the time to draw. They are kept as a backdrop until
    one of them changes, and each frame paints only its lines, bars and notes over it.
    """

    # The browser shows a tooltip, our text alternative, only on a widget that has a description.
    description = Unicode().tag(sync=True)

    def __init__(
        self, height: float = 3, left: float = 0.85, bottom: float = 0.6, top: float = 0.15
    ) -> None:
        """Sizes are in inches. The margins hold the axes' labels."""
        super().__init__(format="png")
        self.add_class("pk-chart")
        self._height = height
        self._margins = (left / WIDTH, bottom / height, 0.97, 1 - top / height)
        self._ax: Any = None
        self._axes_drawn: object = None

    @contextmanager
    def frame(self) -> Iterator[Axes]:
        """Draw the next picture on these axes, and set their limits. The last one is wiped.

        A browser's Python may fail to fetch matplotlib. The chart then says so, and the block runs
        as far as it can with axes that draw nothing.
        """
        try:
            from matplotlib import rc_context
        except ImportError:
            self.format, self.value = "svg+xml", NO_CHART
            try:
                yield cast(Axes, NoAxes())
            except (ImportError, TypeError, ValueError) as error:
                if isinstance(error, RuleError):
                    raise
            return
        with rc_context(STYLE):
            if self._ax is None:
                self._make_axes()
            self._wipe()
            yield self._ax
            self._paint()
        self.format, self.value = "png", _png(np.asarray(self._canvas.buffer_rgba()))

    def _make_axes(self) -> None:
        from matplotlib.backends.backend_agg import FigureCanvasAgg
        from matplotlib.figure import Figure

        figure = Figure((WIDTH, self._height), dpi=200)
        figure.subplots_adjust(*self._margins)
        self._ax, self._canvas = figure.add_subplot(), FigureCanvasAgg(figure)

    def _marks(self) -> list[Any]:
        ax = self._ax
        legend = ax.get_legend()
        marks = [*ax.images, *ax.collections, *ax.patches, *ax.lines, *ax.artists, *ax.texts]
        return [*marks, legend] if legend else marks

    def _wipe(self) -> None:
        for mark in self._marks():
            mark.remove()
        self._ax.containers.clear()  # or a legend would list the bars of every frame so far
        self._ax.set_prop_cycle(None)
        self._ax.relim()

    def _paint(self) -> None:
        ax, marks = self._ax, self._marks()
        axes = [_appearance(ax.xaxis), _appearance(ax.yaxis), ax.get_title("left"), ax.get_title()]
        if axes != self._axes_drawn:
            for mark in marks:
                mark.set_visible(False)
            self._canvas.draw()
            self._backdrop, self._axes_drawn = self._canvas.copy_from_bbox(ax.figure.bbox), axes
        self._canvas.restore_region(self._backdrop)
        for mark in sorted(marks, key=lambda mark: mark.get_zorder()):
            mark.set_visible(True)
            ax.draw_artist(mark)


def _appearance(axis: Any) -> object:
    ticks = list(axis.get_majorticklocs())
    labels = axis.get_major_formatter().format_ticks(ticks)
    return tuple(axis.get_view_interval()), axis.get_label_text(), ticks, labels


def _png(pixels: NDArray[np.uint8]) -> bytes:
    """RGBA pixels as a PNG. Pillow tries filters on every row, which takes longer than drawing."""

    def chunk(data: bytes) -> bytes:
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    height, width, _ = pixels.shape
    rows = np.pad(pixels.reshape(height, -1), [(0, 0), (1, 0)])  # a leading 0 means "no filter"
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    chunks = [header, b"IDAT" + zlib.compress(rows.data, 1), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks))
