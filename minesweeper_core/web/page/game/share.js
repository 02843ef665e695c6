/** Sharing the board of a game that is over. */

import { html } from "../dom.js";
import { copyable } from "../shell/controls.js";
import { openDialog } from "../shell/dialog.js";
import { hashOf } from "../shell/router.js";
import { PUBLIC_ADDRESS } from "../transport.js";

/** @param {import("./game.js").Game} game */
export async function openShare(game) {
  /** @type {{code: string, link: string, seed: string | null, left_out: string | null} | null} */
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
      shared.left_out !== null && html("p", {}, shared.left_out),
      copyable("Link", link, outcome),
      copyable("Share code", shared.code, outcome),
      shared.seed !== null && copyable("Seed", shared.seed, outcome),
      outcome,
    ),
  );
}
