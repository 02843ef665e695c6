/** Taking the player's games along as one file, and bringing such a file in. */

import { call } from "../calls.js";
import { html } from "../dom.js";
import { button } from "../shell/controls.js";
import { pickFile } from "../study/files.js";

// Longer files are cut to this size. It is one byte over Python's limit, so a cut file is refused.
const MOST_BYTES_SENT = 32 * 2 ** 20 + 1;
const NOTE =
  "A browser may clear what a site has stored. An export keeps your history, saves and settings, " +
  "and an import adds them to those of another browser or the terminal.";

/** @param {() => unknown} onImport */
export function transferCard(onImport) {
  /** @param {string} file */
  const merge = (file) => call("transfer.merge", { file }).then(onImport);
  return html(
    "section",
    { class: "card" },
    html("h3", {}, "Your games"),
    html("p", {}, NOTE),
    html(
      "div",
      { class: "transfer" },
      button("Export", download),
      button("Import", () => pickFile(merge, MOST_BYTES_SENT)),
    ),
  );
}

async function download() {
  const file = new Blob([await call("transfer.export")], { type: "application/json" });
  const name = `minesweeper-games-${new Date().toISOString().slice(0, 10)}.json`;
  html("a", { href: URL.createObjectURL(file), download: name }).click();
}
