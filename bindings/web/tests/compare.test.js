import assert from "node:assert/strict";
import { after, test } from "node:test";
import { addressFor, chooseFiles, click, eventually, launch, open, shows, sparselife } from "./browser.js";

const browser = await launch();
after(() => browser.close());

const COMPARE = addressFor({ tab: "compare" });

test("a typed board has the command's findings and populations", async (t) => {
  const page = await open(browser, t, COMPARE);
  for (const board of [
    "[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]",
    "rule: B36/S23\n.....\n..OO.\n.OO..\n..O..\n.....",
  ]) {
    await page.getByLabel("Your board").fill(board);
    await page.getByLabel("Generations").fill("40");
    const report = JSON.parse(sparselife("compare", board, "-g", "40", "--json"));
    const { width, height } = report.smallest_board;
    await shows(page, "escape", new RegExp(`generation ${report.first_escape}\\.`));
    await shows(page, "difference", new RegExp(`generation ${report.first_difference}\\.`));
    await shows(page, "smallest", new RegExp(`${height} rows and ${width} columns`));

    await page.getByRole("slider", { name: "Generation" }).fill("8");
    const population = (pattern) => JSON.parse(sparselife("run", pattern, "-g", "8", "--json")).population;
    const stepped = JSON.parse(sparselife("step", board, "-g", "8", "--json"));
    await shows(page, "infinite-population", new RegExp(`^${population(board)} cell`));
    await shows(page, "bounded-population", new RegExp(`^${stepped.flat().filter(Boolean).length} cell`));
  }
});

test("play pauses at the first difference, and its cause is explained", async (t) => {
  const page = await open(browser, t, COMPARE);
  await click(page, "Blinker on the edge");
  await shows(page, "difference", /generation 2\./);
  await click(page, "Play");
  await shows(page, "compare-generation", "2");
  await shows(page, "compare-play-text", "Play");
  await click(page, "See why");
  await shows(page, "bounded-fate", "Dead, with 2 live neighbours: it stays dead.");
  await shows(page, "bounded-reason", "Birth needs 3 (B3). The edge hides 3 of its 8 neighbours.");
  await shows(page, "infinite-fate", "Dead, with 3 live neighbours: it is born.");
  await click(page, "Use that board");
  await shows(page, "escape", /No cell escapes/);
});

test("a board is drawn on and resized, and survives a reload", async (t) => {
  const page = await open(browser, t, addressFor({ tab: "compare", board: "[[0,0,0],[0,0,0],[0,0,0]]" }));
  const holds = (rows) =>
    eventually(async () =>
      assert.deepEqual(JSON.parse(await page.getByLabel("Your board").inputValue()), rows),
    );
  await shows(page, "smallest", /no live cell/);
  await page.locator("#bounded").click();
  await shows(page, "bounded-fate", "Alive, with 0 live neighbours: it dies of underpopulation.");
  await shows(page, "bounded-reason", "Survival needs 2 or 3 (S23).");
  for (const rows of ["2", "1"]) {
    await page.getByLabel("Rows").fill(rows);
    await page.keyboard.press("Enter");
    await holds([
      [0, 0, 0],
      [0, 1, 0],
    ]);
  }
  await shows(page, "message-text", /cut off live cells/);
  await page.waitForURL((address) =>
    decodeURIComponent(address.hash).replace(/\s/g, "").includes("[[0,0,0],[0,1,0]]"),
  );
  await page.reload();
  await shows(page, "bounded-population", "1 cell");
});

test("a bad board is explained, and a file is a board too", async (t) => {
  const page = await open(browser, t, COMPARE);
  await shows(page, "bounded-population", "5 cells");
  await page.getByLabel("Your board").fill("[[0,1],[1]]");
  await shows(page, "board-error", /row/);
  await page.locator("#bounded").click({ position: { x: 70, y: 110 } });
  await shows(page, "message-text", /mend the typed board/);
  await chooseFiles(page, { "board.csv": "1,1\r\n1,0\r\n" });
  await shows(page, "bounded-population", "3 cells");
  await shows(page, "board-error", "");
  await click(page, "Undo");
  assert.equal(await page.getByLabel("Your board").inputValue(), "[[0,1],[1]]");
});

test("a long comparison can be stopped", async (t) => {
  const page = await open(
    browser,
    t,
    addressFor({ tab: "compare", board: "random:2000x2000", until: "1e12" }),
  );
  await click(page, "Stop");
  await shows(page, "board-error", /Stopped/);
  // A new request does not wait for the last one.
  await page.getByLabel("Generations").fill("1e13");
  await page.getByRole("button", { name: "Stop" }).waitFor();
  await page.getByLabel("Generations").fill("1");
  await shows(page, "escape", /generation 1\./);
});
