/** A tame creature has a bell over it. */

import { Container, Sprite } from "pixi.js";
import { HONEY, INK } from "../../art/colour";
import { oval } from "../../art/paths";
import { Sheet } from "../../art/sheet";
import { textureOf } from "../../art/textures";
import type { Feature, Layer } from "../../feature";
import { clamp } from "../../maths";
import { PARTICLES } from "../../stage/particles";
import { WHOLE } from "../../stage/rows";
import type { Scene } from "../../stage/scene";

const BELL = new Sheet(4, 128).part([-14, -14, 14, 14], (pen) => {
  pen.fill(oval(0, 9, 3) + oval(0, -10, 2.2), INK);
  pen.shape("M-10 7Q-6 4-6-2A6 7 0 0 1 6-2Q6 4 10 7Z", HONEY, { width: 1.8, shade: 2 });
});
const [TILES, PIXELS] = [0.55, [14, 34]] as const;

class Bells implements Layer {
  private bells?: Container<Sprite>;

  constructor(private readonly scene: Scene) {}

  update(): void {
    const { entities, overhead } = this.scene;
    const { camera, playback } = entities;
    const { tameness } = playback.creatures;
    if (!this.bells && !tameness.includes(WHOLE)) return;
    this.bells ??= overhead.addChildAt(new Container<Sprite>(), 0);
    const size = clamp(TILES * camera.scale, ...PIXELS);
    let shown = 0;
    for (const row of entities.rowsIn(camera.view)) {
      if (tameness[row] !== WHOLE) continue;
      const bell =
        this.bells.children[shown++] ??
        this.bells.addChild(new Sprite({ texture: textureOf(BELL), anchor: { x: 0.5, y: 0.9 } }));
      bell.position.copyFrom(camera.toScreen(entities.spotOn(row, 1)));
      bell.setSize(size);
    }
    for (const spare of this.bells.children.slice(shown)) spare.destroy();
  }
}

export default { layers: [Bells], particles: { tamed: PARTICLES.hearts } } satisfies Feature;
