// The user's work as a few fields of text. The address, the browser's history and a saved page all hold these.

import type { Rect } from "../parts/engine.js";

/** Work with no `v` is read as version 1. */
export const VERSION = "1";

/** The RLE of a pattern with no cell. */
export const EMPTY = "b!";

const FIELDS = ["pattern", "generation", "rule", "view", "tab", "board", "until", "v"] as const;

export type Work = Partial<Record<(typeof FIELDS)[number], string>>;

/** What is stored with this tab's entry in the browser's history. */
export interface Kept {
  work?: Work;
  memory?: string;
}

export function kept(): Kept {
  return (history.state ?? {}) as Kept;
}

export function toFragment(work: Work): string {
  // These signs are harmless in a fragment, and leaving them makes it much shorter.
  const escaped = (text: string) => encodeURIComponent(text).replace(/%(24|2C|2F|3A)/g, decodeURIComponent);
  const pairs = FIELDS.flatMap((name) =>
    work[name] === undefined ? [] : [`${name}=${escaped(work[name])}`],
  );
  return `#${pairs.join("&")}`;
}

/** `undefined` if the fragment has none of our fields. */
export function fromFragment(fragment: string): Work | undefined {
  const pairs = new URLSearchParams(fragment.slice(1));
  const names = FIELDS.filter((name) => pairs.has(name));
  const work: Work = Object.fromEntries(names.map((name) => [name, pairs.get(name) ?? ""]));
  // A `+` that was typed by hand has been read as a space, which no number, MAP rule or grid has.
  work.generation &&= work.generation.trim().replaceAll(" ", "+");
  work.rule &&= work.rule.replace(/^map.*|:.*/i, (part) => part.trim().replaceAll(" ", "+"));
  return names.length > 0 ? work : undefined;
}

export function checkVersion({ v = VERSION }: Work): void {
  if (v !== VERSION)
    throw new Error(`this address has version ${v}, and this page reads only version ${VERSION}`);
}

export function viewToText({ x, y, width, height }: Rect): string {
  return [x, y, width, height].join();
}

export function viewFromText(text: string): Rect {
  const numbers = /^(-?\d{1,19}),(-?\d{1,19}),([1-9]\d{0,18}),([1-9]\d{0,18})$/.exec(text)?.slice(1);
  if (!numbers) throw new Error(`the view "${text}": expected X,Y,WIDTH,HEIGHT, such as -10,0,40,25`);
  const [x = 0n, y = 0n, width = 1n, height = 1n] = numbers.map(BigInt);
  return { x, y, width, height };
}
