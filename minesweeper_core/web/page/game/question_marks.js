/** The player's own notes on hidden cells. Python never hears of them. They outlast a reload. */

/** @typedef {import("./turns.js").State} State */
/** @typedef {import("../board/board.js").Position} Position */

const STORED_AS = "minesweeper-core question marks";

export class QuestionMarks {
  /** The key of the game that the marks belong to, and their places in row order. */
  #notes = /** @type {{key: string, places: number[]}} */ (
    storage((tab) => JSON.parse(tab.getItem(STORED_AS) ?? "null")) ?? { key: "", places: [] }
  );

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
    this.#notes = { key: state.key, places };
    storage((tab) => tab.setItem(STORED_AS, JSON.stringify(this.#notes)));
    return state.cells[place] !== "H" || !before.includes(place);
  }

  /** @param {State} state */
  #placesIn({ key }) {
    return key === this.#notes.key ? this.#notes.places : [];
  }
}

/**
 * A browser may deny a page its storage. The marks then last until a reload.
 * @param {(tab: Storage) => unknown} use
 */
function storage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}
