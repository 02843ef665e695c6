/** Light or dark: the system's, until the player chooses. The terminal shares the choice. */

import { call } from "../calls.js";
import { setAttributes } from "../dom.js";
import { button } from "./controls.js";

const root = document.documentElement;

export function themeButton() {
  // The player may choose before Python has started, and that choice stands.
  call("settings.theme").then((stored) => applyTheme(root.dataset.theme ?? stored));
  return button("Light or dark", toggleTheme, { icon: "theme", style: "quiet icon-only" });
}

function toggleTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  applyTheme(theme);
  return call("settings.set_theme", { theme });
}

/** @param {string | null} theme */
function applyTheme(theme) {
  setAttributes(root, { "data-theme": theme });
}
