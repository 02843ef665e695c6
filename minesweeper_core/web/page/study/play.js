/** Going from a position to the game. */

import { call, reasonOf } from "../calls.js";
import { notify } from "../shell/notices.js";

/**
 * @param {string} name A call that makes the position the game on the board.
 * @param {object} args
 * @param {AbortSignal} signal
 */
export async function playFrom(name, args, signal) {
  try {
    await call(name, args);
    if (!signal.aborted) location.hash = "";
  } catch (error) {
    notify(reasonOf(error));
  }
}
