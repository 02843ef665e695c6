/**
 * A double click on a button acts once, and on nothing else. Its first half may take the button
 * away, and the second would then land on whatever lay beneath.
 */

const CONTROLS = "button, a, dialog";
// A finger has no count of clicks, so its second tap is told by time and distance.
const DOUBLE_TAP = { ms: 400, pixels: 24 };

export function swallowEchoes() {
  /** @type {{control: Element, click: MouseEvent} | null} */
  let last = null;

  /**
   * @param {Event} event
   * @param {boolean} isRepeat
   */
  function swallow(event, isRepeat) {
    if (!last || !isRepeat || controlOf(event) === last.control) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  /** @param {MouseEvent} event */
  function hearMouse(event) {
    if (event.detail === 1) {
      const control = controlOf(event);
      last = control && { control, click: event };
    }
    swallow(event, event.detail > 1);
  }

  /** @param {TouchEvent} event */
  function hearTouch(event) {
    if (!last || event.timeStamp - last.click.timeStamp > DOUBLE_TAP.ms) return;
    const [{ clientX, clientY }, { click }] = [event.changedTouches[0], last];
    swallow(
      event,
      Math.hypot(clientX - click.clientX, clientY - click.clientY) < DOUBLE_TAP.pixels,
    );
  }

  addEventListener("mousedown", hearMouse, true);
  addEventListener("click", hearMouse, true);
  addEventListener("touchstart", hearTouch, { capture: true, passive: false });
}

/** @param {Event} event */
function controlOf({ target }) {
  return target instanceof Element ? target.closest(CONTROLS) : null;
}
