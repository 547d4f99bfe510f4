// The dialog that gives the address, and saves a pattern, a picture or the page itself.

import type { Saved } from "../parts/engine.js";
import { writeToSystem } from "./clipboard.js";
import { element, make, part, write } from "./dom.js";
import { type Keeper, addressOf } from "./keeper.js";
import { onClick, tell, warn } from "./messages.js";
import type { Player } from "./player.js";
import { pristinePage } from "./pristine.js";
import type { Simulator } from "./simulator.js";

export class Share {
  readonly #dialog = element("share", HTMLDialogElement);
  readonly #address = element("address", HTMLInputElement);

  constructor(
    private readonly simulator: Simulator,
    private readonly player: Player,
    private readonly keeper: Keeper,
  ) {
    onClick("show-share", () => this.show());
    onClick("copy-address", async () => {
      this.#address.select();
      if (!(await writeToSystem(this.#address.value))) return;
      this.#dialog.close();
      tell("The address is copied.");
    });
    onClick("save-page", () => this.#savePage());
    for (const button of part("pattern-formats").querySelectorAll("button")) {
      onClick(button, () => this.#save(button.value, (name) => simulator.ask("save", name)));
    }
    for (const button of part("picture-formats").querySelectorAll("button")) {
      const view = () => ({ ...simulator.view, window: simulator.camera.shown });
      onClick(button, () => this.#save(button.value, (name) => simulator.ask("picture", name, view())));
    }
  }

  async show(): Promise<void> {
    this.player.stopIfRunning();
    await this.simulator.caughtUp();
    const address = addressOf(await this.keeper.present());
    this.#address.value = address ?? "";
    part("address-row").hidden = !address;
    const isLocal = location.protocol === "file:";
    const forAddress = isLocal ? "This page is a file, so its address works only on this computer." : "";
    write("address-note", address ? forAddress : "This pattern is too large for an address.");
    part("downloads").hidden = part("simulate").hidden;
    this.#dialog.showModal();
  }

  async #save(ending: string, produce: (name: string) => Promise<Saved>): Promise<void> {
    this.#dialog.close();
    const name = fileName(ending);
    const { bytes, warnings } = await produce(name);
    download(name, bytes);
    warn(warnings);
  }

  /** The copy holds the cells as they are now, so it opens at once. */
  async #savePage(): Promise<void> {
    this.#dialog.close();
    const pattern = await this.simulator.ask("text");
    const work = { ...(await this.keeper.present()), pattern, generation: undefined, rule: undefined };
    const page = pristinePage.cloneNode(true) as HTMLElement;
    // With no `<`, nothing in the work can end the element that holds it.
    page.querySelector("#saved-work")?.replaceChildren(JSON.stringify(work).replaceAll("<", "\\u003c"));
    download(fileName("html"), `<!doctype html>\n${page.outerHTML}`);
  }
}

function fileName(ending: string): string {
  const name = part("pattern-name")
    .textContent.toLowerCase()
    .replace(/(\.\w{1,5})+$/, "");
  const words = name.match(/[\p{L}\p{N}]+/gu) ?? ["pattern"];
  return `${words.join("-").slice(0, 60)}.${ending}`;
}

function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(make("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
