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


def mend_text(text: str, place: str, present: Collection[str], dead: set[str]) -> str:
    """Of a link whose target is not present, the words stay, and the target joins `dead`."""
    here = posixpath.dirname(place)

    def mended(link: re.Match[str]) -> str:
        if link["ticks"]:
            return link[0]
        written = posixpath.normpath(posixpath.join(here, link["path"]))
        if unquote(target := IN_THE_COURSE.sub("assignments/", written)) not in present:
            dead.add(unquote(target))
            return link["words"]
        path = link["path"] if target == written else posixpath.relpath(target, here or ".")
        return f"{link['picture']}[{link['words']}]({path}{link['anchor'] or ''})"

    return CODE_OR_LINK.sub(mended, text)


def mend_links(
    notebook: NotebookNode, place: str, present: Collection[str], dead: set[str]
) -> None:
    """A saved output with a dead link goes whole, since running the cell makes a true one."""

    def sound(output: NotebookNode) -> bool:
        text = output.get("data", {}).get("text/markdown", "")
        return mend_text(text, place, present, dead) == text

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = mend_text(cell.source, place, present, dead)
        elif cell.cell_type == "code":
            cell.outputs = list(filter(sound, cell.outputs))
