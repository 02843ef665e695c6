/** Notices that float over the page, so that nothing beneath them moves. */

import { html, setText } from "../dom.js";
import { button } from "./controls.js";

const NOTICE_MS = 10_000;

const banner = html("p", { class: "notice banner" });
const notices = html("div", { class: "notices", role: "alert" });
document.querySelector("header")?.after(notices);

/**
 * Says something that holds until further notice; null takes it away.
 * @param {string | null} text
 */
export function showBanner(text) {
  if (text === null) {
    banner.remove();
  } else {
    setText(banner, text);
    if (!banner.isConnected) notices.prepend(banner);
  }
}

/**
 * Shows a notice for a while. It replaces any notice that has the same text.
 * @param {string} text
 */
export function notify(text) {
  const dismiss = () => notice.remove();
  const cross = button("Dismiss", dismiss, { icon: "close", style: "quiet icon-only" });
  const notice = html("p", { class: "notice" }, html("span", {}, text), cross);
  [...notices.children].find((each) => each.textContent === notice.textContent)?.remove();
  notices.append(notice);
  setTimeout(dismiss, NOTICE_MS);
}

/** Takes away all but the banner. */
export function dismissNotices() {
  for (const notice of [...notices.children]) if (notice !== banner) notice.remove();
}
