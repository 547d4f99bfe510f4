// Which cells a canvas shows. Unlike the library's camera it moves by fractions of a cell, and zooms by any factor.

import type { Cell, Rect } from "../parts/engine.js";
import { PLANE, max, min, spanning, within } from "./geometry.js";

/** In CSS pixels, from the top-left corner of the canvas. */
export interface Point {
  x: number;
  y: number;
}

/** The centre is kept in units of 2^-16 of a cell. */
const FRACTION_BITS = 16n;
const UNITS_PER_CELL = 2 ** 16;
const PLANE_END = -PLANE.x << FRACTION_BITS;

/** At zoom z a cell is 2^z pixels wide. At the farthest, the whole plane is 128 pixels wide. */
const FARTHEST = -56;
const CLOSEST = 8;
const CLOSEST_FIT = 5.5;

/** On a screen of more pixels than this, a frame's pixel covers several of them, so that drawing stays quick. */
const MOST_PIXELS = 750_000;

export class Camera {
  #x = 0n;
  #y = 0n;
  #zoom = 4;
  /** The size of the canvas. */
  width = 1;
  height = 1;

  get zoom(): number {
    return this.#zoom;
  }

  get cellSize(): number {
    return 2 ** this.#zoom;
  }

  get middle(): Point {
    return { x: this.width / 2, y: this.height / 2 };
  }

  /** Where the top-left corner of `cell` is. */
  pointOf(cell: Cell): Point {
    const pixels = (at: bigint, centre: bigint) =>
      (Number((at << FRACTION_BITS) - centre) / UNITS_PER_CELL) * this.cellSize;
    return { x: this.width / 2 + pixels(cell.x, this.#x), y: this.height / 2 + pixels(cell.y, this.#y) };
  }

  /** It may lie outside the plane. */
  cellAt({ x, y }: Point): Cell {
    return {
      x: (this.#x + this.#units(x - this.width / 2)) >> FRACTION_BITS,
      y: (this.#y + this.#units(y - this.height / 2)) >> FRACTION_BITS,
    };
  }

  /** Moves the view so many pixels to the right and down. */
  pan(right: number, down: number): void {
    const onPlane = (units: bigint) => min(max(units, -PLANE_END), PLANE_END);
    this.#x = onPlane(this.#x + this.#units(right));
    this.#y = onPlane(this.#y + this.#units(down));
  }

  /** Comes closer by so many `doublings`, and keeps what is at `point` there. */
  zoomAt(point: Point, doublings: number): void {
    const right = point.x - this.width / 2;
    const down = point.y - this.height / 2;
    this.#x += this.#units(right);
    this.#y += this.#units(down);
    this.#zoom = Math.min(Math.max(this.#zoom + doublings, FARTHEST), CLOSEST);
    this.pan(-right, -down);
  }

  /** Shows all of `rect`, and no more than the shape of the canvas needs. */
  show(rect: Rect): void {
    const halfCell = FRACTION_BITS - 1n;
    this.#x = (2n * rect.x + rect.width) << halfCell;
    this.#y = (2n * rect.y + rect.height) << halfCell;
    const cellSize = Math.min(this.width / Number(rect.width), this.height / Number(rect.height));
    this.zoomAt(this.middle, Math.log2(cellSize) - this.#zoom);
  }

  /** Shows `rect` on this `share` of the canvas, or on less if it is small. */
  fit(rect: Rect, share: number): void {
    this.show(rect);
    this.zoomAt(this.middle, Math.min(Math.log2(share), CLOSEST_FIT - this.#zoom));
  }

  /** The cells that are on the canvas, at least half of each. */
  get shown(): Rect {
    const half = Math.min(this.cellSize, this.width, this.height) / 2;
    const first = this.cellAt({ x: half, y: half });
    return within(PLANE, spanning(first, this.cellAt({ x: this.width - half, y: this.height - half })));
  }

  /** The cells that a frame must cover, and how many of them lie along the side of its pixel. */
  get coverage(): { window: Rect; side: bigint } {
    const leastPixel = Math.max(1, Math.sqrt((this.width * this.height) / MOST_PIXELS));
    const level = BigInt(Math.max(0, Math.ceil(Math.log2(leastPixel) - this.#zoom)));
    // Pixels keep their places on the plane, or they would flicker while the view moves.
    const first = this.cellAt({ x: 0, y: 0 });
    const aligned = { x: (first.x >> level) << level, y: (first.y >> level) << level };
    const last = this.cellAt({ x: this.width, y: this.height });
    return { window: within(PLANE, spanning(aligned, last)), side: 1n << level };
  }

  #units(pixels: number): bigint {
    return BigInt(Math.round((pixels / this.cellSize) * UNITS_PER_CELL));
  }
}
