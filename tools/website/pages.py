"""The notebooks as the site shows them, and its first page."""

import re
from pathlib import Path

import nbformat
from nbformat.v4 import new_markdown_cell

from course_lib._course.contents import FIRST_LECTURE, in_teaching_order
from course_lib._course.files import write_whole
from tools.website.labs import with_its_lab
from tools.website.questions import review_page, with_its_questions

INDEX = "index.md"
TITLE = re.compile(r"(?m)^# ")
LECTURE = re.compile(r"\d\d_[^/]*")
FOLDERS = {"assignments": "Assignments", "reference": "Reference"}


def write_pages(material: dict[str, bytes], practiced: list[str], folder: Path) -> None:
    """Each notebook or Markdown file becomes a page, and any other file a download.

    `practiced` is the numbers of the lectures that have questions.
    """
    review = "practice"
    while {f"{review}.md", f"{review}.ipynb"} & material.keys():  # a course's own keeps its name
        review += "_"
    if practiced:
        material = material | {f"{review}.md": review_page(practiced).encode()}
    for place, content in material.items():
        if place.endswith(".ipynb"):
            notebook = nbformat.reads(content.decode("utf-8-sig"), 4)
            notebook.cells = [
                shown for cell in notebook.cells for shown in with_its_questions(cell, practiced)
            ]
            notebook.cells = [shown for cell in notebook.cells for shown in with_its_lab(cell)]
            if not any(
                c.cell_type == "markdown" and TITLE.search(c.source) for c in notebook.cells
            ):
                notebook.cells.insert(0, new_markdown_cell(f"# {Path(place).stem}"))  # to be listed
            content = nbformat.writes(notebook).encode()
        elif place.endswith(".md") and not TITLE.search(content.decode("utf-8-sig", "replace")):
            content = f"# {Path(place).stem}\n\n".encode() + content
        write_whole(folder / place, content)
    own = (folder / INDEX).read_text("utf-8-sig", "replace") if INDEX in material else ""
    write_whole(folder / INDEX, _index(sorted(material.keys() - {INDEX}), own))


def _index(places: list[str], opening: str) -> str:
    """A course's own index.md takes the place of our opening."""
    pages = [place for place in places if place.endswith((".ipynb", ".md"))]
    lectures = sorted(filter(LECTURE.fullmatch, pages), key=lambda p: in_teaching_order(p[:2]))
    parts = {"Course": [], "Lectures": lectures, "Assignments": [], "Reference": []}
    for page in pages:
        if page not in lectures:
            parts[FOLDERS.get(page.partition("/")[0], "Course")].append(page)
    text = Path(__file__).with_name(INDEX).read_text("utf-8")
    if opening:
        text = f"{opening}\n\n{text[text.index('## Running') :]}"
    if FIRST_LECTURE not in pages:
        text = text.replace(f" Begin at [lecture 00]({FIRST_LECTURE}).", "")
    for caption, listed in parts.items():
        if listed:
            text += "\n".join(
                ["\n```{toctree}", f":caption: {caption}", ":maxdepth: 1\n", *listed, "```\n"]
            )
    if files := [place for place in places if place not in pages]:
        text += "\n## Files\n\n" + "".join(f"- {{download}}`{file}`\n" for file in files)
    return text
