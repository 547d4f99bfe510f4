// Copying and pasting. What was copied here is pasted into the drawing, and any other text is opened.

import { isTyping, part } from "./dom.js";
import type { Editor } from "./editor.js";
import { attempt, onClick, tell } from "./messages.js";
import type { Opener } from "./opener.js";
import type { Simulator } from "./simulator.js";

/** The comment by which a copy is known again, also in another tab. */
const MARK = "Copied from the sparselife page.";

export class Clipboard {
  #copied?: string;
  /** Whether the system's clipboard has refused the last copy, and so holds something older. */
  #isPrivate = false;

  constructor(
    private readonly simulator: Simulator,
    private readonly editor: Editor,
    opener: Opener,
  ) {
    onClick("copy", () => this.copy());
    onClick("cut", () => this.cut());
    onClick("paste", () => this.#pasteCopied());
    addEventListener("blur", () => (this.#isPrivate = false));
    document.addEventListener("paste", (event) => {
      if (isTyping(event) || !event.clipboardData) return;
      event.preventDefault();
      const files = [...event.clipboardData.files];
      const text = event.clipboardData.getData("text/plain");
      const canInsert = !part("simulate").hidden;
      if (files.length > 0) attempt(() => opener.openFiles(files));
      else if (canInsert && this.#isPrivate) attempt(() => this.#pasteCopied());
      else if (canInsert && text.includes(MARK)) attempt(() => editor.carry(text));
      else attempt(() => opener.openPasted(text));
    });
  }

  copy(): Promise<void> {
    return this.editor.withSelection(async (selection) => {
      this.#copied = await this.simulator.ask("copy", selection, MARK);
      this.#isPrivate = !(await writeToSystem(this.#copied));
      tell("Copied.");
    });
  }

  async cut(): Promise<void> {
    await this.copy();
    await this.editor.clear("cut");
  }

  async #pasteCopied(): Promise<void> {
    if (this.#copied === undefined)
      throw new Error("nothing has been copied yet; drag over some cells first");
    await this.editor.carry(this.#copied);
  }
}

/** Returns whether the browser has allowed it. One that got the page over plain HTTP does not. */
export async function writeToSystem(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
