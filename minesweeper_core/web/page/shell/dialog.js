/** Modal dialogs. */

import { html } from "../dom.js";
import { button } from "./controls.js";

/** Sent to the document when a dialog opens or closes. */
export const DIALOG_TOGGLED = "dialogtoggled";

export function isDialogOpen() {
  return document.querySelector("dialog[open]") !== null;
}

/**
 * Escape, the cross, a click outside and a change of view all close it. With the class `stays`,
 * a click outside does not.
 * @param {string} title
 * @param {import("../dom.js").Child[]} content
 */
export function openDialog(title, ...content) {
  const close = () => dialog.close();
  const cross = button("Close", close, { icon: "close", style: "quiet icon-only" });
  const heading = html("div", { class: "dialog-title" }, html("h2", {}, title), cross);
  const dialog = html("dialog", { "aria-label": title }, heading, ...content);
  addEventListener("hashchange", close);
  // Safari has no `closedby`. A press on the backdrop has the dialog itself as its target.
  let wasPressedOutside = false;
  dialog.addEventListener("mousedown", ({ target }) => (wasPressedOutside = target === dialog));
  dialog.addEventListener("click", ({ target }) => {
    if (wasPressedOutside && target === dialog && !dialog.classList.contains("stays")) close();
  });
  dialog.addEventListener("close", () => {
    removeEventListener("hashchange", close);
    dialog.remove();
    document.dispatchEvent(new Event(DIALOG_TOGGLED));
  });
  document.body.append(dialog);
  dialog.showModal();
  document.dispatchEvent(new Event(DIALOG_TOGGLED));
  return dialog;
}

/**
 * Asks before something that cannot be undone. The safe answer has the focus.
 * @param {{title: string, text: string, yes: string, no: string}} question
 * @returns {Promise<boolean>}
 */
export function confirm({ title, text, yes, no }) {
  const refuse = button(no, () => dialog.close());
  const agree = button(yes, () => dialog.close("yes"), { style: "danger" });
  const dialog = openDialog(
    title,
    html("p", { class: "dialog-body" }, text),
    html("div", { class: "dialog-actions" }, refuse, agree),
  );
  refuse.focus();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}
