/** Sending a position to someone. */

import { html } from "../dom.js";
import { copyable } from "../shell/controls.js";
import { openDialog } from "../shell/dialog.js";
import { hashOf } from "../shell/router.js";
import { PUBLIC_ADDRESS } from "../transport.js";

/**
 * Offers the position as text, and as a link unless the address holds the server's secret.
 * @param {string} line The position, as the address holds it.
 */
export function openShare(line) {
  const outcome = html("small", { role: "status" });
  openDialog(
    "Share this position",
    html(
      "div",
      { class: "dialog-body" },
      html("p", {}, "Whoever gets the text can paste it into their analyser."),
      PUBLIC_ADDRESS && copyable("Link", PUBLIC_ADDRESS + hashOf("analyze", line), outcome),
      copyable("Text", line, outcome),
      outcome,
    ),
  );
}
