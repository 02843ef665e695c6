/**
 * The words that go with a board. Where Python names a cell, as in (3,4), the words and the board
 * both show a letter.
 */

import { fill, html, setAttributes, setText } from "../dom.js";
import { button } from "../shell/controls.js";

/** @typedef {import("./board.js").Position} Position */

/**
 * @typedef {object} Step
 * @property {string} text
 * @property {import("./board.js").Marks} [marks]
 * @property {Position | null} [focus] The cell to bring into sight.
 */

/**
 * Words that are shown a step at a time, as `drawings.py` gives them.
 * @typedef {object} Explanation
 * @property {Step[]} steps
 * @property {number} [first_shown]
 * @property {boolean} [has_more] Whether another press of the hint tells more.
 */

/** @typedef {import("../dom.js").Child | Explanation} Part A string becomes a paragraph. */

const CELL_NAME = /(\(\d+,\d+\))/;
// I and O would pass for digits.
const LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ";

export class Message {
  element = html("div", { class: "message", role: "status", tabindex: 0 });
  /** @type {Explanation} */
  #explanation = { steps: [] };
  #place = 0;
  /**
   * The letter for each cell's name.
   * @type {Map<string, string>}
   */
  #letters = new Map();
  /** @type {string[]} */
  #paragraphs = [];
  #said = "";
  #step = html("div", { class: "step" });
  #count = html("small");
  #back = button("Step before", () => this.turn(-1), {
    icon: "left",
    style: "icon-only",
    key: "[",
  });
  #on = button("Next step", () => this.turn(1), { icon: "right", style: "icon-only", key: "]" });
  #board;

  /** @param {import("./board.js").Board} board */
  constructor(board) {
    this.#board = board;
    this.#back.classList.add("back");
    this.#on.classList.add("on");
  }

  get keys() {
    return { "[": () => this.turn(-1), "]": () => this.turn(1) };
  }

  /**
   * Shows a message. An unchanged message is left alone, or a screen reader would read it again.
   * @param {Part[]} parts At most one is an explanation.
   */
  show(...parts) {
    const saying = JSON.stringify(
      parts.map((each) => (each instanceof Node ? each.textContent : each)),
    );
    if (saying === this.#said) return;
    this.#said = saying;
    const explanation = parts.find(isExplanation) ?? { steps: [] };
    if (JSON.stringify(explanation) !== JSON.stringify(this.#explanation)) {
      this.#place = explanation.first_shown ?? 0;
    }
    // Cells keep their letters from one stage of a hint to the next.
    if (!this.#explanation.has_more) this.#letters = new Map();
    this.#explanation = explanation;
    this.#paragraphs = parts.filter((part) => typeof part === "string");
    const texts = explanation.steps.map(({ text }) => text);
    this.#step.dataset.longest = texts.toSorted((a, b) => b.length - a.length)[0];
    this.#assignLetters([...this.#paragraphs, ...texts]);
    const pager = explanation.steps.length > 1 ? [this.#back, this.#count, this.#on] : [];
    const steps = html("div", { class: pager.length ? "steps" : null }, ...pager, this.#step);
    fill(
      this.element,
      ...parts.map((part) => {
        if (isExplanation(part)) return steps;
        return part && typeof part === "string" ? this.#paragraph(part) : part;
      }),
    );
    this.element.scrollTop = 0;
    this.turn(0);
  }

  /** @param {number} by How many steps to go on, or back. */
  turn(by) {
    const { steps } = this.#explanation;
    this.#place = Math.max(0, Math.min(this.#place + by, steps.length - 1));
    const { text = "", marks = {}, focus = null } = steps[this.#place] ?? {};
    fill(this.#step, text && this.#paragraph(text));
    setText(this.#count, `Step ${this.#place + 1} of ${steps.length}`);
    setAttributes(this.#back, { "aria-disabled": String(this.#place === 0) });
    setAttributes(this.#on, { "aria-disabled": String(this.#place === steps.length - 1) });
    const named = this.#namesIn([...this.#paragraphs, text]);
    this.#board.spotlight(null);
    this.#board.annotate(
      marks,
      named.map((name) => [positionOf(name), this.#letters.get(name) ?? ""]),
    );
    if (focus) this.#board.scrollTo(focus);
  }

  /** @param {string[]} texts */
  #assignLetters(texts) {
    for (const name of this.#namesIn(texts)) {
      const { size } = this.#letters;
      const round = size < LETTERS.length ? "" : Math.floor(size / LETTERS.length) + 1;
      if (!this.#letters.has(name)) this.#letters.set(name, LETTERS[size % LETTERS.length] + round);
    }
  }

  /** @param {string[]} texts */
  #namesIn(texts) {
    const names = texts.flatMap((text) => text.split(CELL_NAME).filter((_, i) => i % 2));
    return names.filter((name) => this.#board.has(positionOf(name)));
  }

  /** @param {string} text */
  #paragraph(text) {
    const pieces = text.split(CELL_NAME);
    return html(
      "p",
      {},
      ...pieces.map((each) => (this.#letters.has(each) ? this.#chip(each) : each)),
    );
  }

  /** @param {string} name */
  #chip(name) {
    const position = positionOf(name);
    const element = html("span", { class: "cell-name" }, this.#letters.get(name));
    element.addEventListener("mouseenter", () => this.#board.spotlight(position));
    element.addEventListener("mouseleave", () => this.#board.spotlight(null));
    element.addEventListener("click", () => this.#board.scrollTo(position));
    return element;
  }
}

/**
 * @param {Part} part
 * @returns {part is Explanation}
 */
function isExplanation(part) {
  return typeof part === "object" && part !== null && "steps" in part;
}

/**
 * @param {string} name
 * @returns {Position}
 */
function positionOf(name) {
  const [x, y] = name.slice(1, -1).split(",").map(Number);
  return [x, y];
}
