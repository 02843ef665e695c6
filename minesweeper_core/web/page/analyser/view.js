/** The analyser: puts its parts together, and keeps the position in the address. */

import { call, reasonOf } from "../calls.js";
import { html, setAttributes } from "../dom.js";
import { button } from "../shell/controls.js";
import { listenForKeys } from "../shell/keys.js";
import { notify } from "../shell/notices.js";
import { replaceAddress } from "../shell/router.js";
import { acceptDrops } from "../study/files.js";
import { playFrom } from "../study/play.js";
import { argumentsOf, onOneLine } from "../study/position.js";
import { Study, title } from "../study/study.js";
import { showAnalysis, showWhy } from "./analysis.js";
import { Brushes } from "./brushes.js";
import { Draft } from "./draft.js";
import { legend } from "./legend.js";
import { acceptPastes, openImport } from "./import.js";
import { openShare } from "./share.js";
import { SizeFields } from "./size_fields.js";

/** The draft outlasts a visit, so a look at another view loses nothing. */
const draft = new Draft();

/**
 * @param {HTMLElement} root
 * @param {import("../shell/router.js").Visit} visit
 */
export async function show(root, { value, signal }) {
  /** @type {import("./import.js").Load} */
  const load = async (source) => {
    const position = await call("position.read", source);
    if (!signal.aborted) draft.change(position);
  };
  /** @param {unknown} error */
  const refuse = (error) => notify(reasonOf(error));
  if (value) await load({ text: value }).catch(refuse);
  if (signal.aborted) return;

  const study = new Study((gesture) => brushes.apply(gesture), signal);
  const brushes = new Brushes(study.board, draft, (cell) => showWhy(study, draft.position, cell));
  const size = new SizeFields(draft);
  const undo = button("Undo", () => draft.undo(), { icon: "undo", key: "u" });
  const open = () => openImport(load);
  const play = () => playFrom("position.play", argumentsOf(draft.position), signal);
  study.layOut(root, {
    heading: [
      title("Analyser", null),
      undo,
      button("Clear", () => draft.clear(), { icon: "trash" }),
      button("Paste or open", open, { icon: "folder", key: "o" }),
      button("Share", () => openShare(onOneLine(draft.position)), { icon: "share" }),
      button("Play it", play, { icon: "play", style: "primary" }),
    ],
    controls: [brushes.element],
    aside: [html("div", { class: "about" }, size.element, legend())],
  });

  function update() {
    const { position } = draft;
    replaceAddress("analyze", draft.canUndo ? onOneLine(position) : "");
    setAttributes(undo, { "aria-disabled": String(!draft.canUndo) });
    size.show();
    brushes.show();
    showAnalysis(study, position);
  }

  draft.addEventListener("change", update, { signal });
  const takeBack = () => draft.undo();
  listenForKeys({ ...brushes.keys(), u: takeBack, "Ctrl+z": takeBack, o: open }, signal);
  /** @param {string} file */
  const drop = (file) =>
    load({ file }).catch((error) => openImport(load, { file, reason: reasonOf(error) }));
  acceptDrops(root, drop, signal);
  acceptPastes(load, signal);
  study.show(draft.position, {});
  update();
  study.board.focus();
}
