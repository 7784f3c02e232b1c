"""From the roster of an LMS, or the instructor's own, into the class list."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, count

from autograder.course.people import (
    ALIASES,
    CLASS,
    ClassList,
    Person,
    group_column,
    id_key,
    labels,
    name_key,
)
from autograder.sheets.sheet import Sheet, plain

# Titles, without their spaces and punctuation. The first of IDS that a student has is their ID.
IDS = (
    *("sisuserid", "orgdefinedid", "idnumber", "studentid", "studentnumber", "id", "userid"),
    *("username", "sisloginid", "loginid", "login"),
)
FULL_NAME = ("fullname", "name", "studentname", "student")
FIRST_NAME, LAST_NAME = ("firstname", "givenname"), ("lastname", "surname", "familyname")
GROUP = ("group", "groups", "groupname", "groupnames", "team", "pair")
TEST_STUDENT = "test student"
"""Canvas's stand-in for an instructor who tries the students' view."""


def titled(sheet: Sheet, *titles: str) -> list[int]:
    bare = [re.sub(r"[\W_]", "", plain(title)) for title in sheet.header]
    return [bare.index(title) for title in titles if title in bare]


def people_in(sheet: Sheet, ids: str | None = None, names: Sequence[str] = ()) -> dict[int, Person]:
    """By row, and with no class ID yet. Moodle's Identifier is no ID: it is one assignment's."""
    first, last = titled(sheet, *FIRST_NAME)[:1], titled(sheet, *LAST_NAME)[:1]
    name = first + last if first and last else titled(sheet, *FULL_NAME)[:1]
    name = first + name if first and not last and name == titled(sheet, "name") else name
    name = [sheet.column_named(title) for title in names] or name
    is_canvas = titled(sheet, "sisloginid") or len(titled(sheet, "student", "section")) == 2
    canvas = titled(sheet, "canvasuserid", *["id"] * bool(is_canvas))[:1]
    is_blackboard = titled(sheet, "lastaccess", "availability") or any(
        re.search(r"\]\s*\|\d+$", title) for title in sheet.header
    )
    blackboard = titled(sheet, "username") if is_blackboard else []
    others = [sheet.column_named(ids)] if ids else []
    others += [n for n in titled(sheet, *IDS) if n not in canvas]
    email = titled(sheet, "email", "emailaddress")[:1] or _emails(sheet, others)
    hashed, people = titled(sheet, "orgdefinedid", "endoflineindicator"), {}
    for row in sheet.body:
        person = Person({"name": " ".join(_cells(sheet, row, name))})
        person.cells["email"] = "".join(_cells(sheet, row, email))
        for column, own in ("canvas", canvas), ("blackboard", blackboard), ("other", others):
            for alias in _cells(sheet, row, own):
                person.add_alias(column, alias.removeprefix("#") if hashed else alias)
        real = person.aliases("canvas") and name_key(person.name) != TEST_STUDENT
        if real if canvas else any(person.cells.values()):
            people[row] = person
    return people


def _cells(sheet: Sheet, row: int, columns: list[int]) -> list[str]:
    """Without the ' or ="…" by which people guard a number's leading zeros."""
    cells = (re.sub(r"""^(?:'|=")(\d+)"?$""", r"\1", sheet.cell(row, n)) for n in columns)
    return [cell for cell in cells if cell not in ("", "-")]


def _emails(sheet: Sheet, taken: list[int]) -> list[int]:
    """In a sheet in another language: the one column that gives each row an address of its own."""
    cells = {n: {sheet.cell(row, n) for row in sheet.body} for n in range(len(sheet.header))}
    counts = {n: sum(bool(re.fullmatch(r"\S+@\S+", c)) for c in cells[n]) for n in cells}
    found = [n for n in cells if counts[n] == len(sheet.body) and n not in taken]
    return found if len(found) == 1 else []


def by_ids(people: ClassList, entry: Person) -> list[Person]:
    """Those who share an ID with a row of a sheet."""
    own = [p for alias in entry.aliases("canvas") for p in people.with_alias("canvas", alias)]
    return list(dict.fromkeys(own + people.with_id(*entry.ids)))


def namesakes(people: ClassList, entry: Person) -> list[Person]:
    """Those of that name, unless one LMS knows them as someone else."""
    columns = [column for column in ("canvas", "blackboard") if entry.aliases(column)]
    return [p for p in people.named(entry.name) if not (columns and p.aliases(*columns))]


def at_odds(person: Person, entry: Person) -> bool:
    """For two who share no ID: whether both have an email, or both a student number."""
    numbered = (any(map(str.isdigit, p.aliases("other"))) for p in (person, entry))
    return bool(person.email and entry.email) or all(numbered)


def enroll(people: ClassList, sheet: Sheet, entries: dict[int, Person]) -> dict[int, Person]:
    """Whose each row is. They are brought up to date, or new. Nobody is dropped or renumbered."""
    found = {row: by_ids(people, entry) for row, entry in entries.items()}
    present = set(chain.from_iterable(found.values()))
    unknown = Counter(name_key(entries[row].name) for row in entries if not found[row])
    for row, entry in entries.items():
        where = f"Row {row + 1} of {sheet.name}, {entry.name},"
        if len(found[row]) > 1:
            raise ValueError(f"{where} has IDs of {labels(found[row], ' and ')}. Mend {CLASS}.")
        if found[row] and not _surely(person := found[row][0], entry):
            raise ValueError(
                f"{where} has an ID of {person.label}. If they are one student, change the name "
                f"in {CLASS}. If not, mend the ID, or leave that column out."
            )
        if found[row]:
            continue
        alike, twice = namesakes(people, entry), unknown[name_key(entry.name)] > 1
        if not (entry.aliases() or entry.email) and (twice or len(alike) > 1):
            raise ValueError(f"{where} shares its name. Use a roster with emails or IDs.")
        found[row] = alike = [person for person in alike if person not in present]
        if alike and (twice or len(alike) > 1 or at_odds(alike[0], entry)):
            column = "other" if entry.ids else "canvas"
            raise ValueError(
                f"{where} may be {labels(alike, ' or ')}, or another of that name. In {CLASS}, "
                f"put {entry.email or entry.aliases(column)[0]} under {column!r}, in their row "
                "or in a new one."
            )
    taken, new, whose = {id_key(person.id) for person in people.people}, {}, {}
    for row, entry in entries.items():
        keys = (*map(id_key, entry.aliases()), plain(entry.email), name_key(entry.name))
        if not found[row] and keys not in new:  # a student may have a row for each section
            wanted = next(filter(None, [*entry.aliases("other"), entry.email, *keys]))
            free = chain([wanted], (f"{wanted}-{n}" for n in count(2)))
            new[keys] = Person({"id": next(each for each in free if id_key(each) not in taken)})
            taken.add(id_key(new[keys].id))
        whose[row] = found[row][0] if found[row] else new[keys]
        _update(whose[row], entry)
    _require_distinct(ClassList(list(dict.fromkeys([*people.people, *whose.values()]))), entries)
    return whose


def _surely(person: Person, entry: Person) -> bool:
    """A column called ID may only number the rows, so a new name needs a better witness."""
    same = (
        set(map(id_key, person.aliases(column))) & set(map(id_key, entry.aliases(column)))
        for column in ("canvas", "blackboard")
    )
    words = (each for each in person.ids & entry.ids if not each.isdigit() or len(each) > 4)
    return not person.name or name_key(entry.name) in person.names or any(same) or any(words)


def _update(person: Person, entry: Person) -> None:
    for column, key in ("name", name_key), ("email", plain):
        old, new = person.cells.get(column, ""), entry.cells[column]
        if new and key(new) != key(old):
            person.add_alias("other", old)  # earlier work still goes by it
            person.cells[column] = new
    for column in ALIASES:
        for alias in entry.aliases(column):
            person.add_alias(column, alias)


def _require_distinct(people: ClassList, entries: dict[int, Person]) -> None:
    for row, entry in entries.items():
        if len(found := by_ids(people, entry)) > 1:
            both = " and ".join(person.name for person in found)
            raise ValueError(f"{both} have one ID or email, in row {row + 1}. Mend the roster.")


def set_groups(
    sheet: Sheet, whose: dict[int, Person], assignments: list[str], title: str | None
) -> None:
    columns = [sheet.column_named(title)] if title else titled(sheet, *GROUP)
    if len(columns) != 1:
        raise ValueError(f"Choose the column of groups with --group-column. {sheet.columns()}")
    groups: dict[Person, str] = {}
    for row, person in whose.items():
        group = sheet.cell(row, columns[0])
        group = "" if plain(group) in ("-", "default group", "no groups", "none") else group
        if ", " in group or groups.setdefault(person, group) != group:
            raise ValueError(
                f"Row {row + 1} of {sheet.name} puts {person.name} in several groups. "
                "Leave only the one that shares a mark."
            )
        person.cells |= {group_column(person.cells, name): group for name in assignments}
