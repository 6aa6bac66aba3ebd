// One notebook in lesson mode: which cells are open, running them, and what each button does.

/** @import {JupyterFrontEnd} from "@jupyterlab/application" */
/** @import {Cell} from "@jupyterlab/cells" */
/** @import {NotebookPanel} from "@jupyterlab/notebook" */
/** @import {View} from "./kernel.js" */

import { Bar } from "./bar.js";
import { dress, isCode, isText, widgetsIn } from "./cells.js";
import { guardPage } from "./guard.js";
import { Python } from "./kernel.js";
import { clearTheDesk, drawEveryCell } from "./page.js";
import { PROGRESS, Work } from "./work.js";

const PATIENCE = 3000; // milliseconds that Stop waits for Python, before it restarts it
const AFRESH =
  "Begin this lesson afresh? Your answers and games will be cleared, though code that you typed " +
  "will stay. A copy of your work so far is downloaded first.";

export class Lesson {
  /** @type {View | null} */
  view = null;
  busy = false;
  plain = false; // shown as an ordinary notebook
  everything = false;
  notice = "";
  /** @type {Set<Cell>} The cells that this kernel has run. Others' outputs are old, and hidden. */
  ran = new Set();
  /** @type {Set<Cell>} Those that the student asked to run. Until then, a blank is no fault. */
  asked = new Set();
  /** @type {Set<string>} */
  deadWidgets = new Set();
  /** @type {Cell | null} */
  running = null;
  /** @type {string | undefined} Code that had to be stopped by force, and is not run unasked. */
  endless = undefined;
  /** @type {number | undefined} */
  frame = undefined;

  /** @param {JupyterFrontEnd} app @param {NotebookPanel} panel @param {boolean} homework */
  constructor(app, panel, homework) {
    this.app = app;
    this.panel = panel;
    this.model = panel.context.model;
    this.homework = homework;
    this.work = new Work(panel, () => this.show());
    this.python = new Python(
      panel,
      (view) => this.hear(view),
      () => this.fallAsleep(),
    );
    this.bar = new Bar(this);
    this.bar.offer(this.work.offers);
    guardPage(panel, () => this.runByHand(panel.content.activeCell));
    clearTheDesk(app, panel, true);
    panel.addClass("pkm-lesson");

    this.model.contentChanged.connect(() => this.changed());
    panel.sessionContext.connectionStatusChanged.connect(() => this.show());
    const watched = { subtree: true, childList: true, attributeFilter: ["class"] };
    new MutationObserver(() => this.showSoon()).observe(panel.content.node, watched);
    app.commands.commandExecuted.connect((_, { id, result }) => {
      if (app.shell.currentWidget === panel && /^(notebook|runmenu):.*run/.test(id)) {
        result.then(() => this.afterJupyterRan(id.includes("run-all")));
      }
    }, this);
    this.fallAsleep();
  }

  get cells() {
    return this.panel.content.widgets;
  }

  get awake() {
    return this.python.awake;
  }

  get begun() {
    return this.model.getMetadata(PROGRESS) !== undefined;
  }

  /** The cells on the page. Before Start, a lesson has only its opening words. */
  get open() {
    const { cells, view } = this;
    if (this.homework || this.plain || (view && this.everything)) return [...cells];
    const later = (/** @type {Cell} */ cell) =>
      view ? view.steps[cell.model.id] > view.progress.step : isCode(cell);
    const end = cells.findIndex(later);
    return cells.slice(0, end < 0 ? undefined : end);
  }

  /** What Python needs to lay the notebook out. */
  get outline() {
    return this.cells.map((cell) => ({
      id: cell.model.id,
      code: isCode(cell) ? cell.model.sharedModel.source : "",
      tags: cell.model.getMetadata("tags") ?? [],
    }));
  }

  // What the buttons do.

  async start() {
    await this.alone(async () => {
      await this.wake();
      const step = this.view?.progress.step ?? 1;
      if (step > 1) this.goTo(step);
    });
  }

  async next() {
    await this.alone(async () => {
      const step = (this.view?.progress.step ?? 0) + 1;
      await this.python.tell("open_step", step);
      this.goTo(step);
      await this.runOpenCells();
      this.goTo(step);
    });
  }

  /** Run a cell that the student wrote, and the hidden checks straight after it.
   * @param {Cell | null} cell */
  async runByHand(cell) {
    if (!cell || !isCode(cell)) return;
    this.endless = undefined;
    const after = this.open.slice(this.open.indexOf(cell) + 1);
    const end = after.findIndex((each) => !this.homework || !this.hides(each));
    for (const each of [cell, ...after.slice(0, end < 0 ? undefined : end)]) {
      this.ran.delete(each);
      this.asked.add(each);
    }
    await this.alone(() => (this.awake ? this.runOpenCells() : this.wake()));
  }

  /** Run the homework from the top in a new Python, as the marking will, and download it. */
  async handIn() {
    await this.alone(async () => {
      this.asked = new Set(this.cells);
      await this.panel.sessionContext.restartKernel();
      await this.wake();
      if (!this.awake) return;
      this.work.download();
    });
  }

  async stop() {
    const { running } = this;
    this.python.kernel?.interrupt().catch(() => {});
    await new Promise((done) => setTimeout(done, PATIENCE));
    if (!this.busy || this.running !== running) return;
    this.endless = running?.model.sharedModel.source;
    await this.panel.sessionContext.restartKernel();
  }

  /** @param {string} name */
  sign(name) {
    this.python.tell("sign", name).catch(() => {});
  }

  /** @param {boolean} everything */
  async showEverything(everything) {
    this.everything = everything;
    await this.alone(() => (this.awake ? this.runOpenCells() : this.wake()));
  }

  /** @param {boolean} plain */
  async showPlainly(plain) {
    this.plain = plain;
    clearTheDesk(this.app, this.panel, !plain);
    if (!plain) this.cells.filter(isText).forEach((cell) => (cell.rendered = true));
    this.show();
    if (!this.awake) return;
    await this.alone(async () => {
      await this.python.tell("plan", this.outline); // cells may have been added or tagged
      await this.runOpenCells();
    });
  }

  async beginAfresh() {
    if (!confirm(AFRESH)) return;
    this.work.download();
    this.python.sitting = null;
    this.model.deleteMetadata(PROGRESS);
    this.everything = false;
    this.view = null;
    await this.start();
  }

  /** @param {any} notebook a copy that the browser kept */
  async restore(notebook) {
    this.model.fromJSON(notebook);
    await this.start();
  }

  // Running.

  /** Do one thing at a time, and put any failure into words.
   * @param {() => Promise<unknown>} task */
  async alone(task) {
    if (this.busy) return this.show();
    this.busy = true;
    this.notice = "";
    this.show();
    try {
      await task();
    } catch (error) {
      const stopped = /Canceled future/.test(String(error)); // the bar says that Python has gone
      this.notice = stopped ? "" : `That did not work. ${/** @type {Error} */ (error).message}`;
    }
    this.busy = false;
    this.running = null;
    this.show();
  }

  async wake() {
    this.fallAsleep();
    this.bar.offer([]);
    this.work.failed = false;
    const { pigkit, [PROGRESS]: progress } = this.model.metadata;
    await this.python.begin({ pigkit, [PROGRESS]: progress }, this.outline);
    await this.runOpenCells();
    if (this.homework) await this.python.tell("review");
  }

  /** Run each open cell that has not been run, one at a time, so that an error stops no other. */
  async runOpenCells() {
    const { sitting } = this.python;
    const due = (/** @type {Cell} */ cell) =>
      !this.ran.has(cell) && cell.model.sharedModel.source !== this.endless;
    let cell;
    while (this.python.sitting === sitting && (cell = this.open.filter(isCode).find(due))) {
      this.running = cell;
      this.ran.add(cell);
      await this.python.run(cell);
    }
    await this.python.tell("show");
  }

  /** Jupyter's own Run All, from the menu, starts the lesson too. @param {boolean} all */
  afterJupyterRan(all) {
    if (this.awake) this.python.tell("show").catch(() => {});
    else if (all) this.start();
  }

  fallAsleep() {
    this.ran.clear();
    this.deadWidgets = new Set(this.cells.flatMap(widgetsIn));
    this.show();
  }

  // Showing.

  /** @param {View} view */
  hear(view) {
    this.view = view;
    if (!view.problem) this.model.setMetadata(PROGRESS, view.progress);
    this.show();
  }

  changed() {
    const typing = this.homework && document.activeElement?.closest(".pkm-page .cm-editor");
    if (typing && !this.begun) this.work.begin(); // homework can be written in before Start
    if (this.view || typing) this.work.save(!this.view?.problem);
    this.showSoon();
  }

  /** @param {Cell} cell */
  hides(cell) {
    return (
      this.view?.hidden.includes(cell.model.id) ??
      Boolean(cell.model.getMetadata("tags")?.includes("hide-code"))
    );
  }

  showSoon() {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = undefined;
      this.show();
    });
  }

  show() {
    if (this.panel.isDisposed) return;
    drawEveryCell(this.panel);
    const { open } = this;
    for (const cell of this.cells) dress(cell, this, open.includes(cell));
    this.bar.show();
    this.bar.showFoot(open.length < this.cells.length ? open.at(-1)?.node : undefined);
  }

  /** Bring the first cell of a step to the top of the page, and the keyboard with it.
   * @param {number} step */
  goTo(step) {
    this.show();
    const first = this.cells.find((cell) => this.view?.steps[cell.model.id] === step)?.node;
    if (!first || this.homework) return;
    first.focus({ preventScroll: true });
    first.scrollIntoView({ block: "start", behavior: "smooth" });
  }
}
