// The board of a comparison: its fields, its worker, and what is found about it.

import type { Cell, Comparer, Findings } from "../parts/engine.js";
import { counted, element, grouped, nextFrame, part, write } from "./dom.js";
import { max } from "./geometry.js";
import { attempt, complain, onClick, warn } from "./messages.js";
import { Panes, type ViewChange } from "./panes.js";
import { Broken, Remote, Stopped, memoryBudget } from "./remote.js";

/** How long a new board waits for the work on the last one. */
const PATIENCE_MILLISECONDS = 300;

export class Compare {
  readonly #comparer = new Remote<Comparer>("Comparer");
  readonly #text = element("board", HTMLTextAreaElement);
  readonly #until = element("until", HTMLInputElement);
  readonly #rows = element("rows", HTMLInputElement);
  readonly #columns = element("columns", HTMLInputElement);
  readonly panes = new Panes(
    (...args) => this.#whileBusy(this.#comparer.call("draw", ...args)),
    (cell) => this.#flip(cell),
  );
  /** It is called when the board or the length of the run has changed. */
  onChange = () => {};

  /** The texts that buttons, clicks and files have replaced, for undo; and what they put there last. */
  readonly #replaced: string[] = [];
  #lastSet?: string;
  #isTextGood = false;
  #requests = 0;
  /** The last flip of a cell. The next must wait for the board that it makes. */
  #lastFlip = Promise.resolve();

  constructor() {
    for (const button of part("board-list").querySelectorAll("button"))
      onClick(button, () => this.setBoard(button.value));
    for (const field of [this.#text, this.#until]) field.addEventListener("input", () => this.readFields());
    for (const field of [this.#rows, this.#columns])
      field.addEventListener("change", () => attempt(() => this.#resize()));
    onClick("show-escape", () => this.panes.jump(this.panes.findings?.firstEscape));
    onClick("show-difference", () => this.panes.jump(this.panes.findings?.firstDifference));
    onClick("show-why", () => {
      const { firstDifference = 1n, differingCell } = this.panes.findings ?? {};
      this.panes.jump(firstDifference - 1n, differingCell);
    });
    onClick("use-smallest", async () => {
      const smallest = this.panes.findings?.smallestBoard;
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
    this.panes.findings = undefined;
  }

  /** Makes the first comparison, when the view first comes into sight. */
  enter(): void {
    if (!this.panes.findings) this.readFields();
  }

  /** A text that is half typed is often wrong, so its error stands quietly under the field. */
  readFields(): void {
    this.onChange();
    this.#isTextGood = false;
    this.#compare(this.#text.value, "fit").catch((error: Error) => {
      if (!(error instanceof Stopped)) write("board-error", error.message);
    });
  }

  /** If `text` is no board, the old one stays. */
  async setBoard(text: string, view: ViewChange = "fit"): Promise<void> {
    await this.#compare(text, view);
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
    this.panes.findings = undefined;
    this.panes.timeline.pause();
    part("findings").hidden = true;
  }

  async setFile(bytes: Uint8Array): Promise<void> {
    await this.setBoard(await this.#comparer.call("textOf", bytes));
  }

  async #compare(text: string, view: ViewChange): Promise<void> {
    // Slow work on an older board is of no more use.
    const deadline = performance.now() + PATIENCE_MILLISECONDS;
    const request = ++this.#requests;
    while (this.#comparer.isBusy && performance.now() < deadline) await nextFrame();
    if (request !== this.#requests) throw new Stopped();
    if (this.#comparer.isBusy) this.#drop();
    const findings = await this.#whileBusy(this.#comparer.call("compare", text, this.#until.value));
    this.#isTextGood = true;
    part("findings").hidden = false;
    write("board-error", "");
    warn(findings.warnings);
    this.#describe(findings);
    this.panes.show(findings, view);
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
    const findings = this.panes.findings;
    if (!findings) return;
    try {
      if (!this.#isTextGood) throw new Error("mend the typed board first, or pick one of the examples");
      if (!this.#rows.checkValidity() || !this.#columns.checkValidity())
        throw new Error("a board has 1 to 256 rows and columns here");
      const size = { width: BigInt(this.#columns.valueAsNumber), height: BigInt(this.#rows.valueAsNumber) };
      await this.setBoard(await this.#comparer.call("resized", { ...findings.board, ...size }));
    } catch (error) {
      this.#describe(findings);
      throw error;
    }
  }

  #flip(cell: Cell): void {
    const flip = async () => {
      if (!this.#isTextGood) throw new Error("mend the typed board first, or a click would replace it");
      await this.setBoard(await this.#comparer.call("flipped", cell), "keep the view");
    };
    this.#lastFlip = this.#lastFlip.then(flip).catch(complain);
  }

  #describe({ board, generations, firstEscape, firstDifference, smallestBoard }: Findings): void {
    this.#rows.value = String(board.height);
    this.#columns.value = String(board.width);

    const last = grouped(generations);
    if (firstEscape === undefined) write("escape", `No cell escapes by generation ${last}.`);
    else write("escape", `A cell first escapes at generation ${grouped(firstEscape)}.`);
    if (firstDifference === undefined) write("difference", `The two agree up to generation ${last}.`);
    else write("difference", `The array first goes wrong at generation ${grouped(firstDifference)}.`);
    if (smallestBoard) {
      const size = `${counted(smallestBoard.height, "row")} and ${counted(smallestBoard.width, "column")}`;
      write("smallest", `To be exact up to generation ${last}, a board needs ${size}.`);
    } else {
      write("smallest", "With no live cell, every board is exact.");
    }

    const canBeUsed =
      smallestBoard && max(smallestBoard.width, smallestBoard.height) <= BigInt(this.#rows.max);
    part("show-escape").hidden = firstEscape === undefined;
    part("use-smallest").hidden = firstEscape === undefined || !canBeUsed;
    for (const id of ["show-difference", "show-why"]) part(id).hidden = firstDifference === undefined;
  }
}
