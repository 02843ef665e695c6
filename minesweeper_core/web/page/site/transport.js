/** The way to Python on a static site: a Web Worker. It stands in for `../transport.js`. */

import { html } from "../dom.js";
import { notify } from "../shell/notices.js";

/** @typedef {import("../transport.js").Watch} Watch */

/**
 * What the worker says about a call: progress, warnings, that a first game is stored and should be
 * kept for good, and at last a reply or a failure.
 * @typedef {{share: number | null} | {warning: string} | {stored: true} | {reply: string} | {failure: string}} News
 */

const PATIENCE_MS = 20_000;
const STALLED = "Loading the engine takes long. If your connection is good, reload the page.";

/** @type {string | null} */
export const PUBLIC_ADDRESS = new URL("../..", import.meta.url).href;

/** @type {(news: News) => void} */
let hear = () => {};
/** A blob URL that is revoked to cancel a deal. A busy worker gets no messages, but can poll it. */
let permit = newPermit();

const bar = html("progress", { "aria-label": "Loading" });
const words = html("span", {}, "Loading the engine…");
const loading = html("div", { class: "empty card loading", role: "status" }, words, bar);
setTimeout(() => (words.textContent = STALLED), PATIENCE_MS);
document.querySelector("main")?.before(loading);

const worker = new Worker(trusted(new URL("worker.js", import.meta.url)), { type: "module" });
worker.addEventListener("message", ({ data }) => hear(data));
worker.addEventListener("error", () => hear({ failure: "The engine cannot be loaded." }));

/**
 * The reply to the latest call; at first, the worker's word that it is ready.
 * @type {Promise<string>}
 */
let lastReply = nextReply({}).finally(() => loading.remove());

/**
 * Sends a call to the worker, one at a time. Once the worker has failed, so does every later call.
 * @param {string} request JSON
 * @param {Watch} watch
 * @returns {Promise<string>} JSON
 */
export function send(request, watch) {
  lastReply = lastReply.then(() => {
    worker.postMessage({ request, permit });
    watch.signal?.addEventListener("abort", cancel);
    return nextReply(watch).finally(() => watch.signal?.removeEventListener("abort", cancel));
  });
  return lastReply;
}

/**
 * @param {Watch} watch
 * @returns {Promise<string>}
 */
function nextReply({ onProgress }) {
  return new Promise((resolve, reject) => {
    hear = (news) => {
      if ("share" in news) onProgress?.(news.share);
      else if ("warning" in news) notify(news.warning);
      else if ("stored" in news) navigator.storage?.persist?.();
      else if ("reply" in news) resolve(news.reply);
      else reject(new Error(`${news.failure} Reload the page to try again.`));
    };
  });
}

function cancel() {
  URL.revokeObjectURL(permit);
  permit = newPermit();
}

function newPermit() {
  return URL.createObjectURL(new Blob());
}

/**
 * Wraps a script's address as a Trusted Type, which the page's security policy requires.
 * @param {URL} address
 * @returns {URL}
 */
function trusted(address) {
  const { trustedTypes } = /** @type {any} */ (globalThis);
  const policy = trustedTypes?.createPolicy("worker", { createScriptURL: () => address.href });
  return policy?.createScriptURL("") ?? address;
}
