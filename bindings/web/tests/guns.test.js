import assert from "node:assert/strict";
import { after, test } from "node:test";
import { addressFor, click, launch, open, shows, sparselife } from "./browser.js";

const browser = await launch();
after(() => browser.close());

const inGuns = (pattern) => addressFor({ pattern, tab: "guns" });

test("a gun has the command's period, box and streams", async (t) => {
  const page = await open(browser, t, inGuns("bi-gun"));
  await click(page, "Identify");
  const { period, mechanism, streams } = JSON.parse(sparselife("identify", "bi-gun", "--json"));
  await shows(page, "facts", new RegExp(`^KindgunPeriod${period}Box${mechanism.width}×${mechanism.height}`));
  const lines = await page.locator("dt:text-is('Stream') + dd").allTextContents();
  assert.deepEqual(
    lines.map((line) => Number(/every (\d+)/.exec(line)[1])),
    streams.map((stream) => stream.interval),
  );

  // What was found no longer holds after an edit.
  await click(page, "Draw");
  await page.locator("#cells").click();
  await shows(page, "facts", "");
});

test("a methuselah has the command's census", async (t) => {
  const page = await open(browser, t, inGuns("acorn"));
  await click(page, "Identify");
  const [, census] = /^census +(.*)$/m.exec(sparselife("identify", "acorn"));
  await shows(page, "facts", `KindsettlesLifespan5,206Census${census}`);
});

test("the engines are timed, and agree", async (t) => {
  const page = await open(browser, t, inGuns("gosper-gun"));
  await click(page, "Time the engines");
  await shows(page, "agreement", "All the engines gave the same cells.");
  const rows = await page.locator("#timing-rows tr").allInnerTexts();
  assert.deepEqual(
    rows.map((row) => row.split("\t")[0]),
    ["hashset", "bounded", "tiles", "hashlife", "auto"],
  );
  assert.match(rows[3], /10\^18\t[1-9]/);
  assert.ok(
    (await page.locator("#chart").evaluate((chart) => chart.decode().then(() => chart.naturalWidth))) > 0,
  );
});

test("examining can be stopped, and a rule that it cannot take is a message", async (t) => {
  const page = await open(
    browser,
    t,
    addressFor({ pattern: "random:50x50", rule: "Star Wars", tab: "guns" }),
  );
  await click(page, "Time the engines");
  await click(page, "Stop");
  await page.locator("#examining").waitFor({ state: "hidden" });
  assert.ok(await page.locator("#chart").isHidden());
  await click(page, "Identify");
  await shows(page, "message-text", /two states/);
});
