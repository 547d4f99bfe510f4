// Identifying the pattern, and timing the engines on it.

import type { Arrow, Examiner, Identified, Rect } from "../parts/engine.js";
import { element, make, part, write } from "./dom.js";
import { grown, union } from "./geometry.js";
import { type Keeper, editionOf } from "./keeper.js";
import { onClick } from "./messages.js";
import type { Opener } from "./opener.js";
import type { Player } from "./player.js";
import { Remote } from "./remote.js";
import type { Simulator } from "./simulator.js";
import { colour } from "./theme.js";

/** The length of a stream's arrow, in pixels. */
const ARROW_LENGTH = 110;

export class Guns {
  readonly #examiner = new Remote<Examiner>("Examiner");
  #identified?: Identified;
  /** The document and the version that the results are for. */
  #subject = "";

  constructor(
    private readonly simulator: Simulator,
    private readonly keeper: Keeper,
    player: Player,
    opener: Opener,
  ) {
    for (const button of part("gun-list").querySelectorAll("button")) {
      onClick(button, async () => {
        await opener.openText(button.value);
        await this.#identify();
        player.play();
      });
    }
    onClick("identify", () => this.#identify());
    onClick("time", async () => {
      // Play would take a share of the processor.
      await player.stop();
      await this.#time();
    });
    onClick("stop-examining", () => this.#examiner.end());
    simulator.overlays.push(() => this.#overlay());
    simulator.watchers.push((status) => {
      const subject = editionOf(status);
      if (subject !== this.#subject) this.#forget();
      this.#subject = subject;
    });
  }

  #forget(): void {
    this.#examiner.end();
    this.#identified = undefined;
    part("facts").replaceChildren();
    part("timings").hidden = true;
  }

  /** Runs `job` on the pattern in a new worker, which can be ended. */
  async #examine<Result>(
    doing: string,
    job: (pattern: string, rule?: string) => Promise<Result>,
  ): Promise<Result> {
    this.#examiner.end();
    await this.simulator.caughtUp();
    const { pattern, rule } = await this.keeper.origin();
    write("examining-text", doing);
    part("examining").hidden = false;
    try {
      return await job(pattern, rule);
    } finally {
      part("examining").hidden = true;
    }
  }

  async #identify(): Promise<void> {
    const identified = await this.#examine("Identifying…", (...pattern) =>
      this.#examiner.call("identify", ...pattern),
    );
    this.#identified = identified;
    part("facts").replaceChildren(
      ...identified.facts.flatMap(([label, text]) => [make("dt", label), make("dd", text)]),
    );
    const { mechanism, streams } = identified;
    if (mechanism) {
      const all = streams.reduce((all: Rect, { ship }) => union(all, ship ?? all), mechanism);
      this.simulator.isFollowing = false;
      this.simulator.fit(grown(all, (all.width + all.height) / 8n));
    }
  }

  async #time(): Promise<void> {
    const { chart, rows, agree } = await this.#examine("Timing the engines…", (...pattern) =>
      this.#examiner.call("time", ...pattern),
    );
    // As an image, the chart can run no script.
    element("chart", HTMLImageElement).src = `data:image/svg+xml,${encodeURIComponent(chart)}`;
    part("timing-rows").replaceChildren(
      ...rows.map((row) => make("tr", ...row.map((text) => make("td", text)))),
    );
    write(
      "agreement",
      agree
        ? "All the engines gave the same cells."
        : "The engines gave different cells. That is a bug in sparselife.",
    );
    part("timings").hidden = false;
    part("timings").scrollIntoView({ block: "nearest" });
  }

  #overlay(): void {
    const { stage, camera } = this.simulator;
    const box = this.#identified?.mechanism;
    if (!box || part("guns").hidden) return;
    stage.outline(box, colour("edge"));
    const corner = camera.pointOf(box);
    const top = { x: corner.x + (Number(box.width) * camera.cellSize) / 2, y: corner.y - 12 };
    stage.label(`${box.width}×${box.height}`, top, colour("edge"));
    for (const stream of this.#identified?.streams ?? []) this.#drawStream(stream);
  }

  #drawStream({ ship, direction, label }: Arrow): void {
    if (!ship) return;
    const { stage, camera } = this.simulator;
    const corner = camera.pointOf(ship);
    const half = (cells: bigint) => (Number(cells) * camera.cellSize) / 2;
    const from = { x: corner.x + half(ship.width), y: corner.y + half(ship.height) };
    const angle = Math.atan2(Number(direction[1]), Number(direction[0]));
    const along = (pixels: number) => ({
      x: from.x + pixels * Math.cos(angle),
      y: from.y + pixels * Math.sin(angle),
    });
    const length = Math.min(ARROW_LENGTH, camera.width / 8);
    stage.arrow(from, along(length), colour("stream"));
    const tip = along(length);
    stage.label(label, { x: tip.x, y: tip.y + (Math.sin(angle) < -0.1 ? -14 : 16) }, colour("stream"));
  }
}
