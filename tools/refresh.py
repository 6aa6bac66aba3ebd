"""Refresh the lessons' stored outputs: python -m tools.refresh [LESSON.ipynb ...]

Each lesson is run in JupyterLab, and each widget is replaced by a picture of itself, so that the
lesson reads well with no kernel. A cell's metadata can pose its widget first: {"pigkit": {"press":
["Roll", "Hold"]}} presses those buttons, and {"pigkit": {"slide": 20}} moves its first slider.
"""

import io
import sys
from base64 import b64encode
from pathlib import Path
from typing import Any

import nbformat
from PIL import Image
from playwright.sync_api import Locator

from tools.lab import CHROMIUM, NO_BROWSER, Notebook, lab

LESSONS = Path(__file__).parents[1] / "lessons"
WIDGET = "application/vnd.jupyter.widget-view+json"
SCALE = 1.5
STAMP = """
.pk { padding-top: 34px !important; border-radius: 0 !important; }
.pk::after { content: "This is a picture. To use it, run the cells: Run ▸ Run All Cells.";
  position: absolute; inset: 0 0 auto 0; padding: 3px; background: #fff3cd; color: #333;
  font-size: 14px; text-align: center; }
.pk :focus-visible, .pk button { outline: none !important; box-shadow: none !important; }
"""


def picture(panel: Locator) -> tuple[str, dict[str, int]]:
    """A PNG in 128 colours, which is a third of the size, and the width to show it at."""
    image = Image.open(io.BytesIO(panel.screenshot())).convert("RGB")
    small = image.quantize(128, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    small.save(png := io.BytesIO(), "png", optimize=True)
    return b64encode(png.getvalue()).decode(), {"width": round(image.width / SCALE)}


def refreshed(notebook: Notebook, stored: Any) -> Any:
    notebook.run_all()
    notebook.page.add_style_tag(content=STAMP)
    for index, (cell, ran) in enumerate(zip(stored.cells, notebook.json()["cells"], strict=True)):
        if cell.cell_type != "code":
            continue
        cell.execution_count, cell.outputs = ran["execution_count"], []
        for output in ran["outputs"]:
            if WIDGET in output.get("data", {}):
                panel = notebook.cell(index).locator(".pk")
                pose = cell.metadata.get("pigkit", {})
                for label in pose.get("press", []):
                    notebook.press(panel, label)
                if "slide" in pose:
                    notebook.slide(panel, pose["slide"])
                notebook.page.mouse.move(0, 0)
                png, size = picture(panel)
                output["data"] = {"image/png": png, "text/plain": output["data"]["text/plain"]}
                output["metadata"] = {"image/png": size}
            cell.outputs.append(nbformat.from_dict(output))
    if faults := notebook.faults():
        sys.exit("The lesson has faults, and was left as it was:\n" + "\n".join(faults))
    return stored


def main(names: list[str]) -> None:
    if not CHROMIUM:
        sys.exit(NO_BROWSER)
    paths = [LESSONS / Path(name).name for name in names] or sorted(LESSONS.glob("*.ipynb"))
    stored = {path: nbformat.read(path, 4) for path in paths}
    with lab(LESSONS) as server:
        for path, lesson in stored.items():
            with server.open(path.name, scale=SCALE) as notebook:
                nbformat.write(refreshed(notebook, lesson), path)
            print(f"{path.name}: {path.stat().st_size // 1000} kB", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
