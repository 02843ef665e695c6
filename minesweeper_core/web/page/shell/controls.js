/** Buttons and form fields, alike in every view. */

import { html } from "../dom.js";
import { icon } from "./icons.js";

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {object} [looks]
 * @param {import("./icons.js").IconName} [looks.icon]
 * @param {string} [looks.style] Any of `primary`, `danger`, `quiet` and `icon-only`.
 * @param {string} [looks.key] The key that does the same, for the tooltip.
 */
export function button(label, action, { icon: name, style, key } = {}) {
  const title = key ? `${label} (${key})` : style?.includes("icon-only") && label;
  const attributes = { type: "button", class: `button ${style ?? ""}`, title };
  const element = html("button", attributes, name && icon(name), html("span", {}, label));
  element.addEventListener("click", () => action());
  return element;
}

/**
 * A control with its label above it.
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return html("label", { class: "field" }, html("span", {}, label), control);
}

/**
 * A radio button or a checkbox, as a card with a title and a note.
 * @param {HTMLInputElement} input
 * @param {string} title
 * @param {string | null} note
 */
export function choice(input, title, note) {
  const words = html("span", {}, html("b", {}, title), " ", note && html("small", {}, note));
  return html("label", { class: "choice" }, input, words);
}

/**
 * @param {string} legend
 * @param {import("../dom.js").Child[]} children
 */
export function group(legend, ...children) {
  return html("fieldset", {}, html("legend", {}, legend), ...children);
}

/**
 * A text with a button that copies it.
 * @param {string} label
 * @param {string} value
 * @param {HTMLElement} outcome Says whether that worked.
 */
export function copyable(label, value, outcome) {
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
