"""Flat drawings made of outlined shapes, which can be shown as SVG or on matplotlib axes.

A drawing fills a square from -50 to 50, with y pointing down as it does in SVG.
"""

import re
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

INK = "#3b2530"
_CODES = {"M": Path.MOVETO, "L": Path.LINETO, "Q": Path.CURVE3, "C": Path.CURVE4}
_LETTERS = {int(code): letter for letter, code in _CODES.items()}


class Shape(NamedTuple):
    path: Path
    fill: str = "none"
    width: float = 2  # of the outline
    ink: str = INK


Drawing = list[Shape]


def outline(steps: str) -> Path:
    """A path in SVG's notation, using M, L, Q, C and Z with whole-number coordinates."""
    points, codes = [], []
    for letter, numbers in re.findall(r"([MLQC])([^A-Z]*)", steps):
        for x, y in re.findall(r"(-?\d+),(-?\d+)", numbers):
            points.append((float(x), float(y)))
            codes.append(_CODES[letter])
    if steps.endswith("Z"):
        return Path([*points, points[0]], [*codes, Path.CLOSEPOLY])
    return Path(points, codes)


def oval(x: float, y: float, across: float, down: float | None = None) -> Path:
    return Path.unit_circle().transformed(Affine2D().scale(across, down or across).translate(x, y))


def moved(drawing: Drawing, move: Affine2D) -> Drawing:
    return [shape._replace(path=shape.path.transformed(move)) for shape in drawing]


def to_svg(drawing: Drawing) -> str:
    """The elements that go inside an <svg> whose viewBox is "-50 -50 100 100"."""

    def steps(path: Path) -> str:
        return "".join(
            "Z"
            if code == Path.CLOSEPOLY
            else _LETTERS[int(code)] + " ".join(f"{v:.1f}" for v in xy)
            for xy, code in path.iter_segments(simplify=False)
        )

    return "".join(
        f'<path d="{steps(path)}" fill="{fill}" stroke="{ink}" stroke-width="{width}"/>'
        for path, fill, width, ink in drawing
    )


def to_axes(drawing: Drawing, ax: Axes, x: float, y: float, size: float) -> None:
    """Draw in a square of side `size` centred on (x, y). Set the limits of `ax` first."""
    place = Affine2D().scale(size / 100, -size / 100).translate(x, y)
    left, right = ax.transData.transform([(x, y), (x + size / 100, y)])[:, 0]
    points = abs(right - left) * 72 / ax.figure.dpi  # in one unit of the drawing
    for path, fill, width, ink in moved(drawing, place):
        patch = PathPatch(path, fc=fill, ec=ink, lw=width * points, clip_on=False)
        patch.set(capstyle="round", joinstyle="round")
        ax.add_artist(patch)
