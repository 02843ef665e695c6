/** What shows while a board is slow to deal: how far the search is, and a way to stop it. */

import { html, setAttributes } from "../dom.js";
import { button } from "../shell/controls.js";
import { openDialog } from "../shell/dialog.js";

const TITLE = "Looking for a board";

/**
 * Runs a call. If it reports a slow deal, a dialog shows that, and closing the dialog cancels it.
 * @template T
 * @param {(watch: import("../transport.js").Watch) => Promise<T>} work
 */
export async function withProgress(work) {
  const cancelling = new AbortController();
  /** @type {ReturnType<typeof openProgress> | undefined} */
  let shown;
  /** @param {number | null} share */
  const onProgress = (share) => {
    shown ??= openProgress(() => cancelling.abort());
    setAttributes(shown.bar, { value: share });
  };
  try {
    return await work({ onProgress, signal: cancelling.signal });
  } finally {
    shown?.dialog.close();
  }
}

/** @param {() => void} cancel */
function openProgress(cancel) {
  const bar = html("progress", { "aria-label": TITLE });
  const stop = button("Cancel", () => dialog.close());
  const note = html("p", {}, "Few boards meet all that this game asks for.");
  const dialog = openDialog(
    TITLE,
    html("div", { class: "dialog-body" }, note, bar),
    html("div", { class: "dialog-actions" }, stop),
  );
  dialog.classList.add("stays"); // A stray click on the board must not cancel.
  dialog.addEventListener("close", cancel);
  return { dialog, bar };
}
