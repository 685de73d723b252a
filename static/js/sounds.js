// Short sounds for the table's moods, made on the spot.
"use strict";

window.playSound = (() => {
  // Each tune is a wave, the seconds that a note lasts, and its notes in hertz.
  const tunes = {
    won: ["triangle", 0.07, [523, 784]],
    lost: ["triangle", 0.07, [330, 262]],
    war: ["sawtooth", 0.11, [196, 196, 294]],
    deep: ["sawtooth", 0.11, [196, 196, 294, 294, 392, 587]],
    "won-war": ["triangle", 0.09, [523, 659, 784, 1047]],
    "lost-war": ["triangle", 0.11, [392, 330, 262, 196]],
    victory: ["square", 0.13, [523, 523, 659, 784, 659, 784, 1047]],
    level: ["triangle", 0.14, [523, 659, 523, 659]],
    over: ["triangle", 0.2, [392, 349, 262]],
  };
  const LATE_MS = 300;
  let audio;

  return async (mood) => {
    if (!tunes[mood]) return;
    audio ??= new AudioContext();
    // A browser holds sounds back until the page is touched, and must not then play them all.
    const askedAt = performance.now();
    await audio.resume();
    if (performance.now() - askedAt > LATE_MS) return;
    const [type, length, notes] = tunes[mood];
    notes.forEach((frequency, place) => {
      const start = audio.currentTime + place * length;
      const tone = new OscillatorNode(audio, { type, frequency });
      const volume = new GainNode(audio);
      volume.gain.setValueAtTime(type === "triangle" ? 0.2 : 0.07, start);
      volume.gain.exponentialRampToValueAtTime(0.001, start + length * 2);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(start + length * 2);
    });
  };
})();
