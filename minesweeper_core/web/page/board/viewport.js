/** The window onto a board: the size of its cells, zoom, and turning it upright. */

import { html } from "../dom.js";

/** @typedef {{clientX: number, clientY: number}} Point */

// Sizes of a cell, in CSS pixels. A board that does not fit at the least size scrolls.
const FITTED = { least: 18, most: 56 };
const SCROLLING = { least: 21, most: 28 };
const ZOOMED = { least: 12, most: 96 };
const WHEEL_PIXELS_TO_DOUBLE = 200;
const RIPPLE_MS = 400;

const NARROW = "(orientation: portrait) and (width < 700px)";

export class Viewport {
  #width = 0;
  #height = 0;
  /**
   * The size that the player chose; null while the cells are fitted to the room.
   * @type {number | null}
   */
  #zoomed = null;
  #grid;
  #frame;
  #onTurn;

  cellSize = 0;
  /** Whether rows run down the screen, as a wide board's do on a phone. */
  isUpright = false;

  /**
   * @param {HTMLElement} grid
   * @param {() => void} onTurn Called when the board turns upright, or back.
   */
  constructor(grid, onTurn) {
    this.#grid = grid;
    this.#onTurn = onTurn;
    this.#frame = html("div", { class: "frame card" }, grid);
    this.element = html("div", { class: "board" }, this.#frame);
    this.element.addEventListener("wheel", (event) => this.#zoomByWheel(event), { passive: false });
    this.element.addEventListener("scroll", () => this.#markEdges());
    // `#fit` may resize the observed element and trigger the observer again, so it waits a frame.
    const observer = new ResizeObserver(() => requestAnimationFrame(() => this.#fit()));
    observer.observe(this.element, { box: "border-box" });
  }

  /**
   * Fits and centres a board of a new size. The size is in cells, and may be fractional.
   * @param {number} width
   * @param {number} height
   */
  hold(width, height) {
    [this.#width, this.#height, this.#zoomed] = [width, height, null];
    this.#fit();
    const { scrollWidth, scrollHeight, clientWidth, clientHeight } = this.element;
    this.element.scrollTo((scrollWidth - clientWidth) / 2, (scrollHeight - clientHeight) / 2);
  }

  /**
   * Changes the size of the cells. What lies under `point` stays there.
   * @param {number} size
   * @param {Point} [point]
   */
  zoom(size, point) {
    const before = this.#grid.getBoundingClientRect();
    this.#zoomed = clamp(size, ZOOMED);
    this.#fit();
    if (!point) return;
    const after = this.#grid.getBoundingClientRect();
    const growth = after.width / before.width;
    this.element.scrollBy(
      after.left + (point.clientX - before.left) * growth - point.clientX,
      after.top + (point.clientY - before.top) * growth - point.clientY,
    );
  }

  /**
   * A ring that is wider than a finger, to show that a long press will flag on release.
   * @param {Point} point
   */
  ripple({ clientX, clientY }) {
    const ring = html("div", { class: "ripple" });
    Object.assign(ring.style, { left: `${clientX}px`, top: `${clientY}px` });
    document.body.append(ring);
    setTimeout(() => ring.remove(), RIPPLE_MS);
  }

  #fit() {
    if (!this.#width || !this.element.isConnected) return;
    const { element } = this;
    const isTooWide = this.#width > this.#height && this.#width * SCROLLING.most > innerWidth;
    const wasUpright = this.isUpright;
    this.isUpright = isTooWide && matchMedia(NARROW).matches;
    if (this.isUpright !== wasUpright) this.#onTurn();
    element.classList.toggle("upright", this.isUpright);
    const [across, down] = this.isUpright
      ? [this.#height, this.#width]
      : [this.#width, this.#height];
    const margin = 2 * parseFloat(getComputedStyle(this.#frame).paddingTop);
    const fittedAcross = (element.getBoundingClientRect().width - margin) / across;
    // The board takes no more height than it can use, and leaves the rest to its neighbours.
    const largest = Math.max(Math.min(fittedAcross, FITTED.most), this.#zoomed ?? SCROLLING.least);
    element.style.maxHeight = `${Math.ceil(down * largest + margin)}px`;

    const fitted = Math.min(fittedAcross, (element.getBoundingClientRect().height - margin) / down);
    const size =
      this.#zoomed ??
      (fitted < FITTED.least ? clamp(fittedAcross, SCROLLING) : clamp(fitted, FITTED));
    // A whole number of the screen's own pixels keeps every edge sharp.
    this.cellSize = Math.floor(size * devicePixelRatio) / devicePixelRatio;
    element.style.setProperty("--cell", `${this.cellSize}px`);
    element.style.setProperty("--row", `${this.cellSize * this.#width}px`);
    element.style.setProperty("--across", String(across));
    element.style.setProperty("--down", String(down));
    element.classList.toggle("scrolls", this.cellSize > fitted);
    this.#markEdges();
  }

  #markEdges() {
    const { classList, scrollTop, scrollLeft } = this.element;
    const { scrollWidth, scrollHeight, clientWidth, clientHeight } = this.element;
    const beyond = {
      top: scrollTop,
      bottom: scrollHeight - clientHeight - scrollTop,
      left: scrollLeft,
      right: scrollWidth - clientWidth - scrollLeft,
    };
    for (const [edge, pixels] of Object.entries(beyond)) {
      classList.toggle(`more-${edge}`, pixels > this.cellSize / 2);
    }
  }

  /**
   * A pinch on a trackpad arrives as the wheel with Ctrl.
   * @param {WheelEvent} event
   */
  #zoomByWheel(event) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    const factor = 2 ** (-event.deltaY / WHEEL_PIXELS_TO_DOUBLE);
    this.zoom((this.#zoomed ?? this.cellSize) * factor, event);
  }
}

/**
 * @param {number} value
 * @param {{least: number, most: number}} range
 */
function clamp(value, { least, most }) {
  return Math.max(least, Math.min(value, most));
}
