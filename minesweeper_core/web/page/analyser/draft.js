/** The position that is being drawn, and its undo history. Each change sends a `change` event. */

import { onOneLine, rowsOf, withSymbol } from "../study/position.js";

/** @typedef {import("../study/position.js").Position} Position */

const MOST_UNDOS = 500;

export class Draft extends EventTarget {
  /** @type {Position} */
  position = { width: 9, height: 9, mines: 10, tiling: "square", cells: "H".repeat(81) };
  /** @type {Position[]} */
  #earlier = [];

  get canUndo() {
    return this.#earlier.length > 0;
  }

  /**
   * @param {Position} position
   * @param {Position} [before] The position that undo goes back to. Successive changes with the
   *   same `before`, as in one drag, are undone together.
   */
  change(position, before = this.position) {
    if (onOneLine(position) === onOneLine(this.position)) return;
    if (this.#earlier.at(-1) !== before) {
      this.#earlier = [...this.#earlier.slice(1 - MOST_UNDOS), before];
    }
    this.#become(position);
  }

  undo() {
    const before = this.#earlier.pop();
    if (before) this.#become(before);
  }

  /**
   * @param {import("../board/board.js").Position} cell
   * @param {string} symbol
   * @param {Position} [before]
   */
  put(cell, symbol, before) {
    this.change(withSymbol(this.position, cell, symbol), before);
  }

  clear() {
    this.change({ ...this.position, cells: "H".repeat(this.position.cells.length) });
  }

  /** @param {Position} position */
  #become(position) {
    this.position = position;
    this.dispatchEvent(new Event("change"));
  }
}

/** @param {Position} position */
export function isBlank({ cells }) {
  return !/[^H]/.test(cells);
}

/**
 * The position at another size. The top left corner stays, and new cells are hidden.
 * @param {Position} position
 * @param {Omit<Position, "cells">} size
 */
export function resized(position, size) {
  const { width, height } = size;
  const rows = rowsOf(position).map((row) => row.slice(0, width).padEnd(width, "H"));
  return {
    ...size,
    cells: rows
      .slice(0, height)
      .join("")
      .padEnd(width * height, "H"),
  };
}
