/** The cells of a tiling, as Python describes them, and putting elements where they say. */

import { call } from "../calls.js";
import { html } from "../dom.js";

/**
 * @typedef {object} Outline
 * @property {[number, number][]} corners About the cell's centre.
 * @property {number} room The distance from the centre to the nearest side.
 */

/**
 * Lengths are in cells, and a cell is its place in row order.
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
 * Null for plain squares, and undefined until `loadShape` has the shape.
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
