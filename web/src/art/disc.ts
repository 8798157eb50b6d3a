import { Texture } from "pixi.js";

export const disc = document.createElement("canvas");
disc.width = disc.height = 64;
const pen = disc.getContext("2d") as CanvasRenderingContext2D;
pen.fillStyle = "#fff";
pen.arc(32, 32, 30, 0, 7);
pen.fill();
pen.stroke();
export const discTexture = Texture.from(disc);
