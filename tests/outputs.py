"""Reading what a notebook put out."""

import re
from base64 import b64decode
from io import BytesIO

import numpy as np
from PIL import Image

from tools.lectures import WIDGET

NUMBER = re.compile(r"([-+−]?\d+(?:,\d{3})*(?:\.\d*)?)")
REBUILD = "Run: python start.py build"


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def built_cells(notebook):
    """The build runs no cell tagged "skip-execution": its output would be the reader's own."""
    return [c for c in code_cells(notebook) if "skip-execution" not in c.metadata.get("tags", [])]


def counts(notebook):
    return [cell.execution_count for cell in built_cells(notebook)]


def assert_quiet(notebook):
    noise = [o for o in outputs(notebook) if o.output_type == "error" or o.get("name") == "stderr"]
    assert noise == []


def assert_fresh(committed, ran):
    """The stored outputs are those of this run: the same text, source, numbers and figures.

    A cell with the tag "varies" times something, or counts steps that rounding can change. Its
    numbers may be off by a tenth, and its figures are only counted.
    """
    for stored, fresh in zip(built_cells(committed), built_cells(ran), strict=True):
        where = f"{REBUILD}. This cell's stored output is stale:\n{stored.source}\n"
        if _is_interact(fresh):  # its figure is inside the widget, and not among the outputs
            assert shown(stored, "image/png"), where
            continue
        changed = difference(stored, fresh)
        assert not changed, f"{where}\n{changed}"


def difference(cell, again):
    """How a cell's outputs differ from those of another run of it, if they do."""
    varies = "varies" in cell.metadata.get("tags", [])
    was, now = _printed(cell), _printed(again)
    if not _reads_the_same(was, now, varies):
        return f"Before:\n{was}\nNow:\n{now}"
    if shown(cell, "text/markdown") != shown(again, "text/markdown"):
        return "Its Markdown has changed."
    figures = shown(cell, "image/png"), shown(again, "image/png")
    if len(figures[0]) != len(figures[1]) or not (varies or all(map(_looks_the_same, *figures))):
        return "A figure has changed."


def shown(cell, kind):
    return [output.data[kind] for output in cell.outputs if kind in output.get("data", {})]


def _is_interact(cell):
    """A lab stores a picture in its place, and practice a line of text."""
    stand_in = shown(cell, "image/png") or _printed(cell).startswith("Run this cell to get")
    return shown(cell, WIDGET) and not stand_in


def _printed(cell):
    return "".join(o.text if "text" in o else o.data.get("text/plain", "") for o in cell.outputs)


def _reads_the_same(was, now, varies):
    """Another processor may round a last decimal the other way, or give 0 a sign and a column."""
    was, now = NUMBER.split(was), NUMBER.split(now)
    if ["".join(words.split()) for words in was[::2]] != ["".join(w.split()) for w in now[::2]]:
        return False
    for texts in zip(was[1::2], now[1::2], strict=True):
        a, b = (float(text.replace(",", "").replace("−", "-")) for text in texts)
        decimals = max(len(text.partition(".")[2]) for text in texts)
        if abs(a - b) > max(1.01 * 10**-decimals if decimals else 0, varies * abs(a) / 10):
            return False
    return True


def _looks_the_same(*pngs):
    """In blocks of 4 × 4 pixels, which the stored figure's palette does not change. A few may
    differ, as when two points that tie change places."""
    was, now = (Image.open(BytesIO(b64decode(png))).convert("RGB").reduce(4) for png in pngs)
    if was.size != now.size:
        return False
    return (abs(np.asarray(was, int) - np.asarray(now, int)).max(axis=2) > 40).sum() <= 12
