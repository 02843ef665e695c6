/** Shows the view that the address names. An address is `#route` or `#route=value`. */

import { reasonOf, Refusal } from "../calls.js";
import { fill, html, setAttributes } from "../dom.js";
import { icon } from "./icons.js";
import { dismissNotices } from "./notices.js";

const SITE_NAME = document.title;
const NOT_LOADED = "A file of this view did not arrive. Reload the page to try again.";
// Safari throws at the hundredth change of address in ten seconds.
const MOST_CHANGES_A_SECOND = 8;
const RETRY_MS = 100;

/**
 * When the address was changed in the last second.
 * @type {number[]}
 */
let changes = [];
let postponed = 0;

/**
 * @typedef {object} View
 * @property {string} folder Its `view.js` exports `show(root, visit)`.
 * @property {string} label
 * @property {import("./icons.js").IconName} icon
 * @property {string[]} routes The routes that show this view. Its navigation link uses the first.
 */

/**
 * @typedef {object} Visit
 * @property {string} route
 * @property {string} value What follows the `=`, decoded.
 * @property {AbortSignal} signal Aborted when the player leaves the view.
 */

/**
 * Fills `nav` with links and shows the addressed view. An unknown address shows the first view.
 * @param {View[]} views
 * @param {HTMLElement} nav
 * @param {HTMLElement} main
 */
export function startRouter(views, nav, main) {
  const links = views.map((view) =>
    html("a", { href: `#${view.routes[0]}` }, icon(view.icon), html("span", {}, view.label)),
  );
  fill(nav, ...links).addEventListener("click", dismissNotices);
  // All views are loaded now, so that each can open while the server is gone.
  const modules = views.map(load);
  let visit = new AbortController();

  async function follow() {
    visit.abort();
    visit = new AbortController();
    const { signal } = visit;
    const { route, value } = readAddress();
    const index = Math.max(
      views.findIndex((view) => view.routes.includes(route)),
      0,
    );
    const module = await modules[index];
    if (signal.aborted) return;

    links.forEach((link, i) => setAttributes(link, { "aria-current": i === index && "page" }));
    document.title = index ? `${views[index].label} · ${SITE_NAME}` : SITE_NAME;
    const root = html("div", { class: views[index].folder });
    fill(main, root);
    try {
      if (!module) throw new Refusal(NOT_LOADED);
      await module.show(root, { route, value, signal });
    } catch (error) {
      fill(root, html("p", { class: "empty", role: "alert" }, reasonOf(error)));
    }
  }

  addEventListener("hashchange", follow);
  follow();
}

/**
 * Changes the address in place: the view stays, and Back gains no step.
 * @param {string} route
 * @param {string} [value]
 */
export function replaceAddress(route, value = "") {
  clearTimeout(postponed);
  changes = changes.filter((time) => performance.now() - time < 1000);
  if (changes.length < MOST_CHANGES_A_SECOND) {
    changes.push(performance.now());
    history.replaceState(null, "", location.pathname + location.search + hashOf(route, value));
  } else {
    const { hash } = location;
    postponed = setTimeout(() => location.hash === hash && replaceAddress(route, value), RETRY_MS);
  }
}

/**
 * @param {string} route
 * @param {string} [value]
 */
export function hashOf(route, value = "") {
  return route && `#${route}${value && "="}${encodeURI(value)}`;
}

function readAddress() {
  const [route, ...rest] = location.hash.slice(1).split("=");
  const value = rest.join("=");
  try {
    return { route, value: decodeURIComponent(value) };
  } catch {
    return { route, value }; // A stray `%`. The view will say what is wrong with the value.
  }
}

/**
 * Loads a view's script and styles. Gives null if a file does not arrive.
 * @param {View} view
 * @returns {Promise<{show: (root: HTMLElement, visit: Visit) => unknown} | null>}
 */
function load({ folder }) {
  const { href } = new URL(`../${folder}/view.css`, import.meta.url);
  const styles = html("link", { rel: "stylesheet", href });
  const styled = new Promise((onload, onerror) => Object.assign(styles, { onload, onerror }));
  document.head.append(styles);
  return Promise.all([import(`../${folder}/view.js`), styled]).then(
    ([module]) => module,
    () => null,
  );
}
