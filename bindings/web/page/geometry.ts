// Cells and rectangles. Their coordinates go up to 2^62, so they are bigints.

import type { Cell, Rect } from "../parts/engine.js";

export const PLANE: Rect = { x: -(2n ** 62n), y: -(2n ** 62n), width: 2n ** 63n, height: 2n ** 63n };

export const min = (a: bigint, b: bigint) => (a < b ? a : b);
export const max = (a: bigint, b: bigint) => (a > b ? a : b);

export function lastCell({ x, y, width, height }: Rect): Cell {
  return { x: x + width - 1n, y: y + height - 1n };
}

export function middle({ x, y, width, height }: Rect): Cell {
  return { x: x + width / 2n, y: y + height / 2n };
}

/** The least rectangle that has both cells. */
export function spanning(a: Cell, b: Cell): Rect {
  const x = min(a.x, b.x);
  const y = min(a.y, b.y);
  return { x, y, width: max(a.x, b.x) - x + 1n, height: max(a.y, b.y) - y + 1n };
}

export function grown({ x, y, width, height }: Rect, margin: bigint): Rect {
  return { x: x - margin, y: y - margin, width: width + 2n * margin, height: height + 2n * margin };
}

/** The cell of `rect` that is nearest to `cell`. */
export function nearest(rect: Rect, cell: Cell): Cell {
  const last = lastCell(rect);
  return { x: min(max(cell.x, rect.x), last.x), y: min(max(cell.y, rect.y), last.y) };
}

export function isSame(a: Cell, b: Cell): boolean {
  return a.x === b.x && a.y === b.y;
}

export function contains(rect: Rect, cell: Cell): boolean {
  return isSame(nearest(rect, cell), cell);
}

export function union(a: Rect, b: Rect): Rect {
  const lastOfA = lastCell(a);
  const lastOfB = lastCell(b);
  const first = { x: min(a.x, b.x), y: min(a.y, b.y) };
  return spanning(first, { x: max(lastOfA.x, lastOfB.x), y: max(lastOfA.y, lastOfB.y) });
}

/** The part of `rect` that lies in `outer`. They must overlap. */
export function within(outer: Rect, rect: Rect): Rect {
  return spanning(nearest(outer, rect), nearest(outer, lastCell(rect)));
}
