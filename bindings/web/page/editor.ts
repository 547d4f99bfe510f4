// Drawing, selecting and pasting, with a pointer or with the keys' cursor.

import type { Cell, Rect, Status } from "../parts/engine.js";
import type { Point } from "./camera.js";
import { make, part, setPressed } from "./dom.js";
import { PLANE, contains, isSame, lastCell, middle, nearest, spanning } from "./geometry.js";
import type { Tool } from "./gestures.js";
import { announce, attempt, complain, onClick, tell, warn } from "./messages.js";
import type { Player } from "./player.js";
import type { Simulator } from "./simulator.js";
import { colour } from "./theme.js";

const MODES = ["pan", "draw", "select"] as const;
export type Mode = (typeof MODES)[number];

/** Cells can be drawn from this zoom on. Further out, the pen first zooms in to the second. */
const LEAST_DRAWING_ZOOM = 1.5;
const GOOD_DRAWING_ZOOM = 4;

export class Editor implements Tool {
  #mode: Mode = "pan";
  #state = 1;
  #isCarrying = false;
  #isCursorShown = false;
  /** The selection reaches from one of these corners to the other. */
  #corners?: [Cell, Cell];
  #lastWork = Promise.resolve();
  #swatches = "";
  #document = 0;

  constructor(
    private readonly simulator: Simulator,
    private readonly player: Player,
  ) {
    for (const mode of MODES) onClick(`mode-${mode}`, () => this.setMode(mode));
    onClick("undo", () => this.undo());
    onClick("redo", () => this.redo());
    onClick("select-all", () => this.selectAll());
    onClick("clear", () => this.clear());
    onClick("turn", () => this.turn("rotate90"));
    onClick("flip", () => this.turn("flip-left-right"));
    onClick("put-down", () => this.#putDown());
    onClick("cancel", () => this.cancel());
    simulator.overlays.push(() => this.#overlay());
    simulator.watchers.push((status) => this.#watch(status));
  }

  get selection(): Rect | undefined {
    return this.#corners && spanning(...this.#corners);
  }

  /** Whether the arrow keys move the cursor, and not the view. */
  get hasCursor(): boolean {
    return this.#isCarrying || this.#mode !== "pan";
  }

  setMode(mode: Mode): void {
    this.#mode = mode;
    if (mode !== "pan") this.player.pause();
    this.cancel();
  }

  /** Ends a selection or a paste. */
  cancel(): void {
    this.#corners = undefined;
    this.#isCarrying = false;
    this.simulator.ask("dropCarried").catch(complain);
  }

  press(point: Point, isTouch: boolean): boolean {
    if (this.#isCarrying) {
      // A mouse carries by hovering, so its drag can pan.
      if (isTouch) this.#point(point);
      return isTouch;
    }
    const isOnGrid = contains(this.simulator.status?.grid ?? PLANE, this.simulator.camera.cellAt(point));
    if (this.#mode === "pan" || (this.#mode === "draw" && !isOnGrid)) return false;
    this.#hold();
    if (this.#mode === "draw" && this.#zoomToDraw(point)) return false;
    this.#point(point);
    if (this.#mode === "draw") attempt(() => this.#paint());
    else this.#corners = [this.simulator.cursor, this.simulator.cursor];
    return true;
  }

  drag(point: Point): void {
    const from = this.simulator.cursor;
    this.#point(point);
    if (!this.#isCarrying) this.#extend(from);
  }

  click(point: Point, isTouch: boolean): void {
    if (this.#isCarrying && !isTouch) {
      this.#point(point);
      attempt(() => this.#putDown());
    } else if (this.#mode === "select") {
      this.#corners = undefined;
    }
  }

  hover(point?: Point): void {
    if (point && this.hasCursor) this.#point(point);
  }

  #point(point: Point): void {
    this.#moveTo(this.simulator.camera.cellAt(point));
  }

  #moveTo(cell: Cell): void {
    this.simulator.cursor = nearest(this.simulator.status?.grid ?? PLANE, cell);
    this.#isCursorShown = true;
    this.simulator.refresh();
  }

  /** With `isExtending`, the cursor draws or selects as it goes. */
  moveCursor(right: number, down: number, isExtending: boolean): void {
    const { camera } = this.simulator;
    this.#hold();
    this.#bringCursorIntoView();
    const from = this.simulator.cursor;
    const stride = BigInt(Math.ceil(4 / camera.cellSize));
    this.#moveTo({ x: from.x + BigInt(right) * stride, y: from.y + BigInt(down) * stride });
    const { cursor } = this.simulator;
    if (!contains(camera.shown, cursor)) camera.pan((right * camera.width) / 4, (down * camera.height) / 4);
    if (isExtending && this.#mode === "select") this.#corners ??= [from, from];
    if (isExtending && !this.#isCarrying) this.#extend(from);
    this.#describeCursor().catch(complain);
  }

  async #describeCursor(): Promise<void> {
    const { cursor, engine } = this.simulator;
    const state = await engine.call("state", cursor);
    announce(`${cursor.x}, ${cursor.y}: ${["dead", "alive"][state] ?? `state ${state}`}`);
  }

  /** Does at the cursor what a click would do. */
  async enter(): Promise<void> {
    this.#bringCursorIntoView();
    if (this.#isCarrying) await this.#putDown();
    else if (this.#mode === "draw" && !this.#zoomToDraw(this.simulator.camera.middle)) await this.#paint();
  }

  #bringCursorIntoView(): void {
    const { camera, cursor } = this.simulator;
    if (!this.#isCursorShown || !contains(camera.shown, cursor)) this.#point(camera.middle);
  }

  /** Keeps the cells and the view still, for an edit. */
  #hold(): void {
    this.player.pause();
    this.simulator.isFollowing = false;
  }

  /** Returns whether the view was too far out. */
  #zoomToDraw(point: Point): boolean {
    const { camera } = this.simulator;
    if (camera.zoom >= LEAST_DRAWING_ZOOM) return false;
    camera.zoomAt(point, GOOD_DRAWING_ZOOM - camera.zoom);
    this.simulator.refresh();
    tell("Zoomed in, so that you can draw.");
    return true;
  }

  #paint(): Promise<void> {
    this.#hold();
    return this.simulator.ask("paint", this.simulator.cursor, this.#state);
  }

  /** Carries the stroke or the selection on to the cursor. */
  #extend(from: Cell): void {
    const { cursor } = this.simulator;
    if (this.#corners) this.#corners[1] = cursor;
    if (this.#mode === "draw" && !isSame(from, cursor))
      this.simulator.ask("line", from, cursor).catch(complain);
  }

  selectAll(): Promise<void> {
    const selectExtent = () => {
      const extent = this.simulator.status?.extent;
      if (extent) this.#select(extent);
    };
    this.player.stopIfRunning();
    this.setMode("select");
    selectExtent();
    // A run goes a little further before it hears of the stop.
    return this.withSelection(async () => {
      await this.simulator.caughtUp();
      if (this.selection) selectExtent();
    });
  }

  #select(rect: Rect): void {
    this.#corners = [rect, lastCell(rect)];
  }

  /** Does `work` on the selection, if there is one. A turn changes it, so the next work must wait for that. */
  withSelection(work: (selection: Rect) => Promise<void>): Promise<void> {
    const done = this.#lastWork.then(() => this.selection && work(this.selection));
    this.#lastWork = done.catch(() => {});
    return done;
  }

  clear(how: "clear" | "cut" = "clear"): Promise<void> {
    return this.withSelection((selection) => {
      this.#hold();
      return this.simulator.ask(how, selection);
    });
  }

  turn(orientation: string): Promise<void> {
    if (this.#isCarrying) return this.simulator.ask("turnCarried", orientation);
    return this.withSelection(async (selection) => {
      this.#hold();
      this.#select(await this.simulator.ask("turn", selection, orientation));
    });
  }

  /** Lets the pattern of `text` follow the cursor, until it is put down. */
  async carry(text: string): Promise<void> {
    const { camera, cursor } = this.simulator;
    this.#hold();
    warn(await this.simulator.ask("carry", text));
    this.#corners = undefined;
    this.#isCarrying = true;
    this.#moveTo(this.#isCursorShown && contains(camera.shown, cursor) ? cursor : middle(camera.shown));
    this.simulator.stage.canvas.focus();
  }

  async #putDown(): Promise<void> {
    this.#hold();
    await this.simulator.ask("putDown", this.simulator.cursor);
    this.#isCarrying = false;
  }

  async undo(): Promise<void> {
    this.player.pause();
    // The cells may move from under the selection.
    this.#corners = undefined;
    if (!(await this.simulator.ask("undo"))) tell("There is nothing to undo.");
  }

  async redo(): Promise<void> {
    this.player.pause();
    this.#corners = undefined;
    if (!(await this.simulator.ask("redo"))) tell("There is nothing to redo.");
  }

  #overlay(): void {
    const { stage, cursor } = this.simulator;
    if (this.selection) {
      stage.tint(this.selection, colour("accent"), 0.16);
      stage.outline(this.selection, colour("accent"), [6, 4]);
    }
    if (this.hasCursor && this.#isCursorShown && !this.#isCarrying)
      stage.outlineCell(cursor, colour("accent"));

    // The style sheet shows the buttons that suit the activity.
    const activity = this.#isCarrying ? "carry" : this.selection ? "selection" : this.#mode;
    if (part("simulate").dataset.activity !== activity) part("simulate").dataset.activity = activity;
    for (const mode of MODES) setPressed(part(`mode-${mode}`), mode === this.#mode);
  }

  #watch({ colours, document }: Status): void {
    if (document !== this.#document) {
      this.#document = document;
      this.#corners = undefined;
      if (this.#isCarrying) this.cancel();
    }
    if (colours.join() === this.#swatches) return;
    this.#swatches = colours.join();
    if (this.#state >= colours.length) this.#state = 1;
    const states = colours.length > 2 ? [...colours.entries()].slice(1) : [];
    part("states").replaceChildren(...states.map(([state, shade]) => this.#swatch(state, shade)));
  }

  #swatch(state: number, shade: string): HTMLElement {
    const button = make("button", make("i"), String(state));
    button.title = button.ariaLabel = `Draw state ${state}`;
    button.style.setProperty("--state", shade);
    setPressed(button, state === this.#state);
    onClick(button, () => {
      this.#state = state;
      for (const other of part("states").children) setPressed(other, other === button);
    });
    return button;
  }
}
