"""A student's work, carried into a newer version of its assignment."""

import json
from collections.abc import Container
from copy import deepcopy
from uuid import uuid4

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from course_lib._course.files import digest
from course_lib._course.homework.assignment import Assignment, defined_in, grade_id, marking
from course_lib._course.notebook.reading import as_released
from course_lib._course.notebook.rebuild import CHECK_LINE, Rebuilt, Slot


def cell_digest(cell: NotebookNode) -> str:
    """Of what a person can change in a cell, and running it does not."""
    marks = [cell.metadata.get(key) or None for key in ("slideshow", "tags")]
    content = cell.cell_type, cell.source, cell.get("attachments") or None, marks
    return digest(json.dumps(content, sort_keys=True).encode())[:12]


class Carried(Rebuilt):
    """Cells are matched as the grader matches them. But this notebook is for the student, so it
    has the new version's order, and their own cells whole, with their outputs."""

    def __init__(self, old: NotebookNode, assignment: Assignment, ours: Container[str]) -> None:
        """`ours` has the digests of the cells that earlier versions came with."""
        self._ours, self._old = ours, old
        self.news: list[str] = []
        work = deepcopy(old)
        for cell in work.cells:
            cell.setdefault("id", "")
        super().__init__(work, assignment)
        self.notebook.metadata = old.metadata or self.notebook.metadata
        self.notebook.cells = self._arranged()
        taken = {""}
        for cell in self.notebook.cells:
            if cell.get("id", "") in taken:
                cell.id = uuid4().hex[:8]
            taken.add(cell.id)

    @property
    def only_the_title(self) -> bool:
        """Whether no more has changed than the first cell, which gives the due date."""
        title = cell_digest(next(iter(self._released.values())))
        before, after = ([*map(cell_digest, each.cells)] for each in (self._old, self.notebook))
        pairs = zip(before, after, strict=False)
        return len(before) == len(after) and all(new in (old, title) for old, new in pairs)

    def _untouched(self, cell: NotebookNode) -> bool:
        return as_released(cell) or cell_digest(cell) in self._ours

    def _identify(self, notebook: NotebookNode) -> None:
        super()._identify(notebook)
        self._slots = [s for s in self._slots if s.name or not self._untouched(s.cell)]

    def _put_back(self, name: str, cell: NotebookNode) -> None:
        new = self._released[name]
        if name in self._answers:
            if as_released(cell):
                cell.source = new.source
        elif cell.source.strip() != new.source.strip() and not self._untouched(cell):
            own = NotebookNode(cell, source=CHECK_LINE.sub("", cell.source), id="")
            self._slots.append(Slot("", own))

    def _find_writing(self) -> None:
        """Notes below an unanswered question stay notes."""

    def _gather(self, into: Slot, parts: list[Slot]) -> None:
        if pictures := {k: v for s in parts for k, v in s.cell.get("attachments", {}).items()}:
            into.cell.attachments = pictures
        super()._gather(into, parts)

    def _restore_missing(self) -> None:
        """`_arranged` does that."""

    def _arranged(self) -> list[NotebookNode]:
        """Each cell of the student's own stays below the released cell that it followed."""
        below: dict[str, list[NotebookNode]] = {name: [] for name in ("", *self._released)}
        last: list[NotebookNode] = []
        above = ""
        for slot in self._slots:
            above, cell = slot.name or above, slot.cell
            if slot.name:
                continue
            place = below[above]
            if marking(cell).get("solution") and grade_id(cell) not in self._released:
                self.news.append(f"{grade_id(cell)} was removed. Your answer is kept as a note.")
                # Other answers may call code, but writing could be taken for another answer.
                place = place if cell.cell_type == "code" else last
                note = f"**Your answer to `{grade_id(cell)}`, which is no longer marked:**"
                place.append(new_markdown_cell(note))
            theirs = cell.metadata.keys() - {"nbgrader", "editable", "deletable"}
            place.append(NotebookNode(cell, metadata={key: cell.metadata[key] for key in theirs}))
        cells = below[""]
        for name in self._released:
            cells += [*self._renewed(name), *below[name]]
        return cells + last

    def _renewed(self, name: str) -> list[NotebookNode]:
        new, slot, notes = deepcopy(self._released[name]), self._slot(name), []
        if slot is None:
            done = {f for s in self._slots if s.name in self._answers for f in defined_in(s.cell)}
            if name in self._answers and done & set(defined_in(new)):
                new = new_code_cell(id=new.get("id", ""), metadata=new.metadata)  # done elsewhere
            elif name in self._answers:
                self.news.append(f"{name} is new.")
            return [new]
        if name in self._answers and not self._blank(slot):
            stub = marking(slot.cell).get("checksum")
            if new.cell_type == "code" and stub not in (None, marking(new).get("checksum")):
                self.news.append(f"{name} has new starting code, which is shown above your answer.")
                note = (
                    f"**The starting code has changed. It is now:**\n\n```python\n{new.source}\n```"
                )
                notes.append(new_markdown_cell(note))
            new.source = slot.cell.source
            if new.cell_type != "code" and slot.cell.get("attachments"):
                new.attachments = slot.cell.attachments
        elif name.endswith("_text") and new.source != slot.cell.source:
            task = name.removesuffix("_text")
            if task in self._answers and self._untouched(slot.cell):
                self.news.append(f"The text of {task} has changed.")
        if new.cell_type == slot.cell.cell_type == "code" and new.source == slot.cell.source:
            new.outputs = slot.cell.get("outputs", [])
            new.execution_count = slot.cell.get("execution_count")
        return [*notes, new]
