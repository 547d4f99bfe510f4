// The two canvases of a comparison, and the cell that is pointed at in both.

import type { BothSides, Cell, Findings, View } from "../parts/engine.js";
import { Camera, type Point } from "./camera.js";
import { counted, element, part, write } from "./dom.js";
import { PLANE, contains, grown, max, middle, nearest, union, within } from "./geometry.js";
import { Gestures, type Tool } from "./gestures.js";
import { complain } from "./messages.js";
import { Stage } from "./stage.js";
import { colour, isDark, onThemeChange } from "./theme.js";
import { Timeline } from "./timeline.js";

const SIDES = ["bounded", "infinite"] as const;
/** A neighbour count is written in cells of at least this many pixels. */
const LEAST_LABELLED_CELL = 12;

export type ViewChange = "fit" | "keep the view";

export class Panes implements Tool {
  readonly #camera = new Camera();
  readonly #stages = SIDES.map(
    (side) => new Stage(element(side, HTMLCanvasElement), this.#camera, () => this.#fit()),
  );
  readonly timeline = new Timeline(() => this.#refresh());
  readonly gestures = new Gestures(
    this.#stages.map((stage) => stage.canvas),
    this.#camera,
    this,
    () => this.#refresh(),
  );

  /** `undefined` while the worker has no board. */
  findings?: Findings;
  #sides?: BothSides;
  #pointed?: Cell;
  #isStale = false;
  #isDrawing = false;

  constructor(
    private readonly fetchSides: (generation: bigint, view: View, pointed?: Cell) => Promise<BothSides>,
    private readonly flip: (cell: Cell) => void,
  ) {
    onThemeChange(() => this.#refresh());
  }

  /** Goes to the start of a new comparison. */
  show(findings: Findings, view: ViewChange): void {
    this.findings = findings;
    this.timeline.reset(findings);
    if (view === "fit") {
      this.#pointed = undefined;
      this.#fit();
    }
  }

  jump(generation: bigint | undefined, pointed?: Cell): void {
    this.#pointed = pointed;
    this.timeline.goTo(generation ?? 0n);
    part("panes").scrollIntoView({ block: "nearest" });
  }

  /** Shows the board, and as much of the smallest exact one as leaves the board large. */
  #fit(): void {
    if (this.findings && this.#stages[0]?.measure()) {
      const { board, smallestBoard } = this.findings;
      const near = grown(board, max(max(board.width, board.height), 4n));
      this.#camera.fit(grown(within(near, union(board, smallestBoard ?? board)), 1n), 0.97);
    }
    this.#refresh();
  }

  press(): boolean {
    return false;
  }

  drag(): void {}

  click(point: Point): void {
    this.hover(point);
    this.flipPointed();
  }

  hover(point?: Point): void {
    if (point) this.#pointAt(this.#camera.cellAt(point));
  }

  movePointer(right: number, down: number): void {
    const from = this.#pointed ?? middle(this.findings?.board ?? PLANE);
    this.#pointAt(nearest(this.#camera.shown, { x: from.x + BigInt(right), y: from.y + BigInt(down) }));
  }

  #pointAt(cell: Cell): void {
    this.#pointed = nearest(PLANE, cell);
    this.#refresh();
  }

  /** Only the start can be drawn on. Later, a tap just points. */
  flipPointed(): void {
    if (!this.#pointed || !this.findings || this.timeline.generation > 0n) return;
    if (contains(this.findings.board, this.#pointed)) this.flip(this.#pointed);
  }

  #refresh(): void {
    this.#paint();
    this.#isStale = true;
    if (!this.#isDrawing) this.#draw().catch(complain);
  }

  async #draw(): Promise<void> {
    this.#isDrawing = true;
    try {
      while (this.#isStale && this.findings) {
        this.#isStale = false;
        const view = { ...this.#camera.coverage, isDark: isDark() };
        const sides = await this.fetchSides(this.timeline.generation, view, this.#pointed);
        this.#sides = sides;
        for (const [index, side] of SIDES.entries()) {
          const explanation = sides.explanations[index];
          this.#stages[index]?.cells.set(sides.frames[index]);
          write(`${side}-population`, counted(sides.populations[index] ?? 0n, "cell"));
          write(`${side}-fate`, explanation?.fate ?? "");
          write(
            `${side}-reason`,
            explanation?.reason ?? "Point at a cell to see what the rule does with it.",
          );
        }
        this.#paint();
      }
    } finally {
      this.#isDrawing = false;
    }
  }

  #paint(): void {
    for (const [index, stage] of this.#stages.entries()) {
      stage.paint(colour("cells"));
      if (!this.findings) continue;
      const { board, smallestBoard } = this.findings;
      if (SIDES[index] === "bounded") stage.tintOutside(board, colour("faint"), 0.22);
      else if (smallestBoard) stage.outline(smallestBoard, colour("accent"), [5, 5]);
      stage.outline(board, colour("edge"));
      if (this.#pointed) this.#markPointed(stage, this.#pointed, this.#sides?.explanations[index]?.count);
    }
  }

  #markPointed(stage: Stage, cell: Cell, count?: number): void {
    const size = this.#camera.cellSize;
    stage.outline(grown({ ...cell, width: 1n, height: 1n }, 1n), colour("text"));
    if (count === undefined || size < LEAST_LABELLED_CELL) return;
    const { x, y } = this.#camera.pointOf(cell);
    stage.label(String(count), { x: x + size / 2, y: y + size * 0.54 }, colour("text"), size * 0.66);
  }
}
