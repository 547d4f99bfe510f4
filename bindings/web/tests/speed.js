// Times the page against the command: `node tests/speed.js PATTERN GENERATIONS`, with SPARSELIFE set to a release build.
// It then times a frame of the result at each zoom, in a window of 1920×1080.

import { existsSync, readFileSync } from "node:fs";
import { addressFor, chooseFiles, goTo, launch, shows, sparselife } from "./browser.js";

const REPEATS = 5;
const [pattern, generations] = process.argv.slice(2);
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

function timeCommand() {
  const report = sparselife(
    "run",
    pattern,
    "-g",
    generations,
    "--kernel",
    "avx2",
    "--threads",
    "1",
    "--json",
  );
  return JSON.parse(report).step_seconds * 1000;
}

/** From the click on Go until the last generation's number is shown, with the frames on the way. */
async function timePage(page) {
  if (existsSync(pattern)) await chooseFiles(page, { pattern: readFileSync(pattern) });
  else await page.goto(addressFor({ pattern, run: Math.random() }));
  await shows(page, "generation", "0");
  await page.waitForTimeout(3500);
  const timing = page.evaluate((wanted) => {
    let start;
    document.getElementById("go-to").addEventListener("submit", () => (start = performance.now()));
    const shown = document.getElementById("generation");
    return new Promise((resolve) => {
      const check = () =>
        shown.textContent.replaceAll(",", "") === wanted && resolve(performance.now() - start);
      new MutationObserver(check).observe(shown, { childList: true });
    });
  }, generations);
  await goTo(page, generations);
  return timing;
}

/** The median times to get a frame's pixels from the worker, and to paint them, while the view is panned. */
async function timeFrames(page) {
  await page.evaluate(() => {
    const times = (window.times = { pixels: [], paint: [] });
    const keep = (list) => list.getEntries().forEach(({ name, duration }) => times[name].push(duration));
    new PerformanceObserver(keep).observe({ type: "measure" });
  });
  for (let frame = 0; frame < 12; frame++) {
    await page.keyboard.press(frame % 2 ? "ArrowLeft" : "ArrowRight");
    await page.waitForTimeout(60);
  }
  const { pixels, paint } = await page.evaluate(() => window.times);
  return `${median(pixels).toFixed(1)} + ${median(paint).toFixed(1)} ms`;
}

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1920, height: 1080 }, reducedMotion: "reduce" });
await page.goto(addressFor({ pattern: "b!" }));
const inPage = [];
const inCommand = [];
for (let repeat = 0; repeat < REPEATS; repeat++) {
  inPage.push(await timePage(page));
  inCommand.push(timeCommand());
}
const list = (times) => times.map((time) => time.toFixed(0)).join(" ");
console.log(`page ${list(inPage)} ms, command ${list(inCommand)} ms`);
console.log(`ratio of medians ${(median(inPage) / median(inCommand)).toFixed(2)}`);

// A canvas paints only when it must, so it is made to before its time is taken.
await page.evaluate(() => {
  const measure = performance.measure.bind(performance);
  performance.measure = (name, options) => {
    if (name === "paint") document.getElementById("cells").getContext("2d").getImageData(0, 0, 1, 1);
    measure(name, options);
  };
});
await page.locator("#cells").press("m");
await page.waitForTimeout(1000);
for (const key of "+++++") await page.keyboard.press(key);
for (let zoom = 0; zoom < 8; zoom++) {
  console.log(`${await page.locator("#scale").textContent()}: ${await timeFrames(page)}`);
  await page.keyboard.press("-");
  await page.waitForTimeout(100);
}
await browser.close();
