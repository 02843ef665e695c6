/** What a review lays over a position: the reasoning on a move or a cell, and the odds. */

import { argumentsOf } from "../study/position.js";

/** @typedef {import("../board/board.js").Position} Cell */
/** @typedef {import("../board/message.js").Explanation} Explanation */

/**
 * @typedef {object} Question
 * @property {import("../study/position.js").Position} position
 * @property {Cell} [cell] One that the player asks about.
 * @property {import("./timeline.js").Moment} [moment] Explained, unless a cell is.
 * @property {boolean} withOdds
 */

/**
 * @param {import("../study/study.js").Ask} ask
 * @param {Question} question
 * @returns {Promise<import("../study/study.js").Notes & {lines: string[]}>}
 */
export async function notesOn(ask, question) {
  const told = await explanations(ask, question);
  const analysis =
    question.withOdds && (await ask("position.analysis", argumentsOf(question.position)));
  const whyNoOdds = analysis && !analysis.odds ? analysis.lines : [];
  /** @param {import("../board/board.js").Mark} mark */
  const all = (mark) => told.flatMap(({ marks }) => marks?.[mark] ?? []);
  return {
    marks: { clue: all("clue"), safe: all("safe"), mine: all("mine"), guess: all("guess") },
    odds: analysis ? analysis.odds : null,
    lines: [...told.map(({ text }) => text), ...whyNoOdds],
  };
}

/**
 * @param {import("../study/study.js").Ask} ask
 * @param {Question} question
 * @returns {Promise<Explanation[]>}
 */
async function explanations(ask, { position, cell, moment }) {
  /** @param {Cell} about */
  const at = ([x, y]) => ({ ...argumentsOf(position), x, y });
  if (cell) return [await ask("position.why", at(cell))];
  if (!moment || moment.verdict === "unknown") return [];
  return ask("review.why", { ...at(moment.cell), safest: moment.safest });
}
