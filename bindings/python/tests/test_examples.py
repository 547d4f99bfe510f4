"""The manual's examples and the notebook run as written."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import sparselife

PACKAGE = Path(__file__).parents[1]
MANUAL = PACKAGE.parents[1] / "docs"


def test_the_docstring():
    assert doctest.testmod(sparselife) == (0, 4)


@pytest.mark.parametrize("page", ["python.md", "building.md"])
def test_the_manual(tmp_path, page):
    examples = re.findall(
        r"^```python\n(.*?)^```", (MANUAL / page).read_text("utf-8"), re.DOTALL | re.MULTILINE
    )
    # An example with a main function is a program of its own. The others follow on from each other.
    programs = [example for example in examples if "__main__" in example]
    programs.append("\n".join(example for example in examples if example not in programs))
    assert all(programs)
    for program in programs:
        (tmp_path / "example.py").write_text(program, "utf-8")
        subprocess.run([sys.executable, "example.py"], cwd=tmp_path, check=True)


def test_the_notebook_runs_and_draws(tmp_path):
    notebook = nbformat.read(PACKAGE / "tour.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    types = {name for output in outputs for name in output.get("data", {})}
    assert {"image/png", "image/svg+xml", "text/html"} <= types
