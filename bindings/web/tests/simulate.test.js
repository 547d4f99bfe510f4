import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import {
  PAGE,
  PHONE,
  addressFor,
  click,
  eventually,
  goTo,
  hasCellsOf,
  launch,
  numberIn,
  open,
  save,
  shows,
  sparselife,
} from "./browser.js";

const browser = await launch();
after(() => browser.close());

/** A view in which (0, 0) is in the middle of the canvas. */
const CLOSE = "-10,-10,21,21";

/** Where the middle of a cell is in the window, under the view `CLOSE`. */
async function pointOf(page, x, y) {
  const box = await page.locator("#cells").boundingBox();
  const size = Math.min(box.width, box.height) / 21;
  return [box.x + box.width / 2 + x * size, box.y + box.height / 2 + y * size];
}

async function drag(page, from, to) {
  await page.mouse.move(...(await pointOf(page, ...from)));
  await page.mouse.down();
  await page.mouse.move(...(await pointOf(page, ...to)), { steps: 3 });
  await page.mouse.up();
}

/** The colour of the canvas at a point of the window. */
function colourAt(page, [x, y]) {
  const read = (canvas, [x, y]) => {
    const top = canvas.getBoundingClientRect().top;
    return [
      ...canvas
        .getContext("2d")
        .getImageData(x, y - top, 1, 1)
        .data.slice(0, 3),
    ];
  };
  return page.locator("#cells").evaluate(read, [x, y]);
}

test("it opens on a running gun, which pauses and steps both ways", async (t) => {
  const page = await open(browser, t);
  await eventually(async () => assert.ok((await numberIn(page, "generation")) > 5n));
  await click(page, "Pause");
  await shows(page, "play-text", "Play");
  const paused = await numberIn(page, "generation");
  for (const button of ["Step", "Step", "Step back"]) await click(page, button);
  await shows(page, "generation", String(paused + 1n));
  await hasCellsOf(page, "run", "gosper-gun", "-g", String(paused + 1n));
});

// Between them these reach each circuit of the kernel, and each layout of each engine.
for (const [pattern, rule, generations] of [
  ["random:1024x1024:0.5:1", "B3/S23", "300"],
  ["random:200x200:0.4:2", "B36/S23", "3,000"],
  ["random:200x200:0.4:3", "B3/S2-i34q", "1,000"],
  ["random:90x90:0.4:4", "B2/S34H", "200"],
  ["random:90x90:0.4:5", "B03/S23", "101"],
  ["random:300x200:0.4:6", "B3/S23:T300,200", "1,000"],
  ["random:60x60:0.4:7", "B3/S23:K70*,70", "500"],
  ["random:40x40:0.4:8", "Brian's Brain", "150"],
  ["random:100x100:0.4:9", "345/2/4:T100,100", "200"],
  ["acorn", "B3/S23", "1,000,000,000,000"],
  ["space-rake", "B3/S23", "100,000"],
]) {
  test(`${pattern} under ${rule} has the command's cells`, async (t) => {
    const page = await open(browser, t, addressFor({ pattern, rule }));
    await goTo(page, generations);
    await shows(page, "generation", generations);
    await hasCellsOf(page, "run", pattern, "--rule", rule, "-g", generations.replaceAll(",", ""));
  });
}

test("a step of 2^60 is exact, and the last generation is a message", async (t) => {
  const page = await open(browser, t, addressFor({ pattern: "gosper-gun" }));
  await page.getByLabel("Speed").fill("60");
  await click(page, "Step");
  await shows(page, "generation", (2n ** 60n).toLocaleString("en"));
  const report = sparselife("run", "gosper-gun", "-g", "2^60", "--json");
  assert.ok(report.includes(`"population":${await numberIn(page, "population")},`), report);
  await click(page, "Play");
  await shows(page, "message-text", /plane|last that can be counted/);
  await shows(page, "play-text", "Play");
});

test("a long run is stopped at an exact generation, and the view moves meanwhile", async (t) => {
  const soup = "random:1000x1000:0.5:3";
  const page = await open(browser, t, addressFor({ pattern: soup, rule: "B34/S34" }));
  await goTo(page, "1e15");
  await eventually(async () => assert.ok((await numberIn(page, "generation")) > 0n));
  const scale = await page.locator("#scale").textContent();
  await click(page, "Zoom in");
  await eventually(async () => assert.notEqual(await page.locator("#scale").textContent(), scale));
  await click(page, "Stop");
  await shows(page, "play-text", "Play");
  await hasCellsOf(page, "run", soup, "--rule", "B34/S34", "-g", String(await numberIn(page, "generation")));
});

test("select all and step back stop a long run first", async (t) => {
  const page = await open(browser, t, addressFor({ pattern: "2o$2o!", rule: "B2/S" }));
  const runForAWhile = async () => {
    const start = await numberIn(page, "generation");
    await goTo(page, "1e9");
    await eventually(async () => assert.ok((await numberIn(page, "generation")) > start + 10n));
  };
  await runForAWhile();
  await click(page, "Step back");
  await shows(page, "play-text", "Play");
  await runForAWhile();
  await page.keyboard.press("Control+a");
  await page.keyboard.press("Delete");
  await shows(page, "population", "0");
});

test("passing the memory budget is a message, and the run can go on with more", async (t) => {
  const page = await open(browser, t, addressFor({ pattern: "random:4000x4000", rule: "B2/S" }));
  const setBudget = async (label) => {
    await click(page, "Help");
    await page.getByLabel("Memory budget").selectOption({ label });
    await page.keyboard.press("Escape");
  };
  await setBudget("16 MiB");
  await goTo(page, "1e9");
  await shows(page, "message-text", /memory budget/);
  const reached = await numberIn(page, "generation");
  await setBudget("1 GiB");
  await goTo(page, String(reached + 10n));
  await shows(page, "generation", (reached + 10n).toLocaleString("en"));
  const report = sparselife(
    "run",
    "random:4000x4000",
    "--rule",
    "B2/S",
    "-g",
    String(reached + 10n),
    "--json",
  );
  assert.equal(await numberIn(page, "population"), BigInt(JSON.parse(report).population));
});

test("drawing, turning, copying, pasting and undoing", async (t) => {
  const page = await open(browser, t, addressFor({ pattern: "b!", view: CLOSE }));
  await click(page, "Draw");
  await drag(page, [-2, 0], [2, 0]);
  await shows(page, "population", "5");
  await hasCellsOf(page, "combine", "5o!@-2,0");

  await click(page, "Select");
  await drag(page, [-3, -1], [3, 1]);
  await click(page, "Turn");
  await page.keyboard.press("Control+c");
  await shows(page, "message-text", "Copied.");
  await page.keyboard.press("Control+v");
  await page.getByRole("button", { name: "Put down" }).waitFor();
  await page.keyboard.press("t");
  await page.mouse.click(...(await pointOf(page, 5, 6)));
  await shows(page, "population", "10");
  await hasCellsOf(page, "combine", "o$o$o$o$o!@0,-2", "5o!@3,6");

  await click(page, "Undo");
  await click(page, "Undo");
  await hasCellsOf(page, "combine", "5o!@-2,0");
  await click(page, "Redo");
  await hasCellsOf(page, "combine", "o$o$o$o$o!@0,-2");
});

test("keys alone draw and run", async (t) => {
  const page = await open(browser, t, addressFor({ pattern: "b!", view: CLOSE }));
  await shows(page, "engine", "tiles");
  for (const key of ["d", "Enter", "Shift+ArrowRight", "Shift+ArrowRight", "n"])
    await page.keyboard.press(key);
  await shows(page, "announcement", "Generation 1, 3 cells");
  await hasCellsOf(page, "run", "3o!", "-g", "1");
});

test("fingers draw, and pinch without drawing", async (t) => {
  const page = await open(browser, t, addressFor({ pattern: "b!", view: CLOSE }), PHONE);
  await click(page, "Draw");
  const [x, y] = await pointOf(page, 1, 2);
  await page.touchscreen.tap(x, y);
  await shows(page, "scale", "18:1");
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...xs) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y, id })) });
  await touch("touchStart", 150, 200);
  await touch("touchMove", 125, 225);
  await touch("touchEnd");
  await shows(page, "scale", "35:1");
  await hasCellsOf(page, "combine", "o!@1,2");
});

test("the catalog opens a pattern, and undo brings back the drawing that it replaced", async (t) => {
  const page = await open(browser, t, addressFor({ pattern: "block", view: CLOSE }));
  await click(page, "Draw");
  await page.mouse.click(...(await pointOf(page, 5, 5)));
  await page.locator("#pick-pattern").click();
  await page.getByLabel("Search the catalog").fill("copperhead");
  await page.getByRole("button", { name: /^Copperhead/ }).click();
  await shows(page, "pattern-name", "Copperhead");
  await hasCellsOf(page, "run", "copperhead", "-g", "0");
  await click(page, "Undo");
  await hasCellsOf(page, "combine", "block", "o!@5,5");
});

test("a rule from the list is drawn in its colours", async (t) => {
  const page = await open(browser, t, addressFor({ pattern: "b!", view: CLOSE }));
  await page.locator("#pick-rule").click();
  await page.getByRole("button", { name: /^WireWorld/ }).click();
  await click(page, "Draw");
  await click(page, "Draw state 3");
  await drag(page, [0, 0], [3, 0]);
  const point = await pointOf(page, 1, 0);
  await eventually(async () => assert.deepEqual(await colourAt(page, point), [255, 128, 0]));
  await hasCellsOf(page, "run", "x = 4, y = 1, rule = WireWorld\n4C!", "-g", "0");
});

test("cells are drawn where they are, also at the end of the plane", async (t) => {
  const far = 2n ** 62n - 20n;
  const pattern = `#CXRLE Pos=${far},${-far}\nx = 3, y = 1\nobo!`;
  const page = await open(browser, t, addressFor({ pattern, view: `${far - 10n},${-far - 10n},21,21` }));
  const isLit = async (x) => (await colourAt(page, await pointOf(page, x, 0)))[0] < 128;
  await eventually(async () =>
    assert.deepEqual(await Promise.all([-1, 0, 1, 2].map(isLit)), [false, true, false, true]),
  );
  for (let press = 0; press < 70; press++) await page.keyboard.press("-");
  await shows(page, "scale", "1:2^56");
  await shows(page, "message-text", "");
});

test("pictures are saved", async (t) => {
  const page = await open(browser, t, addressFor({ pattern: "glider", view: CLOSE }));
  assert.equal(readFileSync(await save(page, "PNG"), "latin1").slice(1, 4), "PNG");
  assert.match(readFileSync(await save(page, "SVG"), "utf8"), /<svg.*Glider/s);
});

test("every control has a name, and no view is wider than a phone, even in a wide font", async (t) => {
  const page = await open(browser, t, PAGE, PHONE);
  await page.addStyleTag({ content: "body, button { letter-spacing: 1px }" });
  for (const view of ["Simulate", "Compare", "Guns"]) {
    await click(page, view);
    const controls = await page.locator("body").ariaSnapshot();
    assert.doesNotMatch(controls, /- (button|textbox|slider|spinbutton|application)(:| \[|$)/m);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width, view);
  }
});

test("going back stops at the last edit first, and says when it passes one", async (t) => {
  const page = await open(browser, t, addressFor({ pattern: "block", generation: "50", view: CLOSE }));
  await shows(page, "generation", "50");
  await click(page, "Draw");
  await drag(page, [5, 5], [7, 5]);
  await click(page, "Step");
  await click(page, "Go to the start");
  await shows(page, "generation", "50");
  await shows(page, "population", "7");
  await click(page, "Go to the start");
  await shows(page, "message-text", /Undo brings them back/);
  await shows(page, "population", "4");
  const mayLeave = () => page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true })));
  assert.equal(await mayLeave(), false);
  await click(page, "Undo");
  await shows(page, "population", "7");
  await eventually(async () => assert.ok(await mayLeave()));
  // The space bar plays, and does not press the last button again.
  await page.keyboard.press(" ");
  await shows(page, "play-text", "Pause");
});

test("clearing everything starts a pattern with no name, and can be undone", async (t) => {
  const page = await open(browser, t, addressFor({ pattern: "glider", generation: "8" }));
  await shows(page, "generation", "8");
  for (const button of ["Select", "Select all", "Clear"]) await click(page, button);
  await shows(page, "pattern-name", "Untitled");
  await shows(page, "generation", "0");
  await click(page, "Undo");
  await shows(page, "generation", "8");
  await hasCellsOf(page, "run", "glider", "-g", "8");
});

test("no control lies under another, on a narrow phone or one on its side", async (t) => {
  for (const [width, height] of [
    [320, 568],
    [568, 320],
    [844, 390],
  ]) {
    const page = await open(browser, t, addressFor({ pattern: "glider" }), {
      ...PHONE,
      viewport: { width, height },
    });
    for (const name of [
      "Guns",
      "Simulate",
      "Draw",
      "Undo",
      "Redo",
      "Fit",
      "Select",
      "Select all",
      "Turn",
      "Step",
    ])
      await click(page, name);
    await shows(page, "generation", "1");
  }
});
