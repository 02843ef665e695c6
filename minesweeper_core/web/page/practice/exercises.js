/** Where exercises come from. */

import { call, reasonOf } from "../calls.js";
import { notify } from "../shell/notices.js";

/**
 * @typedef {object} Mistake
 * @property {string} origin Its game and move.
 * @property {import("../board/board.js").Position} focus Where the move was made.
 */

/** @typedef {import("../study/position.js").Position & Partial<Mistake>} Exercise */
/** @typedef {AsyncGenerator<Exercise, void>} Exercises */

// The first exercises show a pattern with its own numbers, such as 1-2-1. In later ones, the player
// may have to subtract known mines from the numbers to see it.
const PLAIN_EXERCISES = 3;

/**
 * @param {string} lesson
 * @returns {Exercises}
 */
export async function* fromLesson(lesson) {
  for (let posed = 0; ; posed++) {
    yield await call("practice.exercise", { lesson, plain: posed < PLAIN_EXERCISES });
  }
}

/**
 * @param {AbortSignal} signal
 * @returns {Exercises}
 */
export async function* fromMistakes(signal) {
  for (const game of await call("practice.games")) {
    if (signal.aborted) return;
    try {
      yield* await call("practice.mistakes", { game });
    } catch (error) {
      notify(reasonOf(error));
    }
  }
}
