/** Taking a position from text or a file. */

import { reasonOf } from "../calls.js";
import { html } from "../dom.js";
import { button, field } from "../shell/controls.js";
import { isDialogOpen, openDialog } from "../shell/dialog.js";
import { pickFile } from "../study/files.js";

/** @typedef {(source: {text: string} | {file: string}) => Promise<void>} Load */

const EXAMPLE = "7x4x6\n001HHHH\n001HHHH\n112HHHH\nHHHHHHH";
const FILE_KEPT = "Analyse reads your file again. Or paste a position here.";
const FORMS = "A grid of numbers with H for a hidden cell, a puzzle or its link, or a share code.";

/**
 * @param {Load} load
 * @param {{text?: string, file?: string, reason?: string}} [refused] What was not read, and why.
 */
export function openImport(load, { text, file, reason } = {}) {
  const area = html(
    "textarea",
    { rows: 8, placeholder: file ? FILE_KEPT : EXAMPLE, spellcheck: "false" },
    text,
  );
  const mines = html("input", { type: "number", min: 0 });
  const size = html("input", { autocapitalize: "off", placeholder: "9x9" });
  const symbols = html("input", { autocapitalize: "off", placeholder: "x=hidden 11=flag" });
  const refusal = html("p", { class: "refusal", role: "alert" }, reason);

  /** @param {Parameters<Load>[0]} source */
  async function take(source) {
    const total = mines.value ? mines.valueAsNumber : null;
    const told = { mines: total, size: size.value, symbols: symbols.value };
    if ("file" in source) {
      file = source.file;
      area.value = "";
      area.placeholder = FILE_KEPT;
    }
    try {
      await load({ ...source, ...told });
      dialog.close();
    } catch (error) {
      refusal.textContent = reasonOf(error);
    }
  }

  const form = html(
    "form",
    { class: "import" },
    html(
      "div",
      { class: "dialog-body" },
      html("p", {}, FORMS),
      field("Position", area),
      html(
        "div",
        { class: "fields" },
        field("Mines, if not stated", mines),
        field("Size, if in doubt", size),
        field("Symbols, if unusual", symbols),
      ),
    ),
    html(
      "div",
      { class: "dialog-actions" },
      refusal,
      button("Open a file", () => pickFile((picked) => take({ file: picked })), { icon: "folder" }),
      html("button", { class: "button primary" }, "Analyse"),
    ),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    take(file && !area.value ? { file } : { text: area.value });
  });
  const dialog = openDialog("Paste or open a position", form);
  area.focus();
}

/**
 * Text may be pasted anywhere. If it cannot be read as it is, the form opens with it.
 * @param {Load} load
 * @param {AbortSignal} signal
 */
export function acceptPastes(load, signal) {
  /** @param {ClipboardEvent} event */
  function paste({ clipboardData, target }) {
    const text = clipboardData?.getData("text/plain");
    if (!text || isDialogOpen() || target instanceof HTMLInputElement) return;
    load({ text }).catch((error) => openImport(load, { text, reason: reasonOf(error) }));
  }
  document.addEventListener("paste", paste, { signal });
}
