/** The switches for habits that players bring from other programs. */

import { call } from "../calls.js";
import { html } from "../dom.js";
import { choice } from "../shell/controls.js";
import { openDialog } from "../shell/dialog.js";

const WORDS = {
  question_marks: [
    "Question marks",
    "Flag a flag again to leave a note. It is still a hidden cell.",
  ],
  flag_by_number: [
    "Flag from a number",
    "A click on a number flags its neighbours when they must all be mines.",
  ],
  sounds: ["Sounds", "Quiet ones, for a move, a win and a loss."],
};

/** @typedef {keyof typeof WORDS} Habit */

/** @type {Record<Habit, boolean>} */
export const habits = { question_marks: false, flag_by_number: false, sounds: false };

export async function loadHabits() {
  Object.assign(habits, await call("settings.habits"));
}

/** @param {() => void} onChange */
export function openSettings(onChange) {
  const switches = Object.entries(WORDS).map(([key, [title, note]]) => {
    const name = /** @type {Habit} */ (key);
    const tick = html("input", { type: "checkbox", checked: habits[name] });
    tick.addEventListener("change", () => {
      habits[name] = tick.checked;
      onChange();
      return call("settings.set_habit", { name, is_on: tick.checked });
    });
    return choice(tick, title, note);
  });
  openDialog("Settings", html("div", { class: "dialog-body" }, html("fieldset", {}, ...switches)));
}
