// The table's sounds, made on the spot: there is no file to load.

import { recall } from "../base/storage.js";

/** @type {AudioContext | undefined} */
let audio;

export const soundIsOn = () => recall("sound", true);

/** Browsers allow sound only from a touch or a key onward. */
export function allowSound() {
  if (!soundIsOn()) return;
  audio ??= new AudioContext();
  audio.resume();
}

/** Dice in a leather cup. @param {number} seconds */
export function rattle(seconds) {
  for (let at = 0; at < seconds; at += 0.025 + Math.random() * 0.05) knock(at, 500 + Math.random() * 900, 0.35);
}

/** Dice landing on felt. @param {number} count */
export function clatter(count) {
  knock(0, 140, 1.5);
  for (let hit = 0; hit < count * 2; hit++) knock(Math.random() * 0.35, 1400 + Math.random() * 1600, 0.3);
}

/** A coaster put down. @param {number} delay in seconds */
export const slap = (delay) => knock(delay, 320, 0.8);

export const yourTurn = () => ring([784, 1175], 0.12);

export const fanfare = () => ring([523, 659, 784, 1047], 0.09);

/** The bell behind the bar. */
export const lastOrders = () => ring([1319, 1319, 1319], 0.16);

/**
 * A burst of noise round one pitch.
 * @param {number} delay
 * @param {number} frequency
 * @param {number} volume
 */
function knock(delay, frequency, volume) {
  if (audio?.state !== "running" || !soundIsOn()) return;
  const buffer = audio.createBuffer(1, audio.sampleRate * 0.05, audio.sampleRate);
  const samples = buffer.getChannelData(0);
  samples.set(samples.map((_, at) => (Math.random() * 2 - 1) * volume * 3 * (1 - at / samples.length) ** 4));
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: 3 })).connect(audio.destination);
  source.start(audio.currentTime + delay);
}

/**
 * @param {number[]} frequencies
 * @param {number} gap seconds from one note to the next
 */
function ring(frequencies, gap) {
  if (audio?.state !== "running" || !soundIsOn()) return;
  for (const [nth, frequency] of frequencies.entries()) {
    const start = audio.currentTime + nth * gap;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const fade = new GainNode(audio);
    fade.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.7);
    note.connect(fade).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.7);
  }
}
