"""A sound notebook from the released one and a student's cells, in the student's order."""

import re
from collections.abc import Container
from copy import deepcopy
from dataclasses import dataclass
from itertools import pairwise, takewhile

from nbformat import NotebookNode
from nbformat.v4 import new_notebook

from course_lib._course.homework.assignment import Assignment, defined_in, grade_id, marking

CHECK_LINE = re.compile(r"(?m)^check\(.*\)\s*$")
HTML_TAG = re.compile(r"<(?=[A-Za-z/!?])")


@dataclass(eq=False)
class Slot:
    name: str
    """The released cell that this is, or "" for one that the student added."""
    cell: NotebookNode


class Rebuilt:
    def __init__(self, notebook: NotebookNode, assignment: Assignment) -> None:
        cells = assignment.notebook.cells
        self._released = {grade_id(cell) or f"cell {n}": cell for n, cell in enumerate(cells)}
        self._answers = {grade_id(cell) for cell in cells if marking(cell).get("solution")}
        self._functions, self._written = assignment.functions, assignment.written
        self._slots: list[Slot] = []
        self.repairs: list[str] = []
        self.doubtful: list[str] = []
        """Written answers that were not found. A person must look before they count as blank."""
        self._identify(notebook)
        self._resolve_copies()
        self._find_functions()
        self.missing = [name for name in self._released if not self._slot(name)]
        """The released cells that the notebook lacks."""
        self._find_writing()
        self._restore_missing()
        self._move_tests_down()
        self.repairs = list(dict.fromkeys(self.repairs))
        self.blank = {s.name for s in self._slots if s.name in self._answers and self._blank(s)}
        """The answers' cells that are empty, or as they were released."""
        self.answered = len(self._answers) - len(self.blank)
        self.notebook = new_notebook(metadata=assignment.notebook.metadata)
        self.notebook.cells = [self._finished(slot, n) for n, slot in enumerate(self._slots)]

    def _identify(self, notebook: NotebookNode) -> None:
        by_id = {cell.get("id"): name for name, cell in self._released.items()}
        by_text = {_words(cell): name for name, cell in self._released.items()}
        marked = set(map(grade_id, notebook.cells))
        for cell in notebook.cells:
            name = grade_id(cell)
            if name not in self._released:
                guess = by_id.get(cell.id) or by_text.get(_words(cell), "")
                name = "" if guess in marked else guess
                if name and grade_id(self._released[name]):
                    self.repairs += ["Cells had lost their metadata, and were matched by content."]
            if name:
                self._put_back(name, cell)
            self._slots.append(Slot(name, cell))

    def _put_back(self, name: str, cell: NotebookNode) -> None:
        """Code that a student has put into a read-only cell still runs, before the original."""
        was = self._released[name]
        if was.cell_type == "code" != cell.cell_type:
            self._note(name, "had become text, and was made code again.")
            cell.cell_type = "code"
        if name not in self._answers and cell.cell_type == "code" and _words(cell) != _words(was):
            if not cell.get("unedited"):  # or else it is from another edition of the assignment
                self._note(name, "is read-only, and had been edited. Both versions were run.")
            own = NotebookNode(cell, source=CHECK_LINE.sub("", cell.source))
            self._slots.append(Slot("", own))

    def _resolve_copies(self) -> None:
        """Of an answer or a test the last copy counts, but no copy of an answer is lost."""
        for name, was in self._released.items():
            if len(copies := [slot for slot in self._slots if slot.name == name]) < 2:
                continue
            self._note(name, f"was there {len(copies)} times.")
            answers = [slot for slot in copies if name in self._answers and not self._blank(slot)]
            kept = copies.pop(-1 if name in self._answers or marking(was).get("grade") else 0)
            self._remove([slot for slot in copies if slot not in answers])
            for slot in copies:
                slot.name = ""
            if answers and was.cell_type != "code":
                self._gather(kept, answers)

    def _find_functions(self) -> None:
        """An answer's cell is lost or blank, and the function is defined in another."""
        for function, name in self._functions.items():
            own = self._slot(name)
            elsewhere = [s for s in self._slots if s is not own and function in defined_in(s.cell)]
            if elsewhere and (own is None or self._blank(own)):
                self.repairs.append(f"{function} was found in another cell than its own.")
                self._remove([own])
                elsewhere[-1].name = elsewhere[-1].name or name

    def _find_writing(self) -> None:
        """The same for a written answer, which is then what follows its question."""
        for question, name in pairwise(["no question", *self._released]):
            own = self._slot(name)
            if name not in self._written or (own and not self._blank(own)):
                continue
            following = self._added_after(self._slot(question) or own, passing=own)
            if added := [slot for slot in following if slot.cell.source.strip()]:
                self._note(name, "was found beside its question.")
                added[0].name = name
                self._gather(added[0], added)
                self._remove([own])
            elif own is None:
                self._note(name, "was not found.")
                self.doubtful.append(name)

    def _restore_missing(self) -> None:
        above, released = None, list(self._released.values())
        for place, (name, was) in enumerate(self._released.items()):
            if (slot := self._slot(name)) is None:
                slot = Slot(name, deepcopy(was))
                if was.cell_type == "code":
                    if any(marking(cell).get("grade") for cell in released[place:]):
                        self._note(name, "was missing.")  # below the last points, it is no loss
                    if name in self._answers:  # its stub could override a definition elsewhere
                        slot.cell.source = ""
                self._insert(slot, above)
            above = slot

    def _move_tests_down(self) -> None:
        """A test must follow the answer that precedes it in the released notebook."""
        answer = None
        for name, was in self._released.items():
            if name in self._answers:
                answer = self._slot(name)
            elif marking(was).get("grade") and answer and (test := self._slot(name)):
                wanted = {f for f, home in self._functions.items() if home == answer.name}
                defining = [s for s in self._slots if wanted & set(defined_in(s.cell))]
                last = answer if answer in defining or not defining else defining[-1]
                if self._slots.index(test) < self._slots.index(last):
                    self._note(name, "was above its answer, and was moved below it.")
                    self._remove([test])
                    self._insert(test, last)

    def _finished(self, slot: Slot, place: int) -> NotebookNode:
        """With nothing left in it that could act in the instructor's browser."""
        own, was = slot.cell, self._released.get(slot.name)
        unwritten = slot.name in self._written and self._blank(slot)
        if was and (unwritten or slot.name not in self._answers):
            return NotebookNode(deepcopy(was), id=f"cell-{place}")
        kind, metadata = (was or own).cell_type, deepcopy(was.metadata) if was else NotebookNode()
        cell = NotebookNode(cell_type=kind, id=f"cell-{place}", metadata=metadata)
        if kind == "code":
            cell.update(source=own.source, outputs=[], execution_count=None)
        else:  # Formgrader renders HTML. A space makes a tag text, and leaves $a<b$ as it was.
            cell.source = HTML_TAG.sub("< ", own.source)
            if own.get("attachments"):
                cell.attachments = own.attachments
        return cell

    def _note(self, name: str, what: str) -> None:
        if name in self._written:
            called = f"The written answer {name}"
        elif name in self._answers:
            called = f"The answer cell of {name}"
        elif marking(self._released[name]).get("grade"):
            called = f"The check of {name.removesuffix('_test')}"
        else:
            called = described(self._released[name])
        self.repairs.append(f"{called} {what}")

    def _slot(self, name: str) -> Slot | None:
        return next((slot for slot in self._slots if slot.name == name), None)

    def _blank(self, slot: Slot) -> bool:
        return _words(slot.cell) in ("", _words(self._released[slot.name]))

    def _added_after(self, slot: Slot | None, passing: Slot | None = None) -> list[Slot]:
        following = self._slots[self._slots.index(slot) + 1 :] if slot else []
        return list(takewhile(lambda s: not s.name, (s for s in following if s is not passing)))

    def _insert(self, slot: Slot, above: Slot | None) -> None:
        """A cell that carries points also goes below what the student has added there."""
        added = self._added_after(above) if marking(self._released[slot.name]).get("grade") else []
        self._slots.insert(self._slots.index(above) + 1 + len(added) if above else 0, slot)

    def _remove(self, slots: Container[Slot | None]) -> None:
        self._slots = [slot for slot in self._slots if slot not in slots]

    def _gather(self, into: Slot, parts: list[Slot]) -> None:
        into.cell.source = "\n\n".join(dict.fromkeys(slot.cell.source for slot in parts))
        self._remove([slot for slot in parts if slot is not into])


def described(cell: NotebookNode) -> str:
    first_line = cell.source.strip().partition("\n")[0]
    return f"The cell that begins `{first_line[:50]}`"


def _words(cell: NotebookNode) -> str:
    return " ".join(cell.source.split())
