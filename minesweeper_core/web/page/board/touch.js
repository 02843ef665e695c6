/**
 * Fingers: a tap reveals and a long press flags. Both act when the finger lifts, since until then
 * it may yet pan or pinch, and those never act on a cell.
 */

const LONG_PRESS_MS = 350;
const SLOP_PIXELS = 10;
const BUZZ_MS = 25;

/** @param {import("./board.js").Board} board */
export function listenToTouch(board) {
  /**
   * The one finger that may yet tap or press long.
   * @type {{position: import("./board.js").Position, start: Touch, timer: number} | null}
   */
  let finger = null;
  /** @type {import("./board.js").Click} */
  let click = "reveal";
  /** The size of a cell over the distance between two fingers, which a pinch keeps as it was. */
  let sizePerPixel = 0;

  /** @param {TouchEvent} event */
  function start({ touches, target }) {
    forget();
    const position = board.positionOf(target);
    if (touches.length > 1) {
      sizePerPixel = board.viewport.cellSize / distance(touches[0], touches[1]);
    } else if (position) {
      finger = { position, start: touches[0], timer: setTimeout(pressLong, LONG_PRESS_MS) };
      click = "reveal";
      // A second finger may land anywhere, off the board too.
      addEventListener("touchstart", forget, { capture: true, passive: true });
      board.grid.classList.remove("by-keys");
      board.moveCursor(position);
      board.light(position);
      board.press(position);
    }
  }

  /** @param {TouchEvent} event */
  function move(event) {
    const [first, second] = event.touches;
    if (finger && (second || distance(first, finger.start) > SLOP_PIXELS)) forget();
    if (second && sizePerPixel) {
      if (event.cancelable) event.preventDefault();
      board.viewport.zoom(sizePerPixel * distance(first, second), {
        clientX: (first.clientX + second.clientX) / 2,
        clientY: (first.clientY + second.clientY) / 2,
      });
    }
  }

  /** @param {TouchEvent} event */
  function end(event) {
    // A touch that only stopped a scroll cannot be cancelled, and is no tap.
    if (event.cancelable) {
      event.preventDefault(); // Or the browser would play the tap again as a mouse click.
      if (finger && !event.touches.length) board.report(click, finger.position, true);
    }
    forget();
    sizePerPixel = 0;
  }

  function pressLong() {
    if (!finger) return;
    click = "flag";
    board.viewport.ripple(finger.start);
    if (navigator.userActivation.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
  }

  function forget() {
    clearTimeout(finger?.timer);
    removeEventListener("touchstart", forget, { capture: true });
    finger = null;
    board.press(null);
  }

  board.element.addEventListener("touchstart", start, { passive: true });
  board.element.addEventListener("touchmove", move, { passive: false });
  board.element.addEventListener("touchend", end);
  board.element.addEventListener("touchcancel", forget);
}

/**
 * @param {Touch} a
 * @param {Touch} b
 */
function distance(a, b) {
  return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
}
