/** What the analyser's marks mean, and its keys. */

import { html } from "../dom.js";
import { tile } from "../study/tile.js";

/** @type {[import("../board/board.js").Mark[], number | null, string][]} */
const SIGNS = [
  [["safe"], null, "Safe"],
  [["mine"], null, "A mine"],
  [["guess"], null, "The best guess"],
  [[], 25, "Risk, in percent"],
];

const KEYS =
  "On the board, a digit puts a number, f a flag, and Delete hides the cell; w asks why.";

export function legend() {
  const signs = SIGNS.map(([marks, percent, meaning]) =>
    html("li", {}, tile("H", marks, percent), meaning),
  );
  return html("div", { class: "legend" }, html("ul", {}, ...signs), html("small", {}, KEYS));
}
