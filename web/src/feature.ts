/** What a folder in features/ may add to the game. Its index.tsx default-exports a Feature. */

import type { ComponentType } from "preact";
import type { Expression } from "./art/expression";
import type { ThingArt } from "./art/things";
import type { Frame, Portrait, ThingInfo, WorldInfo } from "./net/protocol";
import type { ParticleStyle } from "./stage/particles";
import type { Scene } from "./stage/scene";
import type { Drawing } from "./ui/kit/drawings";

/** Something drawn on the stage. It lasts for one game, and the scene destroys its sprites. */
export interface Layer {
  /** Called before each picture is drawn. */
  update(elapsed: number): void;
  /** Called when the server has sent a new frame. */
  onFrame?(): void;
  /** Whether the layer shows a balloon over this creature, so that the scene adds no other. */
  hasBalloon?(id: number): boolean;
}

export type InspectorProps = { who: Portrait; world: WorldInfo };

/** Every part is used in every world, so each shows nothing while its feature is off. */
export interface Feature {
  layers?: (new (scene: Scene) => Layer)[];
  /** The face, posture and sign of the creature in a frame's row, when it is seen from near. */
  expression?(creatures: Frame["creatures"], row: number): Expression | undefined;
  /** The picture of the feature's own food or object: the one in a frame's row, or a typical one. */
  thingArt?(info: ThingInfo, at?: { frame: Frame; row: number }): ThingArt | undefined;
  /** By the name of an event, the particles that mark it. */
  particles?: Record<string, ParticleStyle>;
  /** In the inspector, below the creature's needs. */
  Vitals?: ComponentType<InspectorProps>;
  /** In the inspector, a fold after “Why?”. */
  Section?: ComponentType<InspectorProps>;
  /** A legend or a control, at the foot of the map. */
  Legend?: ComponentType<{ world: WorldInfo }>;
  /** By name, an icon and a caption for the charts that the server lists for the feature. */
  charts?: Record<string, { icon: Drawing; caption: string }>;
}

/** features/register.ts fills this, so that nothing else imports a feature. */
export const features: Feature[] = [];

/** One part, from each feature that has it. */
export function featureParts<Part extends keyof Feature>(part: Part) {
  return features.map((feature) => feature[part]).filter((found) => found != null);
}
