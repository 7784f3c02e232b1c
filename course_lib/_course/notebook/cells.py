"""A student's cell, with nothing left in it that could act in the instructor's browser."""

import json
import re

from nbformat import NotebookNode, from_dict

TAG = re.compile(r"<(?=[A-Za-z/!?])")
MAX_PICTURES = 20 * 10**6


def own_cell(cell: NotebookNode, cell_type: str) -> NotebookNode:
    made = {"cell_type": cell_type, "metadata": {}, "source": cell.source}
    if cell_type == "code":
        return from_dict(made | {"outputs": [], "execution_count": None})
    # Formgrader renders HTML in Markdown. A space makes a tag text, and leaves $a<b$ as it was.
    made["source"] = TAG.sub("< ", cell.source)
    if pictures := _pictures(cell.get("pictures", "null")):
        made["attachments"] = pictures
    return from_dict(made)


def _pictures(text: str) -> dict[str, dict[str, str]]:
    """Pasted photographs and drawings, but no SVG, which can hold a script."""
    attachments = json.loads(text) if len(text) < MAX_PICTURES else None
    kept = {}
    for name, bundle in attachments.items() if isinstance(attachments, dict) else ():
        for kind in "image/png", "image/jpeg":
            data = bundle.get(kind) if isinstance(bundle, dict) else None
            if (
                isinstance(data, str)
                and name.isprintable()
                and re.fullmatch(r"[\w+/=\s]*", data, re.A)
            ):
                kept[name] = {kind: data}
    return kept
