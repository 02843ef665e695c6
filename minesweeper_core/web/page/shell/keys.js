/** Keys that work anywhere in a view. */

import { isDialogOpen } from "./dialog.js";

const TEXT_FIELDS = "input:not([type=range]), textarea";

/**
 * @param {Record<string, () => unknown>} actions By `KeyboardEvent.key`, or `Ctrl+` and that.
 * @param {AbortSignal} signal Ends the listening.
 */
export function listenForKeys(actions, signal) {
  /** @param {KeyboardEvent} event */
  const act = (event) => {
    const isTyping = event.target instanceof Element && event.target.matches(TEXT_FIELDS);
    const action = actions[keyName(event)];
    if (!action || event.defaultPrevented || isTyping || isDialogOpen()) return;
    event.preventDefault();
    action();
  };
  document.addEventListener("keydown", act, { signal });
}

/**
 * Command counts as Ctrl. Shift shows in the key itself.
 * @param {KeyboardEvent} event
 */
export function keyName({ key, ctrlKey, metaKey, altKey }) {
  return `${ctrlKey || metaKey ? "Ctrl+" : ""}${altKey ? "Alt+" : ""}${key}`;
}
