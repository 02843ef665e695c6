/** Going from a position to the game. */

import { call } from "../calls.js";

/**
 * @param {string} name A call that makes the position the game on the board.
 * @param {object} args
 * @param {AbortSignal} signal
 */
export async function playFrom(name, args, signal) {
  await call(name, args);
  if (!signal.aborted) location.hash = "";
}
