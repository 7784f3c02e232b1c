"""The learner's own copy of the notebooks."""

from contextlib import suppress
from dataclasses import asdict, dataclass, field
from datetime import date
from pathlib import Path, PurePosixPath

import nbformat
from click import echo
from nbformat import NotebookNode

from course_lib._course import contents
from course_lib._course.contents import RECORD
from course_lib._course.files import (
    EARLIER,
    digest,
    in_folder,
    read_stored,
    write_stored,
    write_whole,
)
from course_lib._course.homework.assignment import Assignment, grade_id, marking
from course_lib._course.notebook.carrying import Carried, cell_digest
from course_lib._course.notebook.reading import as_released

DEFAULT_FOLDER = "my-course"


@dataclass
class Record:
    sha256: dict[str, str] = field(default_factory=dict)
    """Of each file, as it was last copied."""
    versions: dict[str, list[list[str]]] = field(default_factory=dict)
    """Of each notebook, the digests of the cells of every version that has been here."""

    def add(self, name: str, cells: list[NotebookNode]) -> None:
        if (version := _version(cells)) not in self.versions.setdefault(name, []):
            self.versions[name].append(version)

    def ours(self, name: str) -> set[str]:
        return {cell for version in self.versions.get(name, []) for cell in version}

    def only_run(self, name: str, notebook: NotebookNode | None) -> bool:
        if notebook is None or _has_answers(notebook):
            return False
        written = [cell for cell in notebook.cells if cell.source.strip()]
        return _version(written) in self.versions.get(name, [])

    def is_earlier(self, name: str, notebook: NotebookNode, latest: NotebookNode) -> bool:
        """By its cells, since an editor that had it open may have saved it over the new one."""
        current = set(_version(latest.cells))
        found = set(_version(notebook.cells)) & (self.ours(name) | current)
        return any(len(found ^ {*v}) < len(found ^ current) for v in self.versions.get(name, []))


def read_record(folder: Path) -> Record:
    def build(sha256: dict[str, str], versions: dict[str, list[list[str]]] | None = None) -> Record:
        return Record(dict(sha256), {name: [*map(list, v)] for name, v in (versions or {}).items()})

    return read_stored(folder / RECORD, build) or Record()


def copy_notebooks(folder: Path) -> bool:
    """Bring the folder up to date, and lose none of the learner's work. False if a file resisted.

    Each step is one whole write, and a step that is done again changes nothing.
    """
    copy, sources = _Copy(folder), contents.handed_out()
    dropped = copy.record.sha256.keys() - sources.keys()
    # These go first: where case does not count, a new file may have the name of one.
    names = [*(file.name for file in in_folder(folder) if file.name in dropped), *sources]
    failed = []
    for name in names:
        try:
            copy.bring(name, sources[name].read_bytes()) if name in sources else copy.drop(name)
        except OSError as error:
            failed.append(f"{name}: {error.strerror or error}")
    for name in dropped - (set(names) - set(copy.removed)):
        del copy.record.sha256[name]
    copy.save()
    echo(f"Your notebooks are in {folder} ({copy.new} new, {copy.updated} updated).")
    _show("These are no longer in the course, and were removed:", copy.removed)
    _show(
        "These have a newer version, but you have changed yours, so they were kept.\n"
        "To get a newer one, rename yours and run this again.",
        copy.outdated,
    )
    _show("These could not be updated. Close any program that has one open, and try again.", failed)
    return not failed


def keep_earlier(folder: Path, name: str, content: bytes) -> Path:
    """Away from the assignments, so that it is not handed in with them."""
    path = PurePosixPath(name)
    ending = f"-{digest(content)[:6]}{path.suffix}"
    write_whole(kept := folder / EARLIER / f"{path.stem}.before-{date.today()}{ending}", content)
    return kept


class _Copy:
    def __init__(self, folder: Path) -> None:
        self.folder, self.record = folder, read_record(folder)
        self.saved = asdict(self.record)
        self.new = self.updated = 0
        self.outdated: list[str] = []
        self.removed: list[str] = []

    def save(self) -> None:
        if (fields := asdict(self.record)) != self.saved:
            write_stored(self.folder / RECORD, fields)
            self.saved = fields

    def drop(self, name: str) -> None:
        content = (self.folder / name).read_bytes()
        unchanged = digest(content) == self.record.sha256[name]
        if unchanged or self.record.only_run(name, _notebook(name, content)):
            (self.folder / name).unlink()
            self.removed.append(name)
            with suppress(OSError):  # unless it holds more
                (self.folder / name).parent.rmdir()

    def bring(self, name: str, latest: bytes) -> None:
        target, copied = self.folder / name, self.record.sha256.get(name)
        theirs = target.read_bytes() if target.exists() else None
        if released := _notebook(name, latest):
            self.record.add(name, released.cells)
        if theirs is None:
            write_whole(target, latest)
            self.new += 1
        elif theirs != latest and not self._renew(name, theirs, latest, released):
            if copied != digest(latest) and (copied or (released and _has_answers(released))):
                self.outdated.append(name)
            return
        self.record.sha256[name] = digest(latest)

    def _renew(self, name: str, theirs: bytes, latest: bytes, new: NotebookNode | None) -> bool:
        """Returns whether the learner's file is now of the latest version."""
        copied, old = self.record.sha256.get(name), _notebook(name, theirs)
        if copied is None:  # then nothing is replaced, but the file may be of this version
            return bool(old and new and {*_version(new.cells)} <= {*_version(old.cells)})
        if old and new and _has_answers(new) and _is_copy_of(old, new):
            if copied != digest(latest) or self.record.is_earlier(name, old, new):
                self._carry(name, theirs, old, new, latest if digest(theirs) == copied else None)
        elif digest(theirs) == copied:
            self._replace(name, theirs, latest)
        elif not self.record.only_run(name, old):
            return False
        elif old and new and _version(old.cells) != _version(new.cells):
            self._replace(name, theirs, latest)
        return True

    def _carry(
        self, name: str, theirs: bytes, old: NotebookNode, new: NotebookNode, fresh: bytes | None
    ) -> None:
        """`fresh` is the new file itself, if the learner has not begun."""
        if not self.record.is_earlier(name, old, new):  # it was copied before versions were kept
            known = self.record.ours(name)
            ours = [c for c in old.cells if fresh or as_released(c) or cell_digest(c) in known]
            self.record.add(name, ours)
        self.save()
        if fresh:
            return self._replace(name, theirs, fresh)
        carried = Carried(old, Assignment(name, new), self.record.ours(name))
        if carried.notebook.cells == old.cells:
            return None
        kept = None if carried.only_the_title else keep_earlier(self.folder, name, theirs)
        self._replace(name, theirs, f"{nbformat.v4.writes(carried.notebook)}\n".encode())
        if kept:
            lines = [*carried.news, f"The file as it was is {EARLIER}/{kept.name}."]
            _show(f"{name} has changed, and your work was carried into the new version.", lines)
        return None

    def _replace(self, name: str, theirs: bytes, content: bytes) -> None:
        if (self.folder / name).read_bytes() != theirs:
            raise OSError("it was saved just now")
        write_whole(self.folder / name, content)
        self.updated += 1


def _notebook(name: str, content: bytes) -> NotebookNode | None:
    if name.endswith(".ipynb"):
        with suppress(ValueError, TypeError, LookupError, AttributeError, RecursionError):
            notebook = nbformat.v4.reads(content.decode("utf-8-sig"))
            _version(notebook.cells)  # fails on a cell that is not whole
            return notebook
    return None


def _version(cells: list[NotebookNode]) -> list[str]:
    """Without the cells for answers, and the empty ones that running a notebook adds."""
    return [cell_digest(c) for c in cells if c.source.strip() and not marking(c).get("solution")]


def _has_answers(notebook: NotebookNode) -> bool:
    return any(marking(cell).get("solution") for cell in notebook.cells)


def _is_copy_of(old: NotebookNode, new: NotebookNode) -> bool:
    return any(map(grade_id, old.cells)) or Assignment("", new).likeness(old) > 0


def _show(title: str, lines: list[str]) -> None:
    if lines:
        echo("\n".join([title, *(f"  {line}" for line in lines)]))
