"""What the search finds. static/excerpts.js decides how that is shown."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

IMPORT_GUARD = "course_lib is not installed"


def _leave_out(_: Sphinx, doctree: nodes.document) -> None:
    """TeX's commands are not words, every notebook has the guard, and the contents are a menu."""
    for node in doctree.findall(nodes.Element):
        guard = isinstance(node, nodes.literal_block) and IMPORT_GUARD in node.astext()
        menu = "toctree-wrapper" in node["classes"]
        if guard or menu or isinstance(node, nodes.math | nodes.math_block):
            node["classes"].append("no-search")


def _add_scripts(app: Sphinx, page: str, _: str, context: dict[str, Any], __: object) -> None:
    if page == "search":
        app.add_js_file("excerpts.js", defer="defer")
        context["has_maths_elements"] = True


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _leave_out)
    app.connect("html-page-context", _add_scripts, priority=400)  # before MathJax's
