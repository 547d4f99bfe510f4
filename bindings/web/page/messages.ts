// Telling the user what has happened.

import { part, write } from "./dom.js";
import { Stopped } from "./remote.js";

const NEWS_MILLISECONDS = 5000;

let timer: number | undefined;

/** A problem stays until it is closed, or until the user does something else. */
function show(text: string, kind: "news" | "problem"): void {
  clearTimeout(timer);
  part("message").dataset.kind = kind;
  write("message-text", text);
  if (kind === "news") timer = setTimeout(dismiss, NEWS_MILLISECONDS);
}

function dismiss(): void {
  delete part("message").dataset.kind;
  write("message-text", "");
}

export function tell(news: string): void {
  show(news, "news");
}

export function warn(warnings: string[]): void {
  if (warnings.length > 0) show(`Note: ${warnings.join("; ")}`, "problem");
}

export function complain(problem: unknown): void {
  if (problem instanceof Stopped) return;
  show(problem instanceof Error ? problem.message : String(problem), "problem");
}

/** Says something to a screen reader alone. */
export function announce(text: string): void {
  write("announcement", text);
}

export type Action = () => unknown;

/** Does what the user has asked for, and shows any error. */
export function attempt(action: Action): void {
  dismiss();
  (async () => await action())().catch(complain);
}

export function onClick(target: string | HTMLElement, action: Action): void {
  (typeof target === "string" ? part(target) : target).addEventListener("click", () => attempt(action));
}

export function onSubmit(id: string, action: Action): void {
  part(id).addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(action);
  });
}

part("message-close").addEventListener("click", dismiss);
