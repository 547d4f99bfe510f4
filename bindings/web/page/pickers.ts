// The dialogs for picking a pattern or a rule.

import type { Examiner, Frame, PatternEntry, RuleEntry } from "../parts/engine.js";
import { Camera } from "./camera.js";
import { element, make, part } from "./dom.js";
import type { Editor } from "./editor.js";
import { Layer } from "./layer.js";
import { type Action, onClick, onSubmit } from "./messages.js";
import type { Opener } from "./opener.js";
import type { Player } from "./player.js";
import { Remote } from "./remote.js";
import type { Simulator } from "./simulator.js";
import { isDark, onThemeChange } from "./theme.js";
import { EMPTY } from "./work.js";

const THUMBNAIL_PIXELS = 128;
const MOST_SWATCHES = 8;

export class Pickers {
  readonly #patterns = element("patterns", HTMLDialogElement);
  readonly #rules = element("rules", HTMLDialogElement);
  readonly #search = element("search", HTMLInputElement);
  readonly #examiner = new Remote<Examiner>("Examiner");
  /** The dialogs whose lists have been made, in the colours of the present theme. */
  readonly #filled = new Set<HTMLDialogElement>();
  #refusedRule?: string;

  constructor(
    private readonly simulator: Simulator,
    private readonly player: Player,
    private readonly editor: Editor,
    private readonly opener: Opener,
  ) {
    const typedPattern = element("typed-pattern", HTMLTextAreaElement);
    const typedRule = element("typed-rule", HTMLInputElement);
    onClick("pick-pattern", () => this.#show(this.#patterns));
    onClick("pick-rule", () => {
      // A rule that was refused is still there, to be corrected.
      typedRule.value = this.#refusedRule ?? simulator.status?.rule ?? "";
      this.#refusedRule = undefined;
      return this.#show(this.#rules);
    });
    onClick("empty", () => this.#closeAnd(() => opener.openText(EMPTY, simulator.status?.rule)));
    onClick("soup", () =>
      this.#usePattern(`random:${this.#soupSize}:0.35:${Date.now() % 1e6}`, simulator.status?.rule),
    );
    onSubmit("pattern-form", () => this.#usePattern(typedPattern.value));
    onSubmit("rule-form", () => this.#useRule(typedRule.value));
    this.#search.addEventListener("input", () => this.#filter());
    this.#search.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      // Otherwise the key would go on to the canvas, which has the focus by then.
      event.preventDefault();
      this.#foundPatterns[0]?.click();
    });
    onThemeChange(() => this.#filled.clear());
  }

  /** A soup fits the rule's grid. */
  get #soupSize(): string {
    const { width = 128n, height = 128n } = this.simulator.status?.grid ?? {};
    return `${width < 1024n ? width : 128n}x${height < 1024n ? height : 128n}`;
  }

  async #show(dialog: HTMLDialogElement): Promise<void> {
    dialog.showModal();
    if (this.#filled.has(dialog)) return;
    this.#filled.add(dialog);
    if (dialog === this.#rules) {
      const rules = await this.#examiner.call("rules", isDark());
      part("rule-list").replaceChildren(...rules.map((entry) => this.#ruleButton(entry)));
    } else {
      // The liveliest come first.
      const all = await this.#examiner.call("patterns", isDark());
      const guns = all.filter((entry) => entry.description.includes("gun"));
      const others = all.filter((entry) => !guns.includes(entry));
      const inOrder = [...guns, ...others.sort((a, b) => Number(a.isPeriodic) - Number(b.isPeriodic))];
      part("pattern-list").replaceChildren(...inOrder.map((entry) => this.#patternButton(entry)));
      this.#filter();
    }
  }

  #patternButton({ name, title, author, description, thumbnail }: PatternEntry): HTMLElement {
    const button = make("button", picture(thumbnail), make("b", title), make("small", description));
    button.dataset.words = `${name} ${title} ${description} ${author ?? ""}`.toLowerCase();
    onClick(button, () => this.#usePattern(name));
    return button;
  }

  #ruleButton({ name, notation, colours }: RuleEntry): HTMLElement {
    const swatches = make("span");
    swatches.className = "swatches";
    swatches.style.background = colours[0] ?? "";
    for (const shade of colours.slice(1, 1 + MOST_SWATCHES))
      swatches.appendChild(make("i")).style.background = shade;
    swatches.hidden = colours.length <= 2;
    const button = make("button", make("b", name), make("small", notation), swatches);
    onClick(button, () => this.#useRule(notation));
    return button;
  }

  #filter(): void {
    const words = this.#search.value.toLowerCase().split(" ");
    for (const button of part("pattern-list").querySelectorAll("button")) {
      button.hidden = !words.every((word) => button.dataset.words?.includes(word));
    }
    part("no-pattern").hidden = this.#foundPatterns.length > 0;
  }

  get #foundPatterns(): HTMLButtonElement[] {
    return [...part("pattern-list").querySelectorAll("button")].filter((button) => !button.hidden);
  }

  #usePattern(text: string, rule?: string): unknown {
    const isInserted = element("insert", HTMLInputElement).checked;
    return this.#closeAnd(() => (isInserted ? this.editor.carry(text) : this.opener.openText(text, rule)));
  }

  async #useRule(text: string): Promise<void> {
    this.player.pause();
    this.#refusedRule = text;
    await this.#closeAnd(() => this.simulator.ask("setRule", text));
    this.#refusedRule = undefined;
  }

  /** A message would be hidden behind an open dialog. */
  #closeAnd(action: Action): unknown {
    this.#patterns.close();
    this.#rules.close();
    this.simulator.stage.canvas.focus();
    return action();
  }
}

const layer = new Layer();

function picture(frame: Frame | undefined): HTMLCanvasElement {
  const canvas = Object.assign(make("canvas"), { width: THUMBNAIL_PIXELS, height: THUMBNAIL_PIXELS });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (frame && context) {
    const camera = Object.assign(new Camera(), { width: THUMBNAIL_PIXELS, height: THUMBNAIL_PIXELS });
    const cells = (pixels: number) => BigInt(pixels) * frame.side;
    camera.show({ ...frame.corner, width: cells(frame.width), height: cells(frame.height) });
    // Whole pixels for each cell keep it sharp.
    const size = Math.min(Math.floor(camera.cellSize * Number(frame.side)), THUMBNAIL_PIXELS / 8);
    camera.zoomAt(camera.middle, Math.log2(size / Number(frame.side)) - camera.zoom);
    layer.set(frame);
    layer.draw(context, camera);
  }
  return canvas;
}
