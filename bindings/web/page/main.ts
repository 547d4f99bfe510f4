// Puts the parts together, and opens the first pattern.

import "./pristine.js";

import { Clipboard } from "./clipboard.js";
import { Compare } from "./compare.js";
import { element, part, setPressed, write } from "./dom.js";
import { Editor } from "./editor.js";
import { Gestures } from "./gestures.js";
import { Guns } from "./guns.js";
import { Keeper } from "./keeper.js";
import { listenToKeys } from "./keys.js";
import { attempt, complain, onClick } from "./messages.js";
import { Opener } from "./opener.js";
import { Pickers } from "./pickers.js";
import { Player } from "./player.js";
import { memoryBudget } from "./remote.js";
import { Share } from "./share.js";
import { Simulator } from "./simulator.js";
import { Tabs } from "./tabs.js";
import { type Work, fromFragment, kept } from "./work.js";

const WELCOME: Work = { pattern: "gosper-gun", view: "-8,-12,72,58" };

const simulator = new Simulator();
const player = new Player(simulator);
const editor = new Editor(simulator, player);
const compare = new Compare();
const tabs = new Tabs(player, editor, compare);
const keeper = new Keeper(simulator, player, compare, tabs);
const opener = new Opener(simulator, player, compare);
const clipboard = new Clipboard(simulator, editor, opener);
const gestures = new Gestures([simulator.stage.canvas], simulator.camera, editor, () => {
  simulator.isFollowing = false;
  simulator.refresh();
});
new Pickers(simulator, player, editor, opener);
new Guns(simulator, keeper, player, opener);
new Share(simulator, player, keeper);
listenToKeys({ player, editor, clipboard, gestures, compare });

onClick("zoom-in", () => gestures.zoom(1));
onClick("zoom-out", () => gestures.zoom(-1));
onClick("fit", () => {
  simulator.isFollowing = true;
  simulator.fit(simulator.status?.extent ?? simulator.status?.grid);
});
onClick("fit-main", async () => {
  simulator.isFollowing = false;
  simulator.fit(await simulator.ask("mainPart"));
});
simulator.overlays.push(() => {
  const { zoom, cellSize } = simulator.camera;
  const far = zoom > -14 ? String(Math.round(1 / cellSize)) : `2^${Math.round(-zoom)}`;
  write("scale", zoom >= 0 ? `${Math.round(cellSize)}:1` : `1:${far}`);
  setPressed(part("fit"), simulator.isFollowing);
});

onClick("show-help", () => element("help", HTMLDialogElement).showModal());
onClick("show-about", () => element("about", HTMLDialogElement).showModal());
for (const dialog of document.querySelectorAll("dialog")) {
  // A click on the dialog itself, and not on its contents, is one on the backdrop.
  dialog.addEventListener("pointerdown", (event) => event.target === dialog && dialog.close());
}

memoryBudget.addEventListener("change", () => {
  player.pause();
  attempt(() => simulator.ask("setBudget", memoryBudget.value));
});
// Running to the same generation would only break the engine again.
simulator.onBroken = () => void keeper.open({ ...keeper.work, generation: undefined }).catch(complain);

/** What a reload, the address or a saved page asks for. */
function wantedWork(): Work | undefined {
  const saved = part("saved-work").textContent.trim();
  return kept().work ?? fromFragment(location.hash) ?? (saved ? (JSON.parse(saved) as Work) : undefined);
}

async function openWanted(): Promise<void> {
  const work = wantedWork();
  const hasPattern = work?.pattern !== undefined || work?.rule !== undefined;
  await keeper.open(hasPattern ? work : { ...WELCOME, ...work });
  if (!work && !matchMedia("(prefers-reduced-motion: reduce)").matches) player.play();
}

addEventListener("popstate", () => attempt(openWanted));
attempt(openWanted);
