/** The site's Web Worker: it runs Python, and answers the calls of `transport.js`. */

import { KeptFolder } from "./kept_folder.js";

const FOLDER = "/games";
const PROGRESS_MS = 200;

/** @type {(news: import("./transport.js").News) => void} */
const tell = (news) => postMessage(news);

start().then(
  () => tell({ reply: "" }),
  (error) => tell({ failure: `The engine cannot be loaded (${lastLine(error)}).` }),
);

async function start() {
  const settings = await (await download("settings.json")).json();
  const [pyodide, packages] = await Promise.all([
    loadRuntime(new URL(settings.runtime, import.meta.url)),
    download("packages.zip").then((response) => response.arrayBuffer()),
  ]);
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(packages, "zip", { extractDir });
  const python = pyodide.pyimport("minesweeper_core.web.site.worker");
  const answer = python.start(FOLDER, settings.first_game, () => {
    const archive = downloadAtOnce(new URL("on_demand.zip", import.meta.url));
    if (archive) pyodide.unpackArchive(archive, "zip", { extractDir });
    return archive !== null;
  });
  const site = new URL("../..", import.meta.url).pathname;
  const folder = new KeptFolder(pyodide.FS, FOLDER, site, tell);

  addEventListener("message", async ({ data: { request, permit } }) => {
    try {
      // The reply waits for the folder to be stored, so a move that is shown is never lost.
      tell({ reply: await folder.use(() => answer(request, watcher(permit))) });
    } catch (error) {
      tell({ failure: `The engine has stopped (${lastLine(error)}).` });
    }
  });
}

/**
 * @param {URL} folder
 * @returns {Promise<any>} Pyodide.
 */
async function loadRuntime(folder) {
  const { loadPyodide } = await import(new URL("pyodide.mjs", folder).href);
  return new Promise((resolve, reject) => {
    // If its WebAssembly does not arrive, Pyodide only logs that, and waits for ever.
    const { instantiateStreaming } = WebAssembly;
    WebAssembly.instantiateStreaming = (source, imports) => {
      const instance = instantiateStreaming(source, imports);
      instance.catch(reject);
      return instance;
    };
    loadPyodide({ indexURL: folder.href }).then(resolve, reject);
  });
}

/** @param {string} name */
async function download(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

/**
 * Makes the callback that Python calls during a deal, to report progress and ask whether to go on.
 * @param {string} permit A blob URL, which the page revokes to cancel the deal.
 */
function watcher(permit) {
  let due = performance.now() + PROGRESS_MS;
  /** @type {boolean | undefined} */
  let canBeCancelled;
  const isValid = () => downloadAtOnce(permit) !== null;
  /** @param {number | undefined} share */
  return (share) => {
    if (performance.now() < due) return true;
    due = performance.now() + PROGRESS_MS;
    // The player cannot cancel before the first report. So if the permit's URL fails this early,
    // the host is blocking it, and the deal must run without a way to cancel.
    canBeCancelled ??= isValid();
    tell({ share: share ?? null });
    return !canBeCancelled || isValid();
  };
}

/**
 * A download for Python, which cannot wait for a promise. Gives null if it fails.
 * @param {string | URL} address
 * @returns {ArrayBuffer | null}
 */
function downloadAtOnce(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return null;
  }
  return request.status === 200 ? (request.response ?? new ArrayBuffer(0)) : null;
}

/**
 * The last line of an error, without Python's traceback.
 * @param {any} error
 */
function lastLine(error) {
  return String(error.message ?? error)
    .trim()
    .split("\n")
    .at(-1);
}
