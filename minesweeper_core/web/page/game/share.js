/** Sharing the board of a game that is over. */

import { html } from "../dom.js";
import { button, field } from "../shell/controls.js";
import { openDialog } from "../shell/dialog.js";
import { hashOf } from "../shell/router.js";
import { PUBLIC_ADDRESS } from "../transport.js";

/** @param {import("./game.js").Game} game */
export async function openShare(game) {
  /** @type {{code: string, link: string, seed: string | null} | null} */
  const shared = await game.turns.ask("game.share");
  if (!shared) return;
  const link = PUBLIC_ADDRESS ? PUBLIC_ADDRESS + hashOf("board", shared.code) : shared.link;
  const where = PUBLIC_ADDRESS ? "on this site" : "in Simon Tatham's Mines, on the web";
  const outcome = html("small", { role: "status" });
  openDialog(
    "Share this board",
    html(
      "div",
      { class: "dialog-body" },
      html("p", {}, `The link opens it ${where}. The code goes into the form for a new game.`),
      copyable("Link", link, outcome),
      copyable("Share code", shared.code, outcome),
      shared.seed !== null && copyable("Seed", shared.seed, outcome),
      outcome,
    ),
  );
}

/**
 * @param {string} label
 * @param {string} value
 * @param {HTMLElement} outcome
 */
function copyable(label, value, outcome) {
  const input = html("input", { readonly: true, value });
  async function copy() {
    input.select();
    try {
      await navigator.clipboard.writeText(value);
      outcome.textContent = `${label} copied.`;
    } catch {
      outcome.textContent = "The browser keeps the clipboard closed. Copy the selected text.";
    }
  }
  const copier = button(`Copy ${label.toLowerCase()}`, copy, { icon: "copy", style: "icon-only" });
  return html("div", { class: "fields" }, field(label, input), copier);
}
