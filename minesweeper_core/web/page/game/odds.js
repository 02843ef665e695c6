/** The odds of the current board. They are fetched after a move is shown, so no move waits. */

// The old odds stay for this long, which spares a flicker. Any longer, and they would mislead.
const STALE_MS = 300;

export class Odds {
  /** @type {(number | null)[] | null} */
  percents = null;
  #updates = 0;
  #turns;
  #onChange;

  /**
   * @param {import("./turns.js").Turns} turns
   * @param {() => void} onChange
   */
  constructor(turns, onChange) {
    this.#turns = turns;
    this.#onChange = onChange;
  }

  /** Of several updates that overlap, only the last asks Python. */
  async update() {
    const update = ++this.#updates;
    const expiry = setTimeout(() => this.#set(null), STALE_MS);
    while (!this.#turns.isIdle) await this.#turns.settled;
    if (update === this.#updates) this.#set(await this.#turns.ask("game.odds"));
    clearTimeout(expiry);
  }

  /** @param {Odds["percents"]} percents */
  #set(percents) {
    this.percents = percents;
    this.#onChange();
  }
}
