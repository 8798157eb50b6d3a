/** How a two-legged creature strikes each pose. Its `tail` is its antenna. */

import type { Body, Move } from "../rig";

const { abs, cos, max, sin } = Math;

const idle: Move = (it, { time }) => {
  it.stretch = 0.025 * sin(2.2 * time);
  it.nod = 0.07 * sin(0.7 * time);
  it.nearArm = 0.06 * sin(2.2 * time);
  it.farArm = -it.nearArm;
  it.tail = 0.15 * sin(1.7 * time);
  it.droop += 0.25 * max(0, sin(0.9 * time)) ** 40;
};

const walk: Move = (it, { stride }) => {
  const step = sin(stride);
  it.lift = 4.5 * abs(cos(stride));
  it.lean = 0.06 + 0.05 * step;
  it.nod = -0.04 - 0.06 * sin(stride - 0.7);
  it.nearLeg = 0.55 * step - 0.12;
  it.farLeg = -0.55 * step + 0.12;
  it.nearArm = -0.55 * step;
  it.farArm = 0.55 * step;
  it.droop += 0.1 * sin(2 * stride - 1);
  it.tail = 0.25 + 0.2 * sin(2 * stride - 1);
};

const run: Move = (it, { stride }) => {
  const step = sin(stride);
  it.lift = 2 + 9 * abs(step);
  it.lean = 0.24;
  it.nod = -0.16;
  it.nearLeg = 0.85 * step - 0.3;
  it.farLeg = -0.85 * step + 0.15;
  it.nearArm = -1.1 * step;
  it.farArm = 1.1 * step;
  it.droop = 0.3 + 0.2 * sin(2 * stride);
  it.tail = 0.8;
};

const sit: Move = (it) => {
  it.crouch = 1;
  it.nearLeg = 1.3;
  it.farLeg = 1.4;
};

export const UPRIGHT_MOVES: Body["moves"] = {
  idle,
  walk,
  wait(it, timing) {
    idle(it, timing);
    it.nod = -0.12 + 0.05 * sin(timing.time);
    it.farLeg = 0.35 * max(0, sin(8 * timing.time));
    it.nearArm = 1.2;
    it.farArm = -1.2;
  },
  eat(it, timing) {
    const bite = sin(10 * timing.time);
    sit(it, timing);
    it.nearArm = 2.45 + 0.15 * bite;
    it.farArm = -2.75 - 0.15 * bite;
    it.nod = 0.06 + 0.04 * bite;
    it.stretch = 0.035 * bite;
    it.droop = 0.08 * bite;
    it.eyes = "happy";
    it.mouth = bite > 0 ? "grin" : "smile";
  },
  drink(it, { time }) {
    it.crouch = 0.7;
    it.lean = 0.75 + 0.05 * sin(6 * time);
    it.stoop = 1;
    it.nearLeg = it.farLeg = -1;
    it.nearArm = 1.4;
    it.farArm = 0.5;
    it.tail = -0.3;
    it.eyes = "shut";
    it.mouth = "oh";
  },
  sleep(it, timing) {
    const breath = sin(1.5 * timing.time);
    sit(it, timing);
    it.stretch = -0.14 + 0.04 * breath;
    it.lean = -0.22;
    it.nod = -0.2 - 0.03 * breath;
    it.nearArm = 1;
    it.farArm = -0.9;
    it.droop = 0.85;
    it.tail = 0.8;
    it.eyes = "shut";
    it.mouth = breath > 0.3 ? "oh" : "flat";
  },
  play(it, { time }) {
    const hop = abs(sin(4.5 * time));
    it.lift = 22 * hop;
    it.stretch = 0.2 * hop - 0.12;
    it.lean = 0.1 * sin(4.5 * time);
    it.nearArm = -1.5 * hop;
    it.farArm = 1.5 * hop;
    it.nearLeg = -0.5 * hop;
    it.farLeg = 0.8 * hop;
    it.droop = 0.3 * sin(9 * time);
    it.tail = 0.4 * sin(9 * time);
    it.eyes = sin(1.3 * time) > 0 ? "happy" : "open";
    it.mouth = "grin";
  },
  talk(it, timing) {
    const { time } = timing;
    idle(it, timing);
    const speaking = max(0, sin(2 * time) + 0.4);
    it.nod = 0.1 * sin(5 * time);
    it.lean = 0.05 * speaking;
    it.farArm = speaking * (0.8 + 0.3 * sin(7 * time));
    it.nearArm = -0.4 * speaking;
    const syllable = sin(15 * time);
    if (speaking > 0) it.mouth = syllable > 0.3 ? "grin" : syllable > -0.5 ? "oh" : "smile";
  },
  dance(it, { time }) {
    const sway = sin(5 * time);
    it.lift = 8 * abs(cos(5 * time));
    it.lean = 0.22 * sway;
    it.nod = 0.14 * sin(5 * time - 0.9);
    it.nearArm = -1 - 0.7 * sway;
    it.farArm = 1 - 0.7 * sway;
    it.nearLeg = -0.7 * max(0, sway);
    it.farLeg = 0.7 * max(0, -sway);
    it.droop = 0.2 * sin(10 * time);
    it.tail = 0.6 * sin(5 * time - 0.5);
    it.eyes = "happy";
    it.mouth = "grin";
  },
  flee(it, timing) {
    run(it, timing);
    it.nearArm = -1.4 + 0.4 * sin(2 * timing.stride);
    it.farArm = 1.6 + 0.4 * cos(2 * timing.stride);
    it.eyes = "wide";
    it.mouth = "oh";
  },
  chase(it, timing) {
    run(it, timing);
    it.eyes = "fierce";
    it.mouth = "grin";
  },
  swim(it, { time }) {
    it.sink = 1;
    it.lift = 2 * sin(3 * time);
    it.lean = 0.14;
    it.nod = -0.22;
    it.nearArm = -0.8 + 0.6 * sin(6 * time);
    it.farArm = 0.9 + 0.6 * sin(6 * time);
    it.tail = 0.2 * sin(3 * time);
  },
  fly(it, { time }) {
    it.lift = -3 * cos(17 * time);
    it.lean = 0.35;
    it.nearArm = -1.6 - 0.7 * sin(17 * time);
    it.farArm = -it.nearArm;
    it.nearLeg = it.farLeg = -0.5;
  },
  held(it, { time }) {
    it.swing = 0.09 * sin(3 * time);
    it.stretch = 0.13;
    it.nearLeg = -0.3 + 0.55 * sin(11 * time);
    it.farLeg = -0.2 - 0.55 * sin(11 * time);
    it.nearArm = -0.8 + 0.35 * sin(8 * time);
    it.farArm = 0.8 + 0.35 * cos(8 * time);
    it.droop = 0.45;
    it.tail = 0.3 * sin(3 * time - 1);
    it.mouth = sin(0.9 * time) > 0 ? "oh" : "grin";
  },
};
