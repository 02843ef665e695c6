/** How to play. */

import { call } from "../calls.js";
import { html } from "../dom.js";
import { openDialog } from "../shell/dialog.js";

const HELP =
  "A hint comes in three presses: where to look, the reasoning, and then the cell. A game with " +
  "hints, odds or undo sets no record.";

const MOVES = [
  ["Move", "Mouse", "Touch", "Keys"],
  ["Reveal", "Left click", "Tap", "Space"],
  ["Flag", "Right click", "Long press", "f"],
  ["Chord", "Click the number, or both buttons", "Tap the number", "Space or c"],
  ["Zoom", "Ctrl and the wheel", "Pinch", "+ and -"],
];

const OTHER_KEYS = [
  { label: "Move about", keys: ["Arrows"] },
  { label: "Go to a letter", keys: ["g"] },
  { label: "Steps of a proof", keys: ["[ ]"] },
  { label: "Levels", keys: ["1 2 3"] },
];

/** @param {import("./commands.js").Command[]} commands */
export async function openHelp(commands) {
  const [heading, ...moves] = MOVES;
  const table = html(
    "table",
    { class: "moves" },
    html("tr", {}, ...heading.map((title) => html("th", { scope: "col" }, title))),
    ...moves.map(([move, ...ways]) =>
      html("tr", {}, html("th", { scope: "row" }, move), ...ways.map((way) => html("td", {}, way))),
    ),
  );
  const keys = [...OTHER_KEYS, ...commands]
    .filter((command) => command.keys.length)
    .map((command) => html("li", {}, command.label, " ", html("kbd", {}, command.keys[0])));
  const rules = html("p");
  openDialog(
    "How to play",
    html(
      "div",
      { class: "dialog-body", tabindex: 0 },
      rules,
      table,
      html("p", {}, HELP),
      html("ul", { class: "keys" }, ...keys),
    ),
  );
  rules.textContent = await call("game.rules");
}
