/** The keys of a board. They are the terminal's. */

import { keyName } from "../shell/keys.js";

const LEAP = 10;
const ZOOM_STEP = 1.2;

/** @type {Record<string, import("./board.js").Click>} */
const CLICKS = { " ": "reveal", Enter: "reveal", f: "flag", c: "chord" };

/**
 * Across and down, as seen on the screen.
 * @type {Record<string, [number, number]>}
 */
const STEPS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  h: [-1, 0],
  l: [1, 0],
  k: [0, -1],
  j: [0, 1],
  H: [-LEAP, 0],
  L: [LEAP, 0],
  K: [0, -LEAP],
  J: [0, LEAP],
  PageUp: [0, -LEAP],
  PageDown: [0, LEAP],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
  "Ctrl+Home": [-Infinity, -Infinity],
  "Ctrl+End": [Infinity, Infinity],
};

/** @type {Record<string, number>} */
const ZOOMS = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP };

/** @param {import("./board.js").Board} board */
export function listenToKeyboard(board) {
  const { grid, viewport } = board;

  grid.addEventListener("keydown", (event) => {
    const key = keyName(event);
    if (key in CLICKS) {
      if (!event.repeat) board.report(CLICKS[key], board.cursor);
    } else if (key in STEPS) {
      const [dx, dy] = viewport.isUpright ? STEPS[key].toReversed() : STEPS[key];
      board.moveCursor([board.cursor[0] + dx, board.cursor[1] + dy]);
    } else if (key === "g") {
      board.goToNextLetter();
    } else if (key in ZOOMS) {
      viewport.zoom(viewport.cellSize * ZOOMS[key]);
    } else {
      return;
    }
    event.preventDefault();
    grid.classList.add("by-keys");
    board.light(board.cursor);
    board.scrollTo(board.cursor);
  });

  grid.addEventListener("keyup", (event) => {
    if (event.key === "Tab") grid.classList.add("by-keys");
  });
}
