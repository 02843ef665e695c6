/** The review: opens the game that the address names, or a file, or else the last game. */

import { call, reasonOf } from "../calls.js";
import { fill, html } from "../dom.js";
import { button } from "../shell/controls.js";
import { listenForKeys } from "../shell/keys.js";
import { notify } from "../shell/notices.js";
import { replaceAddress } from "../shell/router.js";
import { acceptDrops, pickFile } from "../study/files.js";
import { openHistory } from "./history.js";
import { Review } from "./review.js";

const FORMATS = "AVF, RMV, EVF or RAWVF";
const NO_GAMES = `Finish a game to see it again move by move, or drop a replay here: ${FORMATS}.`;

/** The content of the file that `#review=file` means. An address is too short to hold it. */
let lastFile = "";

/**
 * @param {HTMLElement} root
 * @param {import("../shell/router.js").Visit} visit
 */
export async function show(root, { value, signal }) {
  let shown = new AbortController();
  /** @type {number | string | null} */
  let wanted = null;

  /**
   * Opens a game for review. One that cannot be read leaves the view as it was.
   * @param {number | string} source
   */
  async function open(source) {
    wanted = source;
    const replay = await call("review.replay", { source }).catch(refuse);
    if (!replay || signal.aborted || wanted !== source) return;
    if (typeof source === "string") lastFile = source;
    replaceAddress("review", typeof source === "string" ? "file" : String(source));
    shown.abort();
    shown = new AbortController();
    const ways = [button("History", openHistory, { icon: "calendar", key: "s" }), fileButton()];
    new Review(source, replay, AbortSignal.any([signal, shown.signal])).layOut(root, ways);
  }

  const fileButton = () =>
    button("Open a file", () => pickFile(open), { icon: "folder", key: "o" });
  acceptDrops(root, open, signal);
  listenForKeys({ o: () => pickFile(open), s: openHistory }, signal);

  const [last] = (await call("review.games", { count: 1 }).catch(refuse)) ?? [];
  const named = value === "file" ? lastFile : /^\d{1,15}$/.test(value) && Number(value);
  if (value === "file" && !named) notify("An address cannot hold a file, so open it again.");
  if (value && value !== "file" && !named) notify(`The history has no game “${value}”.`);
  else if (named || last) await open(named || last.id);
  if (!root.hasChildNodes()) fill(root, emptyState(fileButton(), Boolean(last)));
}

/** @param {unknown} error */
function refuse(error) {
  notify(reasonOf(error));
}

/**
 * @param {HTMLElement} fileButton
 * @param {boolean} hasHistory
 */
function emptyState(fileButton, hasHistory) {
  const ways = html(
    "div",
    { class: "fields" },
    fileButton,
    hasHistory && button("History", openHistory, { icon: "calendar" }),
    html("a", { class: "button primary", href: "#" }, "Play a game"),
  );
  const card = html("div", { class: "empty card" }, html("p", {}, NO_GAMES), ways);
  return html("div", { class: "sheet" }, html("h2", {}, "Review"), card);
}
