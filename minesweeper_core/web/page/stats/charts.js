/** Charts of two or more games. They are laid out in percent, so their text keeps its size. */

import { html, svg } from "../dom.js";
import { counted } from "../figures.js";

/** @typedef {import("./view.js").Played} Played */
/** @typedef {{game: number, value: number}} Point */

/** @param {Played[]} trend */
export function timesChart(trend) {
  const wins = trend.flatMap((played, game) => (played.won ? [{ ...played, game }] : []));
  if (!wins.length) return figure("Time of each win", html("p", { class: "empty" }, "No win yet."));
  const times = wins.map((win) => win.seconds);
  const [best, worst] = [Math.min(...times), Math.max(...times)];
  const plot = new Plot(trend.length, 2 * roundUp(worst / 2));
  const dots = wins.map(({ game, seconds, ended }) => {
    const words = `${seconds.toFixed(2)} s, ${new Date(ended).toLocaleDateString()}`;
    return plot.dot({ game, value: seconds }, seconds === best ? "dot best" : "dot", words);
  });
  const usual = wins.map(({ game, usual_seconds }) => ({ game, value: usual_seconds ?? 0 }));
  const label = `${counted(wins.length, "win")}, from ${best.toFixed(2)} to ${worst.toFixed(2)} s`;
  return figure("Time of each win", plot.draw(label, " s", plot.line(usual), ...dots));
}

/**
 * @param {Played[]} trend
 * @param {number} gamesAtATime
 */
export function winRateChart(trend, gamesAtATime) {
  const plot = new Plot(trend.length, 100);
  const rates = trend.map(({ win_rate }, game) => ({ game, value: 100 * win_rate }));
  const [first, last] = [rates[0], rates[rates.length - 1]];
  const label = `From ${first.value.toFixed()}% to ${last.value.toFixed()}%`;
  const marks = [plot.line(rates, { filled: true }), plot.dot(last, "dot now", label)];
  return figure(`Win rate, over ${gamesAtATime} games at a time`, plot.draw(label, "%", ...marks));
}

/** Games run from left to right, and values from 0 up to `top`. */
class Plot {
  #games;
  #top;

  /**
   * @param {number} games
   * @param {number} top
   */
  constructor(games, top) {
    this.#games = games;
    this.#top = top;
  }

  /**
   * @param {string} label What the chart shows, for a screen reader.
   * @param {string} unit
   * @param {SVGElement[]} marks
   */
  draw(label, unit, ...marks) {
    const rules = [0, this.#top / 2, this.#top].flatMap((value) => {
      const y = `${this.#y(value)}%`;
      const name = svg("text", { class: "value", x: -8, y }, `${value}${unit}`);
      return [svg("line", { x1: 0, x2: "100%", y1: y, y2: y }), name];
    });
    const below = { y: "100%", dy: 18 };
    const ends = [
      svg("text", below, `${counted(this.#games - 1, "game")} ago`),
      svg("text", { ...below, x: "100%", "text-anchor": "end" }, "latest"),
    ];
    const attributes = { class: "chart", role: "img", "aria-label": label };
    return svg("svg", attributes, ...rules, ...ends, ...marks);
  }

  /**
   * @param {Point} point
   * @param {string} style
   * @param {string} words
   */
  dot({ game, value }, style, words) {
    const centre = { cx: `${this.#x(game)}%`, cy: `${this.#y(value)}%` };
    return svg("circle", { class: style, r: 3, ...centre }, svg("title", {}, words));
  }

  /** @param {Point[]} points */
  line(points, { filled = false } = {}) {
    const corners = points.map(({ game, value }) => `${this.#x(game)},${this.#y(value)}`).join(" ");
    return svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      filled && svg("polygon", { points: `${this.#x(0)},100 ${corners} 100,100` }),
      svg("polyline", { points: corners }),
    );
  }

  /** @param {number} game */
  #x(game) {
    return (100 * game) / (this.#games - 1);
  }

  /** @param {number} value */
  #y(value) {
    return 100 - (100 * value) / this.#top;
  }
}

/**
 * @param {string} caption
 * @param {Element} chart
 */
function figure(caption, chart) {
  return html("figure", {}, html("figcaption", {}, caption), chart);
}

/**
 * Rounds up to a whole number with one significant digit: 234 gives 300.
 * @param {number} value
 */
function roundUp(value) {
  const whole = Math.max(1, Math.ceil(value));
  const unit = 10 ** Math.floor(Math.log10(whole));
  return Math.ceil(whole / unit) * unit;
}
