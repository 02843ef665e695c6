/** The game's calls, one at a time and in the order that the player made them. */

import { call } from "../calls.js";
import { withProgress } from "./progress.js";

/**
 * @typedef {object} Result
 * @property {number | null} id Its place in the history.
 * @property {string} headline
 * @property {boolean} new_best
 * @property {string} details
 */

/**
 * The game, as `game_state.py` describes it.
 * @typedef {object} State
 * @property {string} digest Sent back with each move, as `seen`.
 * @property {string} key Tells one game from another.
 * @property {string[]} levels
 * @property {string} title
 * @property {string} subtitle
 * @property {number} width
 * @property {number} height
 * @property {string} tiling
 * @property {string} cells
 * @property {"not_started" | "in_progress" | "won" | "lost"} status
 * @property {number} mines_left
 * @property {number} seconds
 * @property {boolean} covered The timer has stopped, so the board may not be studied.
 * @property {boolean} paused
 * @property {import("../board/board.js").Position | null} start The best first click, until one is made.
 * @property {boolean} waiting The pause is the one before the player starts a daily board.
 * @property {boolean} saved A save holds every move.
 * @property {{day: string, next_in: number | null} | null} daily The date of a daily board, and if
 *   that is today, the seconds until the next.
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {import("../board/message.js").Explanation | null} explanation A hint, or a why.
 * @property {Result | null} result
 * @property {string} [ignored] Why the move did nothing.
 * @property {boolean} [stale] The game had changed elsewhere.
 * @property {boolean} [asks] The player must first confirm giving up this game.
 */

/**
 * A function gives the arguments once the move's turn has come, or null to make no move.
 * @typedef {object | ((state: State) => object | null)} Arguments
 */

/**
 * The end of the queue of calls. All instances of `Turns` share it, so calls stay in order when the
 * player leaves the game view and comes back.
 * @type {Promise<unknown>}
 */
let lastTurn = Promise.resolve();

const TAB = String(Math.random());

export class Turns {
  /**
   * The game that the player sees.
   * @type {State | null}
   */
  state = null;

  #waiting = 0;
  /** Counts failed deals and previews that proved wrong. Each one cancels the queued moves. */
  #letdowns = 0;
  /**
   * Counts the times that another tab or a terminal changed the game. A move queued before such a
   * change is meant for the older board.
   */
  #upsets = 0;
  #onState;

  /** @param {(state: State, before: State | null) => void} onState */
  constructor(onState) {
    this.#onState = onState;
  }

  /**
   * Shows a board before Python has answered. Moves on it wait, and are made if it proves right.
   * @param {State} state Its digest is empty.
   */
  preview(state) {
    this.state = state;
    this.#onState(state, null);
  }

  get isIdle() {
    return this.#waiting === 0;
  }

  /** Resolves once every call so far is answered. */
  get settled() {
    return lastTurn;
  }

  /**
   * Makes a move. The call carries the digest of the board that the player saw, as `seen`, so
   * Python can tell if the game has changed elsewhere or the call has been sent twice.
   * @param {string} name
   * @param {Arguments} [args]
   */
  move(name, args = {}) {
    const [letdowns, upsets, asSeen] = [this.#letdowns, this.#upsets, this.state];
    return this.#take(async () => {
      if (letdowns !== this.#letdowns) return null;
      const board = upsets === this.#upsets ? this.state : asSeen;
      const settled = typeof args === "function" ? board && args(board) : args;
      return settled ? this.#change(name, { ...settled, seen: board?.digest }) : null;
    });
  }

  /**
   * Takes up another game.
   * @param {string} name
   * @param {object} [args]
   */
  open(name, args = {}) {
    return this.#take(() => this.#change(name, args));
  }

  /**
   * Tells Python whether the player is at the board, and fetches the game's latest state.
   * @param {boolean} present
   */
  attend(present) {
    return this.#take(() =>
      this.#change("game.attend", { present, seen: this.state?.digest || undefined, tab: TAB }),
    );
  }

  /**
   * Asks about the game that the player sees. Gives null if that has changed elsewhere.
   * @param {string} name
   * @param {object} [args]
   */
  ask(name, args = {}) {
    return this.#take(() => call(name, { ...args, seen: this.state?.digest }));
  }

  /**
   * @param {string} name
   * @param {object} args
   */
  async #change(name, args) {
    /** @type {State} */
    const state = await withProgress((watch) => call(name, args, watch)).catch((error) => {
      if (this.state?.status === "not_started") this.#letdowns++;
      throw error;
    });
    const before = this.state;
    this.state = state;
    if (state.stale) this.#upsets++;
    if (before?.digest === "" && !looksLike(before, state)) this.#letdowns++;
    this.#onState(state, before);
    return state;
  }

  /**
   * @template T
   * @param {() => Promise<T>} step
   */
  #take(step) {
    this.#waiting++;
    const turn = lastTurn.then(step).finally(() => this.#waiting--);
    lastTurn = turn.catch(() => {}); // The caller gets any failure through `turn`.
    return turn;
  }
}

/**
 * @param {State} preview
 * @param {State} state
 */
function looksLike(preview, state) {
  const keys = /** @type {const} */ (["tiling", "width", "cells", "status", "waiting"]);
  return keys.every((key) => preview[key] === state[key]);
}
