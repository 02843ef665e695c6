/** The table of views. Each is a folder with a `view.js` and a `view.css`. */

/** @type {import("./shell/router.js").View[]} */
export const VIEWS = [
  { folder: "game", label: "Play", icon: "grid", routes: ["", "board", "daily"] },
  { folder: "review", label: "Review", icon: "review", routes: ["review"] },
  { folder: "practice", label: "Practice", icon: "target", routes: ["practice"] },
  { folder: "analyser", label: "Analyser", icon: "edit", routes: ["analyze"] },
  { folder: "stats", label: "Statistics", icon: "chart", routes: ["stats"] },
];
