// Opening text and files, and showing what a pattern says of itself.

import type { Compare } from "./compare.js";
import { element, make, part, write } from "./dom.js";
import { attempt, complain, onClick, tell } from "./messages.js";
import type { Player } from "./player.js";
import type { Simulator } from "./simulator.js";

/** A file is held in memory twice while it is read. */
const LARGEST_FILE = 256 << 20;

export class Opener {
  #document = 0;

  constructor(
    private readonly simulator: Simulator,
    private readonly player: Player,
    private readonly compare: Compare,
  ) {
    const chooser = element("file", HTMLInputElement);
    onClick("open", () => chooser.click());
    chooser.addEventListener("change", () => {
      const files = [...(chooser.files ?? [])];
      // Otherwise choosing the same file again would be no change.
      chooser.value = "";
      attempt(() => this.openFiles(files));
    });
    document.addEventListener("dragover", (event) => event.preventDefault());
    document.addEventListener("drop", (event) => {
      event.preventDefault();
      const files = [...(event.dataTransfer?.files ?? [])];
      const text = event.dataTransfer?.getData("text/plain") ?? "";
      attempt(() => (files.length > 0 ? this.openFiles(files) : this.openPasted(text)));
    });
    simulator.watchers.push(({ document }) => {
      if (document !== this.#document) this.#showLabels().catch(complain);
      this.#document = document;
    });
  }

  /** Opens a PATTERN, or the text of a file, in the view that is in sight. */
  async openText(text: string, rule?: string): Promise<void> {
    if (this.compare.isInSight) return this.compare.setBoard(text);
    this.player.pause();
    if (isRuleFile(text)) return this.simulator.ask("setRule", text);
    await this.simulator.opened(this.simulator.ask("open", text, rule));
  }

  /** A paste or a drop may be a slip of the hand. */
  async openPasted(text: string): Promise<void> {
    tell("The text has been opened. Undo brings back what was here.");
    await this.openText(text);
  }

  /** Opens one pattern, after any rule files that come with it. A rule file alone sets the rule. */
  async openFiles(files: File[]): Promise<void> {
    const rules = files.filter((file) => file.name.toLowerCase().endsWith(".rule"));
    const [pattern, another] = files.filter((file) => !rules.includes(file));
    if (another) throw new Error("open one pattern at a time; rule files may come with it");
    if (this.compare.isInSight && rules.length > 0)
      throw new Error(
        "a rule file is for Simulate; here, start the board with a line such as “rule: B36/S23”",
      );
    this.player.pause();
    let rule: string | undefined;
    for (const file of rules) {
      rule = await withBytes(file, (bytes) => this.simulator.ask("learnRule", bytes));
    }
    if (!pattern) return rule ? this.simulator.ask("setRule", rule) : undefined;
    await withBytes(pattern, async (bytes) => {
      if (this.compare.isInSight) await this.compare.setFile(bytes);
      else await this.simulator.opened(this.simulator.ask("openFile", bytes, pattern.name));
    });
  }

  async #showLabels(): Promise<void> {
    const { name, author, comments } = await this.simulator.engine.call("about");
    write("pattern-name", name ?? "Untitled");
    write("about-title", name ?? "Untitled");
    document.title = name ? `${name} – sparselife` : "sparselife";
    const paragraphs = [author ? `By ${author}` : "", comments.join("\n")].filter((text) => text !== "");
    part("about-text").replaceChildren(...paragraphs.map((text) => make("p", text)));
    part("show-about").hidden = paragraphs.length === 0;
  }
}

function isRuleFile(text: string): boolean {
  return text.trimStart().startsWith("@RULE");
}

/** Does `work` on the bytes of a file that is not too large, and puts the file's name before any error. */
async function withBytes<Result>(file: File, work: (bytes: Uint8Array) => Promise<Result>): Promise<Result> {
  try {
    if (file.size > LARGEST_FILE) throw new Error("the page reads files of up to 256 MiB");
    return await work(new Uint8Array(await file.arrayBuffer()));
  } catch (error) {
    if (error instanceof Error) error.message = `${file.name}: ${error.message}`;
    throw error;
  }
}
