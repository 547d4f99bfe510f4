import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  PAGE,
  addressFor,
  chooseFiles,
  click,
  eventually,
  folder,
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

const RULE_FILE = "@RULE Turns\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n";
const HOSTILE = `</script><img src=x onerror="throw 1"><!--`;

/** Sends a paste or a drop that holds `text`; in a file, if that has a `name`. */
function send(page, kind, text, name) {
  const dispatch = ([kind, text, name]) => {
    const data = new DataTransfer();
    if (name) data.items.add(new File([text], name));
    else data.setData("text/plain", text);
    const options = { clipboardData: data, dataTransfer: data, bubbles: true };
    document.body.dispatchEvent(
      kind === "paste" ? new ClipboardEvent(kind, options) : new DragEvent(kind, options),
    );
  };
  return page.evaluate(dispatch, [kind, text, name]);
}

async function drawInTheMiddle(page) {
  await click(page, "Draw");
  await page.locator("#cells").click();
}

test("files, pastes and drops give the command's cells", async (t) => {
  const page = await open(browser, t, addressFor({ pattern: "block" }));
  sparselife("run", "acorn", "-g", "1000", "-o", "ash.mc.gz");
  await chooseFiles(page, { "ash.mc.gz": readFileSync(join(folder, "ash.mc.gz")) });
  await shows(page, "generation", "1,000");
  await hasCellsOf(page, "run", "acorn", "-g", "1000");

  await chooseFiles(page, { "typed.txt": Buffer.from("\ufeff0\t1\t1\r\n1\t1\t0\r\n", "utf16le") });
  await shows(page, "pattern-name", "typed.txt");
  await hasCellsOf(page, "run", "b2o$2o!", "-g", "0");

  for (const [kind, text, population, name] of [
    ["paste", "[[0,1,0],\n[0,0,1],\n[1,1,1]]", "5"],
    ["paste", "xp15_4r4z4r4", "12"],
    ["drop", "3o!", "3"],
    ["drop", "#Life 1.06\n5 5\n-6 5\n", "2", "two.lif"],
  ]) {
    await send(page, kind, text, name);
    await shows(page, "population", population);
    await hasCellsOf(page, "run", text, "-g", "0");
  }
});

test("a bad file gets the command's message, and the drawing is kept", async (t) => {
  const page = await open(browser, t, addressFor({ pattern: "block", view: "5,5,9,9" }));
  await drawInTheMiddle(page);
  for (const content of ["x = 3, y = 3\nbo$2bk$3o!", "x = 3, y = 3\nbo$2b", "", "\x89PNG\r\n\x1a\n\0\0"]) {
    writeFileSync(join(folder, "bad.rle"), content);
    await chooseFiles(page, { "bad.rle": content });
    await shows(page, "message-text", /^bad.rle: /);
    const cause = (await page.locator("#message-text").textContent()).replace(
      /^bad.rle: (line \d+(, column \d+)?: )?/,
      "",
    );
    assert.throws(
      () => sparselife("run", "bad.rle"),
      ({ stderr }) => stderr.includes(cause),
    );
    await hasCellsOf(page, "combine", "block", "o!@9,9");
  }
});

test("a pattern finds the rule file that is opened with it, also after a reload", async (t) => {
  const page = await open(browser, t, addressFor({ pattern: "block" }));
  const savedByNotepad = Buffer.from(`\ufeff${RULE_FILE.replaceAll("\n", "\r\n")}`, "utf16le");
  await chooseFiles(page, { "one.rle": "x = 1, y = 1, rule = Turns\nA!", "Turns.rule": savedByNotepad });
  await shows(page, "rule-name", "Turns");
  await click(page, "Step");
  await page.waitForURL(/generation=1&/);
  await page.reload();
  await shows(page, "generation", "1");
  assert.match(readFileSync(await save(page, "RLE"), "utf8"), /rule = Turns\nB!\n@RULE Turns/);
});

test("the address holds the pattern, the rule, the generation and the view", async (t) => {
  const page = await open(browser, t, `${PAGE}#pattern=r-pentomino&generation=1e+2&rule=B36/S23:T80+1,60`);
  await shows(page, "generation", "100");
  await hasCellsOf(page, "run", "r-pentomino", "-g", "100", "--rule", "B36/S23:T80+1,60");

  await drawInTheMiddle(page);
  await goTo(page, "150");
  await shows(page, "generation", "150");
  await click(page, "Share");
  const address = await page.getByRole("textbox", { name: "Address" }).inputValue();
  await click(page, "Close");
  const friend = await open(browser, t, address);
  await shows(friend, "generation", "150");
  // A view is a whole number of cells, so the scale may differ a little.
  const scale = async (tab) => parseInt(await tab.locator("#scale").textContent());
  await eventually(async () => assert.ok(Math.abs((await scale(friend)) - (await scale(page))) <= 2));
  await hasCellsOf(friend, "run", await save(page, "RLE"), "-g", "0");
});

test("a bad address is a message", async (t) => {
  for (const [fields, words] of [
    [{ pattern: "gilder" }, /did you mean glider/],
    [{ pattern: "www.example.org/glider.rle" }, /not a pattern/],
    [{ pattern: "glider", generation: "-1" }, /expected a whole number/],
    [{ pattern: "glider", rule: "B9/S" }, /cannot run the rule/],
    [{ pattern: "glider", view: "1,2" }, /expected X,Y,WIDTH,HEIGHT/],
    [{ pattern: "glider", v: "2" }, /version 2/],
  ]) {
    await shows(await open(browser, t, addressFor(fields)), "message-text", words);
  }
  const mistyped = addressFor({ pattern: "3o!", rule: "Foo" });
  const page = await open(browser, t, mistyped);
  await shows(page, "message-text", /Foo.rule has not been opened$/);
  await click(page, "Zoom in");
  await page.waitForTimeout(500);
  assert.equal(page.url(), mistyped);
});

test("a drawing that is too large for the address survives a reload", async (t) => {
  const page = await open(browser, t, addressFor({ pattern: "random:400x400", view: "500,500,9,9" }));
  await drawInTheMiddle(page);
  await page.waitForURL(PAGE);
  const population = await numberIn(page, "population");
  await page.keyboard.press("Shift+ArrowRight");
  await shows(page, "population", (population + 1n).toLocaleString("en"));
  // The page objects to being left until it has kept the stroke.
  const mayLeave = () => dispatchEvent(new Event("beforeunload", { cancelable: true }));
  await eventually(async () => assert.ok(await page.evaluate(mayLeave)));
  await page.reload();
  await hasCellsOf(page, "combine", "random:400x400", "2o!@504,504");
});

test("a saved page opens with the cells, and can be saved again; names stay text", async (t) => {
  const rle = `#N ${HOSTILE}\n#C ${HOSTILE}\nx = 3, y = 3, rule = B36/S23\nb2o$2o$bo!`;
  let page = await open(browser, t, addressFor({ pattern: rle, generation: "7" }));
  for (let copy = 0; copy < 2; copy++) {
    await shows(page, "generation", "7");
    page = await open(browser, t, pathToFileURL(await save(page, "Save as page")).href);
  }
  await shows(page, "pattern-name", HOSTILE);
  await shows(page, "about-text", HOSTILE);
  await click(page, "Step");
  await hasCellsOf(page, "run", rle, "-g", "8");
});

test("the page works from a static host", async (t) => {
  const server = createServer((_, response) => response.end(readFileSync(new URL(PAGE))));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const page = await browser.newPage();
  t.after(() => page.close().then(() => server.close()));
  await page.goto(`http://127.0.0.1:${server.address().port}/#pattern=acorn&generation=5206`);
  await eventually(async () => assert.equal(await page.locator("#population").textContent(), "633"));
});
