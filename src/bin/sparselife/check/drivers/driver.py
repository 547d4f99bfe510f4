"""Runs a solution as the exercise's site does. The arguments are its copy in UTF-8 and its own name."""

import json
import os
import sys
from pathlib import Path
from typing import Any

# The site imports these for every solution. `builtins` comes last, since `math` and `operator` have `pow`.
MODULES = (
    "string re datetime collections heapq bisect copy math random statistics itertools functools operator"
)
MODULES += " io sys json typing builtins"


def main() -> None:
    copy, name = sys.argv[1:]
    boards = sys.stdin.readlines()
    # The answers keep standard output. What the solution prints goes to standard error.
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    sys.stdout = sys.stderr

    names: dict[str, Any] = {"__name__": "solution", "__file__": name}
    for statement in "from {} import *", "import {}":
        for module in MODULES.split():
            exec(statement.format(module), names)
    sys.path.insert(0, str(Path(name).parent))
    exec(compile(Path(copy).read_text(encoding="utf-8"), name, "exec"), names)

    if "Solution" not in names and "gameOfLife" not in names:
        sys.exit(f"{name} has no class Solution with a method gameOfLife")
    for line in boards:
        board = json.loads(line)
        solve = names["Solution"]().gameOfLife if "Solution" in names else names["gameOfLife"]
        solve(board)
        print(json.dumps(board, default=int), file=answers, flush=True)


main()
