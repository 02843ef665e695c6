/** A lesson's picture and words. */

import { html } from "../dom.js";
import { tile } from "../study/tile.js";

/** @typedef {import("../board/board.js").Mark} Mark */

/**
 * @typedef {object} Lesson
 * @property {string} name
 * @property {string} title
 * @property {string[]} lines
 * @property {number} solved
 * @property {number | null} goal How many to solve before the lesson is done.
 * @property {{width: number, cells: string, marks: import("../board/board.js").Marks}} picture
 */

/** @param {Lesson} lesson */
export function progressIn({ solved, goal }) {
  if (goal === null) return solved ? `${solved} solved` : "";
  return solved < goal ? `${solved} of ${goal} solved` : `Done: ${solved} solved`;
}

/** @param {Lesson} lesson */
export function lessonParts(lesson) {
  const { title, lines, picture, solved, goal } = lesson;
  const progress = html(
    "small",
    { class: goal && solved >= goal ? "right" : null },
    progressIn(lesson),
  );
  const words = lines.map((line) => html("p", {}, line));
  return [
    draw(picture),
    html("div", {}, html("h3", {}, title, " ", solved > 0 && progress), ...words),
  ];
}

/** @param {Lesson["picture"]} picture */
function draw({ width, cells, marks }) {
  const tiles = [...cells].map((symbol, index) => {
    const here = Object.entries(marks)
      .filter(([, marked]) => marked.some(([x, y]) => y * width + x === index))
      .map(([mark]) => /** @type {Mark} */ (mark));
    return tile(symbol, here);
  });
  const element = html("div", { class: "picture" }, ...tiles);
  element.style.setProperty("--columns", String(width));
  return element;
}
