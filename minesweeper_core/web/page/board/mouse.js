/** The classic mouse: a flag is set on the press, and a reveal or a chord waits for the release. */

const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];

/** @param {import("./board.js").Board} board */
export function listenToMouse(board) {
  /**
   * What the next release will do. Of two buttons, the first to go up chords.
   * @type {import("./board.js").Click | null}
   */
  let pending = null;
  let wasPressed = false;

  /** @param {MouseEvent} event */
  function press(event) {
    const position = board.positionOf(event.target);
    if (!position || event.button > RIGHT) return;
    event.preventDefault();
    wasPressed = true;
    follow(event);
    board.focus();
    const areSeveralDown = (event.buttons & (event.buttons - 1)) !== 0;
    const isModified = event.ctrlKey || event.shiftKey || event.altKey || event.metaKey;
    if (event.button === MIDDLE || areSeveralDown) pending = "chord";
    else if (event.button === LEFT && !isModified) pending = "reveal";
    // On a number, the right button may be the first half of a chord.
    else pending = board.isOpen(position) ? "flag" : null;

    if (pending) {
      board.press(position, pending);
      addEventListener("mouseup", release, { once: true });
    } else {
      board.report("flag", position);
    }
  }

  /** @param {MouseEvent} event */
  function release(event) {
    const position = board.positionOf(event.target);
    const hasSlidOff = pending === "flag" && position && !board.isOpen(position);
    if (pending && position && !hasSlidOff) board.report(pending, position);
    else board.press(null);
    pending = null;
  }

  /**
   * Some screen readers and voice controls send a click with no press before it.
   * @param {MouseEvent} event
   */
  function click(event) {
    const position = board.positionOf(event.target);
    if (position && !wasPressed && !event.detail) board.report("reveal", position);
    wasPressed = false;
  }

  /** @param {MouseEvent} event */
  function follow(event) {
    const position = board.positionOf(event.target);
    if (position && String(position) !== String(board.cursor)) board.moveCursor(position);
    board.grid.classList.remove("by-keys");
    if (pending) board.press(position, pending);
  }

  board.grid.addEventListener("mousedown", press);
  board.grid.addEventListener("click", click);
  board.grid.addEventListener("mousemove", follow);
  board.grid.addEventListener("mouseover", ({ target }) => board.light(board.positionOf(target)));
  board.grid.addEventListener("mouseleave", () => {
    board.press(null);
    board.light(null);
  });
  board.element.addEventListener("contextmenu", (event) => event.preventDefault());
}
