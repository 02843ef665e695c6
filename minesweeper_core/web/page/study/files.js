/** Files that the player picks or drops. Only their content goes to Python, in base64. */

import { html } from "../dom.js";
import { notify } from "../shell/notices.js";

// Longer files are cut to this size. Python's limit is lower, so it refuses a cut file.
const MOST_BYTES_SENT = 2_900_000;

/** @typedef {(content: string) => unknown} TakeFile */

/** @param {TakeFile} take */
export function pickFile(take, mostBytes = MOST_BYTES_SENT) {
  const input = html("input", { type: "file" });
  input.addEventListener("change", () => read(input.files, take, mostBytes));
  input.click();
}

/**
 * A file may be dropped anywhere on the page.
 * @param {HTMLElement} root Has the class `dropping` while a file is held over the page.
 * @param {TakeFile} take
 * @param {AbortSignal} signal
 */
export function acceptDrops(root, take, signal) {
  /** @param {DragEvent} event */
  function follow(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    root.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") read(event.dataTransfer.files, take);
  }
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, follow, { signal });
  }
}

/**
 * @param {FileList | null} files
 * @param {TakeFile} take
 */
function read(files, take, mostBytes = MOST_BYTES_SENT) {
  if (!files?.length) return;
  const [file, ...others] = files;
  if (others.length) notify(`One file opens at a time, so this is “${file.name}”.`);
  const reader = new FileReader();
  reader.addEventListener("load", () => take(String(reader.result).split(",")[1] ?? ""));
  reader.addEventListener("error", () => notify(`“${file.name}” cannot be read as a file.`));
  reader.readAsDataURL(file.slice(0, mostBytes));
}
