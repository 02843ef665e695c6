/** A board to think about, with words beside it. Review, practice and the analyser each have one. */

import { Board } from "../board/board.js";
import { Message } from "../board/message.js";
import { call, reasonOf } from "../calls.js";
import { fill, html, setAttributes } from "../dom.js";
import { listenForKeys } from "../shell/keys.js";

/** @typedef {import("../dom.js").Child} Child */
/** @typedef {import("../board/message.js").Part} Part */
/** @typedef {import("./position.js").Position} Position */

/**
 * What is laid over a position.
 * @typedef {object} Notes
 * @property {import("../board/board.js").Marks} [marks]
 * @property {(number | null)[] | null} [odds]
 * @property {import("../board/board.js").Position | null} [focus] The cell to bring into sight.
 */

/** @typedef {(name: string, args: object) => Promise<any>} Ask */

// How long to wait for Python's answer before drawing a position without it. A quick answer is
// drawn together with the position, so the board does not flicker.
const PATIENCE_MS = 80;

/** Ends an inquiry whose answer nobody waits for any more. */
class Overtaken extends Error {}

export class Study {
  #inquiries = Promise.resolve();
  #latest = {};
  /** @type {(() => void) | null} */
  #showMeanwhile = null;
  #signal;

  /**
   * @param {(gesture: import("../board/board.js").Gesture) => unknown} onGesture
   * @param {AbortSignal} signal
   */
  constructor(onGesture, signal) {
    this.board = new Board({ label: "Board", onGesture });
    this.message = new Message(this.board);
    this.#signal = signal;
    listenForKeys(this.message.keys, signal);
  }

  /**
   * @param {HTMLElement} root
   * @param {{heading: Child[], controls: Child[], aside: Child[]}} parts
   */
  layOut(root, { heading, controls, aside }) {
    const layout = html(
      "div",
      { class: "study" },
      html("div", { class: "heading" }, ...heading),
      html("div", { class: "desk" }, this.board.element),
      html("div", { class: "controls" }, ...controls),
      html("div", { class: "aside card" }, this.message.element, ...aside),
    );
    fill(root, layout);
  }

  /**
   * @param {Position} position
   * @param {Notes} notes
   * @param {Part[]} words
   */
  show(position, { marks, odds, focus }, ...words) {
    this.#showMeanwhile = null;
    this.board.draw({ ...position, marks, odds });
    if (focus) this.board.scrollTo(focus);
    this.message.show(...words);
    this.message.element.parentElement?.scrollTo(0, 0);
  }

  /**
   * Runs an inquiry once the one before has ended. A call cannot be interrupted, so only the latest
   * inquiry is ever started, and an earlier one ends at its next answer.
   * @param {Position} position Shown bare if the inquiry is slow or refused.
   * @param {(ask: Ask) => Promise<unknown>} inquiry
   * @param {Part[]} meanwhile What to say while it is slow.
   */
  inquire(position, inquiry, ...meanwhile) {
    const ticket = (this.#latest = {});
    const isWanted = () => ticket === this.#latest && !this.#signal.aborted;
    /** @type {Ask} */
    const ask = async (name, args) => {
      const answer = await call(name, args);
      if (!isWanted()) throw new Overtaken();
      return answer;
    };
    const run = async () => {
      try {
        if (isWanted()) await inquiry(ask);
      } catch (error) {
        if (isWanted()) this.show(position, {}, reasonOf(error));
      } finally {
        if (isWanted()) setAttributes(this.board.grid, { "aria-busy": null });
      }
    };
    setAttributes(this.board.grid, { "aria-busy": "true" });
    if (!this.#showMeanwhile) setTimeout(() => this.#showMeanwhile?.(), PATIENCE_MS);
    this.#showMeanwhile = () => this.show(position, {}, ...meanwhile);
    this.#inquiries = this.#inquiries.then(run).catch(reportError);
  }
}

/**
 * A view's heading, with a note beneath it.
 * @param {Child} name
 * @param {Child} note
 */
export function title(name, note) {
  return html("div", { class: "title" }, html("h2", {}, name), html("small", {}, note));
}
