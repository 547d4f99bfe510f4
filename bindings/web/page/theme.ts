// Light or dark: as the system has it, until the user chooses.

import { onClick } from "./messages.js";

const system = matchMedia("(prefers-color-scheme: dark)");
const listeners: (() => void)[] = [];

export function isDark(): boolean {
  return document.documentElement.dataset.theme === "dark";
}

export function onThemeChange(listener: () => void): void {
  listeners.push(listener);
}

/** A colour of the style sheet, for a canvas. */
export function colour(name: "cells" | "edge" | "accent" | "stream" | "text" | "faint"): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

function setDark(isWanted: boolean): void {
  document.documentElement.dataset.theme = isWanted ? "dark" : "light";
  for (const listener of listeners) listener();
}

setDark(system.matches);
system.addEventListener("change", () => setDark(system.matches));
onClick("theme", () => setDark(!isDark()));
