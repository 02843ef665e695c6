/** The game: puts its parts together, and opens the board that the address names. */

import { UNREACHABLE } from "../calls.js";
import { fill, html } from "../dom.js";
import { listenForKeys } from "../shell/keys.js";
import { replaceAddress } from "../shell/router.js";
import { PREVIEW } from "../transport.js";
import { commandsOf, keysOf } from "./commands.js";
import { Game } from "./game.js";
import { loadHabits } from "./habits.js";
import { Levels } from "./levels.js";
import { Panel } from "./panel.js";
import { reportPresence } from "./presence.js";
import { Tools } from "./tools.js";

let hasAnswered = false;

/**
 * @param {HTMLElement} root
 * @param {import("../shell/router.js").Visit} visit
 */
export async function show(root, { route, value, signal }) {
  /** @type {import("./turns.js").State | null} */
  let linked = null;
  const game = new Game((state) => {
    root.dataset.status = state.status;
    root.classList.toggle("paused", state.paused);
    root.classList.toggle("covered", state.covered);
    levels.show(state);
    panel.show(state);
    tools.show(state, game.modes);
    // An untouched game has no save, so its link stays in the address for a reload.
    if (linked && state.digest !== linked.digest && !signal.aborted) {
      linked = null;
      replaceAddress("");
    }
  });
  const commands = commandsOf(game);
  const panel = new Panel(commands, signal);
  const levels = new Levels(game);
  const tools = new Tools(commands);
  const stage = html("div", { class: "stage" }, game.board.element, tools.resume);
  fill(root, levels.element, panel.element, stage, tools.element, game.message.element);
  // A click on a button must not take the keyboard's focus from the board.
  for (const bar of [levels.element, panel.element, tools.element]) {
    bar.addEventListener("mousedown", (event) => event.preventDefault());
  }
  game.message.element.addEventListener("mousedown", (event) => {
    if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
  });

  const isFirstGame = !route || (route === "daily" && !value && PREVIEW?.waiting);
  if (PREVIEW && isFirstGame && !hasAnswered) {
    game.turns.preview(PREVIEW);
    game.board.focus();
  }
  // `openLink` and `attend` are both queued at once, ahead of any click on the preview board.
  const opened = openLink(game, route, value).catch((error) => error);
  await Promise.all([loadHabits(), game.turns.attend(!document.hidden)]);
  game.show();
  const refusal = await opened;
  hasAnswered = true;
  if (signal.aborted) return void game.turns.attend(false);
  if (refusal) game.refuse(refusal);
  if (route && !refusal && !game.turns.state?.saved) linked = game.turns.state;
  else replaceAddress("");
  const standStill = () => {
    panel.stopTimer();
    root.classList.toggle("covered", game.turns.state?.status === "in_progress");
  };
  document.addEventListener(UNREACHABLE, standStill, { signal });
  reportPresence(game.turns, signal);
  const Escape = () => game.modes.why && game.toggle("why");
  listenForKeys({ ...keysOf(commands), ...levels.keys, ...game.message.keys, Escape }, signal);
  game.board.focus();
}

/**
 * @param {Game} game
 * @param {string} route
 * @param {string} value
 */
async function openLink({ turns }, route, value) {
  if (route === "daily") await turns.open("new_game.daily", { day: value });
  if (route === "board") await turns.open("new_game.board", { code: value });
}
