/** Short tones, made by the browser. */

const VOLUME = 0.04;
const NOTE_SECONDS = 0.09;

/** The pitches of each sound's notes, in hertz. */
const TUNES = { open: [520], flag: [780], won: [523, 659, 784, 1047], lost: [196, 147, 110] };

/** @type {AudioContext | undefined} */
let audio;

/**
 * @param {import("./turns.js").State} before
 * @param {import("./turns.js").State} after
 */
export function playMove(before, after) {
  if (after.key !== before.key || before.paused || after.paused) return;
  if (after.cells === before.cells) return;
  if (after.status === "won" || after.status === "lost") play(TUNES[after.status]);
  else play(after.mines_left === before.mines_left ? TUNES.open : TUNES.flag);
}

/** @param {number[]} pitches */
function play(pitches) {
  audio ??= new AudioContext();
  audio.resume(); // A phone suspends the sound of a tab that was in the background.
  for (const [place, frequency] of pitches.entries()) {
    const start = audio.currentTime + place * NOTE_SECONDS;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: VOLUME });
    volume.gain.setTargetAtTime(0, start, NOTE_SECONDS / 2);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 3 * NOTE_SECONDS);
  }
}
