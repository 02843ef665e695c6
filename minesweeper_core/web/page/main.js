/** Starts the page. */

import { fill, html } from "./dom.js";
import { swallowEchoes } from "./shell/echoes.js";
import { startRouter } from "./shell/router.js";
import { themeButton } from "./shell/theme.js";
import { VIEWS } from "./views.js";

const TOO_OLD =
  "This browser is too old for the game. It needs Chrome or Edge 123, Firefox 124, Safari 17.5, " +
  "or later.";

const [header, nav, main] = ["header", "nav", "main"].map(
  (tag) => /** @type {HTMLElement} */ (document.querySelector(tag)),
);

// Start only if the browser has the newest features that the page uses.
if (CSS.supports("color", "light-dark(red, red)") && "any" in AbortSignal) {
  header.classList.toggle("named", document.title !== "Minesweeper");
  nav.after(themeButton());
  swallowEchoes();
  startRouter(VIEWS, nav, main);
} else {
  fill(main, html("p", { class: "empty", role: "alert" }, TOO_OLD));
}
