/** How a four-legged creature strikes each pose. */

import type { Body, Move } from "../rig";

const { abs, cos, max, PI, sin } = Math;

const idle: Move = (it, { time }) => {
  it.stretch = 0.02 * sin(2 * time);
  it.stoop = 0.04 * sin(0.5 * time);
  it.nod = 0.08 * sin(0.8 * time);
  it.tail = 0.18 * sin(1.9 * time);
  it.droop += 0.5 * max(0, sin(1.1 * time)) ** 40;
};

const walk: Move = (it, { stride }) => {
  it.nearArm = 0.45 * sin(stride);
  it.farArm = -it.nearArm;
  it.farLeg = 0.42 * sin(stride + 0.6);
  it.nearLeg = -it.farLeg;
  it.lift = 2.2 * abs(cos(stride)) - 1;
  it.stoop = 0.08 + 0.035 * sin(2 * stride);
  it.nod = -0.05;
  it.tail = 0.16 * sin(stride - 1);
};

const gallop: Move = (it, { stride }) => {
  it.nearArm = 0.25 + 0.85 * sin(stride);
  it.farArm = 0.25 + 0.85 * sin(stride - 0.55);
  it.nearLeg = -0.25 - 0.85 * sin(stride + 0.3);
  it.farLeg = -0.25 - 0.85 * sin(stride - 0.25);
  it.lift = 4 + 7 * sin(stride);
  it.lean = -0.13 * cos(stride);
  it.stretch = -0.09 * sin(stride);
  it.droop = 0.6;
  it.tail = 0.2 * cos(stride);
};

const feed: Move = (it, { time }) => {
  it.stoop = 0.96 + 0.04 * sin(5 * time);
  it.nearArm = 0.2;
  it.farArm = -0.15;
  it.tail = 0.2 + 0.25 * sin(6 * time);
};

export const BEAST_MOVES: Body["moves"] = {
  idle,
  walk,
  wait(it, timing) {
    idle(it, timing);
    it.stoop = -0.15;
    it.nearArm = 0.5 * max(0, sin(4 * timing.time));
    it.droop = -0.15;
  },
  eat(it, timing) {
    feed(it, timing);
    it.nod = 0.07 * sin(11 * timing.time);
    it.mouth = sin(11 * timing.time) > 0 ? "grin" : "smile";
  },
  graze(it, timing) {
    feed(it, timing);
    // It tugs at a tuft, and then chews.
    const tug = max(0, sin(2 * PI * timing.time)) ** 3;
    it.stoop = 1 - 0.14 * tug;
    it.nod = 0.1 - 0.25 * tug;
    it.tail = 0.2 + 0.25 * sin(2 * PI * timing.time);
    it.mouth = sin(6 * PI * timing.time) > 0 ? "flat" : "smile";
  },
  browse(it, { time }) {
    const tug = sin(2 * PI * time);
    it.stoop = -0.45;
    it.lean = -0.12;
    it.nod = -0.3 + 0.12 * tug;
    it.nearArm = 0.35;
    it.tail = 0.2 * tug;
    it.mouth = sin(4 * PI * time) > 0 ? "grin" : "smile";
  },
  drink(it, timing) {
    feed(it, timing);
    it.crouch = 0.12;
    it.nearArm = 0.6;
    it.farArm = 0.45;
    it.eyes = "shut";
    it.mouth = sin(14 * timing.time) > 0 ? "oh" : "flat";
  },
  sleep(it, { time }) {
    it.crouch = 1;
    it.stretch = -0.05 + 0.035 * sin(1.5 * time);
    it.stoop = 0.55;
    it.nod = -0.2;
    it.nearArm = it.farArm = it.nearLeg = it.farLeg = 1.5;
    it.droop = 0.55;
    it.tail = -0.35;
    it.eyes = "shut";
    it.mouth = "smile";
  },
  play(it, { time }) {
    const hop = abs(sin(4 * time));
    it.lift = 20 * hop;
    it.lean = -0.22 * sin(8 * time);
    it.nearArm = it.farArm = 0.6 * hop;
    it.nearLeg = it.farLeg = -0.6 * hop;
    it.tail = 0.4 + 0.3 * sin(16 * time);
    it.eyes = "happy";
    it.mouth = "grin";
  },
  talk(it, timing) {
    idle(it, timing);
    const calling = max(0, sin(3 * timing.time));
    it.stoop = -0.2 * calling;
    it.nod = -0.4 * calling;
    if (calling > 0.3) it.mouth = "oh";
  },
  dance(it, { time }) {
    const step = sin(6 * time);
    it.lift = 5 + 5 * abs(step);
    it.lean = -0.24 - 0.08 * abs(step);
    it.nearArm = 0.8 + 0.5 * step;
    it.farArm = 0.8 - 0.5 * step;
    it.nod = 0.2 + 0.16 * step;
    it.tail = 0.5 + 0.35 * sin(12 * time);
    it.eyes = "happy";
    it.mouth = "grin";
  },
  flee(it, timing) {
    gallop(it, timing);
    it.nod = -0.15;
    it.eyes = "wide";
    it.mouth = "oh";
  },
  chase(it, timing) {
    gallop(it, timing);
    it.stoop = 0.25;
    it.nod = -0.15;
    it.tail -= 0.25;
    it.eyes = "fierce";
    it.mouth = "grin";
  },
  swim(it, { time }) {
    it.sink = 1;
    it.lift = 1.5 * sin(4 * time);
    it.lean = -0.05;
    it.stoop = -0.3;
    it.tail = 0.5 + 0.15 * sin(4 * time);
    it.mouth = "flat";
  },
  dive(it, { stride }) {
    it.sink = 1;
    it.lift = 1.5 * sin(0.5 * stride);
    it.lean = 0.04 * sin(stride - 1);
    it.tail = 0.35 * sin(stride);
    it.nearArm = 0.3 * cos(stride);
  },
  fly(it, { time }) {
    it.spread = 1;
    it.beat = sin(17 * time);
    it.lift = -4 * cos(17 * time);
    it.lean = 0.3;
    it.nod = -0.3;
    it.nearLeg = it.farLeg = -1.35;
    it.nearArm = it.farArm = -0.9;
    it.tail = -0.1 * it.beat;
  },
  held(it, { time }) {
    it.swing = 0.08 * sin(3 * time);
    it.lean = -0.6;
    it.nod = 0.55;
    it.lift = 14;
    it.nearArm = 0.45 + 0.45 * sin(10 * time);
    it.farArm = 0.45 - 0.45 * sin(10 * time);
    it.nearLeg = 0.45 * cos(10 * time);
    it.farLeg = -it.nearLeg;
    it.droop = 0.5;
    it.tail = 0.2 * sin(5 * time);
    it.eyes = "wide";
    it.mouth = "oh";
  },
};
