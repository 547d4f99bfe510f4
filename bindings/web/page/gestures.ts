// Panning and zooming with a mouse, fingers or keys. What else a pointer does is left to a tool.

import type { Camera, Point } from "./camera.js";
import { nextFrame } from "./dom.js";

/** A pointer that has moved less than this many pixels has clicked. */
const CLICK_SLACK = 5;
/** The share of a zoom that is still to do which one frame does. */
const ZOOM_EASING = 0.3;

export const ARROWS: Record<string, [right: number, down: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export interface Tool {
  /** Returns whether the tool takes the drag that starts here. Otherwise it pans. */
  press(point: Point, isTouch: boolean): boolean;
  drag(point: Point): void;
  click(point: Point, isTouch: boolean): void;
  /** The mouse is over `point`, or has left. */
  hover(point?: Point): void;
}

interface Drag {
  start: Point;
  /** A finger is undecided until it moves or lifts, because a second one may follow to pinch. */
  owner: "undecided" | "tool" | "camera";
  isClick: boolean;
}

export class Gestures {
  readonly #pointers = new Map<number, Point>();
  #drag?: Drag;
  #zoomToDo = 0;
  #zoomPoint: Point = { x: 0, y: 0 };

  constructor(
    canvases: HTMLCanvasElement[],
    private readonly camera: Camera,
    private readonly tool: Tool,
    private readonly onMove: () => void,
  ) {
    for (const canvas of canvases) {
      canvas.addEventListener("pointerdown", (event) => {
        canvas.setPointerCapture(event.pointerId);
        this.#down(event);
      });
      canvas.addEventListener("pointermove", (event) => this.#move(event));
      canvas.addEventListener("pointerup", (event) => this.#up(event));
      canvas.addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
      canvas.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && tool.hover());
      canvas.addEventListener("contextmenu", (event) => event.preventDefault());
      canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    }
  }

  /** Pans by an eighth of the canvas for each unit. */
  nudge(right: number, down: number): void {
    const step = Math.min(this.camera.width, this.camera.height) / 8;
    this.camera.pan(right * step, down * step);
    this.onMove();
  }

  /** Zooms over a few frames. */
  zoom(doublings: number, point = this.camera.middle): void {
    const isZooming = this.#zoomToDo !== 0;
    this.#zoomToDo += doublings;
    this.#zoomPoint = point;
    if (!isZooming) void this.#ease();
  }

  async #ease(): Promise<void> {
    const isInstant = matchMedia("(prefers-reduced-motion: reduce)").matches;
    while (this.#zoomToDo !== 0) {
      const isLast = isInstant || Math.abs(this.#zoomToDo) < 0.02;
      const step = isLast ? this.#zoomToDo : this.#zoomToDo * ZOOM_EASING;
      this.#zoomToDo -= step;
      this.camera.zoomAt(this.#zoomPoint, step);
      this.onMove();
      if (!isLast) await nextFrame();
    }
  }

  #wheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33);
    // A pinch on a touchpad comes as a slow wheel with the control key.
    this.zoom(-pixels / (event.ctrlKey ? 70 : 200), pointOf(event));
  }

  #down(event: PointerEvent): void {
    const start = pointOf(event);
    this.#pointers.set(event.pointerId, start);
    const isMain = this.#pointers.size === 1 && event.button === 0;
    this.#drag = { start, owner: isMain ? "undecided" : "camera", isClick: isMain };
    if (event.pointerType !== "touch") this.#decide(this.#drag, event);
  }

  #decide(drag: Drag, event: PointerEvent): void {
    if (drag.owner !== "undecided") return;
    drag.owner = this.tool.press(drag.start, event.pointerType === "touch") ? "tool" : "camera";
  }

  #move(event: PointerEvent): void {
    const point = pointOf(event);
    const last = this.#pointers.get(event.pointerId);
    const drag = this.#drag;
    if (!last || !drag) return this.tool.hover(point);
    if (drag.isClick && distance(point, drag.start) < CLICK_SLACK) return;
    drag.isClick = false;
    this.#decide(drag, event);
    this.#pointers.set(event.pointerId, point);
    if (drag.owner === "tool") return this.tool.drag(point);

    const other = [...this.#pointers.values()].find((pointer) => pointer !== point);
    const share = other ? 0.5 : 1;
    this.camera.pan((last.x - point.x) * share, (last.y - point.y) * share);
    if (other) {
      const between = { x: (point.x + other.x) / 2, y: (point.y + other.y) / 2 };
      this.camera.zoomAt(between, Math.log2((distance(point, other) + 1) / (distance(last, other) + 1)));
    }
    this.onMove();
  }

  #up(event: PointerEvent): void {
    if (!this.#pointers.delete(event.pointerId) || !this.#drag?.isClick) return;
    this.#decide(this.#drag, event);
    this.tool.click(this.#drag.start, event.pointerType === "touch");
  }
}

function pointOf(event: MouseEvent): Point {
  return { x: event.offsetX, y: event.offsetY };
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
