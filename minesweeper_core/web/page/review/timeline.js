/** The slider over a game's moves, and its guesses and mistakes: on the slider, and as a list. */

import { fill, html, setAttributes, setText } from "../dom.js";
import { clock } from "../figures.js";

/**
 * A guess or a mistake, as `calls/review.py` describes it.
 * @typedef {object} Moment
 * @property {number} number The move's place, from 1.
 * @property {import("../board/board.js").Position} cell
 * @property {import("../board/board.js").Position | null} safest
 * @property {"forced_guess" | "needless_guess" | "blunder" | "unknown"} verdict
 * @property {string} label
 * @property {string | null} risk
 * @property {boolean} lost
 * @property {import("../board/message.js").Step} step The verdict.
 * @property {string | null} undone If the move was undone, the cells as they were before it.
 */

export class Timeline {
  #slider = html("input", { type: "range", min: 0, "aria-label": "Move" });
  #markers = html("div", { class: "markers", "aria-hidden": "true" });
  #place = html("small");
  /** @type {Map<Moment, HTMLElement[]>} */
  #elements = new Map();
  #film;

  list = html("ul", { class: "moments", "aria-label": "Guesses and mistakes" });

  /** @param {import("./film.js").Film} film */
  constructor(film) {
    this.#film = film;
    this.#slider.max = String(film.length);
    this.#slider.addEventListener("input", () => film.goTo(this.#slider.valueAsNumber));
    const track = html("div", {}, this.#markers, this.#slider);
    this.element = html("div", { class: "timeline" }, track, this.#place);
  }

  /**
   * @param {Moment[]} moments
   * @param {(moment: Moment) => void} choose
   */
  mark(moments, choose) {
    for (const moment of moments) {
      const marker = sign(moment);
      marker.title = `Move ${moment.number}: ${moment.label}`;
      marker.style.left = `${100 * Math.min((moment.number - 1) / this.#film.length, 1)}%`;
      const item = row(moment);
      item.addEventListener("click", () => choose(moment));
      marker.addEventListener("click", ({ clientX }) => choose(this.#nearest(clientX)));
      this.#elements.set(moment, [marker, item]);
    }
    const pairs = [...this.#elements.values()];
    fill(this.#markers, ...pairs.map(([marker]) => marker));
    fill(this.list, ...pairs.map(([, item]) => html("li", {}, item)));
  }

  /** @param {Moment | undefined} chosen */
  show(chosen) {
    const { made, length, lastMove } = this.#film;
    const time = clock((lastMove?.milliseconds ?? 0) / 1000);
    this.#slider.valueAsNumber = made;
    this.#slider.ariaValueText = `${made} of ${length} moves, ${time}`;
    setText(this.#place, `${made}/${length} · ${time}`);
    this.#elements.forEach((elements, moment) => {
      for (const each of elements)
        setAttributes(each, { "aria-current": moment === chosen && "true" });
    });
  }

  /**
   * The guess or mistake whose marker is nearest a click, even if another marker lies on top.
   * @param {number} clientX
   */
  #nearest(clientX) {
    const distances = [...this.#elements].map(([moment, [marker]]) => {
      const { left, width } = marker.getBoundingClientRect();
      return { moment, distance: Math.abs(left + width / 2 - clientX) };
    });
    return distances.reduce((best, each) => (each.distance < best.distance ? each : best)).moment;
  }
}

/** @param {Moment} moment */
function row(moment) {
  const { number, label, risk, lost, undone } = moment;
  const note = html("small", {}, `move ${number}`, lost && ", lost", undone && ", undone");
  const words = html("span", {}, html("b", {}, label), " ", note);
  return html("button", { type: "button" }, sign(moment), words, " ", risk);
}

/** @param {Moment} moment */
function sign({ verdict, undone }) {
  return html("i", { class: "sign-of", "data-verdict": verdict, "data-undone": undone !== null });
}
