/** The table of views. Each is a folder with a `view.js` and a `view.css`. */

/** @type {import("./shell/router.js").View[]} */
export const VIEWS = [
  { folder: "game", label: "Play", icon: "grid", routes: ["", "board", "daily"] },
  { folder: "stats", label: "Statistics", icon: "chart", routes: ["stats"] },
];
