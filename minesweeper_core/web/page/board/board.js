/** A board: it draws plain data and reports gestures. It holds no rule of the game. */

import { fill, html, setAttributes } from "../dom.js";
import { drawCell, isHidden, isNumber, isUnopened, nameOf } from "./cells.js";
import { listenToKeyboard } from "./keyboard.js";
import { listenToMouse } from "./mouse.js";
import { gapsOf, knownShape, labelsFor, loadShape, placeCells, shapeKey } from "./shapes.js";
import { listenToTouch } from "./touch.js";
import { Viewport } from "./viewport.js";

/** @typedef {[x: number, y: number]} Position */
/** @typedef {"reveal" | "flag" | "chord"} Click */
/** @typedef {"clue" | "safe" | "mine" | "guess" | "wrong" | "chosen" | "contradiction" | "note"} Mark */
/** @typedef {Partial<Record<Mark, Position[]>>} Marks */

/**
 * @typedef {object} Gesture
 * @property {Click} click `reveal` is a left click, a tap or space; `flag` a right click, a long
 *   press or F; `chord` the middle button, both buttons or C.
 * @property {number} x
 * @property {number} y
 * @property {boolean} touch Whether a finger made it.
 */

/**
 * @typedef {object} Drawing
 * @property {number} width
 * @property {number} height
 * @property {string} cells A symbol for each cell, in row order. `cells.js` lists them.
 * @property {string} [tiling]
 * @property {import("./shapes.js").Shape} [shape] The cells' outlines. Only a static site's preview
 *   includes them, since it is drawn before Python has loaded.
 * @property {Marks} [marks]
 * @property {(number | null)[] | null} [odds] For each cell, the percent chance of a mine. It
 *   shows on those that are not open.
 */

// Above this many cells, the browser is told to skip the rows that are out of sight.
const LARGE = 2500;

export class Board {
  /** @type {Drawing} */
  #drawn = { width: 0, height: 0, cells: "" };
  /** @type {Map<number, Mark[]>} */
  #marks = new Map();
  /**
   * The marks on the cells that the explanation beside the board refers to.
   * @type {Marks}
   */
  #annotations = {};
  /** @type {Map<number, string>} */
  #letters = new Map();
  /** @type {HTMLElement[]} */
  #cells = [];
  /** @type {WeakMap<Element, Position>} */
  #positions = new WeakMap();
  /** @type {HTMLElement[]} */
  #pressed = [];
  /** @type {Position} */
  #cursor = [0, 0];
  /**
   * The cells' outlines; null for plain squares.
   * @type {import("./shapes.js").Shape | null}
   */
  #shape = null;
  /** @type {HTMLElement[]} */
  #lit = [];
  #gaps = html("div", { class: "gaps", "aria-hidden": "true" });
  #labels = html("div", { class: "letters", "aria-hidden": "true" });
  #onGesture;

  /**
   * @param {object} options
   * @param {string} options.label
   * @param {(gesture: Gesture) => unknown} [options.onGesture] The cells stay pressed until the
   *   promise that it gives, if any, is settled. Without it, the board is only to look at.
   */
  constructor({ label, onGesture }) {
    this.#onGesture = onGesture;
    this.grid = html("div", { role: "grid", "aria-label": label });
    this.viewport = new Viewport(this.grid, () => this.#place());
    /** The board's outer element. The cells are sized to fit the space that its parent gives it. */
    this.element = this.viewport.element;
    this.grid.after(this.#gaps, this.#labels);
    this.readOnly = !onGesture;
    listenToMouse(this);
    listenToTouch(this);
    listenToKeyboard(this);
  }

  /**
   * Touches only the cells that differ from the drawing before.
   * @param {Drawing} drawing
   */
  draw(drawing) {
    const { cells, odds } = drawing;
    if (shapeKey(drawing) !== shapeKey(this.#drawn)) this.#build(drawing);
    const before = this.#drawn;
    this.#drawn = drawing;
    for (let i = 0; i < cells.length; i++) {
      if (cells[i] !== before.cells[i] || odds?.[i] !== before.odds?.[i]) this.#redraw(i);
    }
    this.#mark(this.#letters);
    if (this.#shape && cells !== before.cells) this.#describeCursor();
  }

  /**
   * Puts marks and letters on the cells that the message refers to, replacing the previous ones.
   * @param {Marks} marks
   * @param {[Position, string][]} letters
   */
  annotate(marks, letters) {
    this.#annotations = marks;
    this.#mark(new Map(letters.map(([position, letter]) => [this.#indexOf(position), letter])));
  }

  /** @param {Position} position */
  has([x, y]) {
    return x < this.#drawn.width && y < this.#drawn.height;
  }

  /** Moves the cursor to the next cell that has a letter. */
  goToNextLetter() {
    const [lettered, { width }] = [[...this.#letters.keys()], this.#drawn];
    const next = lettered[lettered.indexOf(this.#indexOf(this.#cursor)) + 1] ?? lettered[0];
    if (next !== undefined) this.moveCursor([next % width, Math.floor(next / width)]);
  }

  /**
   * A board that is read-only does not look as if it could be pressed.
   * @param {boolean} readOnly
   */
  set readOnly(readOnly) {
    if (this.grid.ariaReadOnly !== String(readOnly)) this.grid.ariaReadOnly = String(readOnly);
  }

  /** The cell that keys act on. It follows the mouse too. */
  get cursor() {
    return this.#cursor;
  }

  /**
   * Moves the cursor. A position off the board counts as the nearest on it.
   * @param {Position} position
   */
  moveCursor([x, y]) {
    const { width, height } = this.#drawn;
    const hasFocus = this.grid.contains(document.activeElement);
    const before = this.#cellAt(this.#cursor);
    this.#cursor = [Math.max(0, Math.min(x, width - 1)), Math.max(0, Math.min(y, height - 1))];
    const cell = this.#cellAt(this.#cursor);
    setAttributes(cell, { tabindex: 0 });
    this.#describeCursor();
    if (hasFocus) this.focus();
    if (before !== cell) setAttributes(before, { tabindex: null, "aria-description": null });
  }

  focus() {
    this.#cellAt(this.#cursor)?.focus({ preventScroll: true });
  }

  /** @param {Position} position */
  scrollTo(position) {
    this.#cellAt(position).scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /**
   * Rings one cell, apart from any marks; null rings none.
   * @param {Position | null} position
   */
  spotlight(position) {
    this.grid.querySelector(".spotlight")?.classList.remove("spotlight");
    if (position) this.#cellAt(position)?.classList.add("spotlight");
  }

  // For the mouse, touch and the keyboard

  /** @param {Position} position */
  isOpen(position) {
    return !isUnopened(this.#symbolAt(position));
  }

  /** @param {EventTarget | null} target */
  positionOf(target) {
    return (target instanceof Element && this.#positions.get(target)) || null;
  }

  /**
   * Highlights a cell's neighbours; with null, none. Does nothing on plain squares.
   * @param {Position | null} position
   */
  light(position) {
    for (const cell of this.#lit) cell.classList.remove("near", "pointed");
    this.#lit = [];
    if (!position || !this.#shape) return;
    this.#lit = [position, ...this.#around(position)].map((each) => this.#cellAt(each));
    this.#lit.forEach((cell, i) => cell.classList.add(i ? "near" : "pointed"));
  }

  /**
   * Shows as pressed the hidden cells that a click at `position` would act on. Null releases all.
   * @param {Position | null} position
   * @param {Click} [click]
   */
  press(position, click = "reveal") {
    for (const cell of this.#pressed) cell.classList.remove("pressed");
    this.#pressed = [];
    if (!position || this.grid.ariaReadOnly === "true") return;
    const isChord = click === "chord" || isNumber(this.#symbolAt(position));
    this.#pressed = (isChord ? this.#around(position) : [position])
      .filter((each) => isHidden(this.#symbolAt(each)))
      .map((each) => this.#cellAt(each));
    for (const cell of this.#pressed) cell.classList.add("pressed");
  }

  /**
   * @param {Click} click
   * @param {Position} position
   */
  async report(click, [x, y], touch = false) {
    const pressed = this.#pressed;
    this.#pressed = [];
    try {
      await this.#onGesture?.({ click, x, y, touch });
    } finally {
      for (const cell of pressed) cell.classList.toggle("pressed", this.#pressed.includes(cell));
    }
  }

  /** @param {Map<number, string>} letters */
  #mark(letters) {
    const stale = [...this.#marks.keys(), ...this.#letters.keys()];
    [this.#marks, this.#letters] = [new Map(), letters];
    const entries = [this.#annotations, this.#drawn.marks ?? {}].flatMap(Object.entries);
    for (const [mark, positions] of entries) {
      for (const position of positions) {
        const index = this.#indexOf(position);
        this.#marks.set(index, [...(this.#marks.get(index) ?? []), /** @type {Mark} */ (mark)]);
      }
    }
    for (const i of new Set([...stale, ...this.#marks.keys(), ...letters.keys()])) this.#redraw(i);
    this.#label();
  }

  /** @param {number} i */
  #redraw(i) {
    const { cells, odds } = this.#drawn;
    const percent = isUnopened(cells[i]) ? (odds?.[i] ?? null) : null;
    drawCell(this.#cells[i], cells[i], this.#marks.get(i) ?? [], percent, this.#letters.get(i));
  }

  /** A screen reader cannot see which cells are lit, so it is told them. */
  #describeCursor() {
    const near = this.#shape ? this.#around(this.#cursor) : [];
    const names = near.map((each) => `${nameOf(this.#symbolAt(each))} at (${each})`);
    const description = `(${this.#cursor})${near.length ? `, beside ${names.join(", ")}` : ""}`;
    setAttributes(this.#cellAt(this.#cursor), { "aria-description": description });
  }

  /** @param {import("./shapes.js").Shape | null | undefined} shape Undefined until it has come. */
  #takeShape(shape) {
    const { classList } = this.element;
    const { width, height } = shape ?? this.#drawn;
    this.#shape = shape ?? null;
    classList.toggle("waiting", shape === undefined);
    classList.toggle("shaped", Boolean(shape?.outlines));
    classList.toggle("joins-x", Boolean(shape?.joins.includes("x")));
    classList.toggle("joins-y", Boolean(shape?.joins.includes("y")));
    setAttributes(this.grid, {
      "aria-description": shape?.joins.length ? "Its edges join." : null,
    });
    this.#place();
    this.viewport.hold(width, height);
    this.moveCursor(this.#cursor);
  }

  #place() {
    const [shape, { isUpright }] = [this.#shape, this.viewport];
    if (shape?.outlines) placeCells(this.grid, shape, isUpright);
    fill(this.#gaps, shape?.outlines && gapsOf(shape, this.#drawn.width, isUpright));
    this.#label();
  }

  #label() {
    fill(this.#labels, ...labelsFor(this.#letters, this.#shape, this.viewport.isUpright));
  }

  /** @param {Drawing} drawing */
  #build(drawing) {
    const { width, height, tiling } = drawing;
    const hadFocus = this.grid.contains(document.activeElement);
    const rows = Array.from({ length: height }, () => html("div", { role: "row" }));
    const hidden = html("div", { role: "gridcell" });
    drawCell(hidden, "H", [], null);
    this.#cells = rows.flatMap((row, y) =>
      Array.from({ length: width }, (_, x) => {
        const cell = row.appendChild(/** @type {HTMLElement} */ (hidden.cloneNode()));
        this.#positions.set(cell, [x, y]);
        return cell;
      }),
    );
    this.#drawn = { width, height, tiling, cells: "H".repeat(width * height) };
    [this.#marks, this.#letters, this.#annotations] = [new Map(), new Map(), {}];
    this.#cursor = [width >> 1, height >> 1];
    this.grid.classList.toggle("large", width * height > LARGE);
    this.grid.replaceChildren(...rows);
    const known = knownShape(drawing);
    this.#takeShape(known);
    if (hadFocus) this.focus();
    if (known !== undefined) return;
    loadShape(drawing).then((shape) => rows[0].parentNode && this.#takeShape(shape));
  }

  /**
   * @param {Position} position
   * @returns {Position[]}
   */
  #around([x, y]) {
    const { width, height } = this.#drawn;
    const known = this.#shape?.neighbours[y * width + x];
    if (known) return known.map((place) => [place % width, Math.floor(place / width)]);
    const columns = [x - 1, x, x + 1].filter((column) => column >= 0 && column < width);
    const rows = [y - 1, y, y + 1].filter((row) => row >= 0 && row < height);
    return rows.flatMap((row) => columns.map((column) => /** @type {Position} */ ([column, row])));
  }

  /** @param {Position} position */
  #indexOf([x, y]) {
    return y * this.#drawn.width + x;
  }

  /** @param {Position} position */
  #cellAt(position) {
    return this.#cells[this.#indexOf(position)];
  }

  /** @param {Position} position */
  #symbolAt(position) {
    return this.#drawn.cells[this.#indexOf(position)];
  }
}
