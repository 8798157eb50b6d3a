/** The pin for a remembered place: round if it was seen, square if told of, ringed by sureness. */

import { Container, Sprite, type Texture } from "pixi.js";
import { iconTexture } from "../../art/icons";
import { lazyTexture, textureOf } from "../../art/textures";
import { thingArt } from "../../art/things";
import type { Place } from "../../net/protocol";
import { INK, PAPER } from "../../stage/textures";
import { currentSetting } from "../../state";

export const PIN_WIDTH = 128;
const HEIGHT = 160;
const RADIUS = 58;
const MIDDLE = PIN_WIDTH / 2;
const STEPS = 12; // of sureness
const FAINTEST_ALPHA = 0.7;
const LOOKS = {
  seen: { face: PAPER, ring: "#5f9a42", corner: RADIUS },
  told: { face: "#d8ecf8", ring: "#3d83b8", corner: 14 },
  empty: { face: PAPER, ring: "#a99c8b", corner: RADIUS },
};

const textures = new Map<string, Texture>();

function pinTexture(sort: keyof typeof LOOKS, steps: number): Texture {
  const { face, ring, corner } = LOOKS[sort];
  const paint = lazyTexture(PIN_WIDTH, HEIGHT, (pen) => {
    pen.fillStyle = pen.strokeStyle = INK;
    pen.fill(new Path2D(`M${MIDDLE} ${HEIGHT}l-22-48h44z`));
    pen.roundRect(MIDDLE - RADIUS, MIDDLE - RADIUS, 2 * RADIUS, 2 * RADIUS, corner);
    pen.fillStyle = face;
    pen.fill();
    pen.lineWidth = 6;
    pen.stroke();
    pen.beginPath();
    pen.arc(MIDDLE, MIDDLE, RADIUS - 9, -Math.PI / 2, ((2 * steps) / STEPS - 0.5) * Math.PI);
    pen.strokeStyle = ring;
    pen.lineWidth = 12;
    pen.stroke();
  });
  const key = `${sort} ${steps}`;
  const texture = textures.get(key) ?? paint();
  textures.set(key, texture);
  return texture;
}

export function sortOf({ told, empty }: Place): keyof typeof LOOKS {
  return empty ? "empty" : told ? "told" : "seen";
}

/** Its point is at its origin. */
export function pinFor(place: Place): Container {
  const { what, sureness, empty } = place;
  const texture = pinTexture(sortOf(place), Math.ceil(sureness * STEPS));
  const picture = subjectSprite(what, 1.35 * RADIUS);
  picture.y = MIDDLE - HEIGHT;
  const pin = new Container({ alpha: FAINTEST_ALPHA + (1 - FAINTEST_ALPHA) * sureness });
  pin.addChild(new Sprite({ texture, anchor: { x: 0.5, y: 1 } }), picture);
  if (empty) {
    picture.alpha = 0.5;
    const cross = new Sprite({ texture: iconTexture("no"), anchor: 0.5, y: picture.y });
    pin.addChild(cross).setSize(RADIUS);
  }
  return pin;
}

/** The picture of what a memory or a remark is about, centred in a square of `side`. */
export function subjectSprite(what: string, side: number): Sprite {
  const thing = currentSetting().things.find(({ name }) => name === what);
  const icon = what === "danger" ? "flee" : what === "water" ? "drink" : "walk";
  const texture = thing ? textureOf(thingArt(thing).part) : iconTexture(icon);
  return new Sprite({
    texture,
    anchor: 0.5,
    scale: side / Math.max(texture.width, texture.height),
  });
}
