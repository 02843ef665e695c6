/** The fields for the width, the height, the total of mines and the tiling. */

import { loadShape } from "../board/shapes.js";
import { call } from "../calls.js";
import { fill, html } from "../dom.js";
import { field } from "../shell/controls.js";
import { resized } from "./draft.js";

const LONGEST_SIDE = 200;

export class SizeFields {
  #width = html("input", { type: "number", required: true, min: 1, max: LONGEST_SIDE });
  #height = html("input", { type: "number", required: true, min: 1, max: LONGEST_SIDE });
  #mines = html("input", { type: "number", required: true, min: 0 });
  #tiling = html("select");
  #draft;

  /** @param {import("./draft.js").Draft} draft */
  constructor(draft) {
    this.#draft = draft;
    this.element = html(
      "form",
      { class: "fields" },
      field("Width", this.#width),
      field("Height", this.#height),
      field("Mines", this.#mines),
      field("Cells", this.#tiling),
    );
    this.element.addEventListener("change", () => this.#resize());
  }

  async show() {
    const { width, height, mines, tiling } = this.#draft.position;
    [this.#width, this.#height, this.#mines].forEach((input, i) => {
      // Leave the focused field alone: the player may already be typing another value in it.
      if (input !== document.activeElement) input.valueAsNumber = [width, height, mines][i];
    });
    if (![...this.#tiling.options].some(({ value }) => value === tiling)) {
      /** @type {import("../game/tiling_picker.js").Tiling[]} */
      const tilings = await call("tilings.listed", { also: tiling });
      fill(
        this.#tiling,
        ...tilings.map(({ name, title }) => html("option", { value: name }, title)),
      );
    }
    this.#tiling.value = this.#draft.position.tiling;
  }

  /** A size that the tiling does not have is refused, and the position stays. */
  async #resize() {
    // Even a full board has a safe cell.
    this.#mines.max = String(this.#width.valueAsNumber * this.#height.valueAsNumber - 1);
    if (!this.element.reportValidity()) return;
    const size = {
      width: this.#width.valueAsNumber,
      height: this.#height.valueAsNumber,
      mines: this.#mines.valueAsNumber,
      tiling: this.#tiling.value || this.#draft.position.tiling,
    };
    await loadShape({ ...size, cells: "" });
    this.#draft.change(resized(this.#draft.position, size));
  }
}
