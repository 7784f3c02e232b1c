"""A lecture links to every assignment, and a class may be given only some of them."""

import posixpath
import re
from collections.abc import Collection
from copy import deepcopy

from nbformat import NotebookNode

LINK = re.compile(r"\[([^\[\]]*)\]\(([\w./-]+\.ipynb)(?:#[^)]*)?\)")


def drop_dead_links(notebook: NotebookNode, place: str, present: Collection[str]) -> bool:
    """In prose, the link's words stay. A saved output goes whole, since running the cell makes a
    true one. Returns whether there were any."""

    def kept(link: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(place), link[2]))
        return link[0] if target in present else link[1]

    def sound(output: NotebookNode) -> bool:
        text = output.get("data", {}).get("text/markdown", "")
        return LINK.sub(kept, text) == text

    before = deepcopy(notebook)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = LINK.sub(kept, cell.source)
        elif cell.cell_type == "code":
            cell.outputs = list(filter(sound, cell.outputs))
    return notebook != before
