import ast
import re
import subprocess
import sys

import nbformat
import pytest
from nbclient.exceptions import CellExecutionError

from course_lib._course.contents import ASSIGNMENTS, LECTURES, NOTEBOOKS
from tests.outputs import REBUILD, assert_fresh, assert_quiet, code_cells, counts
from tools import assignments, lectures

PAGES = lectures.SOURCES + lectures.REFERENCE
each_page = pytest.mark.parametrize("source", PAGES, ids=lambda source: source.stem)


def committed(source):
    return nbformat.read(lectures.notebook_path(source), 4)


WITH_CODE = [source for source in lectures.REFERENCE if counts(lectures.read_source(source))]
RUNNABLE = [*LECTURES, *ASSIGNMENTS, *map(lectures.notebook_path, WITH_CODE)]


def content(notebook):
    cells = [(cell.id, cell.cell_type, cell.source, cell.metadata) for cell in notebook.cells]
    return cells, notebook.metadata


def test_every_notebook_has_a_source():
    built = [*LECTURES, *sorted(NOTEBOOKS.glob("reference/*.ipynb"))]
    assert built == [lectures.notebook_path(source) for source in PAGES]
    assert [file.stem for file in ASSIGNMENTS] == list(assignments.NAMES.values())


@each_page
def test_the_notebook_matches_its_source(source):
    written = lectures.for_readers(lectures.read_source(source))
    assert content(committed(source)) == content(written), REBUILD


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


@each_page
def test_drawing_code_is_folded_under_a_line_that_says_what_it_does(source):
    in_view = []
    for cell in code_cells(committed(source)):
        if cell.metadata.get("jupyter", {}).get("source_hidden"):
            assert cell.source.startswith("# ") and not cell.metadata.slideshow.get("code")
        else:
            in_view += filter(str.strip, cell.source.splitlines())
        assert "# guard" not in cell.source
    assert [line for line in in_view if re.search(r"plots\.panels|\bax\.", line)] == []


@each_page
def test_taking_out_a_last_guard_lays_bare_no_value(source):
    """The build would not show that value, and the reader's run would."""
    for cell in code_cells(lectures.read_source(source)):
        rest = lectures.GUARD.sub("", cell.source).strip()
        if rest and cell.source.endswith("# guard"):
            last = ast.parse(rest).body[-1]
            quiet = rest.endswith(";") or ast.unparse(last).startswith(("print(", "display("))
            assert quiet or not isinstance(last, ast.Expr), rest


@pytest.mark.parametrize("file", RUNNABLE, ids=lambda file: file.stem)
def test_the_first_cell_says_how_to_install_a_missing_library(file, tmp_path):
    first = next(cell for cell in nbformat.read(file, 4).cells if cell.cell_type == "code")
    bare_python = [sys.executable, "-I", "-S", "-c", first.source]
    result = subprocess.run(bare_python, cwd=tmp_path, capture_output=True, text=True)
    assert "course_lib is not installed" in result.stderr.splitlines()[-1]
    assert "python start.py" in result.stderr.splitlines()[-1]
    assert "%pip install svm-course.zip" in result.stderr.splitlines()[-1]


@pytest.mark.slow
@pytest.mark.parametrize("source", WITH_CODE, ids=lambda source: source.stem)
def test_a_reference_page_runs_quietly_and_is_fresh(source, tmp_path):
    """The lectures are run in JupyterLab, by tests/browser/test_presenting.py."""
    ran = lectures.for_readers(lectures.execute(lectures.read_source(source), tmp_path))
    assert_quiet(ran)
    assert_fresh(committed(source), ran)


@pytest.mark.slow
def test_a_guard_stops_the_build_and_never_reaches_the_reader(tmp_path, monkeypatch):
    monkeypatch.setattr(lectures, "NOTEBOOKS", tmp_path)
    source = tmp_path / "src/20_guarded.py"
    source.parent.mkdir()
    text = "# %%\nx = {}\nassert x > 0\n\n# %%\nassert x == 1  # guard\n\n# %%\nx\n"
    source.write_text(text.format(1))
    built = nbformat.read(lectures.build(source), 4)
    assert [cell.source for cell in built.cells] == ["x = 1\nassert x > 0", "x"]
    assert counts(built) == [1, 2] and built.cells[1].outputs[0].execution_count == 2
    source.write_text(text.format(2))
    with pytest.raises(CellExecutionError, match="x == 1"):
        lectures.build(source)


@pytest.mark.parametrize("source", lectures.SOURCES, ids=lambda source: source.stem)
def test_every_problem_has_a_hint_before_its_solution(source):
    folds = re.findall("<summary>(Hint|Solution)<", source.read_text("utf-8"))
    assert folds and folds == ["Hint", "Solution"] * (len(folds) // 2)
