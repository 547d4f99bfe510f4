// A frame from the engine, as an image that a canvas can draw.

import type { Frame } from "../parts/engine.js";
import type { Camera } from "./camera.js";

export class Layer {
  /** It only grows, because making it anew for each frame would be slow. */
  readonly #canvas = document.createElement("canvas");
  #image = new ImageData(1, 1);
  #frame?: Frame;

  set(frame: Frame | undefined): void {
    this.#frame = frame && frame.width > 0 ? frame : undefined;
    if (!this.#frame) return;
    const { width, height, pixels, palette } = this.#frame;
    if (width > this.#image.width || height > this.#image.height) {
      this.#image = new ImageData(Math.max(width, this.#image.width), Math.max(height, this.#image.height));
      this.#canvas.width = this.#image.width;
      this.#canvas.height = this.#image.height;
    }
    const target = new Int32Array(this.#image.data.buffer);
    const colours = opaqueColours(palette);
    for (let y = 0; y < height; y++) {
      colourRow(pixels.subarray(y * width, (y + 1) * width), colours, target.subarray(y * this.#image.width));
    }
    this.#canvas.getContext("2d")?.putImageData(this.#image, 0, 0, 0, 0, width, height);
  }

  /** The camera may have moved since the frame was made. */
  draw(context: CanvasRenderingContext2D, camera: Camera): void {
    if (!this.#frame) return;
    const { corner, side, width, height } = this.#frame;
    const { x, y } = camera.pointOf(corner);
    const size = Number(side) * camera.cellSize;
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#canvas, 0, 0, width, height, x, y, width * size, height * size);
  }
}

/** It does four pixels to a round, which is quicker than one. */
function colourRow(pixels: Uint8Array, colours: Int32Array, target: Int32Array): void {
  let x = 0;
  for (; x + 4 <= pixels.length; x += 4) {
    target[x] = colours[pixels[x]!]!;
    target[x + 1] = colours[pixels[x + 1]!]!;
    target[x + 2] = colours[pixels[x + 2]!]!;
    target[x + 3] = colours[pixels[x + 3]!]!;
  }
  for (; x < pixels.length; x++) target[x] = colours[pixels[x]!]!;
}

/** The palette as whole pixels. The first is left transparent. */
function opaqueColours(palette: Uint8Array): Int32Array {
  const bytes = new Uint8Array(256 * 4).fill(255, 4);
  for (let place = 1; 3 * place < palette.length; place++) {
    bytes.set(palette.subarray(3 * place, 3 * place + 3), 4 * place);
  }
  return new Int32Array(bytes.buffer);
}
