// The three views. Simulate and Guns share one canvas.

import type { Compare } from "./compare.js";
import { part } from "./dom.js";
import type { Editor } from "./editor.js";
import { onClick } from "./messages.js";
import type { Player } from "./player.js";

const NAMES = ["simulate", "compare", "guns"] as const;

export class Tabs {
  current: (typeof NAMES)[number] = "simulate";
  onChange = () => {};

  constructor(
    private readonly player: Player,
    private readonly editor: Editor,
    private readonly compare: Compare,
  ) {
    for (const name of NAMES) onClick(`tab-${name}`, () => this.show(name));
  }

  show(wanted?: string): void {
    this.current = NAMES.find((name) => name === wanted) ?? "simulate";
    for (const name of NAMES) part(`tab-${name}`).ariaCurrent = name === this.current ? "page" : null;
    part("simulate").hidden = this.current === "compare";
    part("compare").hidden = this.current !== "compare";
    part("guns").hidden = this.current !== "guns";
    if (this.current === "guns") this.editor.setMode("pan");
    if (this.current === "compare") {
      this.player.pause();
      this.compare.enter();
    } else {
      this.compare.panes.timeline.pause();
    }
    this.onChange();
  }
}
