"""A sound notebook from the released one and a student's cells, in the student's order."""

import re
from copy import deepcopy
from dataclasses import dataclass, field

from nbformat import NotebookNode
from nbformat.v4 import new_notebook

from course_lib._course.homework.assignment import Assignment, defined_in, grade_id, marking
from course_lib._course.notebook.cells import own_cell

CHECK_LINE = re.compile(r"(?m)^check\(.*\)\s*$")


@dataclass
class Rebuilt:
    notebook: NotebookNode
    answered: int
    blank: set[str]
    """The answers' cells that are empty, or as they were released."""
    repairs: list[str]
    doubtful: list[str]
    """Written answers that could not be found. A person must look before they count as blank."""


@dataclass(eq=False)
class _Slot:
    name: str
    """The released cell that this is, or "" for one that the student added."""
    cell: NotebookNode


def rebuild(notebook: NotebookNode, assignment: Assignment) -> Rebuilt:
    return _Mender(assignment).mend(notebook)


def described(cell: NotebookNode) -> str:
    first_line = cell.source.strip().partition("\n")[0]
    return f"The cell that begins `{first_line[:50]}`"


@dataclass
class _Mender:
    assignment: Assignment
    slots: list[_Slot] = field(default_factory=list)
    repairs: list[str] = field(default_factory=list)
    doubtful: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        cells = self.assignment.notebook.cells
        self.released = {grade_id(cell) or f"cell {n}": cell for n, cell in enumerate(cells)}
        self.functions = self.assignment.functions
        self.answers = [
            name for name, cell in self.released.items() if marking(cell).get("solution")
        ]

    def mend(self, notebook: NotebookNode) -> Rebuilt:
        self._identify(notebook)
        self._resolve_copies()
        self._find_functions()
        self._find_writing()
        self._restore_missing()
        self._move_tests_down()
        blank = {s.name for s in self.slots if s.name in self.answers and self._blank(s)}
        cells = [self._finished(slot, place) for place, slot in enumerate(self.slots)]
        mended = new_notebook(metadata=self.assignment.notebook.metadata)
        mended.cells = cells
        repairs = list(dict.fromkeys(self.repairs))
        return Rebuilt(mended, len(self.answers) - len(blank), blank, repairs, self.doubtful)

    def _identify(self, notebook: NotebookNode) -> None:
        by_id = {cell.get("id"): name for name, cell in self.released.items()}
        by_text = {_words(cell): name for name, cell in self.released.items()}
        marked = set(map(grade_id, notebook.cells))
        for cell in notebook.cells:
            name = grade_id(cell) if grade_id(cell) in self.released else ""
            if not name and (guess := by_id.get(cell.id) or by_text.get(_words(cell))):
                name = "" if guess in marked else guess
                if name and grade_id(self.released[name]):
                    self.repairs.append(
                        "Cells had lost their metadata, and were matched by content."
                    )
            if name:
                self._put_back(name, cell)
            self.slots.append(_Slot(name, cell))

    def _put_back(self, name: str, cell: NotebookNode) -> None:
        """Code that a student has put into a read-only cell still runs, before the original."""
        was = self.released[name]
        if was.cell_type == "code" != cell.cell_type:
            self._note(name, "had become text, and was made code again.")
            cell.cell_type = "code"
        if name not in self.answers and cell.cell_type == "code" and _words(cell) != _words(was):
            self._note(name, "is read-only, and had been edited. Both versions were run.")
            own = deepcopy(cell)
            own.source = CHECK_LINE.sub("", own.source)
            self.slots.append(_Slot("", own))

    def _resolve_copies(self) -> None:
        for name in self.released:
            copies = [slot for slot in self.slots if slot.name == name]
            if len(copies) < 2:
                continue
            self._note(name, f"was there {len(copies)} times.")
            runs_last = name in self.answers or marking(self.released[name]).get("grade")
            kept = copies[-1 if runs_last else 0]
            if self.released[name].cell_type != "code" and name in self.answers:
                self._gather(kept, [slot for slot in copies if not self._blank(slot)])
            for slot in copies:
                if slot is not kept and slot in self.slots:
                    if name in self.answers and not self._blank(slot):
                        slot.name = ""
                    else:
                        self.slots.remove(slot)

    def _find_functions(self) -> None:
        """An answer's cell is lost or blank, and the function is defined in another."""
        for function, name in self.functions.items():
            own = self._slot(name)
            elsewhere = [s for s in self.slots if s is not own and function in defined_in(s.cell)]
            if elsewhere and (own is None or self._blank(own)):
                self.repairs.append(f"{function} was found in another cell than its own.")
                if own:
                    self.slots.remove(own)
                elsewhere[-1].name = elsewhere[-1].name or name

    def _find_writing(self) -> None:
        """The same for a written answer, which is then what follows its question."""
        names = list(self.released)
        for name in self.assignment.written:
            own, question = self._slot(name), self._slot(names[names.index(name) - 1])
            if own and not self._blank(own):
                continue
            start = own if question is None else question
            added = (
                [s for s in self._added_after(start, own) if s.cell.source.strip()] if start else []
            )
            if added:
                self._note(name, "was found beside its question.")
                added[0].name = name
                self._gather(added[0], added)
                self.slots = [slot for slot in self.slots if slot is not own]
            elif own is None:
                self._note(name, "was not found.")
                self.doubtful.append(name)

    def _restore_missing(self) -> None:
        place = 0
        for name, cell in self.released.items():
            if slot := self._slot(name):
                place = self.slots.index(slot) + 1
                continue
            restored = deepcopy(cell)
            if cell.cell_type == "code":
                self._note(name, "was missing.")
                if name in self.answers:  # its stub could override a definition elsewhere
                    restored.source = ""
            if marking(cell).get("grade") and place:
                place += len(self._added_after(self.slots[place - 1]))
            self.slots.insert(place, _Slot(name, restored))
            place += 1

    def _move_tests_down(self) -> None:
        """A test must follow the answers that precede it in the released notebook."""
        answers: list[str] = []
        for name, cell in self.released.items():
            if name in self.answers:
                answers = [name]
            elif marking(cell).get("grade") and answers and (test := self._slot(name)):
                wanted = {f for f, home in self.functions.items() if home in answers}
                defining = [s for s in self.slots if wanted & set(defined_in(s.cell))]
                own = self._slot(answers[0])
                last = own if own in defining or not defining else defining[-1]
                if last and self.slots.index(test) < self.slots.index(last):
                    self._note(name, "was above its answer, and was moved below it.")
                    self.slots.remove(test)
                    self.slots.insert(
                        self.slots.index(last) + 1 + len(self._added_after(last)), test
                    )

    def _note(self, name: str, what: str) -> None:
        cell = self.released[name]
        if name in self.assignment.written:
            called = f"The written answer {name}"
        elif name in self.answers:
            called = f"The answer cell of {name}"
        elif marking(cell).get("grade"):
            called = f"The check of {name.removesuffix('_test')}"
        else:
            called = described(cell)
        self.repairs.append(f"{called} {what}")

    def _slot(self, name: str) -> _Slot | None:
        return next((slot for slot in self.slots if slot.name == name), None)

    def _added_after(self, slot: _Slot, passing: _Slot | None = None) -> list[_Slot]:
        following = [
            each for each in self.slots[self.slots.index(slot) + 1 :] if each is not passing
        ]
        return following[: next((n for n, each in enumerate(following) if each.name), None)]

    def _gather(self, into: _Slot, parts: list[_Slot]) -> None:
        into.cell.source = "\n\n".join(dict.fromkeys(slot.cell.source for slot in parts))
        self.slots = [slot for slot in self.slots if slot is into or slot not in parts]

    def _blank(self, slot: _Slot) -> bool:
        return _words(slot.cell) in ("", _words(self.released[slot.name]))

    def _finished(self, slot: _Slot, place: int) -> NotebookNode:
        if not slot.name:
            cell = own_cell(slot.cell, slot.cell.cell_type)
        elif slot.name not in self.answers:
            cell = deepcopy(self.released[slot.name])
        else:
            was = self.released[slot.name]
            unwritten = self._blank(slot) and slot.name in self.assignment.written
            cell = deepcopy(was) if unwritten else own_cell(slot.cell, was.cell_type)
            cell.metadata = deepcopy(was.metadata)
        cell.id = f"cell-{place}"
        return cell


def _words(cell: NotebookNode) -> str:
    return " ".join(cell.source.split())
