/** Loads the outlines of a tiling's cells from Python, and positions the cells' elements. */

import { call } from "../calls.js";
import { html, svg } from "../dom.js";

/**
 * @typedef {object} Outline
 * @property {[number, number][]} corners About the cell's centre.
 * @property {number} room The distance from the centre to the nearest side.
 */

/**
 * A board's geometry. Lengths are measured in cells, and cells are numbered in row order.
 * @typedef {object} Shape
 * @property {number} width
 * @property {number} height
 * @property {number[][]} neighbours
 * @property {("x" | "y")[]} joins The axes along which the edges join.
 * @property {Outline[]} [outlines] Without them, the cells are squares in rows.
 * @property {[x: number, y: number, outline: number][]} [cells]
 */

/** @typedef {{left: number, top: number, width: number, height: number}} Box */

const MOST_KEPT = 8;

/** @type {Map<string, Shape>} */
const kept = new Map();

/** @param {{tiling?: string, width: number, height: number}} board */
export function shapeKey({ tiling = "square", width, height }) {
  return `${width}x${height}@${tiling}`;
}

/**
 * A board's outlines: null for plain squares, and undefined until `loadShape` is done.
 * @param {import("./board.js").Drawing} board
 */
export function knownShape(board) {
  if ((board.tiling ?? "square") === "square") return null;
  return board.shape ?? kept.get(shapeKey(board));
}

/** @param {import("./board.js").Drawing} board */
export async function loadShape(board) {
  const { tiling, width, height } = board;
  const known = knownShape(board);
  if (known !== undefined) return known;
  /** @type {Shape} */
  const shape = await call("tilings.shape", { tiling, width, height });
  if (kept.size >= MOST_KEPT) kept.clear();
  kept.set(shapeKey(board), shape);
  return shape;
}

/**
 * Gives each cell its polygon, in a box around its centre, and each row the box of its cells. All
 * lengths are in percent, so a zoom changes none of them.
 * @param {HTMLElement} grid
 * @param {Shape} shape
 * @param {boolean} isUpright Whether x and y are swapped.
 */
export function placeCells(grid, { width, height, outlines = [], cells = [] }, isUpright) {
  /** @param {number[]} pair */
  const turned = (pair) => (isUpright ? pair.toReversed() : pair);
  const looks = outlines.map(({ corners, room }) => lookOf(corners.map(turned), room));
  const [across, down] = turned([width, height]);
  const whole = { left: 0, top: 0, width: across, height: down };
  let place = 0;
  for (const row of /** @type {HTMLCollectionOf<HTMLElement>} */ (grid.children)) {
    const elements = /** @type {HTMLElement[]} */ ([...row.children]);
    const boxes = elements.map((element) => {
      const [x, y, outline] = cells[place++];
      const [[left, top], { reach, clip, room }] = [turned([x, y]), looks[outline]];
      element.style.clipPath = clip;
      element.style.setProperty("--room", String(room));
      return { left: left - reach.x, top: top - reach.y, width: 2 * reach.x, height: 2 * reach.y };
    });
    const rowBox = boxAround(boxes);
    put(row, rowBox, whole);
    elements.forEach((element, i) => put(element, boxes[i], rowBox));
  }
}

/**
 * The lines between the cells, as a path for each row, so that those out of sight cost little.
 * @param {Shape} shape
 * @param {number} rowLength
 * @param {boolean} isUpright
 */
export function gapsOf({ width, height, outlines = [], cells = [] }, rowLength, isUpright) {
  const polygons = cells.map(
    ([x, y, outline]) => `M${outlines[outline].corners.map(([i, j]) => [x + i, y + j])}z`,
  );
  const rows = Array.from({ length: cells.length / rowLength }, (_, y) =>
    svg("path", { d: polygons.slice(y * rowLength, (y + 1) * rowLength).join("") }),
  );
  const viewBox = isUpright ? `0 0 ${height} ${width}` : `0 0 ${width} ${height}`;
  const transform = isUpright && "matrix(0 1 1 0 0 0)";
  return svg("svg", { viewBox, preserveAspectRatio: "none" }, svg("g", { transform }, ...rows));
}

/**
 * A label for each of some cells, at the cell's centre.
 * @param {Map<number, string>} letters
 * @param {Shape | null} shape
 * @param {boolean} isUpright
 */
export function labelsFor(letters, shape, isUpright) {
  if (!shape?.cells) return [];
  const { width, height, cells } = shape;
  return [...letters].map(([place, letter]) => {
    const label = html("span", {}, letter);
    const at = [cells[place][0] / width, cells[place][1] / height].map((each) => `${100 * each}%`);
    [label.style.left, label.style.top] = isUpright ? at.toReversed() : at;
    return label;
  });
}

/**
 * @param {number[][]} corners
 * @param {number} room
 */
function lookOf(corners, room) {
  const [x, y] = [0, 1].map((axis) => Math.max(...corners.map((each) => Math.abs(each[axis]))));
  const points = corners.map(([i, j]) => `${50 + (50 * i) / x}% ${50 + (50 * j) / y}%`);
  return { reach: { x, y }, clip: `polygon(${points})`, room };
}

/** @param {Box[]} boxes */
function boxAround(boxes) {
  const left = Math.min(...boxes.map((box) => box.left));
  const top = Math.min(...boxes.map((box) => box.top));
  const width = Math.max(...boxes.map((box) => box.left + box.width)) - left;
  return { left, top, width, height: Math.max(...boxes.map((box) => box.top + box.height)) - top };
}

/**
 * @param {HTMLElement} element
 * @param {Box} box
 * @param {Box} parent
 */
function put({ style }, box, parent) {
  style.left = `${(100 * (box.left - parent.left)) / parent.width}%`;
  style.top = `${(100 * (box.top - parent.top)) / parent.height}%`;
  style.width = `${(100 * box.width) / parent.width}%`;
  style.height = `${(100 * box.height) / parent.height}%`;
}
