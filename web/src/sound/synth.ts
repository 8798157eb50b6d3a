/** Plays notes through Web Audio. */

import type { Note } from "./phrases";

export interface Timbre {
  /** The strength of each harmonic, from the first. */
  harmonics: number[];
  /** Its waver: how often a second, and how far in cents. */
  vibrato: readonly [rate: number, depth: number];
  /** A struck note rings away, and a sung one opens like a mouth. */
  struck: boolean;
}

const VOLUME = 0.22;
const ECHO = { seconds: 0.17, feedback: 0.22, brightest: 1400 };
const SILENT = 0.001;

export class Synth {
  private readonly output: GainNode;

  constructor(readonly context: BaseAudioContext) {
    this.output = new GainNode(context, { gain: VOLUME });
    // A faint dull echo puts the voices outdoors.
    const delay = new DelayNode(context, { delayTime: ECHO.seconds });
    const echo = this.output
      .connect(delay)
      .connect(new BiquadFilterNode(context, { frequency: ECHO.brightest }))
      .connect(new GainNode(context, { gain: ECHO.feedback }));
    echo.connect(delay);
    echo.connect(context.destination);
    this.output.connect(context.destination);
  }

  /** Fades out what is playing, or lets sound through again. */
  set silent(silent: boolean) {
    this.output.gain.setTargetAtTime(silent ? 0 : VOLUME, this.context.currentTime, 0.02);
  }

  play(notes: Note[], timbre: Timbre, pan: number): void {
    const { context } = this;
    const periodicWave = new PeriodicWave(context, { imag: [0, ...timbre.harmonics] });
    const place = new StereoPannerNode(context, { pan });
    place.connect(this.output);
    const now = context.currentTime + 0.02;
    for (const note of notes) {
      const start = now + note.start;
      const end = start + note.seconds;
      const tone = new OscillatorNode(context, { type: "custom", periodicWave });
      tone.frequency.setValueAtTime(note.from, start).exponentialRampToValueAtTime(note.to, end);
      const waver = new OscillatorNode(context, { frequency: timbre.vibrato[0] });
      waver.connect(new GainNode(context, { gain: timbre.vibrato[1] })).connect(tone.detune);

      const mouth = new BiquadFilterNode(context, { frequency: 5 * note.from, Q: 3 });
      const level = new GainNode(context, { gain: 0 });
      level.gain.setValueAtTime(0, start);
      if (timbre.struck) {
        level.gain.linearRampToValueAtTime(note.loudness, start + 0.008);
        level.gain.exponentialRampToValueAtTime(SILENT, end);
      } else {
        const widest = start + 0.35 * note.seconds;
        mouth.frequency.setValueAtTime(1.2 * note.from, start);
        mouth.frequency.exponentialRampToValueAtTime(Math.min(4 * note.from, 3000), widest);
        mouth.frequency.exponentialRampToValueAtTime(1.3 * note.to, end);
        level.gain.linearRampToValueAtTime(0.6 * note.loudness, widest);
        level.gain.linearRampToValueAtTime(0, end);
      }
      tone.connect(mouth).connect(level).connect(place);
      for (const oscillator of [tone, waver]) {
        oscillator.start(start);
        oscillator.stop(end);
      }
    }
  }
}
