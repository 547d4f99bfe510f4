// Drives the built page in Chromium, and runs the command that its cells are compared with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

const root = resolve(import.meta.dirname, "../../..");
const command =
  process.env.SPARSELIFE ?? resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "debug/sparselife");

/** How many milliseconds a test waits for the page. */
const PATIENCE = Number(process.env.PATIENCE ?? 60_000);

export const PAGE = new URL("../dist/sparselife.html", import.meta.url).href;
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = {
  viewport: { width: 375, height: 667 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

export const folder = mkdtempSync(join(tmpdir(), "sparselife-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export function launch() {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-quic"] });
}

/** Opens a tab that is closed after `test`. The test fails if the page throws, or asks the network for anything. */
export async function open(browser, test, address = PAGE, device = DESKTOP) {
  const context = await browser.newContext({ ...device, permissions: ["clipboard-read", "clipboard-write"] });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  page.setDefaultTimeout(PATIENCE);
  await page.goto(address);
  await page.locator("body:not([aria-busy])").waitFor();
  return page;
}

export function addressFor(fields) {
  return `${PAGE}#${new URLSearchParams(fields)}`;
}

/** Waits until the text of the element `id` is `expected`, or matches it. */
export async function shows(page, id, expected) {
  const check = expected instanceof RegExp ? assert.match : assert.equal;
  await eventually(async () => check(await page.locator(`#${id}`).textContent(), expected));
}

export async function eventually(check) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(20);
    }
  }
}

export function click(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

export async function goTo(page, generation) {
  await page.getByLabel("Generation to go to").fill(generation);
  await click(page, "Go");
}

export async function numberIn(page, id) {
  return BigInt((await page.locator(`#${id}`).textContent()).replaceAll(",", ""));
}

export function chooseFiles(page, files) {
  const file = ([name, content]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
  return page.locator("#file").setInputFiles(Object.entries(files).map(file));
}

let downloads = 0;

/** Clicks a button of the Share dialog, and returns the path of the file. */
export async function save(page, button) {
  await click(page, "Share");
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, button)]);
  const path = join(folder, `${downloads++}-${download.suggestedFilename()}`);
  await download.saveAs(path);
  return path;
}

export function sparselife(...args) {
  return execFileSync(command, args, { encoding: "utf8", stdio: "pipe", cwd: folder, maxBuffer: 1 << 28 });
}

/** The position, the generation, the rule and the cells of a file of RLE. */
function cellsOf(path) {
  const lines = readFileSync(path, "utf8").split("\n");
  return lines.filter((line) => !/^#[NOC] /.test(line)).join("\n");
}

/** Checks that the page has the cells that the command saves when it is given `args`. */
export async function hasCellsOf(page, ...args) {
  const expected = join(folder, `expected-${downloads}.rle`);
  sparselife(...args, "-o", expected);
  assert.equal(cellsOf(await save(page, "RLE")), cellsOf(expected));
}
