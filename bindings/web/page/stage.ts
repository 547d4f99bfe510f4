// A canvas that shows cells, with lines and labels over them.

import type { Cell, Rect } from "../parts/engine.js";
import type { Camera, Point } from "./camera.js";
import { Layer } from "./layer.js";
import { colour } from "./theme.js";

/** Grid lines fade in between these sizes of a cell. */
const GRID_FROM = 4;
const GRID_FULL = 10;

export class Stage {
  readonly cells = new Layer();
  readonly context: CanvasRenderingContext2D;

  constructor(
    readonly canvas: HTMLCanvasElement,
    readonly camera: Camera,
    onResize: () => void,
  ) {
    const context = canvas.getContext("2d", { alpha: false });
    if (!context) throw new Error("this browser cannot draw on a canvas");
    this.context = context;
    new ResizeObserver(() => {
      if (this.measure()) onResize();
    }).observe(canvas);
  }

  /** Tells the camera the size of the canvas, and returns whether that is in sight. */
  measure(): boolean {
    const { clientWidth, clientHeight } = this.canvas;
    if (clientWidth === 0 || clientHeight === 0) return false;
    this.camera.width = clientWidth;
    this.camera.height = clientHeight;
    return true;
  }

  /** Starts a new picture, with the cells and the grid. */
  paint(background: string): void {
    const { canvas, context, camera } = this;
    const width = Math.round(camera.width * devicePixelRatio);
    const height = Math.round(camera.height * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.fillStyle = background;
    context.fillRect(0, 0, camera.width, camera.height);
    this.cells.draw(context, camera);
    if (camera.cellSize > GRID_FROM) this.#grid(background);
  }

  #grid(background: string): void {
    const { context, camera } = this;
    const first = camera.pointOf(camera.cellAt({ x: 0, y: 0 }));
    const strength = Math.min(1, (camera.cellSize - GRID_FROM) / (GRID_FULL - GRID_FROM));
    const sharp = (at: number) => Math.round(at * devicePixelRatio) / devicePixelRatio;
    const thickness = Math.max(1, Math.floor(devicePixelRatio / 1.5)) / devicePixelRatio;
    context.fillStyle = `color-mix(in srgb, ${background} 86%, #8090b0)`;
    context.globalAlpha = strength;
    for (let x = first.x; x < camera.width; x += camera.cellSize) {
      context.fillRect(sharp(x), 0, thickness, camera.height);
    }
    for (let y = first.y; y < camera.height; y += camera.cellSize) {
      context.fillRect(0, sharp(y), camera.width, thickness);
    }
    context.globalAlpha = 1;
  }

  /** The left, top, width and height of `rect`. Sides that are far off the canvas are brought near, for precision. */
  #box(rect: Rect): [number, number, number, number] {
    const near = ({ x, y }: Point) => ({
      x: Math.min(Math.max(x, -10), this.camera.width + 10),
      y: Math.min(Math.max(y, -10), this.camera.height + 10),
    });
    const start = near(this.camera.pointOf(rect));
    const end = near(this.camera.pointOf({ x: rect.x + rect.width, y: rect.y + rect.height }));
    return [start.x, start.y, end.x - start.x, end.y - start.y];
  }

  outline(rect: Rect, style: string, dashes: number[] = []): void {
    Object.assign(this.context, { strokeStyle: style, lineWidth: 2 });
    this.context.setLineDash(dashes);
    this.context.strokeRect(...this.#box(rect));
  }

  outlineCell(cell: Cell, style: string): void {
    this.outline({ ...cell, width: 1n, height: 1n }, style);
  }

  tint(rect: Rect, style: string, opacity: number): void {
    Object.assign(this.context, { fillStyle: style, globalAlpha: opacity });
    this.context.fillRect(...this.#box(rect));
    this.context.globalAlpha = 1;
  }

  tintOutside(rect: Rect, style: string, opacity: number): void {
    const { context, camera } = this;
    context.beginPath();
    context.rect(0, 0, camera.width, camera.height);
    context.rect(...this.#box(rect));
    Object.assign(context, { fillStyle: style, globalAlpha: opacity });
    context.fill("evenodd");
    context.globalAlpha = 1;
  }

  arrow(from: Point, to: Point, style: string): void {
    const { context } = this;
    const angle = Math.atan2(to.y - from.y, to.x - from.x);
    context.beginPath();
    for (const turn of [-0.45, 0.45]) {
      context.moveTo(to.x - 12 * Math.cos(angle + turn), to.y - 12 * Math.sin(angle + turn));
      context.lineTo(to.x, to.y);
    }
    context.moveTo(from.x, from.y);
    context.lineTo(to.x, to.y);
    Object.assign(context, { strokeStyle: style, lineWidth: 2 });
    context.setLineDash([]);
    context.stroke();
  }

  /** Writes `text` round `point`, with a rim that keeps it readable on cells. */
  label(text: string, point: Point, style: string, size = 13): void {
    const { context } = this;
    Object.assign(context, {
      font: `600 ${size}px system-ui, sans-serif`,
      textAlign: "center",
      textBaseline: "middle",
    });
    Object.assign(context, {
      strokeStyle: colour("cells"),
      lineWidth: 4,
      lineJoin: "round",
      fillStyle: style,
    });
    context.setLineDash([]);
    context.strokeText(text, point.x, point.y);
    context.fillText(text, point.x, point.y);
  }
}
