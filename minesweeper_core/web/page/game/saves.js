/** The dialog that lists the saved games, including those from the terminal. */

import { call, reasonOf } from "../calls.js";
import { fill, html } from "../dom.js";
import { clock, when } from "../figures.js";
import { button } from "../shell/controls.js";
import { confirm, openDialog } from "../shell/dialog.js";

/**
 * @typedef {object} Save
 * @property {string} name
 * @property {string | null} error Why it cannot be opened. It then has no other facts.
 * @property {string} title
 * @property {string} subtitle
 * @property {string} played_at
 * @property {number} progress
 * @property {number} seconds
 * @property {boolean} is_open
 */

/** @param {import("./game.js").Game} game */
export async function openSaves(game) {
  const body = html("div", { class: "dialog-body" });
  const refusal = html("p", { class: "refusal", role: "alert" });
  const dialog = openDialog("Saved games", body);

  async function list() {
    /** @type {Save[]} */
    const saves = await call("saves.listed");
    const empty = html("p", { class: "empty" }, "A game that you leave unfinished waits here.");
    fill(body, refusal, saves.length ? html("ul", { class: "saves" }, ...saves.map(row)) : empty);
  }

  /** @param {Save} save */
  function row({ name, error, title, subtitle, played_at, progress, seconds, is_open }) {
    const note = error ?? `${name}, ${when(played_at)}: ${progress}% done in ${clock(seconds)}`;
    return html(
      "li",
      {},
      html(
        "span",
        {},
        html("b", {}, error ? name : `${title}, ${subtitle}`),
        " ",
        html("small", {}, note),
      ),
      is_open && html("small", {}, "On the board"),
      !is_open && button("Open", () => resume(name).catch(refuse)),
      !is_open &&
        button(`Delete ${name}`, () => remove(name).catch(refuse), {
          icon: "trash",
          style: "quiet icon-only",
        }),
    );
  }

  /** @param {string} name */
  async function resume(name) {
    await game.turns.open("saves.resume", { name });
    dialog.close();
    game.board.focus();
  }

  /** @param {string} name */
  async function remove(name) {
    const text = `If a cell is open in it, it then counts as given up.`;
    if (await confirm({ title: "Delete this game?", text, yes: "Delete it", no: "Keep it" })) {
      await call("saves.delete", { name });
      await list();
    }
  }

  /** @param {unknown} error */
  function refuse(error) {
    refusal.textContent = reasonOf(error);
  }

  await list();
}
