/** One exercise after another. Python judges each answer. */

import { call } from "../calls.js";
import { html, setAttributes, setText } from "../dom.js";
import { counted } from "../figures.js";
import { button } from "../shell/controls.js";
import { icon } from "../shell/icons.js";
import { listenForKeys } from "../shell/keys.js";
import { argumentsOf, symbolAt, withSymbol } from "../study/position.js";
import { Study, title } from "../study/study.js";
import { lessonParts, progressIn } from "./lessons.js";

/** @typedef {import("./exercises.js").Exercise} Exercise */
/** @typedef {"posed" | "helped" | "solved" | "leaving"} Stage */

const TASK = "Choose any cell that the numbers prove safe. A 3 beside one flag acts as a 2.";
const ALL_DONE = "That was the last one. Play on, and new ones may come.";
const OWN_FLAG = "That cell has your flag. Take the flag off first.";

export class Drill {
  /** @type {Exercise} */
  #exercise = { width: 0, height: 0, mines: 0, tiling: "square", cells: "" };
  /** The exercise, with the flags that the player has set or taken away. */
  #shown = this.#exercise;
  /**
   * An exercise counts only if it is solved while it is `posed`: before a miss, and before a hint
   * has shown the cell.
   * @type {Stage}
   */
  #stage = "posed";
  #presses = 0;

  #facts = html("span");
  #tally = html("span", { class: "tally" });
  #hint = button("Hint", () => this.#help(), { icon: "hint", key: "t" });
  #next = button("Next", () => this.#goOn(), { icon: "next", key: "n" });
  #lesson;
  #study;
  #exercises;

  /**
   * @param {HTMLElement} root
   * @param {import("./lessons.js").Lesson} lesson
   * @param {import("./exercises.js").Exercises} exercises
   * @param {AbortSignal} signal
   */
  constructor(root, lesson, exercises, signal) {
    this.#lesson = lesson;
    this.#exercises = exercises;
    this.#study = new Study((gesture) => this.#act(gesture), signal);
    const link = { class: "button", href: "#practice" };
    const lessons = html("a", link, icon("grid"), html("span", {}, "Lessons"));
    this.#study.layOut(root, {
      heading: [title(lesson.title, this.#facts), this.#tally, lessons],
      controls: [html("div", { class: "tools" }, this.#hint, this.#next)],
      aside: [html("div", { class: "lesson" }, ...lessonParts(lesson))],
    });
    setText(this.#tally, progressIn(lesson));
    listenForKeys({ n: () => this.#goOn(), t: () => this.#help() }, signal);
  }

  /** @param {Exercise} exercise */
  pose(exercise) {
    this.#exercise = this.#shown = exercise;
    const left = exercise.mines - exercise.cells.replaceAll(/[^F]/g, "").length;
    const facts = [exercise.origin, `${counted(left, "mine")} left`];
    setText(this.#facts, facts.filter(Boolean).join(" · "));
    this.#presses = 0;
    this.#reach("posed");
    this.#showTask();
    this.#study.board.focus();
    if (exercise.focus) this.#study.board.scrollTo(exercise.focus);
  }

  #showTask() {
    this.#study.show(this.#shown, {}, html("h3", {}, "Find a safe cell"), TASK);
  }

  /** @param {import("../board/board.js").Gesture} gesture */
  #act({ click, x, y }) {
    const symbol = symbolAt(this.#shown, [x, y]);
    if (this.#stage === "leaving" || !"HF".includes(symbol)) return;
    if (click !== "flag") return this.#answer([x, y]);
    this.#shown = withSymbol(this.#shown, [x, y], symbol === "F" ? "H" : "F");
    this.#showTask();
  }

  /** @param {import("../board/board.js").Position} cell */
  #answer([x, y]) {
    const [exercise, shown] = [this.#exercise, this.#shown];
    const isOwnFlag = symbolAt(shown, [x, y]) === "F" && symbolAt(exercise, [x, y]) === "H";
    if (isOwnFlag) return this.#study.show(shown, {}, OWN_FLAG);
    return this.#study.inquire(shown, async (ask) => {
      const answer = await ask("practice.answer", { ...argumentsOf(exercise), x, y });
      if (answer.is_right === null) return this.#study.show(shown, {}, answer.headline);
      const counts = answer.is_right && this.#stage === "posed";
      if (this.#stage !== "solved") this.#reach(answer.is_right ? "solved" : "helped");
      this.#study.show(
        shown,
        { marks: { chosen: [[x, y]] } },
        html(
          "h3",
          { class: answer.is_right ? "right" : "wrong" },
          answer.is_right ? "Right" : "No",
        ),
        answer.headline,
        answer,
        this.#stage === "helped" && html("small", {}, "Try another cell."),
      );
      return counts && this.#count(exercise);
    });
  }

  #help() {
    if (this.#stage === "leaving") return;
    const press = this.#presses++;
    this.#study.inquire(this.#shown, async (ask) => {
      const presses = await ask("practice.hint", argumentsOf(this.#exercise));
      const told = presses[press % presses.length];
      if (!told.has_more && this.#stage === "posed") this.#reach("helped");
      const more = told.has_more && html("small", {}, "Ask for the hint again to learn more.");
      this.#study.show(this.#shown, {}, told, more);
    });
  }

  #goOn() {
    if (this.#stage === "leaving") return;
    this.#reach("leaving");
    const poseNext = async () => {
      const { done, value } = await this.#exercises.next();
      if (done) this.#study.show(this.#shown, {}, html("h3", {}, "All done"), ALL_DONE);
      else this.pose(value);
    };
    this.#study.inquire(this.#shown, poseNext, "Looking for a position…");
  }

  /** @param {Exercise} exercise */
  async #count(exercise) {
    const lesson = this.#lesson.name;
    const solved = await call("practice.solved", { lesson, ...argumentsOf(exercise) });
    setText(this.#tally, progressIn({ ...this.#lesson, solved }));
  }

  /** @param {Stage} stage */
  #reach(stage) {
    this.#stage = stage;
    setAttributes(this.#next, { "aria-disabled": String(stage === "leaving") });
    this.#next.classList.toggle("primary", stage === "solved");
  }
}
