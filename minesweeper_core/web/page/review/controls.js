/** The buttons and keys that move through a game. */

import { fill, html, setAttributes } from "../dom.js";
import { button } from "../shell/controls.js";
import { icon } from "../shell/icons.js";
import { listenForKeys } from "../shell/keys.js";

export class Controls {
  #buttons;
  #review;

  /**
   * @param {import("./review.js").Review} review
   * @param {AbortSignal} signal
   */
  constructor(review, signal) {
    const { film } = review;
    const keys = {
      ",": () => film.goTo(film.made - 1),
      ".": () => film.goTo(film.made + 1),
      b: () => film.toggle(),
      m: () => review.findMoment(1),
      M: () => review.findMoment(-1),
      p: () => review.toggleOdds(),
    };
    const changeSpeed = () => {
      film.changeSpeed();
      this.show();
    };
    this.#review = review;
    this.#buttons = {
      back: button("Back", keys[","], { icon: "stepBack", key: ",", style: "stepper" }),
      play: button("", keys.b, { style: "stepper" }),
      step: button("Step", keys["."], { icon: "step", key: ".", style: "stepper" }),
      speed: button("", changeSpeed, { style: "speed" }),
      find: button("Next risk", keys.m, { icon: "next", key: "m" }),
      odds: button("Odds", keys.p, { icon: "odds", key: "p" }),
      playOn: button("Play on from here", () => review.playOn(), { style: "primary play-on" }),
    };
    this.#buttons.play.title = "Play or pause (b)";
    this.element = html("div", { class: "tools" }, ...Object.values(this.#buttons));
    listenForKeys({ ...keys, ArrowLeft: keys[","], ArrowRight: keys["."] }, signal);
  }

  show() {
    const { film, hasMoments, showsOdds, isOver } = this.#review;
    const { back, play, step, speed, find, odds, playOn } = this.#buttons;
    setAttributes(back, { "aria-disabled": String(film.made === 0) });
    relabel(play, film.isPlaying ? "Pause" : "Play", film.isPlaying ? "pause" : "play");
    setAttributes(step, { "aria-disabled": String(film.isAtEnd) });
    setAttributes(speed, { "aria-label": `Speed ${film.speed}×` });
    relabel(speed, `${film.speed}×`, "timer");
    setAttributes(find, { "aria-disabled": String(!hasMoments) });
    setAttributes(odds, { "aria-pressed": String(showsOdds) });
    setAttributes(playOn, { "aria-disabled": String(isOver) });
  }
}

/**
 * @param {HTMLElement} element A button.
 * @param {string} label
 * @param {import("../shell/icons.js").IconName} name
 */
function relabel(element, label, name) {
  if (element.textContent !== label) fill(element, icon(name), html("span", {}, label));
}
