/** Asks Python about a position, and shows what it says. */

import { html } from "../dom.js";
import { button } from "../shell/controls.js";
import { argumentsOf } from "../study/position.js";
import { isBlank } from "./draft.js";

/** @typedef {import("../study/position.js").Position} Position */
/** @typedef {import("../study/study.js").Study} Study */

/** @typedef {import("../study/study.js").Notes & {lines: string[], must_guess?: boolean}} Analysis */

const COUNTING = "Counting…";
const HOW_TO_START =
  "Choose a number and click the cells that show it, or point at a cell and type. " +
  "You can also paste a position or a puzzle, or drop its file here.";

/**
 * Each position's analysis, cached because counting layouts can take seconds.
 * @type {WeakMap<Position, Analysis>}
 */
const analyses = new WeakMap();

/**
 * @param {Study} study
 * @param {Position} position
 */
export function showAnalysis(study, position) {
  const args = argumentsOf(position);
  /** @param {import("../study/study.js").Ask} ask */
  async function analyse(ask) {
    if (isBlank(position)) {
      return study.show(position, {}, html("h3", {}, "Draw a position"), HOW_TO_START);
    }
    const analysis = analyses.get(position) ?? (await ask("position.analysis", args));
    analyses.set(position, analysis);
    const { lines } = analysis;
    study.show(position, analysis, ...lines);
    const best = analysis.must_guess && (await ask("position.best_guess", args));
    if (!best) return;
    const marks = { ...analysis.marks, guess: best.marks.guess };
    study.show(position, { ...analysis, marks }, ...lines, best.text);
  }
  study.inquire(position, analyse, COUNTING);
}

/**
 * @param {Study} study
 * @param {Position} position
 * @param {import("../board/board.js").Position} cell
 */
export function showWhy(study, position, [x, y]) {
  const args = argumentsOf(position);
  const back = button("Show the whole analysis", () => {
    study.board.focus();
    showAnalysis(study, position);
  });
  /** @param {import("../study/study.js").Ask} ask */
  async function explain(ask) {
    const why = await ask("position.why", { ...args, x, y });
    const odds = analyses.get(position)?.odds;
    study.show(position, { marks: { chosen: [[x, y]] }, odds }, why, back);
  }
  study.inquire(position, explain, COUNTING);
}
