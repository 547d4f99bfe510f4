// Keeping the work, so that it survives a reload and can be shared; and opening it again.
//
// It is kept with this tab's entry in the browser's history. If it is short, it is in the address too.

import type { Compare } from "./compare.js";
import { complain } from "./messages.js";
import type { Player } from "./player.js";
import type { Simulator } from "./simulator.js";
import type { Tabs } from "./tabs.js";
import { EMPTY, VERSION, type Work, checkVersion, toFragment, viewFromText, viewToText } from "./work.js";

const LONGEST_ADDRESS = 30_000;
/** Browsers refuse more, or end the page. */
const LONGEST_KEPT = 16_000_000;

/** The least time between two writes. Browsers refuse many in a row, and each costs as much as the pattern is long. */
const SHORT_REST_MILLISECONDS = 350;
const LONG_REST_MILLISECONDS = 3000;

export class Keeper {
  /** What was kept last. */
  work: Work = {};
  /** Until the user does something, the address is left as it came. */
  #isTouched = false;
  #isDue = false;
  #isWriting = false;
  #hasWarned = false;
  #pattern = "";
  #opening?: Promise<void>;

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
    compare.onChange = tabs.onChange = () => this.changed();
  }

  /** Any part that is wrong is an error, and the parts before it stay open. */
  async open(work: Work): Promise<void> {
    this.#isTouched = false;
    this.#opening = this.#open(work).finally(() => (this.#opening = undefined));
    await this.#opening;
  }

  async #open(work: Work): Promise<void> {
    const { simulator } = this;
    checkVersion(work);
    this.work = work;
    this.player.pause();
    this.compare.fields = work;
    this.tabs.show(work.tab);
    // A rule alone opens an empty pattern.
    await simulator.opened(simulator.ask("open", work.pattern ?? EMPTY, work.rule || undefined));
    if (work.generation) await this.player.goTo(work.generation);
    if (work.view) {
      const view = viewFromText(work.view);
      simulator.setView(() => simulator.camera.show(view));
    }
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
    this.#isDue = this.#isTouched;
    if (!this.#isWriting) this.#keepWriting().catch(complain);
  }

  async #keepWriting(): Promise<void> {
    this.#isWriting = true;
    try {
      while (this.#isDue && !this.#opening) {
        this.#isDue = false;
        const work = await this.present();
        if (this.#isTouched && !isEqual(work, this.work)) await this.#write(work);
      }
    } finally {
      this.#isWriting = false;
    }
  }

  async #write(work: Work): Promise<void> {
    this.work = work;
    const address = addressOf(work);
    const isKept = lengthOf(work) <= LONGEST_KEPT;
    history.replaceState(isKept ? work : null, "", address ?? pageAddress());
    if (!isKept && !this.#hasWarned)
      complain("This pattern is too large to survive a reload. Share can save it.");
    this.#hasWarned = !isKept;
    const rest = address ? SHORT_REST_MILLISECONDS : LONG_REST_MILLISECONDS;
    await new Promise((resolve) => setTimeout(resolve, rest));
  }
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
