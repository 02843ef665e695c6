/** Starts the page. */

import { startRouter } from "./shell/router.js";
import { themeButton } from "./shell/theme.js";
import { VIEWS } from "./views.js";

const [header, nav, main] = ["header", "nav", "main"].map(
  (tag) => /** @type {HTMLElement} */ (document.querySelector(tag)),
);

header.append(themeButton());
startRouter(VIEWS, nav, main);
