/** The game on its board: sends what the player does, and shows what comes of it. */

import { Board } from "../board/board.js";
import { Message } from "../board/message.js";
import { reasonOf } from "../calls.js";
import { html } from "../dom.js";
import { counted, wait } from "../figures.js";
import { habits } from "./habits.js";
import { Odds } from "./odds.js";
import { QuestionMarks } from "./question_marks.js";
import { playMove } from "./sounds.js";
import { Turns } from "./turns.js";

/** @typedef {import("./turns.js").State} State */
/** @typedef {import("../board/message.js").Explanation} Explanation */

/**
 * What the player has switched on.
 * @typedef {object} Modes
 * @property {boolean} odds
 * @property {boolean} why The next click asks about its cell.
 * @property {boolean} flags A tap flags, and a long press reveals.
 */

export class Game {
  board = new Board({ label: "Board", onGesture: (gesture) => this.#act(gesture) });
  message = new Message(this.board);
  turns = new Turns((state, before) => this.#takeUp(state, before));
  /** @type {Modes} */
  modes = { odds: false, why: false, flags: false };

  #odds = new Odds(this.turns, () => this.show());
  #questionMarks = new QuestionMarks();

  // `#loss` explains a lost game. It, `#refusal` and `#report` are reset when the board changes.
  /** @type {Explanation | null} */
  #loss = null;
  /**
   * Why the last thing that the player asked for did not happen.
   * @type {{message: string, details?: string | null} | null}
   */
  #refusal = null;
  /** What the last move did, for a screen reader. */
  #report = "";

  #onShow;

  /** @param {(state: State) => void} onShow */
  constructor(onShow) {
    this.#onShow = onShow;
  }

  /**
   * @param {string} name
   * @param {import("./turns.js").Arguments} [args]
   */
  move(name, args) {
    return this.#attempt(this.turns.move(name, args));
  }

  /**
   * @param {string} name
   * @param {object} [args]
   */
  open(name, args) {
    return this.#attempt(this.turns.open(name, args));
  }

  /** @param {unknown} error */
  refuse(error) {
    this.#refusal = {
      message: reasonOf(error),
      details: /** @type {import("../calls.js").Refusal} */ (error).details,
    };
    this.show();
    return null;
  }

  /** @param {keyof Modes} mode */
  toggle(mode) {
    this.modes[mode] = !this.modes[mode];
    if (mode === "why") this.board.focus();
    this.show();
    this.#fetchOdds();
  }

  /** @param {import("../board/board.js").Position} position */
  askWhy([x, y]) {
    this.modes.why = false;
    return this.move("game.why", { x, y });
  }

  /** @param {import("../board/board.js").Gesture} gesture */
  #act({ click, x, y, touch }) {
    if (this.modes.why) return this.askWhy([x, y]);
    const swapped = click === "reveal" ? "flag_or_chord" : "reveal";
    const meant = touch && this.modes.flags ? swapped : click;
    // A long press on a number only lights its neighbours, so it makes no move.
    if (touch && meant === "flag" && this.board.isOpen([x, y])) return null;
    return this.move("game.click", (state) => {
      const isNote = habits.question_marks && meant.startsWith("flag") && !state.paused;
      if (!isNote || state.result || this.#questionMarks.cycle(state, [x, y])) {
        return { click: meant, x, y, fill: habits.flag_by_number };
      }
      this.show();
      return null;
    });
  }

  /**
   * @param {State} state
   * @param {State | null} before
   */
  #takeUp(state, before) {
    if (state.digest !== before?.digest || state.subtitle !== before.subtitle) {
      [this.#loss, this.#refusal] = [null, null];
      this.#report = reportOf(before, state);
      if (habits.sounds && before && !state.stale) playMove(before, state);
      if (state.result) this.modes.odds = false;
      if (state.status === "lost") this.#fetchLoss();
      this.#fetchOdds();
    }
    if (state.ignored && !state.explanation) this.#refusal = { message: state.ignored };
    this.show();
    if (state.start && String(state.start) !== String(before?.start)) {
      this.board.moveCursor(state.start);
    }
  }

  async #fetchLoss() {
    this.#loss = await this.turns.ask("game.loss").catch((error) => this.refuse(error));
    this.show();
  }

  #fetchOdds() {
    if (this.modes.odds) this.#odds.update().catch((error) => this.refuse(error));
    else this.#odds.percents = null;
  }

  /**
   * @template T
   * @param {Promise<T>} turn
   */
  #attempt(turn) {
    this.#refusal = null;
    return turn.catch((error) => this.refuse(error));
  }

  show() {
    const { state } = this.turns;
    if (!state) return;
    const explanation = state.explanation ?? this.#loss;
    const odds = this.modes.odds && !state.paused ? this.#odds.percents : null;
    const note = habits.question_marks ? this.#questionMarks.on(state) : [];
    this.#onShow(state);
    this.board.readOnly = state.result !== null && !this.modes.why;
    this.board.draw({ ...state, marks: { ...startMark(state), note }, odds });
    this.#say(state, this.#remark(state, explanation) ?? explanation);
  }

  /**
   * A message such as "Paused" to show in place of the explanation, or null if there is none.
   * @param {State} state
   * @param {Explanation | null} explanation
   */
  #remark(state, explanation) {
    if (state.waiting) return "The clock runs once you start.";
    if (state.paused) return "Paused. The timer has stopped.";
    if (this.modes.why) return "Choose a cell, to learn what is known of it and why.";
    if (this.#refusal) return this.#refusal.message;
    if (state.status !== "not_started" || explanation) return null;
    const best = startMark(state) ? " The marked one leaves this policy's mines in place." : "";
    const lit =
      state.tiling === "square" ? "" : " Point at a cell or hold it to light its neighbours.";
    return `Reveal any cell. The first is always safe.${best}${lit}`;
  }

  /**
   * @param {State} state
   * @param {Explanation | string | null} words
   */
  #say({ result, daily }, words) {
    const next =
      result && daily?.next_in ? `The next daily board is in ${wait(daily.next_in)}.` : "";
    const details = this.#refusal?.details;
    const hasMore = typeof words === "object" && words?.has_more;
    this.message.show(
      result && html("h2", { class: result.new_best && "best" }, result.headline),
      words ?? html("span", { class: "unseen" }, this.#report),
      details && html("details", {}, html("summary", {}, "What the policy says"), details),
      result && html("small", {}, [result.details, next].join(" ").trim()),
      hasMore && html("small", {}, "Ask for the hint again to learn more."),
    );
  }
}

/**
 * The mark for the best first click. It is left out if that cell is the centre of the board.
 * @param {State} state
 */
function startMark({ start, width, height }) {
  const isOffCentre = start && String(start) !== String([width >> 1, height >> 1]);
  return isOffCentre ? { chosen: [start] } : undefined;
}

/**
 * What a move opened, in words for a screen reader, which reads only the cursor's cell.
 * @param {State | null} before
 * @param {State} after
 */
function reportOf(before, after) {
  if (before?.paused || after.paused) return "";
  if (after.status !== "in_progress" || before?.cells.length !== after.cells.length) return "";
  let opened = 0;
  for (let i = 0; i < after.cells.length; i++) {
    if (before.cells[i] === "H" && !"HF".includes(after.cells[i])) opened++;
  }
  return opened
    ? `${counted(opened, "cell")} opened.`
    : `${counted(after.mines_left, "mine")} left.`;
}
