/** The way to Python: here, the local server. No other module knows how a call travels. */

/**
 * @typedef {object} Watch
 * @property {(share: number | null) => void} [onProgress] Told how much of its budget a slow deal
 *   has spent, or null if there is no telling.
 * @property {AbortSignal} [signal] Cancels a slow deal. The call is still answered, with an error.
 */

const GONE = "The server is gone. Run “minesweeper web” again, and the game carries on from here.";
const PROGRESS_MS = 200;
const MOST_KEEPALIVE_CHARACTERS = 10_000;

/**
 * The address at which other people can open this page. The local one is secret, so there is none.
 * @type {string | null}
 */
export const PUBLIC_ADDRESS = null;

/**
 * The covered board to show until Python answers. Here Python is up before the page is.
 * @type {import("./game/turns.js").State | null}
 */
export const PREVIEW = null;

/**
 * Sends a call and gives its reply. If Python cannot be reached, it rejects with words for the
 * player, and the call may be sent again.
 * @param {string} request JSON
 * @param {Watch} watch
 * @returns {Promise<string>} JSON
 */
export async function send(request, watch) {
  let answered = false;
  const askForProgress = async () => {
    const progress = await post(watch.signal?.aborted ? "cancel" : "progress").catch(() => null);
    if (answered || progress === null) return;
    const { dealing, share } = JSON.parse(progress);
    if (dealing) watch.onProgress?.(share);
    timer = setTimeout(askForProgress, PROGRESS_MS);
  };
  let timer = setTimeout(askForProgress, PROGRESS_MS);
  try {
    return await post("call", request);
  } finally {
    answered = true;
    clearTimeout(timer);
  }
}

/**
 * @param {string} path
 * @param {string} [body]
 */
async function post(path, body = "{}") {
  // With keepalive, a tab that is closing still gets to stop the timer.
  const keepalive = document.hidden && body.length < MOST_KEEPALIVE_CHARACTERS;
  let response, text;
  try {
    response = await fetch(path, { method: "POST", body, keepalive });
    text = await response.text();
  } catch (cause) {
    throw new Error(GONE, { cause });
  }
  if (!response.ok) throw new Error(response.status === 403 ? text : GONE);
  return text;
}
