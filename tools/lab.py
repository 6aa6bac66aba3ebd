"""A real JupyterLab in headless Chromium, for the browser tests and the lessons' pictures."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Locator, Page, sync_playwright

CHROMIUM = (
    os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
)
NO_BROWSER = (
    "Chromium was not found. Install it, or set CHROMIUM to the path of Chrome or Chromium."
)
PATIENCE = 120  # seconds, for anything at all on a busy machine
OVERRIDES = {
    "docmanager-extension/plugin": {"autosave": False},
    "notebook-extension/tracker": {"windowingMode": "none"},  # keep every cell in the page
    "apputils-extension/notification": {"fetchNews": "false"},
}
NOTEBOOK = "jupyterapp.shell.currentWidget"


class Notebook:
    """One notebook, open in its own browser tab."""

    def __init__(self, page: Page) -> None:
        self.page = page

    def command(self, name: str, **arguments: object) -> None:
        run = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(run, [name, arguments])

    def settle(self, code: str = "") -> None:
        """Wait until the kernel has answered all that was sent, then `code`, and has been shown."""
        self.page.evaluate(
            f"""async code => {{
                const kernel = {NOTEBOOK}.sessionContext.session.kernel;
                await kernel.requestExecute({{code, silent: true}}).done;
            }}""",
            code,
        )
        self.page.wait_for_timeout(150)
        self.page.wait_for_function("!document.querySelector('.pk-busy')")

    def run_all(self) -> None:
        self.command("notebook:run-all-cells")
        self.settle()
        live = sum(
            "application/vnd.jupyter.widget-view+json" in output.get("data", {})
            for cell in self.json()["cells"]
            for output in cell.get("outputs", [])
        )
        self.page.wait_for_function(f"document.querySelectorAll('.pk').length == {live}")

    def press(self, panel: Locator, label: str) -> None:
        panel.get_by_role("button", name=label, exact=True).first.click()
        self.settle()

    def slide(self, panel: Locator, value: int) -> None:
        """Move the panel's first slider to `value`, by keyboard."""
        handle = panel.get_by_role("slider").first
        while gap := value - float(handle.get_attribute("aria-valuenow") or 0):
            handle.press("ArrowRight" if gap > 0 else "ArrowLeft")
            self.settle()

    def cell(self, index: int) -> Locator:
        return self.page.locator(".jp-Notebook .jp-Cell").nth(index)

    def json(self) -> Any:
        return self.page.evaluate(f"{NOTEBOOK}.model.toJSON()")

    def faults(self) -> list[str]:
        """Errors and warnings from cells, broken widgets and callbacks (in Lab's log)."""
        found = [
            output.get("evalue") or "".join(output["text"])
            for cell in self.json()["cells"]
            for output in cell.get("outputs", [])
            if output["output_type"] == "error" or output.get("name") == "stderr"
        ]
        found += self.page.locator(".jupyter-widgets-error-widget").all_inner_texts()
        self.command("logconsole:open")
        self.page.wait_for_timeout(400)
        found += self.page.locator(".jp-LogConsolePanel .jp-OutputArea-output").all_inner_texts()
        self.command("logconsole:open")
        return found


class Lab:
    def __init__(self, browser: Browser, url: str, token: str) -> None:
        self._browser, self._url, self._token = browser, url, token

    @contextmanager
    def open(self, path: str, width: int = 1100, scale: float = 1) -> Iterator[Notebook]:
        """`path` is relative to the server's folder. The file itself is never changed."""
        page = self._browser.new_page(
            viewport={"width": width, "height": 1100}, device_scale_factor=scale
        )
        page.set_default_timeout(PATIENCE * 1000)
        try:
            page.goto(f"{self._url}lab/tree/{path}?reset&token={self._token}")
            kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
            page.wait_for_function(f"{kernel}?.status == 'idle'")
            page.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")
            yield Notebook(page)
            page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
        finally:
            page.close()


@contextmanager
def lab(root: Path, seed: int = 4, pause: float = 0) -> Iterator[Lab]:
    """Serve `root` on this machine only, with private settings and the widgets' dice seeded.

    `pause` is the number of seconds that a computer player takes over a move.
    """
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        home = Path(name)
        for plugin, settings in OVERRIDES.items():
            file = home / "JUPYTERLAB_SETTINGS_DIR" / f"@jupyterlab/{plugin}.jupyterlab-settings"
            file.parent.mkdir(parents=True)
            file.write_text(json.dumps(settings), encoding="utf-8")
        folders = ["CONFIG_DIR", "DATA_DIR", "RUNTIME_DIR"]
        private = [f"JUPYTER_{f}" for f in folders] + ["IPYTHONDIR"]
        private += ["JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR"]
        env = os.environ | {key: str(home / key) for key in private}
        env |= {"PIGKIT_SEED": str(seed), "PIGKIT_PAUSE": str(pause)}
        env.pop("MPLBACKEND", None)
        command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
        command += ["--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"]
        command += ["--LabApp.extension_manager=readonly", "--LabApp.news_url=None"]
        command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
        with (home / "log").open("wb") as log:
            server = subprocess.Popen(command, cwd=root, env=env, stdout=log, stderr=log)
        try:
            details = _started(server, home)
            with sync_playwright() as playwright:
                flags = ["--disable-gpu", "--disable-background-networking"]
                browser = playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
                yield Lab(browser, details["url"], details["token"])
        finally:
            server.terminate()
            server.wait(PATIENCE)


def _started(server: "subprocess.Popen[bytes]", home: Path) -> Any:
    """The server writes its address to a file, and then says that it is running."""
    for _ in range(PATIENCE * 10):
        log = (home / "log").read_text(encoding="utf-8", errors="replace")
        if "is running at" in log:
            for file in home.glob("JUPYTER_RUNTIME_DIR/jpserver-*-open.html"):
                details = file.with_name(file.name.replace("-open.html", ".json"))
                return json.loads(details.read_text(encoding="utf-8"))
        if server.poll() is not None:
            break
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{log}")
