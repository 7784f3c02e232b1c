import subprocess
import sys

import nbformat
import pytest

from course_lib._course.contents import ASSIGNMENTS, LECTURES, NOTEBOOKS
from tests.outputs import assert_quiet, counts
from tools import lectures

REFRESHER = [NOTEBOOKS / "reference/refresher.ipynb"]
PAGES = lectures.SOURCES + lectures.REFERENCE
each_page = pytest.mark.parametrize("source", PAGES, ids=lambda source: source.stem)


def committed(source):
    return nbformat.read(lectures.notebook_path(source), 4)


def content(notebook):
    return [(cell.cell_type, cell.source, cell.metadata) for cell in notebook.cells]


def test_every_notebook_has_a_source():
    built = [*LECTURES, *sorted(NOTEBOOKS.glob("reference/*.ipynb"))]
    assert built == [lectures.notebook_path(source) for source in PAGES]
    assert len(LECTURES) == 13


@each_page
def test_the_notebook_matches_its_source(source):
    assert content(committed(source)) == content(lectures.read_source(source)), (
        "Run: python start.py build"
    )


@each_page
def test_the_notebook_reads_well_without_a_kernel(source):
    notebook = committed(source)
    nbformat.validate(notebook)
    assert_quiet(notebook)
    assert counts(notebook) == list(range(1, len(counts(notebook)) + 1))
    text = lectures.notebook_path(source).read_text(encoding="utf-8")
    assert "image/png" in text or not counts(notebook)
    assert "application/vnd.jupyter.widget" not in text
    assert len(text) < 512_000


@pytest.mark.parametrize("file", LECTURES + ASSIGNMENTS + REFRESHER, ids=lambda file: file.stem)
def test_the_first_cell_says_how_to_install_a_missing_library(file, tmp_path):
    first = next(cell for cell in nbformat.read(file, 4).cells if cell.cell_type == "code")
    bare_python = [sys.executable, "-I", "-S", "-c", first.source]
    result = subprocess.run(bare_python, cwd=tmp_path, capture_output=True, text=True)
    assert "course_lib is not installed" in result.stderr.splitlines()[-1]
    assert "python start.py" in result.stderr.splitlines()[-1]


@pytest.mark.slow
def test_the_refresher_runs_quietly(tmp_path):
    """The lectures are run in JupyterLab, by tests/browser/test_presenting.py."""
    source = NOTEBOOKS / "src/reference/refresher.py"
    assert_quiet(lectures.execute(lectures.read_source(source), tmp_path))
