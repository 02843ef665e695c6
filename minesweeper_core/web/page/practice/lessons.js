/** A lesson's picture and words. */

import { html } from "../dom.js";
import { tile } from "../study/tile.js";

/** @typedef {import("../board/board.js").Mark} Mark */

/**
 * @typedef {object} Lesson
 * @property {string} name
 * @property {string} title
 * @property {string[]} lines
 * @property {{width: number, cells: string, marks: import("../board/board.js").Marks}} picture
 */

/** @type {Lesson} */
export const MISTAKES = {
  name: "mistakes",
  title: "Your own mistakes",
  lines: [
    "Positions from your games in which you took a risk, though a cell was safe.",
    "The flags are yours, so one may be wrong.",
  ],
  picture: { width: 3, cells: "H*H111000", marks: {} },
};

/** @param {Lesson} lesson */
export function lessonParts({ title, lines, picture }) {
  const words = lines.map((line) => html("p", {}, line));
  return [draw(picture), html("div", {}, html("h3", {}, title), ...words)];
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
