// What a cell is, and how it looks in lesson mode. The style sheet acts on the classes set here.

/** @import {Cell, CodeCell, MarkdownCell} from "@jupyterlab/cells" */
/** @import {Lesson} from "./lesson.js" */

import { button } from "./dom.js";
import { WIDGET } from "./work.js";

/** @param {Cell} cell @returns {cell is CodeCell} */
export const isCode = (cell) => cell.model.type === "code";

/** @param {Cell} cell @returns {cell is MarkdownCell} */
export const isText = (cell) => cell.model.type === "markdown";

/** The ids of the widgets that a cell shows. @param {Cell} cell */
export const widgetsIn = (cell) =>
  (isCode(cell) ? cell.model.outputs.toJSON() : []).flatMap(
    (output) => /** @type {any} */ (output.data)?.[WIDGET]?.model_id ?? [],
  );

/** Is it a homework check that has only found no answer? @param {Cell} cell */
const unanswered = (cell) =>
  isCode(cell) && cell.model.outputs.toJSON().some((output) => output.ename === "Unanswered");

/** @param {Cell} cell @param {Lesson} lesson @param {boolean} isOpen */
export function dress(cell, lesson, isOpen) {
  const stopped = Boolean(lesson.view) && !lesson.awake;
  const dead = widgetsIn(cell).some((id) => stopped || lesson.deadWidgets.has(id));
  const marks = {
    "pkm-later": !isOpen,
    "pkm-no-code": lesson.hides(cell),
    "pkm-old": isCode(cell) && !lesson.ran.has(cell) && !dead,
    "pkm-blank": unanswered(cell) && !lesson.asked.has(cell),
    "pkm-asleep": dead,
  };
  Object.entries(marks).forEach(([name, on]) => cell.node.classList.toggle(name, on));
  if (isCode(cell) && !cell.node.querySelector(".pkm-run")) {
    cell.inputArea?.node.append(button("▶ Run", () => lesson.runByHand(cell), "pkm-run"));
  }
  if (isText(cell) && !lesson.plain && cell.model.getMetadata("nbgrader")?.solution) {
    cell.rendered = false; // a written answer is a box to type in
  }
}
