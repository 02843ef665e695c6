/** A position as plain data, which belongs to no running game. */

/**
 * @typedef {object} Position
 * @property {number} width
 * @property {number} height
 * @property {number} mines The total.
 * @property {string} tiling
 * @property {string} cells A symbol for each cell, in row order.
 */

/** @param {Position} position */
export function rowsOf({ width, height, cells }) {
  return Array.from({ length: height }, (_, y) => cells.slice(y * width, (y + 1) * width));
}

/**
 * A position as the arguments of a call to Python.
 * @param {Position} position
 */
export function argumentsOf(position) {
  return { rows: rowsOf(position).join("/"), mines: position.mines, tiling: position.tiling };
}

/**
 * @param {Position} position
 * @param {import("../board/board.js").Position} cell
 */
export function symbolAt({ width, cells }, [x, y]) {
  return cells[y * width + x];
}

/**
 * @param {Position} position
 * @param {import("../board/board.js").Position} cell
 * @param {string} symbol
 * @returns {Position}
 */
export function withSymbol(position, [x, y], symbol) {
  const { width, cells } = position;
  const index = y * width + x;
  return { ...position, cells: cells.slice(0, index) + symbol + cells.slice(index + 1) };
}

/**
 * The form in which the analyser's address holds a position.
 * @param {Position} position
 */
export function onOneLine(position) {
  const { width, height, mines, tiling } = position;
  return [
    `${width}x${height}x${mines}${tiling === "square" ? "" : `@${tiling}`}`,
    ...rowsOf(position),
  ].join("/");
}
