/** Practice: the lessons to choose from, or the exercises of the one that the address names. */

import { call } from "../calls.js";
import { fill, html } from "../dom.js";
import { hashOf } from "../shell/router.js";
import { Drill } from "./drill.js";
import { fromLesson, fromMistakes } from "./exercises.js";
import { lessonParts } from "./lessons.js";

const INVITATION = "Each exercise is a position with a safe cell to find. None counts as a game.";
const NO_MISTAKES =
  "Your latest games have no mistake left to learn from. When you take a risk while some cell " +
  "is safe, that position will wait for you here.";

/**
 * @param {HTMLElement} root
 * @param {import("../shell/router.js").Visit} visit
 */
export async function show(root, { value, signal }) {
  /** @type {import("./lessons.js").Lesson[]} */
  const lessons = await call("practice.lessons");
  const lesson = lessons.find(({ name }) => name === value);
  fill(root, lesson ? html("p", { class: "empty" }, "Looking for a position…") : menu(lessons));
  if (!lesson) return;

  const exercises = lesson.name === "mistakes" ? fromMistakes(signal) : fromLesson(lesson.name);
  const first = await exercises.next();
  if (signal.aborted) return;
  if (first.done) fill(root, emptyState(lesson));
  else new Drill(root, lesson, exercises, signal).pose(first.value);
}

/** @param {import("./lessons.js").Lesson[]} lessons */
function menu(lessons) {
  const cards = lessons.map((lesson) => {
    const link = { class: "lesson card", href: hashOf("practice", lesson.name) };
    return html("li", {}, html("a", link, ...lessonParts(lesson)));
  });
  const heading = [html("h2", {}, "Practice"), html("p", {}, INVITATION)];
  return html("div", { class: "sheet" }, ...heading, html("ul", {}, ...cards));
}

/** @param {import("./lessons.js").Lesson} lesson */
function emptyState({ title }) {
  const ways = html(
    "div",
    { class: "fields" },
    html("a", { class: "button", href: "#practice" }, "Choose a lesson"),
    html("a", { class: "button primary", href: "#" }, "Play a game"),
  );
  const card = html("div", { class: "empty card" }, html("p", {}, NO_MISTAKES), ways);
  return html("div", { class: "sheet" }, html("h2", {}, title), card);
}
