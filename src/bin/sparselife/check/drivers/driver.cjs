// Runs a solution as the exercise's site does. The arguments are its copy in UTF-8 and its own name.
"use strict";
const fs = require("node:fs");
const vm = require("node:vm");

const [copy, name] = process.argv.slice(2);
const boards = fs.readFileSync(0, "utf8").split("\n").filter(Boolean);

// The answers keep standard output. What the solution prints goes to standard error.
const answer = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);

Object.assign(globalThis, { require, module: { exports: {} }, exports: {} });
vm.runInThisContext(fs.readFileSync(copy, "utf8"), { filename: name });
const solve = vm.runInThisContext("gameOfLife");

// Each answer is written before the next board is begun, so that a crash or an endless loop loses none.
(async () => {
  for (const line of boards) {
    const board = JSON.parse(line);
    solve(board);
    await new Promise((done) => answer(JSON.stringify(board) + "\n", done));
  }
})();
