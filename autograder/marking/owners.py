"""Whose each piece of work is. It is worked out when it is needed, so no work is ever renamed."""

import re
from collections import defaultdict
from pathlib import Path
from unicodedata import normalize

from autograder.course.people import (
    ALIASES,
    CLASS,
    ClassList,
    Person,
    group_key,
    labels,
    name_key,
    spellings,
)
from autograder.intake.download import read_origin
from autograder.lms.base import Origin


class InDoubt(Exception):
    """Why a piece of work is not surely anyone's."""


def work_in(course: Path, assignment: str) -> list[str]:
    folders = course.glob("submitted/[!.]*")
    return sorted(folder.name for folder in folders if (folder / assignment).is_dir())


class Owners:
    """Of one assignment's work, by its ID in submitted/. Without a class list, all are empty."""

    def __init__(self, course: Path, assignment: str, people: ClassList) -> None:
        self.assignment, self.people, self._groups = assignment, people, people.groups(assignment)
        self.of: dict[str, list[Person]] = {}
        """Nobody, for work in whose place other work counts."""
        self.unknown: dict[str, str] = {}
        """Work that matches nobody for sure, and how to settle that."""
        self.work: dict[Person, list[str]] = defaultdict(list)
        students = work_in(course, assignment) if people else []
        chosen = {student: self._chosen(student) for student in students}
        settled = {person for own in chosen.values() for person in own}
        for student in filter(chosen.get, students):
            partners = [p for p in self.with_partners(chosen[student]) if p not in settled]
            self.of[student] = chosen[student] + partners
        settled = {person for own in self.of.values() for person in own}
        for student in (each for each in students if not chosen[each]):
            origin = read_origin(course / "submitted" / student / assignment)
            try:
                self.of[student] = [p for p in self._find(student, origin) if p not in settled]
            except InDoubt as doubt:
                self.unknown[student] = f"{doubt} {self._how(student, 'whose it is')}"
        for student in sorted(self.of):
            for person in self.of[student]:
                self.work[person].append(student)

    def rivalry(self, student: str) -> str:
        for person in self.of.get(student, []):
            if len(own := self.work[person]) > 1:
                how = self._how(student, "for whom this one counts")
                who = person.label + ", with their group," * (len(self.of[student]) > 1)
                return f"{who} has {len(own)} submissions: {' and '.join(own)}. {how}"
        return ""

    def set_aside(self, student: str) -> bool:
        return self.of.get(student) == []

    def missing(self) -> list[Person]:
        return [person for person in self.people.people if not self.work[person]]

    def _how(self, student: str, whose: str) -> str:
        alias = f"{spellings(self.assignment)[0]}/{student}"
        where = f"in their row of {CLASS}, after a semicolon if that cell is in use"
        return f"To say {whose}, put {alias} under 'other' {where}."

    def _chosen(self, student: str) -> list[Person]:
        """An alias such as a1/41 is the instructor's word on one piece of work."""
        aliases = [f"{name}/{student}" for name in spellings(self.assignment)]
        found = (p for c in ALIASES for alias in aliases for p in self.people.with_alias(c, alias))
        return list(dict.fromkeys(found))

    def with_partners(self, people: list[Person]) -> list[Person]:
        groups = (self._groups.get(group_key(p.group(self.assignment)), []) for p in people)
        return list(dict.fromkeys([*people, *(person for group in groups for person in group)]))

    def _find(self, student: str, origin: Origin) -> list[Person]:
        lms, name, people = origin.lms.lower(), origin.name, self.people
        if lms == "canvas":
            return self.with_partners(self._on_canvas(student, name))
        members = self._groups.get(group_key(name or student), [])
        if lms == "brightspace" and (found := people.with_alias(lms, student)):
            return self.with_partners([_only(found, name)])  # its sheet goes by name alone
        rows = [cells if lms == "moodle" else [name, *cells] for cells in origin.people]
        if listed := [self._in_sheet(*cells) for cells in rows if any(cells)]:
            if members or listed[1:]:  # the LMS's own word on who is in the group
                return listed
            found = listed
        elif members and (name or not people.called(student)):
            return members
        elif lms == "moodle":  # whose numbers hold for one assignment only
            found = people.named(name) or self._named_after_group(name)
        elif lms == "brightspace":
            words = name.split()  # a site may put the last name first
            orders = (" ".join(words[n:] + words[:n]) for n in range(len(words)))
            named = dict.fromkeys(p for each in orders for p in people.named(each))
            found = [person for person in named if not person.aliases(lms)]
        else:
            found = people.with_alias(lms, student) or people.called(student) or people.named(name)
        own = [_only(found, name or student, lms)]
        return own if self._named_after_group(name) else self.with_partners(own)

    def _named_after_group(self, name: str) -> list[Person]:
        """Before 4.1, Moodle gave each member a copy of the work, as Group-Full Name."""
        cuts = ((name[: gap.start()], name[gap.end() :]) for gap in re.finditer("-", name))
        groups = ((self._groups.get(group_key(group), []), own) for group, own in cuts)
        return [p for members, own in groups for p in members if name_key(own) in p.names]

    def _in_sheet(self, name: str, *ids: str) -> Person:
        addressed = any("@" in each for each in ids)
        namesakes = [p for p in self.people.named(name) if not (addressed and p.email)]
        return _only(self.people.with_id(*ids) or namesakes, ", ".join(filter(None, [name, *ids])))

    def _on_canvas(self, student: str, name: str) -> list[Person]:
        """Its files have the user's number, and lastfirst or else the name of their group."""
        written = "".join(_words(name))
        if not (found := self.people.with_alias("canvas", student)):
            if written in ("studenttest", "teststudent"):
                return []
            others = [person for person in self.people.people if not person.aliases("canvas")]
            found = [p for p in self.people.with_id(student) if p in others]
            found = found or [p for p in others if written and written in _run_together(p.name)]
        person = _only(found, name)
        names = map(_words, [person.name, *(a for a in person.aliases("other") if " " in a)])
        fits = (written in words or all(word in written for word in words) for words in names)
        if not (person.group(self.assignment) or any(fits)):
            raise InDoubt(
                f"It has the number of {person.label} under the name {name}, so it may be a "
                f"group's. If so, run: svm-grader class ROSTER --groups {self.assignment}."
            )
        return [person]


def _only(found: list[Person], name: str, lms: str = "") -> Person:
    if not found:
        raise InDoubt(f"The class list has no {name}. Import a newer roster, or its groups.")
    if len(found) > 1:
        worksheet = " Moodle's worksheet can tell, in times or export." * (lms == "moodle")
        raise InDoubt(f"It may be the work of {labels(found, ' or ')}.{worksheet}")
    return found[0]


def _words(name: str) -> list[str]:
    """As far as they survive in the name of a file from Canvas."""
    letters = normalize("NFKD", name_key(name)).encode("ascii", "ignore").decode()
    return re.findall("[a-z0-9]+", letters)


def _run_together(name: str) -> list[str]:
    words = _words(name)
    return ["".join(words[n:] + words[:n]) for n in range(len(words))]
