"""The class list, class.csv: who is in the class, what each LMS calls them, and their groups."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from autograder.sheets import read_sheet
from autograder.sheets.matching import id_key
from autograder.sheets.sheet import Sheet, plain, write_table

CLASS = "class.csv"
ALIASES = ("canvas", "moodle", "blackboard", "brightspace", "other")
"""An LMS's column has what its download calls the student. A cell may hold several, with ;."""
COLUMNS = ("id", "name", "email", *ALIASES)


@dataclass(eq=False)
class Person:
    cells: dict[str, str]
    """By the column's title. The instructor may add columns of their own."""

    @property
    def id(self) -> str:
        return self.cells.get("id", "")

    @property
    def name(self) -> str:
        return self.cells.get("name", "")

    @property
    def email(self) -> str:
        return self.cells.get("email", "")

    @property
    def label(self) -> str:
        return f"{self.id} ({self.name})" if self.name not in ("", self.id) else self.id

    def aliases(self, *columns: str) -> list[str]:
        cells = (self.cells.get(column, "") for column in columns or ALIASES)
        return [alias.strip() for cell in cells for alias in cell.split(";") if alias.strip()]

    def add_alias(self, column: str, alias: str) -> None:
        if alias and id_key(alias) not in map(id_key, self.aliases(column)):
            self.cells[column] = "; ".join([*self.aliases(column), alias])

    @property
    def ids(self) -> set[str]:
        """Those that mean the same everywhere, unlike the numbers that an LMS gives out."""
        return set(map(id_key, [self.id, self.email, *self.aliases("blackboard", "other")])) - {""}

    @property
    def names(self) -> set[str]:
        return {name_key(each) for each in [self.name, *self.aliases()] if "@" not in each} - {""}

    def group(self, assignment: str) -> str:
        return self.cells.get(group_column(self.cells, assignment), "")


class ClassList:
    """Its look-ups are indexed on first use, so make a new one after changing anyone."""

    def __init__(self, people: list[Person]) -> None:
        self.people = people

    def __bool__(self) -> bool:
        return bool(self.people)

    def with_id(self, *ids: str) -> list[Person]:
        return list(dict.fromkeys(p for each in ids for p in self._find("id", id_key(each))))

    def with_alias(self, column: str, alias: str) -> list[Person]:
        return self._find(column, id_key(alias))

    def named(self, name: str) -> list[Person]:
        return self._find("name", name_key(name))

    def called(self, text: str) -> list[Person]:
        """By class ID, or else by any alias or name."""
        found = [p for column in ALIASES for p in self.with_alias(column, text)]
        found += self.with_id(text) + self.named(text)
        return [p for p in found if id_key(p.id) == id_key(text)][:1] or list(dict.fromkeys(found))

    def groups(self, assignment: str) -> dict[str, list[Person]]:
        groups = defaultdict(list)
        for person in self.people:
            if group := group_key(person.group(assignment)):
                groups[group].append(person)
        return dict(groups)

    def _find(self, kind: str, key: str) -> list[Person]:
        return list(self._index.get((kind, key), []))

    @cached_property
    def _index(self) -> dict[tuple[str, str], list[Person]]:
        index = defaultdict(list)
        for person in self.people:
            keys = {(column, id_key(a)) for column in ALIASES for a in person.aliases(column)}
            keys |= {("id", each) for each in person.ids}
            for key in keys | {("name", each) for each in person.names}:
                index[key].append(person)
        return index


def name_key(name: str) -> str:
    """Lee, Ann is Ann Lee. An LMS drops the apostrophe of O'Neil from a file's name."""
    last, _, first = plain(name).partition(",")
    return " ".join(re.sub(r"""['’`".,]""", "", f"{first} {last}").replace("_", " ").split())


def group_key(name: str) -> str:
    return name_key(re.sub(r"[,&<>|:/\\]", "", name))


def spellings(assignment: str) -> tuple[str, str]:
    return assignment.lower().partition("_")[0], assignment.lower()


def group_column(titles: Iterable[str], assignment: str) -> str:
    """A group holds for one assignment, so that a partner's mark reaches no other."""
    fitting = [f"{word} {name}" for word in ("group", "groups") for name in spellings(assignment)]
    found = [title for title in titles if plain(title) in fitting]
    if len(found) > 1:
        raise ValueError(f"{CLASS} has both {found[0]!r} and {found[1]!r}. Keep one of them.")
    return found[0] if found else fitting[0]


def require_accents(sheet: Sheet) -> Sheet:
    if sheet.accents_lost:
        raise ValueError(f"The accents in {sheet.name} cannot be read. Save it as CSV UTF-8.")
    return sheet


def read_class(course: Path) -> ClassList:
    """It is empty if the course has none."""
    if not (course / CLASS).exists():
        return ClassList([])
    sheet, people = require_accents(read_sheet(course / CLASS)), {}
    sheet.column_named("id")
    header = sheet.header + [""] * (max(map(len, sheet.rows)) - len(sheet.header))
    titles = {
        n: plain(title) if plain(title) in COLUMNS else title or f"column {n + 1}"
        for n, title in enumerate(header)
        if title or any(sheet.cell(row, n) for row in sheet.body)
    }
    for title in filter(None, header):
        sheet.column_named(title)  # which refuses two of one name
    for row in sheet.body:
        cells = {title: sheet.cell(row, n) for n, title in titles.items()}
        person = Person({title: re.sub("^'(?=[-=+@])", "", cells[title]) for title in cells})
        if not person.id or id_key(person.id) in people:
            fault = f"the id {person.id} again" if person.id else "no id"
            raise ValueError(f"Row {row + 1} of {CLASS} has {fault}. Give each student their own.")
        people[id_key(person.id)] = person
    return ClassList(list(people.values()))


def require_class(course: Path, purpose: str) -> ClassList:
    if people := read_class(course):
        return people
    raise ValueError(f"{purpose} needs a class list. Make one with: svm-grader class ROSTER")


def write_class(course: Path, people: list[Person]) -> None:
    titles = list(dict.fromkeys([*COLUMNS, *(title for each in people for title in each.cells)]))
    write_table(course / CLASS, [titles, *([p.cells.get(t, "") for t in titles] for p in people)])


def labels(people: Iterable[Person], between: str = ", ") -> str:
    return between.join(person.label for person in people)
