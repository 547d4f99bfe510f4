#!/usr/bin/env python3
"""Checks the sparselife command against Golly's bgolly, or against a table of expected results.

    check.py folder DIR      every pattern file under DIR: the same cells as bgolly after 100
                             generations, and bgolly reads our RLE and macrocell to the same cells
    check.py soups           the same for random soups under random rules, planes and tori
    check.py table TSV DIR   the populations that TSV lists for the files in DIR

A table has the columns `file`, `pop0` and `pop100`, empty where the rule must be refused; or
`file`, `generations` and `expect`, which is a population, `warning` or `error`, or several of those with `|`
between them. Where a column
`command` says `step`, it is the board as JSON.

Exits with 1 if anything differs, or if nothing was compared.
"""

import argparse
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

ENDINGS = (".rle", ".mc", ".lif", ".cells", ".mcl")
MOST_CELLS_IN_RLE = 10_000_000
LETTERS = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce", ""]

# A verdict, and what to tell about it. Only a verdict in capitals is a failure.
Outcome = tuple[str, str]


class Refused(Exception):
    """sparselife ended with an error message."""


class PeerFailed(Exception):
    """bgolly gave no result."""


@dataclass(frozen=True)
class Programs:
    sparselife: str
    engine: str
    scratch: Path
    timeout: float

    def call(self, command: str, file: Path, generations: int, *options: str) -> subprocess.CompletedProcess[str]:
        """Runs a command of sparselife that must succeed, with its report as JSON."""
        words = [self.sparselife, command, str(file), "-g", str(generations), "--json", *options]
        done = subprocess.run(words, capture_output=True, text=True, timeout=self.timeout)
        if done.returncode == 1:
            raise Refused(done.stderr.strip())
        done.check_returncode()
        return done

    def ours(self, file: Path, generations: int, *options: str) -> int:
        """Runs sparselife and returns the population."""
        done = self.call("run", file, generations, "--engine", self.engine, *options)
        return int(json.loads(done.stdout)["population"])

    def golly(self, file: Path, generations: int) -> Path:
        """Runs bgolly and returns its result as macrocell, the only format in which it keeps positions."""
        output = self.scratch / "golly.mc"
        output.unlink(missing_ok=True)
        command = ["bgolly", "-a", "HashLife", "-q", "-q", "-m", str(generations), "-o", str(output), str(file)]
        done = subprocess.run(command, capture_output=True, errors="replace", timeout=self.timeout)
        if done.returncode != 0 or not output.exists():
            raise PeerFailed((done.stdout + done.stderr).strip().rpartition("\n")[2])
        return output

    def cells(self, file: Path, generations: int) -> list[str]:
        """The lines of our macrocell file, which depend only on the cells and their positions."""
        output = self.scratch / "ours.mc"
        self.ours(file, generations, "-o", str(output))
        return [line for line in output.read_text(errors="replace").splitlines() if not line.startswith("#")]


def compare(programs: Programs, file: Path, generations: int) -> Outcome:
    """Compares the cells after `generations`, and then has bgolly read them from our files."""
    try:
        ours = programs.cells(file, generations)
    except Refused as refusal:
        is_foreign = re.search("cannot run the rule|multi-state|two states", str(refusal))
        return ("unsupported rule", "") if is_foreign else ("REFUSED", str(refusal))
    try:
        if ours != programs.cells(programs.golly(file, generations), 0):
            return "DIFFERENT", f"at generation {generations}"
    except PeerFailed as failure:
        return "not run by bgolly", str(failure)
    macrocell, rle = programs.scratch / "copy.mc", programs.scratch / "copy.rle"
    copies = [macrocell]
    if programs.ours(file, generations, "-o", str(macrocell)) <= MOST_CELLS_IN_RLE:
        programs.ours(macrocell, 0, "-o", str(rle))
        copies += [rle] if fits_32_bits(rle) else []
    for copy in copies:
        if ours != programs.cells(programs.golly(copy, 0), 0):
            return "MISREAD BY BGOLLY", f"as {copy.suffix}"
    return "same", ""


def fits_32_bits(rle: Path) -> bool:
    """Whether the position and the size are within the reach of bgolly's RLE reader."""
    with rle.open(errors="replace") as lines:
        header = next(lines).split("Gen")[0] + next(line for line in lines if line.startswith("x")).split("rule")[0]
    return all(int(number) < 2**30 for number in re.findall(r"\d+", header))


def check_folder(programs: Programs, folder: Path, generations: int) -> Iterator[tuple[str, Outcome]]:
    for file in sorted(folder.rglob("*")):
        if file.name.lower().removesuffix(".gz").endswith(ENDINGS):
            try:
                yield str(file), compare(programs, file, generations)
            except subprocess.TimeoutExpired as expired:
                yield str(file), ("out of time" if expired.cmd[0] == "bgolly" else "OUT OF TIME", expired.cmd[0])


def random_counts(chance: random.Random, least: int, with_letters: bool) -> str:
    entries = []
    for count in range(least, 9):
        if chance.random() < 0.4:
            letters = "".join(letter for letter in LETTERS[count] if with_letters and chance.random() < 0.4)
            is_partial = 0 < len(letters) < len(LETTERS[count])
            entries.append(f"{count}{chance.choice(['', '-'])}{letters}" if is_partial else str(count))
    return "".join(entries)


def random_soup(chance: random.Random) -> str:
    """RLE under a random rule, with or without Hensel's letters, on a random grid."""
    with_letters = chance.random() < 0.6
    rule = f"B{random_counts(chance, chance.choice([1, 2, 2, 3]), with_letters) or 3}"
    rule += f"/S{random_counts(chance, 0, with_letters)}"
    size = [chance.choice([chance.randint(1, 5), chance.randint(6, 70)]) for _ in "xy"]
    if chance.random() < 0.7:
        sides = [chance.choice([side, side, side + chance.randint(1, 40), 0]) for side in size]
        rule += f":{chance.choice('PT')}{sides[0]},{sides[1] if any(sides) else size[1]}"
    rows = ("".join(chance.choice("bo") for _ in range(size[0])) for _ in range(size[1]))
    return f"x = {size[0]}, y = {size[1]}, rule = {rule}\n" + "$\n".join(rows) + "!\n"


def check_soups(programs: Programs, count: int, seed: int) -> Iterator[tuple[str, Outcome]]:
    file = programs.scratch / "soup.rle"
    for number in range(seed, seed + count):
        chance = random.Random(number)
        soup = random_soup(chance)
        file.write_text(soup)
        verdict, detail = compare(programs, file, chance.randint(1, 60))
        yield f"seed {number} ({soup.splitlines()[0]})", (verdict if verdict == "same" else verdict.upper(), detail)


def result(programs: Programs, command: str, file: Path, generations: int, expected: str) -> str:
    """What sparselife gives, spelt as a table would."""
    if expected == "warning":
        has_warning = "warning" in programs.call(command, file, generations).stderr
        return "warning" if has_warning else "no warning"
    if command == "step":
        return programs.call(command, file, generations).stdout.strip()
    return str(programs.ours(file, generations))


def check_row(programs: Programs, row: dict[str, str], file: Path) -> Outcome:
    is_case = "expect" in row
    runs = {int(row["generations"]): row["expect"]} if is_case else {0: row["pop0"], 100: row["pop100"]}
    for generations, expected in runs.items():
        try:
            actual = result(programs, row.get("command", "run"), file, generations, expected)
        except Refused as refusal:
            is_right = "error" in expected.split("|") if is_case else not expected and row["rule"] in str(refusal)
            return ("refused, as expected", "") if is_right else ("REFUSED", str(refusal))
        if actual not in expected.split("|"):
            return "DIFFERENT", f"{actual} at generation {generations}, expected {expected or 'an error'}"
    return "same", ""


def check_table(programs: Programs, table: Path, folder: Path) -> Iterator[tuple[str, Outcome]]:
    with table.open(newline="") as lines:
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
            file = folder / row["file"]
            yield row["file"], check_row(programs, row, file) if file.exists() else ("MISSING", str(file))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sparselife", default="target/release/sparselife", help="the program to check")
    parser.add_argument("--engine", default="auto")
    parser.add_argument("--timeout", type=float, default=60, help="seconds for one run of either program")
    modes = parser.add_subparsers(dest="mode", required=True)
    folder = modes.add_parser("folder")
    folder.add_argument("folder", type=Path)
    folder.add_argument("--generations", type=int, default=100)
    soups = modes.add_parser("soups")
    soups.add_argument("--count", type=int, default=200)
    soups.add_argument("--seed", type=int, default=0, help="the seed of the first soup")
    table = modes.add_parser("table")
    table.add_argument("table", type=Path)
    table.add_argument("folder", type=Path)
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    verdicts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        programs = Programs(arguments.sparselife, arguments.engine, Path(scratch), arguments.timeout)
        if arguments.mode == "folder":
            outcomes = check_folder(programs, arguments.folder, arguments.generations)
        elif arguments.mode == "soups":
            outcomes = check_soups(programs, arguments.count, arguments.seed)
        else:
            outcomes = check_table(programs, arguments.table, arguments.folder)
        for name, (verdict, detail) in outcomes:
            verdicts[verdict] += 1
            if detail or verdict.isupper():
                print(f"{name}: {verdict}: {detail}", flush=True)
    print(", ".join(f"{verdict}: {count}" for verdict, count in verdicts.most_common()))
    return int(not verdicts["same"] or any(verdict.isupper() for verdict in verdicts))


if __name__ == "__main__":
    sys.exit(main())
