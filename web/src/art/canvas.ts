/** Canvases to draw on. */

export function canvasOf(width: number, height = width): HTMLCanvasElement {
  return Object.assign(document.createElement("canvas"), { width, height });
}

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  // Drawing paths in software is quicker than compiling the GPU's shaders for them.
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("This browser can't draw on a canvas.");
  return context;
}
