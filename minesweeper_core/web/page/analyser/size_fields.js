/** The fields for the width, the height and the total of mines. */

import { html } from "../dom.js";
import { field } from "../shell/controls.js";

const LONGEST_SIDE = 200;

export class SizeFields {
  #width = html("input", { type: "number", required: true, min: 1, max: LONGEST_SIDE });
  #height = html("input", { type: "number", required: true, min: 1, max: LONGEST_SIDE });
  #mines = html("input", { type: "number", required: true, min: 0 });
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
    );
    this.element.addEventListener("change", () => this.#resize());
  }

  show() {
    const { width, height, mines } = this.#draft.position;
    this.#width.valueAsNumber = width;
    this.#height.valueAsNumber = height;
    this.#mines.valueAsNumber = mines;
  }

  #resize() {
    // Even a full board has a safe cell.
    this.#mines.max = String(this.#width.valueAsNumber * this.#height.valueAsNumber - 1);
    if (!this.element.reportValidity()) return;
    this.#draft.resize({
      width: this.#width.valueAsNumber,
      height: this.#height.valueAsNumber,
      mines: this.#mines.valueAsNumber,
    });
  }
}
