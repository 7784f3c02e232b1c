"""Lectures and assignments link to one another, and a class may be given only some of them."""

import posixpath
import re
from collections.abc import Collection
from urllib.parse import unquote

from nbformat import NotebookNode

CODE_OR_LINK = re.compile(
    r"(?P<ticks>`+)(?s:.+?)(?P=ticks)"
    r"|(?P<picture>!?)\[(?P<words>[^\[\]]*)\]"
    r"\((?P<path>[\w./%-]+\.[A-Za-z]\w*)(?P<anchor>#[^)]*)?\)"
)
IN_THE_COURSE = re.compile(r"^\.\./(?:source|release)/[^/]+/")
"""Where an instructor finds an assignment, seen from lectures/."""


def mend_links(notebook: NotebookNode, place: str, present: Collection[str]) -> set[str]:
    """Returns the targets that are not present. In prose, such a link's words stay. A saved
    output goes whole, since running the cell makes a true one."""
    here, dead = posixpath.dirname(place), set()

    def mended(link: re.Match[str]) -> str:
        if link["ticks"]:
            return link[0]
        written = posixpath.normpath(posixpath.join(here, link["path"]))
        if unquote(target := IN_THE_COURSE.sub("assignments/", written)) not in present:
            dead.add(unquote(target))
            return link["words"]
        path = link["path"] if target == written else posixpath.relpath(target, here or ".")
        return f"{link['picture']}[{link['words']}]({path}{link['anchor'] or ''})"

    def sound(output: NotebookNode) -> bool:
        text = output.get("data", {}).get("text/markdown", "")
        return CODE_OR_LINK.sub(mended, text) == text

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = CODE_OR_LINK.sub(mended, cell.source)
        elif cell.cell_type == "code":
            cell.outputs = list(filter(sound, cell.outputs))
    return dead
