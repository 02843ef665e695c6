/** The statistics: a card for each kind of board. */

import { call } from "../calls.js";
import { fill, html } from "../dom.js";
import { counted } from "../figures.js";
import { timesChart, winRateChart } from "./charts.js";
import { transferCard } from "./transfer.js";

/**
 * @typedef {object} Played
 * @property {string} ended
 * @property {boolean} won
 * @property {number} seconds
 * @property {number} win_rate Of the last few games, up to this one.
 * @property {number | null} usual_seconds The median of the last few wins; null for a loss.
 */

/**
 * @typedef {object} Standing
 * @property {string} title
 * @property {string} subtitle
 * @property {boolean} helped
 * @property {number} games
 * @property {number} wins
 * @property {number} streak
 * @property {number} best_streak
 * @property {number[]} best_times
 * @property {number | null} best_three_bv_per_second
 * @property {Played[]} trend The latest games, oldest first.
 */

/** @param {HTMLElement} root */
export async function show(root) {
  /** @type {{standings: Standing[], games_at_a_time: number}} */
  const { standings, games_at_a_time } = await call("stats.standings");
  const [ranked, helped] = [false, true].map((wanted) =>
    standings.filter((each) => each.helped === wanted).map((each) => card(each, games_at_a_time)),
  );
  fill(
    root,
    html("h2", {}, "Statistics"),
    !standings.length && emptyState(),
    ...ranked,
    helped.length > 0 && html("h2", {}, "With help"),
    helped.length > 0 &&
      html("p", {}, "Games with hints, undo or a board that you could know set no records."),
    ...helped,
    transferCard(() => show(root)),
  );
}

function emptyState() {
  return html(
    "div",
    { class: "empty card" },
    html("p", {}, "Finish a game, and your times and win rate appear here."),
    html("a", { class: "button primary", href: "#" }, "Play a game"),
  );
}

/**
 * @param {Standing} standing
 * @param {number} gamesAtATime
 */
function card(standing, gamesAtATime) {
  const { title, subtitle, helped, games, wins, trend } = standing;
  const facts = [
    fact("Won", `${Math.floor((100 * wins) / games)}%`, `${wins} of ${counted(games, "game")}`),
    ...(helped ? [] : records(standing)),
  ];
  return html(
    "section",
    { class: "card" },
    html("h3", {}, title, " ", html("small", {}, subtitle)),
    html("dl", {}, ...facts),
    trend.length > 1 &&
      html("div", { class: "charts" }, timesChart(trend), winRateChart(trend, gamesAtATime)),
  );
}

/** @param {Standing} standing */
function records({ best_times, best_three_bv_per_second, streak, best_streak }) {
  const [best, ...next] = best_times.map((seconds) => `${seconds.toFixed(2)} s`);
  return [
    fact("Best time", best ?? "–", next.length ? `then ${next.join(", ")}` : ""),
    fact("Best 3BV/s", best_three_bv_per_second?.toFixed(2) ?? "–", ""),
    fact("Streak", String(streak), `longest ${best_streak}`),
  ];
}

/**
 * @param {string} label
 * @param {string} value
 * @param {string} note
 */
function fact(label, value, note) {
  const figure = html("dd", {}, html("b", {}, value), " ", html("small", {}, note));
  return html("div", {}, html("dt", {}, label), figure);
}
