/** The player's own notes on hidden cells. The browser keeps them, and Python never sees them. */

/** @typedef {import("./turns.js").State} State */
/** @typedef {import("../board/board.js").Position} Position */

const STORED_AS = "minesweeper-core question marks";

export class QuestionMarks {
  /**
   * The marks that the browser refused to store: for each game's key, their places in row order.
   * @type {Map<string, number[]>}
   */
  #unstored = new Map();

  /**
   * @param {State} state
   * @returns {Position[]}
   */
  on(state) {
    const { width, cells, paused } = state;
    const shown = this.#placesIn(state).filter((place) => cells[place] === "H" && !paused);
    return shown.map((place) => [place % width, Math.floor(place / width)]);
  }

  /**
   * Flagging goes round from a flag to a question mark to neither.
   * @param {State} state
   * @param {Position} position
   * @returns {boolean} Whether the flag must change too.
   */
  cycle(state, [x, y]) {
    const [place, before] = [y * state.width + x, this.#placesIn(state)];
    const places = before.filter((each) => each !== place);
    if (state.cells[place] === "F") places.push(place);
    if (places.length !== before.length) this.#store(state, places);
    return state.cells[place] !== "H" || !before.includes(place);
  }

  /**
   * @param {State} state
   * @returns {number[]}
   */
  #placesIn({ key }) {
    try {
      return this.#unstored.get(key) ?? JSON.parse(localStorage[`${STORED_AS} ${key}`] ?? "[]");
    } catch {
      return []; // A browser may deny a page its storage.
    }
  }

  /**
   * @param {State} state
   * @param {number[]} places
   */
  #store({ key }, places) {
    try {
      localStorage.setItem(`${STORED_AS} ${key}`, JSON.stringify(places));
      this.#unstored.delete(key);
    } catch {
      this.#unstored.set(key, places);
    }
  }
}
