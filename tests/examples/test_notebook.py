"""The example notebook, in a real kernel."""

import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

EXAMPLE = Path(__file__).parents[2] / "examples" / "natural-selection.ipynb"
WHAT_IT_TEACHES = """
assert all(row["hunters"] < row["no hunters"] - 0.1 for row in rows)
assert apart[0] < 0.05 and apart[-1] > 0.5
assert islands.species()["parent"].count()
"""


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def pictures(cell):
    shown = [output.get("data", {}) for output in cell.outputs]
    return sum("image/png" in data or "<img" in data.get("text/html", "") for data in shown)


def test_the_example_is_kept_without_outputs():
    cells = code_cells(nbformat.read(EXAMPLE, 4))
    assert {(len(cell.outputs), cell.execution_count) for cell in cells} == {(0, None)}


@pytest.mark.slow
def test_the_example_runs_quietly_and_shows_each_figure_once():
    notebook = nbformat.read(EXAMPLE, 4)
    notebook.cells.append(new_code_cell(WHAT_IT_TEACHES))
    NotebookClient(notebook, timeout=900).execute()
    for cell in code_cells(notebook):
        draws = re.search(r"plot\.|plt\.|calm$", cell.source) is not None
        assert pictures(cell) == draws, cell.source
        assert not [output for output in cell.outputs if output.get("name") == "stderr"]


@pytest.mark.slow
def test_a_figure_shows_once_before_pyplot_after_it_and_on_its_axes():
    sources = [
        "import wildkin; world = wildkin.World('garden'); wildkin.plot.map(world)",
        "import matplotlib.pyplot as plt; wildkin.plot.map(world, ax=plt.gca())",
        "wildkin.plot.map(world)",
    ]
    notebook = new_notebook(cells=[new_code_cell(source) for source in sources])
    NotebookClient(notebook, timeout=900).execute()
    assert [pictures(cell) for cell in notebook.cells] == [1, 1, 1]
