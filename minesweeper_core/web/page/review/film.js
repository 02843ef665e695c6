/** A game's positions, one after another, and playing them at the pace of the game. */

/**
 * @typedef {object} Move
 * @property {import("../board/board.js").Position} cell
 * @property {number} milliseconds
 * @property {[index: number, symbol: string][]} changes
 */

/**
 * A game, as `calls/review.py` describes it.
 * @typedef {object} Replay
 * @property {import("../study/position.js").Position} start
 * @property {Move[]} moves
 * @property {string} title
 * @property {string[]} figures
 * @property {boolean} ends_the_game
 * @property {boolean} is_lost
 */

const SPEEDS = [1, 2, 4, 0.5];
// Longer pauses are cut short.
const LONGEST_WAIT_MS = 2000;

export class Film {
  /** How many moves have been made. */
  made = 0;
  speed = SPEEDS[0];
  #timer = 0;
  #replay;
  #onChange;

  /**
   * @param {Replay} replay
   * @param {() => void} onChange
   */
  constructor(replay, onChange) {
    this.#replay = replay;
    this.#onChange = onChange;
    this.length = replay.moves.length;
  }

  get isPlaying() {
    return this.#timer !== 0;
  }

  get isAtEnd() {
    return this.made === this.length;
  }

  /** @returns {Move | undefined} */
  get lastMove() {
    return this.#replay.moves[this.made - 1];
  }

  get position() {
    const { start, moves } = this.#replay;
    const cells = [...start.cells];
    for (const { changes } of moves.slice(0, this.made)) {
      for (const [index, symbol] of changes) cells[index] = symbol;
    }
    return { ...start, cells: cells.join("") };
  }

  /** @param {number} made */
  goTo(made) {
    this.stop();
    this.made = Math.max(0, Math.min(made, this.length));
    this.#onChange();
  }

  /** Plays or stops the film. At the end, it plays from the start. */
  toggle() {
    if (this.isPlaying) return this.goTo(this.made);
    this.#playFrom(this.isAtEnd ? 0 : this.made + 1);
  }

  changeSpeed() {
    this.speed = SPEEDS[(SPEEDS.indexOf(this.speed) + 1) % SPEEDS.length];
  }

  stop() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  /** @param {number} made */
  #playFrom(made) {
    [this.made, this.#timer] = [made, 0];
    if (!this.isAtEnd) {
      const wait = this.#replay.moves[made].milliseconds - (this.lastMove?.milliseconds ?? 0);
      const delay = Math.min(wait, LONGEST_WAIT_MS) / this.speed;
      this.#timer = setTimeout(() => this.#playFrom(made + 1), delay);
    }
    this.#onChange();
  }
}
