/** The stage: a WebGL canvas that shows whichever game has been joined. */

import "pixi.js/unsafe-eval";
import "./stage.css";
import { effect, untracked } from "@preact/signals";
import { isWebGLSupported, WebGLRenderer } from "pixi.js";
import { webgl } from "../land/glsl";
import { setting } from "../state";
import { add } from "./dom";
import { GameView } from "./gameView";
import { exposeProbe } from "./probe";

const MAX_RESOLUTION = 2; // device pixels to a CSS pixel
const LONGEST_STEP = 0.5; // seconds
const BACKGROUND = 0xe9dfc4;
const LABEL =
  "The map. Arrow keys look around, N selects the next creature, and Enter picks it up, " +
  "puts it down or uses the tool. The question mark lists all the keys.";
const NO_WEBGL =
  "Wildkin draws its world with WebGL, which this browser has turned off or does not have. " +
  "Turn on graphics acceleration in the browser's settings, or try another browser.";

async function makeRenderer(): Promise<WebGLRenderer | undefined> {
  if (!isWebGLSupported()) return;
  const renderer = new WebGLRenderer();
  await renderer.init({
    autoDensity: true,
    background: BACKGROUND,
    // The stage has its own labels and keys.
    accessibilityOptions: { activateOnTab: false },
    eventFeatures: { move: false, globalMove: false, click: false, wheel: false },
  });
  webgl.version = renderer.context.webGLVersion;
  return renderer;
}

export async function mountStage(host: HTMLElement): Promise<void> {
  host.classList.add("stage");
  const renderer = await makeRenderer().catch(() => undefined);
  if (!renderer) {
    add(host, "p", "stage-trouble", NO_WEBGL).role = "alert";
    return;
  }
  host.append(renderer.canvas);
  host.tabIndex = 0;
  host.role = "application";
  host.ariaLabel = LABEL;

  let gameView: GameView | undefined;
  const resize = () => {
    renderer.resize(
      host.clientWidth,
      host.clientHeight,
      Math.min(devicePixelRatio, MAX_RESOLUTION),
    );
    gameView?.fit();
  };
  new ResizeObserver(resize).observe(host);
  renderer.canvas.addEventListener("webglcontextrestored", resize);
  exposeProbe(() => gameView?.scene);

  effect(() => {
    const joined = setting.value;
    if (!joined || joined.game === gameView?.game) return;
    gameView?.destroy();
    delete host.dataset.ready;
    gameView = untracked(() => new GameView(joined, host));
  });

  // The browser sends no animation frames to a hidden tab.
  let before = 0;
  const draw = (now: number) => {
    requestAnimationFrame(draw);
    const picture = gameView?.advance(Math.min((now - before) / 1000, LONGEST_STEP));
    before = now;
    if (!picture) return;
    renderer.render(picture);
    host.dataset.ready ??= "true";
  };
  requestAnimationFrame(draw);
}
