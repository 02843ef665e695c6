/** A single cell, drawn outside a board as an illustration. The caller's CSS sets `--cell`. */

import { drawCell } from "../board/cells.js";
import { html } from "../dom.js";

/**
 * @param {string} symbol
 * @param {import("../board/board.js").Mark[]} [marks]
 * @param {number | null} [percent]
 */
export function tile(symbol, marks = [], percent = null) {
  const cell = html("div", { class: "tile", "aria-hidden": "true" });
  drawCell(cell, symbol, marks, percent);
  return cell;
}
