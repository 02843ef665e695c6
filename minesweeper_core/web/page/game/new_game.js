/** The form for a new game. It starts from the choices of the game before. */

import { call, reasonOf } from "../calls.js";
import { html } from "../dom.js";
import { counted } from "../figures.js";
import { choice, field, group } from "../shell/controls.js";
import { openDialog } from "../shell/dialog.js";
import { policyPicker } from "./policy_picker.js";
import { tilingPicker } from "./tiling_picker.js";

/** @typedef {{width: number, height: number, mines: number}} Size */

/**
 * @typedef {object} Form
 * @property {(Size & {name: string})[]} presets
 * @property {number} longest_side
 * @property {Record<string, string>} guesses Each rule for guesses, in words.
 * @property {import("./policy_picker.js").Policy[]} policies
 * @property {Size & import("./policy_picker.js").Picked & {opening: boolean, guesses: string, tiling: string}} last
 */

/**
 * @param {import("./game.js").Game} game
 * @param {HTMLElement[]} otherWays Buttons that lead away from the form.
 */
export async function openNewGame(game, otherWays) {
  const dialog = openDialog("New game"); // Opened at once, so that the next key cannot reach the board.
  await game.turns.settled;
  /** @type {Form} */
  const { presets, longest_side, guesses, policies, last } = await call("new_game.form");
  const size = sizePicker(presets, longest_side, last);
  const tiling = tilingPicker(await call("tilings.listed", { also: last.tiling }), last.tiling);
  const policy = policyPicker(policies, last);
  const rules = Object.entries(guesses).map(([value, note]) => {
    const checked = value === last.guesses;
    const title = value[0].toUpperCase() + value.slice(1);
    return choice(html("input", { type: "radio", name: "guesses", value, checked }), title, note);
  });
  const opening = html("input", { type: "checkbox", checked: last.opening });
  const seed = html("input", { placeholder: "Any" });
  const code = html("input", { placeholder: "Plays that board instead" });
  const refusal = html("p", { class: "refusal", role: "alert" });
  const start = html("button", { class: "button primary" }, "Start");
  const body = html(
    "div",
    { class: "dialog-body new-game" },
    html("div", { class: "other-ways" }, ...otherWays),
    size.element,
    group("Guesses", policy.fair, html("div", { class: "cards guesses" }, ...rules)),
    tiling.element,
    html(
      "details",
      { open: policy.isUnusual || last.opening },
      html("summary", {}, "More: how the mines are laid, a seed or a share code"),
      html(
        "div",
        { class: "more" },
        ...policy.groups,
        group(
          "The start",
          choice(opening, "Begin with an opening", "The first cell's neighbours are safe too."),
          html("div", { class: "fields" }, field("Seed", seed), field("Share code or link", code)),
        ),
      ),
    ),
  );
  const actions = html("div", { class: "dialog-actions" }, refusal, start);
  // `novalidate`: Python checks the values, and its error messages are better than the browser's.
  const form = html("form", { novalidate: true }, body, actions);
  dialog.append(form);
  start.focus();
  for (const way of otherWays) way.addEventListener("click", () => dialog.close(), true);

  function startGame() {
    const rule = { guesses: new FormData(form).get("guesses") };
    if (code.value.trim()) return game.turns.open("new_game.board", { code: code.value, ...rule });
    return game.turns.open("new_game.start", {
      ...size.read(),
      ...tiling.read(),
      ...policy.read(),
      opening: opening.checked,
      ...rule,
      seed: seed.value || null,
    });
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      await startGame();
      dialog.close();
      game.board.focus();
    } catch (error) {
      refusal.textContent = reasonOf(error);
    }
  });
}

/**
 * The choice of board size. The fields for width, height and mines show only for a custom size,
 * and start with the values of the size that was chosen before.
 * @param {Form["presets"]} presets
 * @param {number} longestSide
 * @param {Size} last
 */
function sizePicker(presets, longestSide, last) {
  const width = html("input", { type: "number", min: 1, max: longestSide });
  const height = html("input", { type: "number", min: 1, max: longestSide });
  const mines = html("input", { type: "number", min: 0 });
  const custom = html("input", { type: "radio", name: "size" });
  const radios = presets.map(() => html("input", { type: "radio", name: "size" }));
  const numbers = html(
    "div",
    { class: "fields" },
    field("Width", width),
    field("Height", height),
    field("Mines", mines),
  );

  const read = () => ({
    width: width.valueAsNumber,
    height: height.valueAsNumber,
    mines: mines.valueAsNumber,
  });

  /** @param {Size} size */
  function write(size) {
    [width.value, height.value, mines.value] = [size.width, size.height, size.mines].map(String);
  }

  radios.forEach((radio, i) => radio.addEventListener("change", () => write(presets[i])));
  const cards = html(
    "div",
    { class: "cards sizes" },
    ...presets.map((preset, i) => choice(radios[i], preset.name, describe(preset))),
    choice(custom, "Custom", `Up to ${longestSide}×${longestSide}`),
  );
  write(last);
  (radios[presets.findIndex((preset) => describe(preset) === describe(last))] ?? custom).checked =
    true;
  numbers.hidden = !custom.checked;
  cards.addEventListener("change", () => (numbers.hidden = !custom.checked));
  return { element: group("Board", cards, numbers), read };
}

/** @param {Size} size */
function describe({ width, height, mines }) {
  return `${width}×${height}, ${counted(mines, "mine").replace(" ", "\u00a0")}`;
}
