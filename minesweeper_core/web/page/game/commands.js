/** The game's commands. The buttons, the shortcut keys and the help are built from this table. */

import { button } from "../shell/controls.js";
import { confirm } from "../shell/dialog.js";
import { openSettings } from "./habits.js";
import { openHelp } from "./help.js";
import { openNewGame } from "./new_game.js";
import { openSaves } from "./saves.js";
import { openShare } from "./share.js";

/**
 * @typedef {object} Command
 * @property {string} label
 * @property {import("../shell/icons.js").IconName} icon
 * @property {string[]} keys
 * @property {() => unknown} run
 */

/** @typedef {ReturnType<typeof commandsOf>} Commands */

const GIVE_UP = {
  title: "Give up this game?",
  text: "It is under way. If you start again, it counts as a game that you did not win.",
  yes: "Give it up",
  no: "Keep playing",
};

/** @param {import("./game.js").Game} game */
export function commandsOf(game) {
  const commands = {
    undo: command("Undo", "undo", ["u", "Ctrl+z"], () => game.move("game.undo")),
    redo: command("Redo", "redo", ["r", "Ctrl+y"], () => game.move("game.redo")),
    hint: command("Hint", "hint", ["t"], () => game.move("game.hint")),
    why: command("Why", "why", [], () => game.toggle("why")),
    whyHere: command("Why this cell", "why", ["w"], () => game.askWhy(game.board.cursor)),
    odds: command("Odds", "odds", ["p"], () => game.toggle("odds")),
    flags: command("Flag", "flag", [], () => game.toggle("flags")),
    pause: command("Pause", "pause", ["b"], () => pause(game)),
    resume: command("Go on", "play", [], () => pause(game, (state) => (state.paused ? {} : null))),
    next: command("Next game", "next", ["N", "F2"], () => startOver(game, "new_game.like_this")),
    again: command("Same board", "again", ["a"], () => startOver(game, "new_game.same_board")),
    choose: command("New game", "down", ["n"], () => openNewGame(game, otherWays())),
    daily: command("Daily board", "calendar", [], () => game.open("new_game.daily")),
    saves: command("Saved games", "folder", ["s"], () => openSaves(game)),
    share: command("Share", "share", ["y"], () => openShare(game)),
    settings: command("Settings", "settings", ["o"], () => openSettings(() => game.show())),
    help: command("How to play", "help", ["?"], () => openHelp(all)),
  };
  /** @type {Command[]} */
  const all = Object.values(commands);
  /** @type {() => HTMLElement[]} */
  const otherWays = () => [
    buttonFor(commands.daily),
    buttonFor(commands.saves),
    buttonFor(commands.settings, "icon-only"),
    buttonFor(commands.help, "icon-only"),
  ];
  return commands;
}

/** @param {Commands} commands */
export function keysOf(commands) {
  const pairs = Object.values(commands).flatMap(({ keys, run }) => keys.map((key) => [key, run]));
  return Object.fromEntries(pairs);
}

/**
 * @param {Command} command
 * @param {string} [style]
 */
export function buttonFor({ label, icon, keys, run }, style) {
  return button(label, run, { icon, style, key: keys[0] });
}

/**
 * @param {string} label
 * @param {Command["icon"]} icon
 * @param {string[]} keys
 * @param {() => unknown} run
 * @returns {Command}
 */
function command(label, icon, keys, run) {
  return { label, icon, keys, run };
}

/**
 * @param {import("./game.js").Game} game
 * @param {import("./turns.js").Arguments} [args]
 */
function pause(game, args) {
  game.board.focus();
  return game.move("game.pause", args);
}

/**
 * @param {import("./game.js").Game} game
 * @param {string} name
 */
async function startOver(game, name) {
  game.board.focus();
  const state = await game.move(name);
  if (state?.asks && (await confirm(GIVE_UP))) await game.move(name, { sure: true });
}
