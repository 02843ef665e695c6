/** The games of the history, to choose one from. */

import { call, reasonOf } from "../calls.js";
import { fill, html } from "../dom.js";
import { clock, when } from "../figures.js";
import { button } from "../shell/controls.js";
import { openDialog } from "../shell/dialog.js";
import { hashOf } from "../shell/router.js";

/**
 * @typedef {object} Entry
 * @property {number} id
 * @property {string} title
 * @property {string} subtitle
 * @property {string} ended
 * @property {"won" | "lost" | "given up"} result
 * @property {number} seconds
 */

const FIRST_GAMES = 30;

export function openHistory() {
  const body = html("div", { class: "dialog-body" });
  const dialog = openDialog("History", body);

  /**
   * @param {number} count
   * @param {number} focused The place of the game that gets the focus.
   */
  async function list(count, focused) {
    /** @type {Entry[]} */
    const games = await call("review.games", { count });
    const links = games.map(link);
    const older = () => list(4 * count, count - 1).catch(refuse);
    fill(
      body,
      games.length
        ? html("ul", { class: "history" }, ...links.map((each) => html("li", {}, each)))
        : html("p", { class: "empty" }, "Each game that you finish is kept here."),
      games.length === count && button("Older games", older),
    );
    links[focused]?.focus();
  }

  /** @param {Entry} entry */
  function link({ id, title, subtitle, ended, result, seconds }) {
    const note = `Game ${id}, ${when(ended)}`;
    const name = html("b", {}, title, " ", html("small", {}, subtitle));
    const element = html(
      "a",
      { href: hashOf("review", String(id)) },
      html("span", {}, name, " ", html("small", {}, note)),
      " ",
      html("span", { "data-result": result }, `${result}, ${clock(seconds)}`),
    );
    element.addEventListener("click", () => dialog.close());
    return element;
  }

  /** @param {unknown} error */
  function refuse(error) {
    fill(body, html("p", { class: "refusal", role: "alert" }, reasonOf(error)));
  }

  list(FIRST_GAMES, 0).catch(refuse);
}
