// Keeping the work, so that it survives a reload and can be shared; and opening it again.
//
// It is kept with this tab's entry in the browser's history. If it is short, it is in the address too.

import type { Status } from "../parts/engine.js";
import type { Compare } from "./compare.js";
import { complain, warn } from "./messages.js";
import type { Player } from "./player.js";
import { memoryBudget } from "./remote.js";
import type { Simulator } from "./simulator.js";
import type { Tabs } from "./tabs.js";
import {
  EMPTY,
  type Kept,
  VERSION,
  type Work,
  checkVersion,
  toFragment,
  viewFromText,
  viewToText,
} from "./work.js";

const LONGEST_ADDRESS = 30_000;
/** Browsers refuse more, or end the page. */
const LONGEST_KEPT = 16_000_000;

/** The least time between two writes. Browsers refuse many in a row. */
const REST_MILLISECONDS = 350;
/** Fetching and writing a long pattern take time. After either, the keeper rests this many times as long. */
const REST_FACTOR = 4;

export class Keeper {
  /** The work as it was seen last. */
  work: Work = {};
  #isWritten = true;
  /** Until the user does something, the address is left as it came. */
  #isTouched = false;
  #isDue = false;
  #isFetching = false;
  #isResting = false;
  /** The `editionOf` the pattern in `work`, and of the one that was last written to the history. */
  #edition = "";
  #writtenEdition = "";
  #memory = memoryBudget.value;
  #pattern = "";
  #isOpening = false;

  constructor(
    private readonly simulator: Simulator,
    private readonly player: Player,
    private readonly compare: Compare,
    private readonly tabs: Tabs,
  ) {
    for (const kind of ["pointerdown", "keydown", "wheel", "input", "click", "paste", "drop"]) {
      addEventListener(kind, () => (this.#isTouched = true), { capture: true, passive: true });
    }
    simulator.watchers.push(() => this.changed());
    addEventListener("beforeunload", (event) => {
      this.#write();
      const { status } = simulator;
      const isUpToDate = this.#edition === editionOf(status) && !status?.hasLeftEdits;
      const isKept = isUpToDate && lengthOf(this.work) <= LONGEST_KEPT;
      // The browser then asks before it leaves.
      if (status?.version && !isKept) event.preventDefault();
    });
    compare.onChange = tabs.onChange = () => this.changed();
  }

  /** Any part that is wrong is an error, and the parts before it stay open. */
  async open(work: Work): Promise<void> {
    this.#isTouched = false;
    this.#isOpening = true;
    document.body.ariaBusy = "true";
    try {
      await this.#open(work);
    } finally {
      this.#isOpening = false;
      document.body.ariaBusy = null;
      this.simulator.refresh();
    }
  }

  async #open(work: Work): Promise<void> {
    const { simulator } = this;
    // A write that is still due would land on the new address.
    this.#isWritten = true;
    checkVersion(work);
    this.work = work;
    this.player.pause();
    this.compare.fields = work;
    this.tabs.show(work.tab);
    const view = work.view ? viewFromText(work.view) : undefined;
    if (view) simulator.setView(() => simulator.camera.show(view));
    // A rule alone opens an empty pattern.
    const warnings = simulator.ask("open", work.pattern ?? EMPTY, work.rule || undefined);
    if (view) warn(await warnings);
    else await simulator.opened(warnings);
    if (work.generation) await this.player.goTo(work.generation);
    simulator.isFollowing = Boolean(work.generation) && !work.view;
  }

  /** Cells from which the present ones follow by running alone. */
  async origin(): Promise<{ pattern: string; rule?: string }> {
    const { pattern, rule } = await this.simulator.engine.call("origin");
    this.#pattern = pattern ?? this.#pattern;
    return { pattern: this.#pattern, rule };
  }

  async present(): Promise<Work> {
    const { pattern, rule } = await this.origin();
    const { status, camera, isViewKnown } = this.simulator;
    const generation = status?.goal.toString();
    const view = isViewKnown ? viewToText(camera.shown) : this.work.view;
    const tab = this.tabs.current === "simulate" ? undefined : this.tabs.current;
    return { pattern, generation, rule, view, tab, ...this.compare.fields, v: VERSION };
  }

  changed(): void {
    const { document, version } = this.simulator.status ?? {};
    // After an address has failed to open, it stays there to be corrected.
    const isBlank = !document && !version;
    this.#isDue = this.#isTouched && !isBlank;
    if (!this.#isFetching) this.#keepFetching().catch(complain);
  }

  async #keepFetching(): Promise<void> {
    this.#isFetching = true;
    try {
      while (this.#isDue && !this.#isOpening) {
        this.#isDue = false;
        const start = performance.now();
        const edition = editionOf(this.simulator.status);
        const work = await this.present();
        if (!this.#isTouched) break;
        this.#isWritten &&= isEqual(work, this.work) && this.#memory === memoryBudget.value;
        this.#memory = memoryBudget.value;
        this.work = work;
        this.#edition = edition;
        if (!this.#isResting) this.#writeAndRest();
        await new Promise((resolve) => setTimeout(resolve, REST_FACTOR * (performance.now() - start)));
      }
    } finally {
      this.#isFetching = false;
    }
  }

  #writeAndRest(): void {
    // Each write is a visit in the browser's history, so the generations of play are not written as they pass.
    const isOnlyPlaying = this.player.isPlaying && this.#writtenEdition === this.#edition;
    this.#isResting = !this.#isWritten && !isOnlyPlaying;
    if (!this.#isResting) return;
    const start = performance.now();
    this.#write();
    const rest = REST_MILLISECONDS + REST_FACTOR * (performance.now() - start);
    setTimeout(() => this.#writeAndRest(), rest);
  }

  #write(): void {
    if (this.#isWritten) return;
    this.#isWritten = true;
    this.#writtenEdition = this.#edition;
    const work = lengthOf(this.work) <= LONGEST_KEPT ? this.work : undefined;
    history.replaceState(
      { work, memory: memoryBudget.value } satisfies Kept,
      "",
      addressOf(this.work) ?? pageAddress(),
    );
  }
}

/** It changes when a pattern is opened or edited. */
export function editionOf(status?: Status): string {
  return `${status?.document} ${status?.version}`;
}

function isEqual(a: Work, b: Work): boolean {
  return Object.entries(a).every(([name, text]) => b[name as keyof Work] === text);
}

function lengthOf({ pattern = "", board = "" }: Work): number {
  return pattern.length + board.length;
}

function pageAddress(): string {
  return location.href.replace(/#.*/s, "");
}

/** `undefined` if it would be too long. */
export function addressOf(work: Work): string | undefined {
  const fragment = lengthOf(work) <= LONGEST_ADDRESS ? toFragment(work) : undefined;
  return fragment && fragment.length <= LONGEST_ADDRESS ? pageAddress() + fragment : undefined;
}
