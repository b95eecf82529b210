import { settings } from './storage.js';

/**
 * A note starts at a time in seconds, and fades while it glides from one pitch to another. Noise is filtered at that pitch.
 * @typedef {[wave: OscillatorType | 'noise', at: number, seconds: number, fromHz: number, toHz: number, loudness: number]} Note
 * @typedef {{notes: Note[], buzz?: number[]}} Sound buzz is milliseconds of vibration and of rest, by turns
 */

/** @param {number} beat in seconds @param {number[]} pitches @returns {Note[]} */
const tune = (beat, ...pitches) => pitches.map((hz, index) => ['triangle', index * beat, 2.5 * beat, hz, hz, 0.2]);

/** @satisfies {Record<string, Sound>} */
const SOUNDS = {
  deal: { notes: [0, 1, 2, 3, 4, 5].map((card) => ['noise', card * 0.06, 0.05, 6000, 2500, 0.15]) },
  play: { notes: [['noise', 0, 0.08, 5000, 900, 0.35], ['sine', 0, 0.06, 220, 110, 0.2]] },
  pass: { notes: [['sine', 0, 0.12, 330, 247, 0.12]] },
  raise: { notes: tune(0.07, 440, 587) },
  bomb: { notes: [['noise', 0, 0.8, 2400, 90, 0.5], ['sine', 0, 0.6, 130, 35, 0.4]], buzz: [180] },
  rocket: { notes: [['sawtooth', 0, 0.4, 300, 1800, 0.1], ['noise', 0.3, 0.9, 3200, 90, 0.5], ['sine', 0.3, 0.7, 150, 35, 0.4]], buzz: [60, 240, 240] },
  turn: { notes: tune(0.11, 784, 1175), buzz: [50] },
  hurry: { notes: [['square', 0, 0.06, 988, 988, 0.06], ['square', 0.14, 0.06, 988, 988, 0.06]], buzz: [40, 100, 40] },
  win: { notes: tune(0.11, 523, 587, 659, 784, 1047), buzz: [60, 60, 60] },
  lose: { notes: tune(0.17, 440, 392, 330, 262) },
  spring: { notes: tune(0.07, 523, 659, 784, 880, 1047, 1319, 1568, 1760), buzz: [60, 60, 60, 60, 160] },
};

/** @typedef {keyof typeof SOUNDS} SoundName */

/** @type {AudioContext | undefined} */
let audio;

/** Browsers allow sound and vibration only after a touch, and a phone suspends the sound again when it sleeps. @param {Event} event */
function wake({ isTrusted }) {
  if (!isTrusted || settings.muted || !window.AudioContext) return;
  audio ??= new AudioContext();
  // It fails where there is no loudspeaker, and the game goes on without one.
  if (audio.state !== 'running') audio.resume().catch(() => {});
}
for (const gesture of ['click', 'keyup']) addEventListener(gesture, wake);

/** @param {AudioContext} context @param {number} seconds @returns {[AudioScheduledSourceNode, AudioNode, AudioParam]} its source, output and pitch */
function noise(context, seconds) {
  const buffer = context.createBuffer(1, Math.ceil(seconds * context.sampleRate), context.sampleRate);
  buffer.getChannelData(0).forEach((_, index, samples) => (samples[index] = 2 * Math.random() - 1));
  const [source, filter] = [new AudioBufferSourceNode(context, { buffer }), new BiquadFilterNode(context)];
  return [source, source.connect(filter), filter.frequency];
}

/** @param {AudioContext} context @param {OscillatorType} type @returns {ReturnType<typeof noise>} */
function tone(context, type) {
  const source = new OscillatorNode(context, { type });
  return [source, source, source.frequency];
}

/** @param {AudioContext} context @param {number} now @param {Note} note */
function playNote(context, now, [wave, at, seconds, fromHz, toHz, loudness]) {
  const [start, end] = [now + at, now + at + seconds];
  const [source, output, pitch] = wave === 'noise' ? noise(context, seconds) : tone(context, wave);
  const volume = new GainNode(context, { gain: 0 });
  pitch.setValueAtTime(fromHz, start).exponentialRampToValueAtTime(toHz, end);
  volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(loudness, start + 0.005).exponentialRampToValueAtTime(0.001, end);
  output.connect(volume).connect(context.destination);
  source.start(start);
  source.stop(end);
}

/** Plays sounds one after the other, and vibrates for the first that has a pattern, unless the page is muted. @param {...SoundName} names */
export function playSound(...names) {
  if (settings.muted || !audio) return;
  /** @type {Sound[]} */
  const sounds = names.map((name) => SOUNDS[name]);
  const buzz = sounds.find((sound) => sound.buzz)?.buzz;
  // eslint-disable-next-line browsers/script -- an iPhone cannot vibrate for a page
  if (buzz) navigator.vibrate?.(buzz);
  // A suspended context would keep the notes, and play them all at the next touch.
  if (audio.state !== 'running') return;
  let now = audio.currentTime;
  for (const { notes } of sounds) {
    for (const note of notes) playNote(audio, now, note);
    now += Math.max(...notes.map(([, at, seconds]) => at + seconds));
  }
}
