// The bounded board beside the infinite one.

import type { BothSides, Cell, Comparer, Findings } from "../parts/engine.js";
import { Camera, type Point } from "./camera.js";
import { counted, element, grouped, nextFrame, part, write } from "./dom.js";
import { PLANE, contains, grown, max, middle, nearest, union, within } from "./geometry.js";
import { Gestures, type Tool } from "./gestures.js";
import { attempt, complain, onClick, warn } from "./messages.js";
import { Broken, Remote, Stopped, memoryBudget } from "./remote.js";
import { Stage } from "./stage.js";
import { colour, isDark, onThemeChange } from "./theme.js";
import { Timeline } from "./timeline.js";

const SIDES = ["bounded", "infinite"] as const;
/** A neighbour count is written in cells of at least this many pixels. */
const LEAST_LABELLED_CELL = 12;
/** How long a new board waits for the work on the last one. */
const PATIENCE_MILLISECONDS = 300;

export class Compare implements Tool {
  readonly #comparer = new Remote<Comparer>("Comparer");
  readonly #camera = new Camera();
  readonly #stages = SIDES.map(
    (side) => new Stage(element(side, HTMLCanvasElement), this.#camera, () => this.#fit()),
  );
  readonly #text = element("board", HTMLTextAreaElement);
  readonly #until = element("until", HTMLInputElement);
  readonly #rows = element("rows", HTMLInputElement);
  readonly #columns = element("columns", HTMLInputElement);
  readonly timeline = new Timeline(() => this.#refresh());
  readonly gestures = new Gestures(
    this.#stages.map((stage) => stage.canvas),
    this.#camera,
    this,
    () => this.#refresh(),
  );
  /** It is called when the board or the length of the run has changed. */
  onChange = () => {};

  #findings?: Findings;
  #sides?: BothSides;
  #pointed?: Cell;
  /** The texts that buttons, clicks and files have replaced, for undo; and what they put there last. */
  readonly #replaced: string[] = [];
  #lastSet?: string;
  #isTextGood = false;
  #requests = 0;
  #isStale = false;
  #isDrawing = false;
  /** The last flip of a cell. The next must wait for the board that it makes. */
  #flip = Promise.resolve();
  /** While cells are drawn, the view keeps still. */
  #isFlipping = false;

  constructor() {
    for (const button of part("board-list").querySelectorAll("button"))
      onClick(button, () => this.setBoard(button.value));
    for (const field of [this.#text, this.#until]) field.addEventListener("input", () => this.readFields());
    for (const field of [this.#rows, this.#columns])
      field.addEventListener("change", () => attempt(() => this.#resize()));
    onClick("show-escape", () => this.#jump(this.#findings?.firstEscape));
    onClick("show-difference", () => this.#jump(this.#findings?.firstDifference));
    onClick("show-why", () => {
      const { firstDifference = 1n, differingCell } = this.#findings ?? {};
      this.#jump(firstDifference - 1n, differingCell);
    });
    onClick("use-smallest", async () => {
      const smallest = this.#findings?.smallestBoard;
      if (smallest) await this.setBoard(await this.#comparer.call("resized", smallest));
    });
    onClick("undo-board", () => this.#undo());
    this.#text.addEventListener("beforeinput", (event) => {
      // The browser's own undo knows only of typing.
      if (event.inputType !== "historyUndo" || this.#text.value !== this.#lastSet) return;
      event.preventDefault();
      this.#undo();
    });
    onClick("stop-comparing", () => {
      this.#drop();
      write("board-error", "Stopped. Change the board or the number of generations to try again.");
    });
    memoryBudget.addEventListener("change", () => {
      this.#drop();
      if (this.isInSight) this.readFields();
    });
    onThemeChange(() => this.#refresh());
  }

  get isInSight(): boolean {
    return !part("compare").hidden;
  }

  /** The fields that differ from those that the page starts with. */
  get fields(): { board?: string; until?: string } {
    const changed = (field: HTMLInputElement | HTMLTextAreaElement) =>
      field.value === field.defaultValue ? undefined : field.value;
    return { board: changed(this.#text), until: changed(this.#until) };
  }

  set fields({ board, until }: { board?: string; until?: string }) {
    this.#text.value = board ?? this.#text.defaultValue;
    this.#until.value = until ?? this.#until.defaultValue;
    this.#findings = undefined;
  }

  /** Makes the first comparison, when the view first comes into sight. */
  enter(): void {
    if (!this.#findings) this.readFields();
  }

  /** A text that is half typed is often wrong, so its error stands quietly under the field. */
  readFields(): void {
    this.onChange();
    this.#isTextGood = false;
    this.#compare(this.#text.value).catch((error: Error) => {
      if (!(error instanceof Stopped)) write("board-error", error.message);
    });
  }

  /** If `text` is no board, the old one stays. */
  async setBoard(text: string): Promise<void> {
    await this.#compare(text);
    if (text !== this.#text.value) this.#replaced.push(this.#text.value);
    this.#putText(text);
    this.onChange();
  }

  #undo(): void {
    this.#putText(this.#replaced.pop() ?? this.#text.value);
    this.readFields();
  }

  #putText(text: string): void {
    this.#text.value = text;
    this.#lastSet = text;
    part("undo-board").hidden = this.#replaced.length === 0;
  }

  /** Ends the worker, with its work and its board. */
  #drop(): void {
    this.#comparer.end();
    this.#findings = undefined;
    this.timeline.pause();
    part("findings").hidden = true;
  }

  async setFile(bytes: Uint8Array): Promise<void> {
    await this.setBoard(await this.#comparer.call("textOf", bytes));
  }

  async #compare(text: string): Promise<void> {
    // Slow work on an older board is of no more use.
    const deadline = performance.now() + PATIENCE_MILLISECONDS;
    const request = ++this.#requests;
    while (this.#comparer.isBusy && performance.now() < deadline) await nextFrame();
    if (request !== this.#requests) throw new Stopped();
    if (this.#comparer.isBusy) this.#drop();
    const findings = await this.#whileBusy(this.#comparer.call("compare", text, this.#until.value));
    const old = this.#findings?.board;
    const isNewBoard =
      old?.width !== findings.board.width ||
      old.height !== findings.board.height ||
      old.x !== findings.board.x ||
      old.y !== findings.board.y;
    this.#findings = findings;
    this.#isTextGood = true;
    part("findings").hidden = false;
    write("board-error", "");
    warn(findings.warnings);
    this.#describe(findings);
    this.timeline.reset(findings);
    if (isNewBoard) this.#pointed = undefined;
    if (isNewBoard || !this.#isFlipping) this.#fit();
  }

  /** Offers to stop `work`. The style sheet waits a moment before it shows that. */
  async #whileBusy<Result>(work: Promise<Result>): Promise<Result> {
    part("comparing").hidden = false;
    try {
      return await work;
    } catch (error) {
      if (error instanceof Broken) this.#drop();
      throw error;
    } finally {
      part("comparing").hidden = !this.#comparer.isBusy;
    }
  }

  async #resize(): Promise<void> {
    if (!this.#findings || !this.#isTextGood) return;
    const findings = this.#findings;
    try {
      if (!this.#rows.checkValidity() || !this.#columns.checkValidity())
        throw new Error("a board has 1 to 256 rows and columns here");
      const size = { width: BigInt(this.#columns.valueAsNumber), height: BigInt(this.#rows.valueAsNumber) };
      await this.setBoard(await this.#comparer.call("resized", { ...findings.board, ...size }));
    } catch (error) {
      this.#describe(findings);
      throw error;
    }
  }

  #describe({ board, generations, firstEscape, firstDifference, smallestBoard }: Findings): void {
    this.#rows.value = String(board.height);
    this.#columns.value = String(board.width);
    const last = grouped(generations);
    write(
      "escape",
      firstEscape === undefined
        ? `No cell escapes by generation ${last}.`
        : `A cell first escapes at generation ${grouped(firstEscape)}.`,
    );
    write(
      "difference",
      firstDifference === undefined
        ? `The two agree on the board up to generation ${last}.`
        : `The board first goes wrong at generation ${grouped(firstDifference)}.`,
    );
    write(
      "smallest",
      smallestBoard
        ? `To be exact up to generation ${last}, a board needs ${counted(smallestBoard.height, "row")} and ${counted(smallestBoard.width, "column")}.`
        : "With no live cell, every board is exact.",
    );
    part("show-escape").hidden = firstEscape === undefined;
    part("show-difference").hidden = part("show-why").hidden = firstDifference === undefined;
    part("use-smallest").hidden = firstEscape === undefined;
  }

  #jump(generation: bigint | undefined, pointed?: Cell): void {
    this.#pointed = pointed;
    this.timeline.goTo(generation ?? 0n);
    part("panes").scrollIntoView({ block: "nearest" });
  }

  /** Shows the board, and as much of the smallest exact one as leaves the board large. */
  #fit(): void {
    if (this.#findings && this.#stages[0]?.measure()) {
      const { board, smallestBoard } = this.#findings;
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
    const from = this.#pointed ?? middle(this.#findings?.board ?? PLANE);
    this.#pointAt(nearest(this.#camera.shown, { x: from.x + BigInt(right), y: from.y + BigInt(down) }));
  }

  #pointAt(cell: Cell): void {
    this.#pointed = nearest(PLANE, cell);
    this.#refresh();
  }

  /** Only the start can be drawn on. Later, a tap just points. */
  flipPointed(): void {
    const cell = this.#pointed;
    if (!cell || !this.#findings || this.timeline.generation > 0n || !contains(this.#findings.board, cell))
      return;
    const flip = async () => {
      if (!this.#isTextGood) throw new Error("mend the typed board first, or a click would replace it");
      this.#isFlipping = true;
      await this.setBoard(await this.#comparer.call("flipped", cell));
    };
    this.#flip = this.#flip
      .then(flip)
      .catch(complain)
      .finally(() => (this.#isFlipping = false));
  }

  #refresh(): void {
    this.#paint();
    this.#isStale = true;
    if (!this.#isDrawing) this.#draw().catch(complain);
  }

  async #draw(): Promise<void> {
    this.#isDrawing = true;
    try {
      while (this.#isStale && this.#findings) {
        this.#isStale = false;
        const view = { ...this.#camera.coverage, isDark: isDark() };
        const sides = await this.#whileBusy(
          this.#comparer.call("draw", this.timeline.generation, view, this.#pointed),
        );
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
      if (!this.#findings) continue;
      const { board, smallestBoard } = this.#findings;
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
