/** The few pictures that are the stage's own. */

import { lazyTexture } from "../art/textures";
import { TURN } from "../maths";

export const INK = "#4a3728";
export const PAPER = "#fffbf0";

/** Lies on the ground. White, to be tinted. */
export const ringTexture = lazyTexture(256, 128, (pen) => {
  pen.ellipse(128, 64, 114, 51, 0, 0, TURN);
  pen.fillStyle = "#ffffff40";
  pen.fill();
  pen.lineWidth = 20;
  pen.strokeStyle = `${INK}90`;
  pen.stroke();
  pen.lineWidth = 12;
  pen.strokeStyle = "white";
  pen.stroke();
});

/** Its round part is centred in the top square, and its tail ends at the bottom. */
export const balloonTexture = lazyTexture(128, 152, (pen) => {
  pen.arc(64, 64, 58, Math.PI / 2 + 0.28, Math.PI / 2 - 0.28);
  pen.lineTo(64, 146);
  pen.closePath();
  pen.fillStyle = PAPER;
  pen.fill();
  pen.lineWidth = 6;
  pen.lineJoin = "round";
  pen.strokeStyle = INK;
  pen.stroke();
});

/** White, to be tinted. */
export const puffTexture = lazyTexture(64, 64, (pen) => {
  const glow = pen.createRadialGradient(32, 32, 14, 32, 32, 32);
  glow.addColorStop(0, "#ffffffe0");
  glow.addColorStop(1, "#ffffff00");
  pen.fillStyle = glow;
  pen.fillRect(0, 0, 64, 64);
});
