// The keyboard. The help dialog in `index.html` lists these keys.

import type { Clipboard } from "./clipboard.js";
import type { Compare } from "./compare.js";
import { isTyping, part } from "./dom.js";
import type { Editor } from "./editor.js";
import { ARROWS, type Gestures } from "./gestures.js";
import { type Action, attempt } from "./messages.js";
import type { Player } from "./player.js";

interface Parts {
  player: Player;
  editor: Editor;
  clipboard: Clipboard;
  gestures: Gestures;
  compare: Compare;
}

type Keys = Record<string, Action | undefined>;

const press = (id: string) => () => part(id).click();

function simulationKeys({ player, editor, clipboard, gestures }: Parts, event: KeyboardEvent): Keys {
  const arrow = ARROWS[event.key];
  if (arrow) {
    const move = editor.hasCursor
      ? () => editor.moveCursor(...arrow, event.shiftKey)
      : () => gestures.nudge(...arrow);
    return { [event.key]: move };
  }
  return {
    " ": () => player.playOrStop(),
    Escape: () => {
      editor.cancel();
      return player.stop();
    },
    n: () => player.step(),
    b: () => player.back(),
    r: () => player.restart(),
    g: () => part("target").focus(),
    "]": () => player.changeSpeed(1),
    "[": () => player.changeSpeed(-1),
    "+": () => gestures.zoom(1),
    "=": () => gestures.zoom(1),
    "-": () => gestures.zoom(-1),
    f: press("fit"),
    m: press("fit-main"),
    p: () => editor.setMode("pan"),
    d: () => editor.setMode("draw"),
    s: () => editor.setMode("select"),
    t: press("turn"),
    T: press("flip"),
    Enter: () => editor.enter(),
    Delete: () => editor.clear(),
    Backspace: () => editor.clear(),
    "Control+a": () => editor.selectAll(),
    "Control+c": editor.selection && (() => clipboard.copy()),
    "Control+x": editor.selection && (() => clipboard.cut()),
    "Control+z": () => (event.shiftKey ? editor.redo() : editor.undo()),
    "Control+y": () => editor.redo(),
  };
}

function comparisonKeys({ compare }: Parts, event: KeyboardEvent): Keys {
  const arrow = ARROWS[event.key];
  if (arrow) return { [event.key]: () => compare.panes.movePointer(...arrow) };
  return {
    " ": press("compare-play"),
    n: press("compare-step"),
    b: press("compare-back"),
    r: press("compare-restart"),
    "+": () => compare.panes.gestures.zoom(1),
    "=": () => compare.panes.gestures.zoom(1),
    "-": () => compare.panes.gestures.zoom(-1),
    Enter: () => compare.panes.flipPointed(),
    "Control+z": press("undo-board"),
  };
}

/** Whether the control that has the focus uses this key itself. */
function isForControl({ target, key }: KeyboardEvent): boolean {
  if (target instanceof HTMLButtonElement) return key === " " || key === "Enter";
  return target instanceof HTMLInputElement && key in ARROWS;
}

export function listenToKeys(parts: Parts): void {
  const everywhere: Keys = {
    "?": press("show-help"),
    "Control+o": press("open"),
    "Control+s": press("show-share"),
  };
  // A button that was clicked would keep the focus, and the space bar would then press it again.
  addEventListener("click", ({ target, detail }) => {
    const isButtonClick = detail > 0 && target instanceof Element && target.closest("button") !== null;
    if (!isButtonClick || document.querySelector("dialog[open]")) return;
    part(parts.compare.isInSight ? "bounded" : "cells").focus({ preventScroll: true });
  });
  addEventListener("keydown", (event) => {
    if (isTyping(event) || isForControl(event)) return;
    // Some keyboards type `[` with the control and alt keys together.
    const isCommand = event.ctrlKey !== event.altKey || event.metaKey;
    if (isCommand && event.altKey) return;
    const name = isCommand ? `Control+${event.key.toLowerCase()}` : event.key;
    const keys = parts.compare.isInSight ? comparisonKeys(parts, event) : simulationKeys(parts, event);
    const action = everywhere[name] ?? keys[name];
    if (!action) return;
    event.preventDefault();
    attempt(action);
  });
}
