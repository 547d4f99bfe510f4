// The generation that a comparison shows, and the controls that move it.

import type { Findings } from "../parts/engine.js";
import { element, grouped, part, write } from "./dom.js";
import { max, min } from "./geometry.js";
import { onClick } from "./messages.js";

const STEP_MILLISECONDS = 220;
/** The slider has at most this many positions. */
const MOST_STOPS = 1000n;

export class Timeline {
  generation = 0n;
  readonly #slider = element("compare-slider", HTMLInputElement);
  #last = 0n;
  #firstDifference?: bigint;
  #timer?: number;

  constructor(private readonly onMove: () => void) {
    onClick("compare-play", () => this.playOrPause());
    onClick("compare-restart", () => this.goTo(0n));
    onClick("compare-back", () => this.goTo(this.generation - 1n));
    onClick("compare-step", () => this.goTo(this.generation + 1n));
    this.#slider.addEventListener("input", () => {
      this.goTo((BigInt(this.#slider.value) * this.#last) / this.#stops);
    });
  }

  get #stops(): bigint {
    return max(1n, min(this.#last, MOST_STOPS));
  }

  reset({ generations, firstEscape, firstDifference }: Findings): void {
    this.#last = generations;
    this.#firstDifference = firstDifference;
    this.#slider.max = String(this.#stops);
    this.#placeMark("escape-mark", firstEscape);
    this.#placeMark("difference-mark", firstDifference);
    this.goTo(0n);
  }

  #placeMark(id: string, generation?: bigint): void {
    part(id).hidden = generation === undefined;
    part(id).style.left = `${(100 * Number(generation)) / Number(this.#last)}%`;
  }

  goTo(generation: bigint): void {
    this.pause();
    this.#show(generation);
  }

  /** Play pauses by itself at the first difference, and at the end. */
  playOrPause(): void {
    if (this.#timer !== undefined) return this.pause();
    if (this.generation === this.#last) this.#show(0n);
    this.#timer = setInterval(() => {
      this.#show(this.generation + 1n);
      if (this.generation === this.#last || this.generation === this.#firstDifference) this.pause();
    }, STEP_MILLISECONDS);
    this.#showActivity("Pause");
  }

  pause(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#showActivity("Play");
  }

  #showActivity(activity: string): void {
    part("compare-play").dataset.activity = activity;
    write("compare-play-text", activity);
  }

  #show(generation: bigint): void {
    this.generation = min(max(generation, 0n), this.#last);
    this.#slider.value = String((this.generation * this.#stops) / max(this.#last, 1n));
    this.#slider.setAttribute("aria-valuetext", `generation ${grouped(this.generation)}`);
    write("compare-generation", grouped(this.generation));
    this.onMove();
  }
}
