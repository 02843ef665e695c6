/** How one cell looks, and what a screen reader calls it. */

import { fill, setAttributes, svg } from "../dom.js";

/** @typedef {import("./board.js").Mark} Mark */

/** Each part of a picture is a path on a square of 24, with a class that colours it. */
const FLAG = { cloth: "M9 4.5L19 9L9 13.5z", line: "M9 4.5V19M6 19h7" };
const MINE = {
  line: "M12 3.5v17M3.5 12h17M6 6l12 12M18 6L6 18",
  solid: "M6 12a6 6 0 1 0 12 0a6 6 0 1 0-12 0",
  glint: "M8.6 10.1a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0",
};

const QUESTION = { sign: "M8.5 9a3.5 3.5 0 1 1 5.2 3c-1.1.7-1.7 1.2-1.7 2.2M12 18.5v.01" };

const BLAST = {
  burst:
    "M12 1L14.2 6L19.1 3.6L17.5 8.8L22.8 10.1L18.3 13.1L21.5 17.5L16.1 16.9L15.8 22.3" +
    "L12 18.4L8.2 22.3L7.9 16.9L2.5 17.5L5.7 13.1L1.2 10.1L6.5 8.8L4.9 3.6L9.8 6z",
  solid: "M7.8 12a4.2 4.2 0 1 0 8.4 0a4.2 4.2 0 1 0-8.4 0",
};

/**
 * The symbols other than the numbers, which are 1 to 9, and A to E for 10 to 14.
 * @type {Record<string, {name: string, picture?: SVGElement}>}
 */
const SYMBOLS = {
  0: { name: "empty" },
  H: { name: "hidden" },
  F: { name: "flag", picture: picture(FLAG) },
  X: { name: "flag that was wrong", picture: picture({ ...FLAG, cross: "M5 5l14 14M19 5L5 19" }) },
  M: { name: "mine", picture: picture(MINE) },
  "*": { name: "mine that went off", picture: picture(BLAST) },
};

/**
 * A mark's picture shows on a hidden cell. Its frame and colour are in the style sheet.
 * @type {Record<Mark, {name: string, picture?: SVGElement}>}
 */
const MARKS = {
  clue: { name: "clue" },
  safe: { name: "safe", picture: picture({ sign: "M6.5 12.5l4 4l7-8.5" }) },
  mine: { name: "must be a mine", picture: picture({ sign: "M12 6v7.5M12 18v.01" }) },
  guess: { name: "best guess", picture: picture(QUESTION) },
  wrong: { name: "wrong" },
  note: { name: "question mark", picture: picture(QUESTION) },
  chosen: { name: "chosen" },
  contradiction: { name: "contradiction" },
};

/** @param {string} symbol */
export function nameOf(symbol) {
  return SYMBOLS[symbol]?.name ?? String(parseInt(symbol, 16));
}

/** @param {string} symbol */
export function isHidden(symbol) {
  return symbol === "H";
}

/** @param {string} symbol */
export function isUnopened(symbol) {
  return symbol === "H" || symbol === "F";
}

/** @param {string} symbol */
export function isNumber(symbol) {
  return !(symbol in SYMBOLS);
}

/**
 * @param {HTMLElement} cell
 * @param {string} symbol
 * @param {Mark[]} marks
 * @param {number | null} percent
 * @param {string} [letter] The name by which the words beside the board call the cell.
 */
export function drawCell(cell, symbol, marks, percent, letter) {
  const names = [nameOf(symbol), ...marks.map((mark) => MARKS[mark].name)];
  if (percent !== null) names.push(`${percent}% risk`);
  if (letter) names.push(`cell ${letter}`);
  const label = names.join(", ");
  if (cell.ariaLabel === label) return;
  setAttributes(cell, {
    "aria-label": label,
    "data-cell": symbol,
    "data-marks": marks.join(" ") || null,
    "data-odds": percent,
    "data-letter": letter,
  });
  if (percent !== null) cell.style.setProperty("--risk", String(percent / 100));
  fill(cell, contentOf(symbol, marks, percent));
}

/**
 * @param {string} symbol
 * @param {Mark[]} marks
 * @param {number | null} percent
 */
function contentOf(symbol, marks, percent) {
  if (isNumber(symbol)) return nameOf(symbol);
  if (symbol === "F" && marks.includes("wrong")) return SYMBOLS.X.picture?.cloneNode(true);
  if (symbol === "F" && percent !== null && percent < 100) return flagWithOdds(percent);
  if (!isHidden(symbol)) return SYMBOLS[symbol].picture?.cloneNode(true);
  const sign = marks.map((mark) => MARKS[mark].picture).find(Boolean);
  return sign?.cloneNode(true) ?? percent?.toString();
}

/** @param {number} percent */
function flagWithOdds(percent) {
  const small = picture({ cloth: "M10 1.5L17 5L10 8.5z", line: "M10 1.5V10" });
  small.append(svg("text", { x: 12, y: 20.5 }, String(percent)));
  return small;
}

/** @param {Record<string, string>} parts */
function picture(parts) {
  const paths = Object.entries(parts).map(([part, d]) => svg("path", { class: part, d }));
  return svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, ...paths);
}
