/** One exercise after another. Python judges each answer. */

import { html, setAttributes, setText } from "../dom.js";
import { counted } from "../figures.js";
import { button } from "../shell/controls.js";
import { icon } from "../shell/icons.js";
import { listenForKeys } from "../shell/keys.js";
import { argumentsOf, symbolAt, withSymbol } from "../study/position.js";
import { Study, title } from "../study/study.js";
import { lessonParts } from "./lessons.js";

/** @typedef {import("./exercises.js").Exercise} Exercise */

const TASK = "Choose any cell that the numbers prove safe. A 3 beside one flag acts as a 2.";
const ALL_DONE = "That was the last one. Play on, and new ones may come.";

export class Drill {
  /** @type {Exercise} */
  #exercise = { width: 0, height: 0, mines: 0, cells: "" };
  /** The exercise, with the flags that the player has set or taken away. */
  #shown = this.#exercise;
  /** @type {"posed" | "missed" | "solved" | "leaving"} */
  #stage = "posed";
  #score = { answered: 0, right: 0 };

  #facts = html("span");
  #tally = html("span", { class: "tally" });
  #showMe = button("Show me", () => this.#giveUp(), { icon: "hint", key: "t" });
  #next = button("Next", () => this.#goOn(), { icon: "next", key: "n" });
  #study;
  #exercises;

  /**
   * @param {HTMLElement} root
   * @param {import("./lessons.js").Lesson} lesson
   * @param {import("./exercises.js").Exercises} exercises
   * @param {AbortSignal} signal
   */
  constructor(root, lesson, exercises, signal) {
    this.#exercises = exercises;
    this.#study = new Study((gesture) => this.#act(gesture), signal);
    const link = { class: "button", href: "#practice" };
    const lessons = html("a", link, icon("grid"), html("span", {}, "Lessons"));
    this.#study.layOut(root, {
      heading: [title(lesson.title, this.#facts), this.#tally, lessons],
      controls: [html("div", { class: "tools" }, this.#showMe, this.#next)],
      aside: [html("div", { class: "lesson" }, ...lessonParts(lesson))],
    });
    listenForKeys({ n: () => this.#goOn(), t: () => this.#giveUp() }, signal);
  }

  /** @param {Exercise} exercise */
  pose(exercise) {
    this.#exercise = this.#shown = exercise;
    const left = exercise.mines - exercise.cells.replaceAll(/[^F]/g, "").length;
    const facts = [exercise.origin, `${counted(left, "mine")} left`];
    setText(this.#facts, facts.filter(Boolean).join(" · "));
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
    this.#study.inquire(this.#shown, async (ask) => {
      const answer = await ask("practice.answer", { ...argumentsOf(this.#exercise), x, y });
      if (this.#stage === "posed") this.#count(answer.is_right);
      if (this.#stage !== "solved") this.#reach(answer.is_right ? "solved" : "missed");
      this.#study.show(
        this.#shown,
        { marks: { ...answer.marks, chosen: answer.is_right ? [] : [[x, y]] } },
        html("h3", { class: answer.is_right ? "right" : "wrong" }, answer.headline),
        answer.text,
        this.#stage === "missed" && html("small", {}, "Try another cell."),
      );
    });
  }

  #giveUp() {
    if (this.#stage !== "missed") return;
    this.#study.inquire(this.#shown, async (ask) => {
      const solution = await ask("practice.solution", argumentsOf(this.#exercise));
      this.#reach("solved");
      this.#study.show(this.#shown, solution, html("h3", {}, "Here is one"), solution.text);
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

  /** @param {boolean} isRight */
  #count(isRight) {
    this.#score.answered++;
    this.#score.right += Number(isRight);
    setText(this.#tally, `${this.#score.right} of ${this.#score.answered} right`);
  }

  /** @param {"posed" | "missed" | "solved" | "leaving"} stage */
  #reach(stage) {
    this.#stage = stage;
    setAttributes(this.#showMe, { "aria-disabled": String(stage !== "missed") });
    setAttributes(this.#next, { "aria-disabled": String(stage === "leaving") });
    this.#next.classList.toggle("primary", stage === "solved");
  }
}
