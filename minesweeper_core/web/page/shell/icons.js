/** Line icons, each one path on a square of 24. */

import { svg } from "../dom.js";

const CIRCLE = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0";

const PATHS = {
  again: "M4 4v5h5M4.6 9A8 8 0 1 1 4.3 14",
  calendar: "M4 6h16v14H4zM4 11h16M8 3v5M16 3v5",
  chart: "M4 4v16h16M8 15l4-5l3 3l5-7",
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  down: "M7 10l5 5l5-5",
  edit: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  face: `${CIRCLE}M9 9.5v.8M15 9.5v.8M8.5 14.5a4.5 4.5 0 0 0 7 0`,
  faceLost: `${CIRCLE}M8 8.5l2 2m0-2l-2 2M14 8.5l2 2m0-2l-2 2M9 16a4.5 4.5 0 0 1 6 0`,
  faceWon: `${CIRCLE}M8 10l1-1l1 1M14 10l1-1l1 1M8 13.5h8a4 4 0 0 1-8 0`,
  flag: "M7 21V3l12 5.5L7 14",
  folder: "M3 5h6l2 3h10v11H3z",
  grid: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  help: `${CIRCLE}M9.5 9.5a2.5 2.5 0 1 1 3.7 2.2c-.8.5-1.2 1-1.2 1.8M12 17v.01`,
  hint: "M9.5 21h5M9 17c0-3-3-3.5-3-8a6 6 0 0 1 12 0c0 4.5-3 5-3 8z",
  left: "M15 5l-7 7l7 7",
  next: "M5 12h14M13 6l6 6l-6 6",
  odds: "M19 5L5 19M4 7a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0M15 17a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0",
  pause: "M8.5 5v14M15.5 5v14",
  play: "M7 4l13 8l-13 8z",
  redo: "M15 4l5 5l-5 5M20 9H10a5.5 5.5 0 0 0 0 11h3",
  review: `${CIRCLE}M10 8.5l5.5 3.5l-5.5 3.5z`,
  right: "M9 5l7 7l-7 7",
  settings:
    "M4 7h8m4 0h4M4 17h4m4 0h8M12 7a2 2 0 1 0 4 0a2 2 0 1 0-4 0M8 17a2 2 0 1 0 4 0a2 2 0 1 0-4 0",
  share: "M12 15V3M8 7l4-4l4 4M5 12v8h14v-8",
  step: "M6 6l8 6l-8 6M18 6v12",
  stepBack: "M18 6l-8 6l8 6M6 6v12",
  target: `${CIRCLE}M8 12a4 4 0 1 0 8 0a4 4 0 1 0-8 0M12 12v.01`,
  theme: "M20 14.5A8.5 8.5 0 1 1 9.5 4A7 7 0 0 0 20 14.5z",
  timer: "M4.5 13.5a7.5 7.5 0 1 0 15 0a7.5 7.5 0 1 0-15 0M12 10v3.5l2 1.5M10 2.5h4",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  why: "M3.5 10.5a7 7 0 1 0 14 0a7 7 0 1 0-14 0M15.5 15.5L21 21",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}
