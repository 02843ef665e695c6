/** Sharing the board of a game that is over. */

import { html } from "../dom.js";
import { copyable } from "../shell/controls.js";
import { openDialog } from "../shell/dialog.js";
import { hashOf } from "../shell/router.js";
import { PUBLIC_ADDRESS } from "../transport.js";

/** @typedef {{code: string, link: string | null, seed: string | null, left_out: string | null}} Board */
/** @typedef {{day: string, line: string}} DailyResult */

const SITE_NAME = document.querySelector("h1")?.textContent;

/** @param {import("./game.js").Game} game */
export async function openShare(game) {
  /** @type {Board | DailyResult | null} */
  const shared = await game.turns.ask("game.share");
  if (!shared) return;
  const outcome = html("small", { role: "status" });
  const [title, parts] =
    "day" in shared
      ? ["Share your result", dailyParts(shared, outcome)]
      : ["Share this board", boardParts(shared, outcome)];
  openDialog(title, html("div", { class: "dialog-body" }, ...parts, outcome));
}

/**
 * @param {Board} board
 * @param {HTMLElement} outcome
 */
function boardParts({ code, link, seed, left_out }, outcome) {
  const where = PUBLIC_ADDRESS ? "on this site" : "in Simon Tatham's Mines, on the web";
  const address = PUBLIC_ADDRESS ? PUBLIC_ADDRESS + hashOf("board", code) : link;
  return [
    html(
      "p",
      {},
      address && `The link opens it ${where}. `,
      "The code goes into the form for a new game.",
    ),
    left_out !== null && html("p", {}, left_out),
    address && copyable("Link", address, outcome),
    copyable("Share code", code, outcome),
    seed !== null && copyable("Seed", seed, outcome),
  ];
}

/**
 * @param {DailyResult} result
 * @param {HTMLElement} outcome
 */
function dailyParts({ day, line }, outcome) {
  const link = PUBLIC_ADDRESS ? ` ${PUBLIC_ADDRESS}${hashOf("daily", day)}` : "";
  const words = `${SITE_NAME}, daily board of ${day}: ${line}.`;
  return [
    html("p", {}, html("b", {}, words)),
    html("p", {}, "This gives no mine away, so a friend can still play the same board."),
    copyable("Result", words + link, outcome),
  ];
}
