/** Choosing a tiling from small pictures, in which one cell's neighbours are lit. */

import { html, svg } from "../dom.js";
import { group } from "../shell/controls.js";

/**
 * @typedef {object} Tiling
 * @property {string} name
 * @property {string} title
 * @property {string} summary
 * @property {(Required<import("../board/shapes.js").Shape> & {lit: number}) | null} sample
 */

/**
 * @param {Tiling[]} tilings
 * @param {string} last
 */
export function tilingPicker(tilings, last) {
  const summary = html("small");
  let chosen = last;
  const cards = tilings.map((tiling) => {
    const radio = html("input", { type: "radio", name: "tiling", checked: tiling.name === last });
    const choose = () => ([chosen, summary.textContent] = [tiling.name, tiling.summary]);
    radio.addEventListener("change", choose);
    if (radio.checked) choose();
    return html("label", { class: "choice" }, radio, picture(tiling.sample), tiling.title);
  });
  const element = group("Cells", html("div", { class: "cards tilings" }, ...cards), summary);
  return { element, read: () => ({ tiling: chosen }) };
}

/** @param {Tiling["sample"]} sample */
function picture(sample) {
  if (!sample) return svg("svg", { "aria-hidden": "true" });
  const { width, height, cells, outlines, neighbours, lit } = sample;
  const polygons = cells.map(([x, y, outline], place) =>
    svg("polygon", {
      points: outlines[outline].corners.map(([i, j]) => [x + i, y + j]).join(" "),
      class: place === lit ? "lit" : neighbours[lit].includes(place) && "near",
    }),
  );
  return svg("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" }, ...polygons);
}
