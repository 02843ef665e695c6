/** Calls to Python, by name. */

import { notify, showBanner } from "./shell/notices.js";
import { send } from "./transport.js";

const RETRY_MS = 500;

/** An event on the document, each time that a call does not reach Python. */
export const UNREACHABLE = "unreachable";

/** Python's answer to a call that it could not carry out. The message is for the player. */
export class Refusal extends Error {
  /**
   * The refusal in the policy's own words.
   * @type {string | null}
   */
  details = null;
}

// A refusal that no caller catches is shown to the player as a notice.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  notify(event.reason.message);
});

/**
 * Calls Python. While it cannot be reached, this keeps trying, so a call may arrive twice.
 * @param {string} name Such as `game.click`: the function `click` in `calls/game.py`.
 * @param {object} [args]
 * @param {import("./transport.js").Watch} [watch]
 * @returns {Promise<any>}
 */
export async function call(name, args = {}, watch = {}) {
  const request = JSON.stringify({ call: name, arguments: args });
  const { result, error, details, notices } = JSON.parse(await sendUntilAnswered(request, watch));
  notices.forEach(notify);
  if (error) throw Object.assign(new Refusal(error), { details });
  return result;
}

/**
 * The words of a refusal. Any other error is a fault of the page, and is thrown on.
 * @param {unknown} error
 */
export function reasonOf(error) {
  if (error instanceof Refusal) return error.message;
  throw error;
}

/**
 * @param {string} request
 * @param {import("./transport.js").Watch} watch
 */
async function sendUntilAnswered(request, watch) {
  for (;;) {
    try {
      const reply = await send(request, watch);
      showBanner(null);
      return reply;
    } catch (error) {
      showBanner(/** @type {Error} */ (error).message);
      document.dispatchEvent(new Event(UNREACHABLE));
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}
