// Small helpers for the document. Text only ever goes in as text.

export function element<Kind extends Element>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} called ${id}`);
  return found;
}

export function part(id: string): HTMLElement {
  return element(id, HTMLElement);
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** Changing an element costs a layout, so it is done only if the text is new. */
export function write(id: string, text: string): void {
  const target = part(id);
  if (target.textContent !== text) target.textContent = text;
}

export function setPressed(button: Element, isPressed: boolean): void {
  button.setAttribute("aria-pressed", String(isPressed));
}

export function grouped(number: bigint | number): string {
  return number.toLocaleString("en");
}

export function counted(number: bigint | number, noun: string): string {
  return `${grouped(number)} ${noun}${BigInt(number) === 1n ? "" : "s"}`;
}

export function nextFrame(): Promise<number> {
  return new Promise(requestAnimationFrame);
}

/** Whether a key or a paste is meant for a field or a dialog, and not for the cells. */
export function isTyping(event: Event): boolean {
  const fields = "input:not([type=range]), textarea, select, dialog";
  return event.target instanceof Element && event.target.closest(fields) !== null;
}

/** Tells a profiler, or `tests/speed.js`, how long something took that began at `start`. */
export function measure(name: string, start: number): void {
  performance.measure(name, { start });
  performance.clearMeasures(name);
}
