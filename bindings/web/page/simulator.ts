// The running pattern: its worker, its canvas, and the loop that keeps the two in step.

import type { Cell, Rect, Simulation, Status, View } from "../parts/engine.js";
import { Camera } from "./camera.js";
import { element, measure, nextFrame } from "./dom.js";
import { PLANE, contains, lastCell } from "./geometry.js";
import { Layer } from "./layer.js";
import { complain, warn } from "./messages.js";
import { Broken, Remote } from "./remote.js";
import { Stage } from "./stage.js";
import { colour, isDark, onThemeChange } from "./theme.js";

/** What an empty pattern is fitted to. */
const EMPTY_VIEW: Rect = { x: -16n, y: -16n, width: 32n, height: 32n };

/** How far the floating controls reach in from an edge. */
const CONTROLS_PIXELS = 62;

export class Simulator {
  readonly engine = new Remote<Simulation>("Simulation");
  readonly camera = new Camera();
  readonly stage = new Stage(element("cells", HTMLCanvasElement), this.camera, () => this.#resized());
  /** `undefined` until the engine has first answered. */
  status?: Status;
  /** Where what is being pasted would go. */
  cursor: Cell = { x: 0n, y: 0n };
  /** Whether the view is widened whenever the pattern leaves it. */
  isFollowing = false;
  /** Each is called after anything has changed. */
  readonly watchers: ((status: Status) => void)[] = [];
  /** Each draws over the cells. */
  readonly overlays: (() => void)[] = [];
  /** It is called when the worker has been lost. */
  onBroken = () => {};

  readonly #carried = new Layer();
  /** The view to take once the canvas is in sight, and so has a size. */
  #pendingView?: () => void;
  #isStale = false;
  #updating?: Promise<void>;
  #isPaintDue = false;
  #waiting: (() => void)[] = [];

  constructor() {
    onThemeChange(() => this.refresh());
  }

  get view(): View {
    return { ...this.camera.coverage, isDark: isDark() };
  }

  /** Calls the engine, and then shows what has come of that. */
  readonly ask: Remote<Simulation>["call"] = (method, ...args) => {
    const reply = this.engine.call(method, ...args);
    // The worker takes calls in order, so it can go straight on to the work, even while this thread is painting.
    this.refresh();
    return reply.finally(() => this.refresh());
  };

  /** Waits for a pattern to be opened, and fits the view to it. */
  async opened(warnings: Promise<string[]>): Promise<void> {
    warn(await warnings);
    const { grid, extent } = await this.engine.call("work", this.view);
    this.isFollowing = false;
    this.fit(extent ?? grid);
  }

  fit(rect: Rect | undefined): void {
    this.setView(() => this.#fitNow(rect ?? EMPTY_VIEW));
  }

  /** On a small screen it leaves more of a margin, for the controls that lie over the cells. */
  #fitNow(rect: Rect): void {
    const clearShare = 1 - (2 * CONTROLS_PIXELS) / Math.min(this.camera.width, this.camera.height);
    this.camera.fit(rect, Math.min(0.75, Math.max(0.55, clearShare)));
  }

  setView(move: () => void): void {
    this.#pendingView = move;
    if (this.stage.measure()) this.#resized();
  }

  #resized(): void {
    this.#pendingView?.();
    this.#pendingView = undefined;
    this.#paint();
    this.refresh();
  }

  get isViewKnown(): boolean {
    return this.#pendingView === undefined;
  }

  /** Draws what there is at once, and asks the engine for the rest. */
  refresh(): void {
    this.#paintSoon();
    this.#isStale = true;
    this.#updating ??= this.#update();
  }

  /** Waits until all that has been asked for is on the canvas. */
  async settled(): Promise<void> {
    await this.#updating;
  }

  /** Waits until the watchers have heard of all that was opened and edited before now. A run may still be going on. */
  caughtUp(): Promise<void> {
    const promise = new Promise<void>((resolve) => this.#waiting.push(resolve));
    this.refresh();
    return promise;
  }

  async #update(): Promise<void> {
    try {
      while (this.#isStale) {
        this.#isStale = false;
        const waiting = this.#waiting.splice(0);
        const status = await this.engine.call("work", this.view);
        this.status = status;
        if (!status.isAtGoal) this.#isStale = true;
        this.#follow(status);
        await this.#fetchFrame();
        for (const watcher of this.watchers) watcher(status);
        for (const resume of waiting) resume();
        if (status.problem) complain(status.problem);
      }
    } catch (error) {
      if (error instanceof Broken) this.onBroken();
      complain(error);
    }
    this.#updating = undefined;
  }

  #follow({ extent }: Status): void {
    if (!this.isFollowing || !extent) return;
    const { shown } = this.camera;
    if (!contains(shown, extent) || !contains(shown, lastCell(extent))) this.#fitNow(extent);
  }

  async #fetchFrame(): Promise<void> {
    const start = performance.now();
    const { cells, carried } = await this.engine.call("draw", this.view, this.cursor);
    this.#carried.set(carried);
    if (cells) {
      this.stage.cells.set(cells);
      measure("pixels", start);
    }
    this.#paintSoon();
  }

  #paintSoon(): void {
    if (this.#isPaintDue) return;
    this.#isPaintDue = true;
    void nextFrame().then(() => {
      this.#isPaintDue = false;
      this.#paint();
    });
  }

  #paint(): void {
    const start = performance.now();
    const { stage, status } = this;
    stage.paint(status?.colours[0] ?? colour("cells"));
    const edge = status?.grid ?? PLANE;
    stage.tintOutside(edge, colour("faint"), 0.15);
    stage.outline(edge, colour("edge"));
    stage.context.globalAlpha = 0.55;
    this.#carried.draw(stage.context, this.camera);
    stage.context.globalAlpha = 1;
    for (const overlay of this.overlays) overlay();
    measure("paint", start);
  }
}
