/** An example of the JavaScript binding: a world in a page, with a player and no server. */

import "pixi.js/unsafe-eval";
import { isWebGLSupported, WebGLRenderer } from "pixi.js";
import { webgl } from "../land/glsl";
import type * as Binding from "../library";
import { titled } from "../words";
import { addresses, type Scenery } from "./files";
import { element, Mind, showDate } from "./panels";
import { Picture } from "./picture";
import { Player } from "./player";

const LONGEST_FRAME = 0.5; // seconds, so that a tab that was hidden doesn't leap ahead
const MAX_RESOLUTION = 2;

async function makeRenderer(): Promise<WebGLRenderer> {
  if (!isWebGLSupported()) throw new Error("This page needs WebGL, which this browser has off.");
  const renderer = new WebGLRenderer();
  await renderer.init({ autoDensity: true, background: 0xe9dfc4 });
  webgl.version = renderer.context.webGLVersion;
  const resize = () =>
    renderer.resize(innerWidth, innerHeight, Math.min(devicePixelRatio, MAX_RESOLUTION));
  addEventListener("resize", resize);
  resize();
  document.body.prepend(Object.assign(renderer.canvas, { id: "map" }));
  return renderer;
}

async function start(): Promise<void> {
  const addressOf = await addresses();
  const { load }: typeof Binding = await import(/* @vite-ignore */ addressOf("wildkin.js"));
  const wildkin = await load(addressOf("wildkin.wasm"));
  const world = await wildkin.open(addressOf("world.baked"));
  const scenery: Scenery = await (await fetch(addressOf("scenery.json"))).json();

  const renderer = await makeRenderer();
  const picture = new Picture(world, scenery);
  const player = new Player(world, picture);
  const mind = new Mind(world);

  let isWalking = false;
  let pointer = { x: 0, y: 0 };
  const { canvas } = renderer;
  canvas.onpointerdown = (event) => {
    pointer = event;
    const id = picture.creatureAt(pointer);
    isWalking = id === undefined;
    if (isWalking) player.goal = picture.spotAt(pointer);
    else mind.id = id;
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    pointer = event;
    canvas.style.cursor = isWalking || picture.creatureAt(pointer) === undefined ? "" : "pointer";
  };
  canvas.onlostpointercapture = () => {
    isWalking = false;
  };
  canvas.onwheel = (event) => {
    event.preventDefault();
    picture.zoom(event.deltaY < 0 ? 1.1 : 1 / 1.1);
  };

  let before = performance.now();
  function play(): void {
    const now = performance.now();
    const seconds = Math.min((now - before) / 1000, LONGEST_FRAME);
    before = now;
    if (isWalking) player.goal = picture.spotAt(pointer);
    player.walk(seconds);
    world.advance(seconds);
    const frame = world.frame({ ...picture.lookAt(player), anatomy: true });
    picture.show(frame, mind.id, seconds);
    renderer.render(picture.root);
    mind.show(picture, seconds);
    showDate(frame.moment, world.population);
    requestAnimationFrame(() => Promise.resolve().then(play).catch(fail));
  }

  play();
  document.title = element("name").textContent = titled(scenery.info.scenario);
  element("notice").hidden = true;
  element("about").hidden = false;
  Object.assign(window, { example: { world, picture } }); // for the console
}

function fail(error: Error): never {
  Object.assign(element("notice"), { hidden: false, textContent: error.message });
  throw error;
}

start().catch(fail);
