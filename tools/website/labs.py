"""A Sphinx extension for labs: each is a picture, which comes alive if NumPy is all it needs."""

import ast
import builtins
import re
from hashlib import sha256
from html import escape
from pathlib import Path
from symtable import SymbolTable, symtable
from typing import Any

from docutils import nodes
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from course_lib import labs
from course_lib._course.files import write_whole
from course_lib.labs._canvas.widget import Canvas
from course_lib.labs.lab import STILL
from tools.website import runtime

LIVE_LABS = {
    "playground", "place_a_line", "perceptron_steps", "shake_the_points", "widen_the_margin",
    "soft_margin", "descent", "smo_steps", "lift", "own_transform", "similarity", "bumps",
    "c_and_gamma",
}  # fmt: skip
GIVEN = {"labs", "np", *vars(builtins)}
"""The names that live/kernel.py gives a cell."""
NEEDS_NOTEBOOK = """```{container} lab-note
A picture of the lab. Its controls need the notebook:
[run the course](/index.md#running-the-course).
```"""
LIVE = (
    '<div class="live-lab" data-code="{}"><p class="lab-note" role="status">A picture of the lab.'
    " Its controls need JavaScript, and this page on a web server.</p></div>"
)
NO_NPM = "The labs are only pictures, because npm was not found. Install Node.js and build again."


def with_its_lab(cell: NotebookNode) -> list[NotebookNode]:
    shown = [output.get("data", {}).get("text/plain") for output in cell.get("outputs", [])]
    if STILL not in shown:
        return [cell]
    live = len(shown) == 1 and can_go_live(cell.source) and runtime.can_be_had()
    return [cell, new_markdown_cell(_live(cell.source) if live else NEEDS_NOTEBOOK)]


def can_go_live(source: str) -> bool:
    """The cell must stand alone, since the cells above it are not run."""
    try:
        tree, names = ast.parse(source), symtable(source, "cell", "exec")
    except SyntaxError:  # a magic
        return False
    made = {name.get_name() for name in names.get_symbols() if name.is_assigned()}
    used = set()
    for node in ast.walk(tree):
        match node:
            case ast.Import() | ast.ImportFrom():
                return False
            case ast.Attribute(ast.Name("labs"), lab):
                used.add(lab)
            # One's own data needs pandas, and one's own trainer a thread to watch it.
            case ast.Call(ast.Attribute(_, "playground"), data, settings) if data or any(
                setting.arg in (None, "X", "train") for setting in settings
            ):
                return False
    return bool(used) and used <= LIVE_LABS and _globals_of(names) <= made | GIVEN


def _globals_of(table: SymbolTable) -> set[str]:
    own = {name.get_name() for name in table.get_symbols() if name.is_global()}
    return own.union(*map(_globals_of, table.get_children()))


def _live(code: str) -> str:
    return LIVE.format(escape(code).replace("\n", "&#10;"))  # a blank line would end the HTML


def require_known_labs(material: dict[str, bytes]) -> None:
    """Before the build, which would name a scratch file and go on."""
    for place in (place for place in material if place.endswith(".md")):
        text = material[place].decode(errors="replace")
        for name in re.findall(r"(?m)^\s*```+\{lab\}(.*)", text):
            if name.strip() not in LIVE_LABS:
                raise ValueError(
                    f"{place} asks for the lab {name.strip()!r}. Give one of these, with no "
                    f"settings: {', '.join(sorted(LIVE_LABS))}."
                )


class LabDirective(SphinxDirective):
    """```{lab} NAME``` shows one of LIVE_LABS on a page that is not a notebook."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        if (name := self.arguments[0]) not in LIVE_LABS:
            raise self.error(f"Give one of {', '.join(sorted(LIVE_LABS))}.")
        write_whole(Path(self.env.srcdir, f"lab_{name}.png"), getattr(labs, name)()._png(dpi=100))
        picture = nodes.image(uri=f"/lab_{name}.png", alt=f"The lab {name.replace('_', ' ')}")
        cell = nodes.container("", nodes.container("", picture, classes=["cell_output"]))
        if not runtime.can_be_had():
            return [cell, *self.parse_text_to_nodes(NEEDS_NOTEBOOK)]
        return [cell, nodes.raw("", _live(f"labs.{name}()"), format="html")]


def _write_live_folder(app: Sphinx) -> None:
    """Every address in it ends with one digest, so that a browser never mixes two builds."""
    sources = [file for file in runtime.LIVE.iterdir() if file.suffix in (".js", ".css", ".txt")]
    written = {file.name: file.read_bytes() for file in sorted(sources)}
    written["canvas.js"] = str(Canvas._esm).encode()
    written["labs.css"] = str(Canvas._css).encode() + written["labs.css"]
    if runtime.can_be_had():
        written |= runtime.served()
    else:
        print(NO_NPM)
    version = app.config["live_version"] = sha256(b"".join(written.values())).hexdigest()[:12]
    written["../playground.html"] = (runtime.LIVE / "playground.html").read_bytes()
    for name, content in written.items():
        text = name.endswith((".js", ".html"))
        stamped = content.replace(b"?VERSION", f"?{version}".encode()) if text else content
        write_whole(Path(app.outdir, "live", name), stamped)


def _load_labs(app: Sphinx, _: str, __: str, context: dict[str, Any], ___: object) -> None:
    if 'class="live-lab"' in context.get("body", ""):
        folder, version = context["pathto"]("live", 1), app.config["live_version"]
        context["body"] += (
            f'<link rel="stylesheet" href="{folder}/labs.css?{version}">'
            f'<script type="module" src="{folder}/lecture.js?{version}"></script>'
        )


def setup(app: Sphinx) -> None:
    app.add_directive("lab", LabDirective)
    app.add_config_value("live_version", "", "html")
    app.connect("builder-inited", _write_live_folder)
    app.connect("html-page-context", _load_labs)
