#!/usr/bin/env python3
"""Checks the sparselife command against bgolly under the other rule families, on every engine and kernel.

    rules.py cases TSV         a table of starts with their results: rule, rle, x, y, generations, result
    rules.py files TSV GOLLY   the files that TSV lists from Golly's folder GOLLY; bgolly must also read ours
    rules.py random [COUNT]    soups under random rules, rule tables and grids

Exits with 1 if anything differs, or if nothing was compared.
"""

import argparse
import base64
import csv
import json
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

Cells = dict[tuple[int, int], int]

ENGINES = ["auto", "hashset", "tiles", "hashlife"]
KERNELS = ["portable", "avx2", "avx512", "neon"]
NOT_TAKEN = "does not run bounded grids|only on a finite grid|cannot run the .* kernel"
SHAPES = {
    "Moore": (
        8,
        ["none", "permute", "rotate4", "rotate8", "rotate4reflect", "rotate8reflect", "reflect_horizontal"],
    ),
    "vonNeumann": (4, ["none", "permute", "rotate4", "rotate4reflect", "reflect_horizontal"]),
    "hexagonal": (6, ["none", "permute", "rotate2", "rotate3", "rotate6", "rotate6reflect"]),
    "oneDimensional": (2, ["none", "permute", "reflect"]),
}


def cells_of(rle: str) -> Cells:
    """The states in RLE, counted from the corner of their bounds."""
    body = "".join(line for line in rle.splitlines() if not re.match("#|x =", line)).partition("!")[0]
    cells: Cells = {}
    x = y = 0
    for digits, prefix, letter in re.findall(r"(\d*)([p-y]?)([A-Xbo.$])", body):
        count = int(digits or 1)
        if letter == "$":
            x, y = 0, y + count
            continue
        state = {"b": 0, ".": 0, "o": 1}.get(letter, ord(letter) - ord("@"))
        state += 24 * (ord(prefix) - ord("o")) if prefix else 0
        cells.update({(x + step, y): state for step in range(count if state else 0)})
        x += count
    left, top = (min((cell[axis] for cell in cells), default=0) for axis in (0, 1))
    return {(x - left, y - top): state for (x, y), state in cells.items()}


def symbol(state: int) -> str:
    prefix, letter = divmod(state - 1, 24)
    return "." if state == 0 else (chr(ord("o") + prefix) if prefix else "") + chr(ord("A") + letter)


@dataclass(frozen=True)
class Programs:
    sparselife: str
    scratch: Path
    rules: Path

    def ours(self, file: Path, generations: int, ending: str, *options: str) -> Path | None:
        """The result as a file, or None if the engine or the kernel does not take the rule."""
        output = self.scratch / f"ours.{ending}"
        words = [
            self.sparselife,
            "run",
            str(file),
            "-g",
            str(generations),
            "--rules",
            str(self.rules),
            *options,
        ]
        done = subprocess.run(
            [*words, "-o", str(output)], capture_output=True, text=True, timeout=600, check=False
        )
        if done.returncode != 0 and not re.search(NOT_TAKEN, done.stderr):
            sys.exit(f"{' '.join(words)}: {done.stderr}")
        return output if done.returncode == 0 else None

    def population(self, file: Path) -> int:
        words = [self.sparselife, "run", str(file), "-g", "0", "--rules", str(self.rules), "--json"]
        return int(json.loads(subprocess.run(words, capture_output=True, check=True).stdout)["population"])

    def golly(self, algorithm: str, file: Path, generations: int, ending: str) -> Path:
        output = self.scratch / f"golly.{ending}"
        output.unlink(missing_ok=True)
        words = ["bgolly", "-a", algorithm, "-s", f"{self.rules}/", "-q", "-q", "-m", str(generations)]
        done = subprocess.run(
            [*words, "-o", str(output), str(file)], capture_output=True, timeout=600, check=False
        )
        if not output.exists():
            sys.exit(f"bgolly gave no result for {file}: {done.stdout + done.stderr!r}")
        return output

    def nodes(self, file: Path, generations: int = 0, *options: str) -> list[str] | None:
        """The lines of our macrocell file, which depend only on the states and their positions."""
        output = self.ours(file, generations, "mc", *options)
        return output and [line for line in output.read_text().splitlines() if not line.startswith("#")]


def ways() -> Iterator[list[str]]:
    for engine in ENGINES:
        for kernel in KERNELS if engine in ("tiles", "hashlife") else ["auto"]:
            yield ["--engine", engine, "--kernel", kernel]


def on_every_way(programs: Programs, file: Path, generations: int, expected: Cells) -> Iterator[str]:
    for options in ways():
        if output := programs.ours(file, generations, "rle", *options):
            yield (
                "same" if cells_of(output.read_text()) == expected else f"DIFFERENT with {' '.join(options)}"
            )


def check_cases(programs: Programs, table: Path) -> Iterator[tuple[str, str]]:
    file = programs.scratch / "start.rle"
    for case in csv.DictReader(table.open(), delimiter="\t"):
        file.write_text(f"x = {case['x']}, y = {case['y']}, rule = {case['rule']}\n{case['rle']}\n")
        for verdict in on_every_way(programs, file, int(case["generations"]), cells_of(case["result"])):
            yield case["rule"], verdict


def check_files(programs: Programs, table: Path, patterns: Path) -> Iterator[tuple[str, str]]:
    algorithms = {"generations": "Generations", "b0": "QuickLife", "wolfram": "HashLife"}
    for row in csv.DictReader(table.open(), delimiter="\t"):
        file, generations = patterns / row["file"], int(row["generations"])
        algorithm = algorithms.get(row["family"], "RuleLoader")
        if algorithm == "QuickLife":
            expected = cells_of(programs.golly(algorithm, file, generations, "rle").read_text())
            yield from (
                (row["file"], verdict) for verdict in on_every_way(programs, file, generations, expected)
            )
            continue
        nodes = programs.nodes(programs.golly(algorithm, file, generations, "mc"))
        for options in ways():
            # The hash map would take minutes over each of the largest files.
            if "hashset" in options and programs.population(file) > 50_000:
                continue
            if (ours := programs.nodes(file, generations, *options)) is not None:
                yield row["file"], "same" if ours == nodes else f"DIFFERENT with {' '.join(options)}"
        for ending in "rle", "mc":
            saved = programs.ours(file, generations, ending)
            assert saved
            is_read = programs.nodes(programs.golly(algorithm, saved, 0, "mc")) == nodes
            yield row["file"], "read by Golly" if is_read else f"MISREAD by Golly as {ending}"


def random_table(chance: random.Random, name: str, states: int) -> str:
    shape = chance.choice(list(SHAPES))
    neighbours, symmetries = SHAPES[shape]
    lines = [f"@RULE {name}", "@TABLE", f"n_states:{states}", f"neighborhood:{shape}"]
    lines.append(f"symmetries:{chance.choice(symmetries)}")
    free = [f"any{index}" for index in range(neighbours)]
    lines += [f"var {variable}={{{','.join(map(str, range(states)))}}}" for variable in free]
    for variable in "baC":
        values = chance.sample(range(1, states), chance.randint(1, min(states - 1, 5)))
        lines.append(f"var {variable}={{{','.join(map(str, values))}}}")
    for _ in range(chance.randint(3, 25)):
        inputs = [chance.choice(["0", "a", "b", str(chance.randrange(states))]), *free]
        for place in chance.sample(range(1, neighbours + 1), chance.randint(1, min(neighbours, 3))):
            inputs[place] = chance.choice(["0", "a", "b", "C", str(chance.randrange(states))])
        if set(inputs) <= {"0", *free}:
            continue
        outputs = [str(chance.randrange(states)), *(entry for entry in inputs if entry in ("a", "b", "C"))]
        lines.append(",".join([*inputs, chance.choice(outputs)]))
    return "\n".join(lines) + "\n"


def random_rule(chance: random.Random, programs: Programs, name: str) -> tuple[str, str, int]:
    """A rule, Golly's algorithm for it, and its number of states."""
    family = chance.choice(
        ["lists", "lists", "b0", "map", "wolfram", "generations", "generations", "table", "table"]
    )
    suffix, most = chance.choice([("", 8), ("H", 6), ("V", 4)])
    birth, survival = (
        "".join(str(n) for n in range(first, most + 1) if chance.random() < 0.4) for first in (1, 0)
    )
    bits = bytearray(chance.randbytes(2 ** (most + 1) // 8))
    if family != "map":
        bits[0] &= 0x7F
    digits = base64.b64encode(bits).decode().rstrip("=")
    states = chance.choice([2, 3, 4, 5, 9, 17, 40, 256])
    if family == "table":
        (programs.rules / f"{name}.rule").write_text(random_table(chance, name, states))
        return name, "RuleLoader", states
    if family == "generations":
        rule = f"MAP{digits}/{states}" if chance.random() < 0.3 else f"{survival}/{birth}/{states}{suffix}"
        return rule, "Generations", states
    rules = {"map": f"MAP{digits}", "wolfram": f"W{2 * chance.randrange(128)}"}
    return rules.get(family, f"B{'0' if family == 'b0' else ''}{birth}/S{survival}{suffix}"), "QuickLife", 2


def random_grid(chance: random.Random) -> str:
    w, h, shift = chance.randint(12, 70), chance.randint(12, 40), chance.randint(-11, 11)
    joined = [f":T{w}{shift:+},{h}", f":T{w},{h}{shift:+}", f":K{w}*,{h}", f":K{w},{h}*", f":K{w}*+1,{h}"]
    joined += [f":K{w},{h}*+1", f":C{w},{h}", f":S{h}", f":T{w},{h}", f":P{w},{h}", f":T0,{h}", f":P{w},0"]
    return chance.choice(joined) if chance.random() < 0.6 else ""


def check_random(programs: Programs, count: int, seed: int) -> Iterator[tuple[str, str]]:
    chance = random.Random(seed)
    file = programs.scratch / "start.rle"
    for number in range(count):
        rule, algorithm, states = random_rule(chance, programs, f"Table{number}")
        rule += random_grid(chance)
        choices = [0, 0, 1, 1, *(chance.randrange(states) for _ in range(3))]
        spell = (lambda state: "bo"[state]) if states == 2 else symbol
        rows = ["".join(spell(chance.choice(choices)) for _ in range(12)) for _ in range(12)]
        file.write_text(f"#CXRLE Pos=-6,-6 Gen=0\nx = 12, y = 12, rule = {rule}\n{'$'.join(rows)}!\n")
        generations = chance.randint(1, 70)
        expected = cells_of(programs.golly(algorithm, file, generations, "rle").read_text())
        yield from (
            (f"{number}: {rule}", verdict) for verdict in on_every_way(programs, file, generations, expected)
        )
        saved = programs.ours(file, generations // 2 * 2, "rle")
        assert saved
        # Golly carries on from our file, so it must have read the rule as we spell it.
        saved.write_text(re.sub(r" Gen=\d+", "", saved.read_text()))
        algorithm = "QuickLife" if (algorithm, states) == ("Generations", 2) else algorithm
        is_read = cells_of(programs.golly(algorithm, saved, generations % 2, "rle").read_text()) == expected
        yield f"{number}: {rule}", "read by Golly" if is_read else "MISREAD by Golly"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--sparselife", default="target/release/sparselife")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("mode", choices=["cases", "files", "random"])
    parser.add_argument("arguments", nargs="*")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        programs = Programs(options.sparselife, scratch, scratch)
        if options.mode == "cases":
            verdicts = check_cases(programs, Path(options.arguments[0]))
        elif options.mode == "files":
            table, golly = map(Path, options.arguments)
            verdicts = check_files(
                Programs(options.sparselife, scratch, golly / "Rules"), table, golly / "Patterns"
            )
        else:
            verdicts = check_random(
                programs, int(options.arguments[0]) if options.arguments else 500, options.seed
            )
        counts: Counter[str] = Counter()
        for subject, verdict in verdicts:
            counts[verdict] += 1
            if verdict[0].isupper():
                print(f"{subject}: {verdict}", flush=True)
    print(", ".join(f"{count} {verdict}" for verdict, count in counts.most_common()))
    sys.exit(0 if counts and not any(verdict[0].isupper() for verdict in counts) else 1)


if __name__ == "__main__":
    main()
