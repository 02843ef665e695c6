/** Tells Python whether the player is at the board, for the timer runs only then. */

import { DIALOG_TOGGLED, isDialogOpen } from "../shell/dialog.js";

// How often to report to Python. Each report lets it save the game's time, and brings back any move
// that was made in another tab or a terminal.
const CATCH_UP_MS = 1000;

/**
 * @param {import("./turns.js").Turns} turns
 * @param {AbortSignal} signal Aborted when the player leaves the view.
 */
export function reportPresence(turns, signal) {
  const isPresent = () => !(signal.aborted || document.hidden || isDialogOpen());
  const report = () => turns.attend(isPresent());
  const catchUp = setInterval(() => turns.isIdle && isPresent() && report(), CATCH_UP_MS);
  document.addEventListener("visibilitychange", report, { signal });
  document.addEventListener(DIALOG_TOGGLED, report, { signal });
  addEventListener("focus", report, { signal });
  signal.addEventListener("abort", () => {
    clearInterval(catchUp);
    report();
  });
}
