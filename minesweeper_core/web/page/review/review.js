/** One game under review: where it stands, and what is said of that position. */

import { call, reasonOf } from "../calls.js";
import { html, setText } from "../dom.js";
import { playFrom } from "../study/play.js";
import { argumentsOf } from "../study/position.js";
import { Study, title } from "../study/study.js";
import { Controls } from "./controls.js";
import { Film } from "./film.js";
import { notesOn } from "./notes.js";
import { Timeline } from "./timeline.js";

/** @typedef {import("./timeline.js").Moment} Moment */
/** @typedef {import("../board/board.js").Position} Cell */

/**
 * Where the last review was left, so that Back returns there.
 * @type {{source: number | string, movesLeft: number} | null}
 */
let bookmark = null;

export class Review {
  showsOdds = false;
  /** @type {Moment[]} */
  #moments = [];
  /** @type {Moment | undefined} */
  #moment;
  #survival = html("p", {}, "Judging the moves…");
  #source;
  #replay;
  #signal;
  #study;
  #timeline;
  #controls;

  /**
   * @param {number | string} source
   * @param {import("./film.js").Replay} replay
   * @param {AbortSignal} signal
   */
  constructor(source, replay, signal) {
    this.#source = source;
    this.#replay = replay;
    this.#signal = signal;
    this.film = new Film(replay, () => this.#follow());
    this.#study = new Study(({ x, y }) => this.#askAbout([x, y]), signal);
    this.#timeline = new Timeline(this.film);
    this.#controls = new Controls(this, signal);
    signal.addEventListener("abort", () => this.film.stop());
  }

  /**
   * @param {HTMLElement} root
   * @param {HTMLElement[]} ways The buttons that lead to other games.
   */
  layOut(root, ways) {
    const figures = html("p", {}, `${this.#replay.figures.join(". ")}.`);
    this.#study.layOut(root, {
      heading: [title("Review", this.#replay.title), ...ways],
      controls: [this.#timeline.element, this.#controls.element],
      aside: [html("div", { class: "about" }, this.#survival, this.#timeline.list, figures)],
    });
    // The review of a lost game opens just before the losing move, unless it is the only move.
    const movesLeft = Number(this.#replay.is_lost && this.film.length > 1);
    const left = bookmark?.source === this.#source ? bookmark.movesLeft : movesLeft;
    this.film.goTo(this.film.length - left);
    this.#judge();
  }

  /** Whether the position shown is a finished game, so that there is nothing left to analyse. */
  get isOver() {
    return this.film.isAtEnd && this.#replay.ends_the_game && !this.#moment?.undone;
  }

  get hasMoments() {
    return this.#moments.length > 0;
  }

  /**
   * Goes to the next guess or mistake (+1) or the previous one (-1), wrapping round at the ends.
   * @param {number} direction
   */
  findMoment(direction) {
    const moments = direction > 0 ? this.#moments : this.#moments.toReversed();
    const found = this.#moment
      ? moments[moments.indexOf(this.#moment) + 1]
      : moments.find(({ number }) => (number - 1 - this.film.made) * direction >= 0);
    if (this.hasMoments) this.#choose(found ?? moments[0]);
  }

  toggleOdds() {
    this.showsOdds = !this.showsOdds;
    this.#show();
  }

  playOn() {
    if (this.isOver) return;
    const { rows } = argumentsOf(this.#position);
    playFrom("review.play_on", { source: this.#source, rows }, this.#signal);
  }

  get #position() {
    const { position } = this.film;
    return { ...position, cells: this.#moment?.undone ?? position.cells };
  }

  async #judge() {
    try {
      const { moments, survival } = await call("review.moments", { source: this.#source });
      this.#moments = moments;
      setText(this.#survival, survival);
      this.#timeline.mark(moments, (moment) => this.#choose(moment));
      if (!this.#signal.aborted) this.#follow();
    } catch (error) {
      setText(this.#survival, reasonOf(error));
    }
  }

  /** Shows the replay's position. If it is paused just before a guess or mistake, explains that. */
  #follow() {
    const { made, length, isPlaying } = this.film;
    bookmark = { source: this.#source, movesLeft: length - made };
    this.#moment = this.#moments.find(
      ({ number, undone }) => !isPlaying && !undone && number === made + 1,
    );
    this.#show();
  }

  /** @param {Moment} moment */
  #choose(moment) {
    this.film.goTo(moment.number - 1);
    this.#moment = moment;
    this.#show();
  }

  /** @param {Cell} cell */
  #askAbout(cell) {
    if (this.film.isPlaying) this.film.toggle();
    if (!this.isOver) this.#show(cell);
  }

  /** @param {Cell} [cell] One to explain, in place of the move. */
  #show(cell) {
    const [position, moment] = [this.#position, this.#moment];
    const question = { position, cell, moment, withOdds: this.showsOdds && !this.isOver };
    const caption = cell ? [] : this.#caption();
    const focus = cell ?? moment?.cell ?? this.film.lastMove?.cell;
    this.#timeline.show(moment);
    this.#controls.show();
    this.#study.board.readOnly = this.isOver;

    /** @param {import("../study/study.js").Ask} ask */
    const annotate = async (ask) => {
      const { odds, words } = await notesOn(ask, question);
      const notes = { marks: { chosen: focus ? [focus] : [] }, odds, focus };
      this.#study.show(position, notes, ...caption, ...words);
    };
    this.#study.inquire(position, annotate, ...caption);
  }

  /** The words under the board. They stay the same during play, for a screen reader's sake. */
  #caption() {
    const moment = this.#moment;
    if (moment) return [html("h3", { "data-verdict": moment.verdict }, headingOf(moment))];
    if (this.film.isPlaying) return ["Playing…"];
    if (!this.film.isAtEnd) return ["Choose any cell to learn what was known of it, and why."];
    const next = this.hasMoments && "Choose a guess or a mistake to see what was safe.";
    return [html("h3", {}, "The end of the game"), `${this.#replay.figures[0]}.`, next];
  }
}

/** @param {Moment} moment */
function headingOf({ number, label, undone }) {
  return `Move ${number}: ${label.toLowerCase()}${undone ? ", undone" : ""}`;
}
