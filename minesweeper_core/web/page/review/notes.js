/** What a review says of a position: the reasoning on a move or a cell, and the odds. */

import { html } from "../dom.js";
import { hashOf } from "../shell/router.js";
import { argumentsOf, onOneLine } from "../study/position.js";

/** @typedef {import("../board/board.js").Position} Cell */
/** @typedef {import("../board/message.js").Part} Part */
/** @typedef {import("../study/study.js").Ask} Ask */

/**
 * @typedef {object} Question
 * @property {import("../study/position.js").Position} position
 * @property {Cell} [cell] The cell that the player asks about.
 * @property {import("./timeline.js").Moment} [moment] The move to explain if there is no `cell`.
 * @property {boolean} withOdds
 */

/**
 * @param {Ask} ask
 * @param {Question} question
 * @returns {Promise<{odds: (number | null)[] | null, words: Part[]}>}
 */
export async function notesOn(ask, question) {
  const words = await explain(ask, question);
  const analysis =
    question.withOdds && (await ask("position.analysis", argumentsOf(question.position)));
  const whyNoOdds = analysis && !analysis.odds ? analysis.lines : [];
  return { odds: analysis ? analysis.odds : null, words: [...words, ...whyNoOdds] };
}

/**
 * @param {Ask} ask
 * @param {Question} question
 * @returns {Promise<Part[]>}
 */
async function explain(ask, { position, cell, moment }) {
  /** @param {Cell} about */
  const at = ([x, y]) => ({ ...argumentsOf(position), x, y });
  if (cell) return [await ask("position.why", at(cell))];
  if (!moment) return [];
  const { steps, lesson } =
    moment.verdict === "unknown"
      ? { steps: [], lesson: null }
      : await ask("review.why", { ...at(moment.cell), safest: moment.safest });
  const links = html(
    "div",
    { class: "fields" },
    lesson && link(`Lesson: ${lesson.title}`, hashOf("practice", lesson.name)),
    link("Open in the analyser", hashOf("analyze", onOneLine(position))),
  );
  return [{ steps: [moment.step, ...steps] }, links];
}

/**
 * @param {string} label
 * @param {string} href
 */
function link(label, href) {
  return html("a", { class: "button", href }, label);
}
