// Moving through time: the controls and the figures under the canvas.

import type { Status } from "../parts/engine.js";
import { counted, element, grouped, nextFrame, part, write } from "./dom.js";
import { announce, attempt, complain, onClick, onSubmit, tell, warn } from "./messages.js";
import type { Simulator } from "./simulator.js";

/** Above speed 0 each step is 2^speed generations. Below it, there are fewer steps a second. */
const STEPS_PER_SECOND = [60, 30, 15, 8, 4, 2, 1];
/** A frame that comes a little early still takes its step. */
const SLACK_MILLISECONDS = 4;

const ENGINE_NAMES: Record<string, string> = { hashset: "hash set", hashlife: "HashLife" };

export class Player {
  readonly #speed = element("speed", HTMLInputElement);
  /** A new object for each press of Play. A loop ends once its own is no longer here, so two never run at once. */
  #playId?: object;
  #announced = "";

  constructor(private readonly simulator: Simulator) {
    const target = element("target", HTMLInputElement);
    onClick("play", () => this.playOrStop());
    onClick("step", () => this.step());
    onClick("back", () => this.back());
    onClick("restart", () => this.restart());
    onSubmit("go-to", async () => {
      await this.goTo(target.value);
      simulator.stage.canvas.focus();
    });
    this.#speed.addEventListener("input", () => attempt(() => this.changeSpeed(0)));
    this.#showSpeed();
    simulator.watchers.push((status) => this.#show(status));
  }

  get isPlaying(): boolean {
    return this.#playId !== undefined;
  }

  /** Whether it plays, or is on its way to a generation. */
  get #isRunning(): boolean {
    return this.isPlaying || this.simulator.status?.isAtGoal === false;
  }

  get #stepSize(): bigint {
    return 1n << BigInt(Math.max(0, this.#speed.valueAsNumber));
  }

  get #stepsPerSecond(): number {
    return STEPS_PER_SECOND[Math.max(0, -this.#speed.valueAsNumber)] ?? 1;
  }

  async playOrStop(): Promise<void> {
    if (this.#isRunning) await this.stop();
    else this.play();
  }

  play(): void {
    const playId = {};
    this.#playId = playId;
    this.#keepPlaying(playId).catch((error) => {
      complain(error);
      this.pause();
    });
  }

  async #keepPlaying(playId: object): Promise<void> {
    await this.simulator.ask("record");
    let lastStep = -Infinity;
    for (let now = await nextFrame(); this.#playId === playId; now = await nextFrame()) {
      if (now - lastStep < 1000 / this.#stepsPerSecond - SLACK_MILLISECONDS) continue;
      lastStep = now;
      await this.simulator.ask("advance", this.#stepSize);
      await this.simulator.settled();
    }
  }

  /** Ends play or a long run where it has got to. */
  stop(): Promise<void> {
    this.#playId = undefined;
    return this.simulator.ask("stop");
  }

  /** Ends play, and leaves any other run alone. */
  pause(): void {
    if (this.isPlaying) this.stop().catch(complain);
  }

  /** Ends play or any run, for an action that starts from the generation that is shown. */
  stopIfRunning(): void {
    if (this.#isRunning) this.stop().catch(complain);
  }

  async step(): Promise<void> {
    this.pause();
    await Promise.all([this.simulator.ask("record"), this.simulator.ask("advance", this.#stepSize)]);
  }

  back(): Promise<void> {
    return this.#travel(() => this.simulator.ask("retreat", this.#stepSize));
  }

  restart(): Promise<void> {
    return this.#travel(() => this.simulator.ask("restart"));
  }

  goTo(generation: string): Promise<void> {
    return this.#travel(() => this.simulator.ask("goTo", generation));
  }

  async #travel(go: () => Promise<boolean>): Promise<void> {
    this.stopIfRunning();
    const hasLeftEdits = await go();
    if (hasLeftEdits)
      warn(["this generation is from before your edits or changes of rule; Undo brings them back"]);
  }

  async changeSpeed(steps: number): Promise<void> {
    this.#speed.valueAsNumber += steps;
    this.#showSpeed();
    // The step under way may be the one that was too slow.
    if (this.isPlaying) await this.simulator.ask("stop");
  }

  #showSpeed(): void {
    const speed = this.#speed.valueAsNumber;
    const size = speed <= 10 ? grouped(this.#stepSize) : `2^${speed}`;
    const text = speed > 0 ? `${size} a step` : `${this.#stepsPerSecond} a second`;
    write("speed-text", text);
    this.#speed.setAttribute("aria-valuetext", text);
  }

  #show(status: Status): void {
    if (status.problem) this.#playId = undefined;
    const activity = this.isPlaying ? "Pause" : status.isAtGoal ? "Play" : "Stop";
    part("play").dataset.activity = activity;
    write("play-text", activity);
    write("generation", grouped(status.generation));
    write("goal", activity === "Stop" ? ` of ${grouped(status.goal)}` : "");
    write("population", grouped(status.population));
    write("engine", ENGINE_NAMES[status.engine] ?? status.engine);
    if (status.hasB0 && status.rule !== part("rule-name").textContent)
      tell("Under this rule empty space comes alive. As in Golly, you see the cells that differ from it.");
    write("rule-name", status.rule);
    const summary = `Generation ${grouped(status.generation)}, ${counted(status.population, "cell")}`;
    if (activity === "Play" && summary !== this.#announced) {
      this.#announced = summary;
      announce(summary);
    }
  }
}
