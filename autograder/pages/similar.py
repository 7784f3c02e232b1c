"""Which students' answers agree more than chance explains.

Tasks are short, so honest students often agree. An answer that two share counts only as far as it
is rare and long, and it takes several in code, or one in writing, to list them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from math import log

import numpy as np

from autograder.pages.fingerprints import Runs, phrases, shape, wording
from course_lib._course.homework.assignment import Assignment, answers_in

Pair = tuple[str, str]

LONGEST = 20_000
"""The characters of an answer that are compared."""
SMALLEST_CLASS = 30
"""A smaller class cannot show what is rare, so its answers are weighed as if in one this large."""
NEAR_CODE, NEAR_WRITING = 0.6, 0.3
"""The share of two answers' uncommon runs, weighed by rarity, that must be in both."""
NEAR_IN_SMALL_CLASS = 0.9
"""For code. There, what is usual passes for uncommon, and makes any two answers look nearer."""
ABOUT = 0.05
"""Shares that differ by less are alike."""
PER_RUN = 0.1
"""The most evidence that one shared run of code gives. Evidence is the log of odds."""
MARGIN = 1.0
"""For each cell of code, since each is one more chance to agree by luck."""
PHRASES = 12
"""Two pieces of writing must share this many uncommon ones."""
LITTLE = 30
"""Work with fewer runs of its own in all can be identical by chance."""


@dataclass
class Group:
    students: list[str]
    identical: bool
    """In every answer, apart from spacing."""
    answers: dict[str, dict[str, list[str]]]
    """For each cell in which some of them agree: its versions, and who wrote each."""


@dataclass
class Similar:
    groups: list[Group] = field(default_factory=list)
    ordinary: list[list[str]] = field(default_factory=list)
    """Students whose answers are identical, but too common or too short to show anything."""


def find_similar(
    released: Assignment, answers: Mapping[str, Mapping[str, str]], partners: Mapping[str, str]
) -> Similar:
    """`answers` is by student and cell. `partners` has the team of each student who is in one."""
    if len(answers) < 2:
        return Similar()
    from scipy.cluster.hierarchy import DisjointSet  # slow to load, and most commands need none

    work = _Class(released, answers, partners)
    links = work.near_copies()
    linked, ordinary = DisjointSet(work.students), []
    cells: dict[str, set[str]] = defaultdict(set)
    for pair, keys in links.items():
        linked.merge(*pair)
        for student in pair:
            cells[student] |= keys
    for twins in work.identical():
        if work.unusual(twins) or any(student in cells for student in twins):
            for student in twins:
                linked.merge(twins[0], student)
                cells[student] |= work.own[student].keys()
        else:
            ordinary.append(twins)
    groups = [work.group(sorted(each), cells) for each in linked.subsets() if len(each) > 1]
    groups.sort(key=lambda group: (not group.identical, -len(group.answers), group.students))
    return Similar(groups, sorted(ordinary, key=len, reverse=True))


class _Class:
    def __init__(
        self,
        released: Assignment,
        answers: Mapping[str, Mapping[str, str]],
        partners: Mapping[str, str],
    ) -> None:
        self.students, self.answers = sorted(answers), answers
        self.team = {each: partners.get(each) or (each,) for each in self.students}
        numbers = {team: n for n, team in enumerate(self.team.values())}
        self.teams = np.array([numbers[team] for team in self.team.values()])
        self.size = max(len(self.students), SMALLEST_CLASS)
        self.luck = log(self.size**2 / 2)
        """The evidence that one of the class's pairs can be expected to have by chance."""
        self.crowd = min(max(len(self.students) // 4, 5), 100)
        """What more students than this wrote is common. The cap bounds the work."""
        self.keys = list(answers_in(released.notebook))
        self.tasks = sum(released.cells[key].cell_type == "code" for key in self.keys)
        self.own: dict[str, dict[str, str]] = {each: {} for each in self.students}
        """Each student's answers that are not blank, without their spacing."""
        self.length: Counter[str] = Counter()
        self.evidence: dict[Pair, dict[str, float]] = defaultdict(dict)
        # Writing may quote any of the assignment's text.
        text = "\n".join(cell.source for cell in released.notebook.cells)
        for key in self.keys:
            cell = released.cells[key]
            self._compare(key, cell.cell_type == "code", cell.source, text)
        self.copies = Counter(answer for own in self.own.values() for answer in own.items())

    def _compare(self, key: str, code: bool, stub: str, text: str) -> None:
        texts = [self.answers[each].get(key, "")[:LONGEST] for each in self.students]
        near = NEAR_CODE if len(self.students) >= SMALLEST_CLASS else NEAR_IN_SMALL_CLASS
        for view in (shape, wording) if code else (phrases,):
            given = view(stub if code else text)
            runs = {each: view(each) - given for each in set(texts)}
            for student, answer in zip(self.students, texts, strict=True):
                if view is not wording and runs[answer]:
                    self.own[student][key] = "".join(self.answers[student][key].split())
                    self.length[student] += len(runs[answer])
            rows = [
                runs[answer] if key in self.own[student] else set()
                for student, answer in zip(self.students, texts, strict=True)
            ]
            for pair, shared, rivals in self._near(rows, near if code else NEAR_WRITING):
                if code:
                    rarity = log(self.size / rivals)
                    weight = min(rarity, PER_RUN * shared)
                    self.evidence[pair][key] = max(weight, self.evidence[pair].get(key, 0))
                elif shared >= PHRASES:
                    self.evidence[pair][key] = np.inf

    def _near(self, rows: list[Runs], share: float) -> Iterator[tuple[Pair, float, int]]:
        """Each near pair, the uncommon runs it shares, and how many students are about as near.

        Only answers that share an uncommon run ever meet.
        """
        from scipy.sparse import csr_array

        counts = Counter(run for row in rows for run in row)
        rare = {run: n for n, run in enumerate(r for r in counts if counts[r] <= self.crowd)}
        places = [(n, rare[run]) for n, row in enumerate(rows) for run in row if run in rare]
        if not places:
            return
        has = csr_array((np.ones(len(places)), np.array(places).T), (len(rows), len(rare)))
        # Against the others alone, so that a run which two share weighs as much as one's own.
        weights = np.log(self.size / np.maximum(has.sum(axis=0) - 1, 1))
        both, whole, number = (has * weights @ has.T).tocoo(), has @ weights, has.sum(axis=1)
        shares = 2 * both.data / (whole[both.row] + whole[both.col])
        kept = (self.teams[both.row] != self.teams[both.col]) & (shares >= share - ABOUT)
        first, second, shares = both.row[kept], both.col[kept], shares[kept]
        ranked = np.sort(2 * first - shares)  # by student, and then the nearest first
        starts = np.searchsorted(ranked, 2 * np.arange(len(rows)) - 1.5)
        ends = (np.searchsorted(ranked, 2 * each - shares + ABOUT) for each in (first, second))
        rivals = np.maximum(next(ends) - starts[first], next(ends) - starts[second])
        shared = shares * (number[first] + number[second]) / 2
        for n in np.flatnonzero((first < second) & (shares >= share)):
            yield (self.students[first[n]], self.students[second[n]]), shared[n], rivals[n]

    def near_copies(self) -> dict[Pair, set[str]]:
        """With the cells in which each pair agrees."""
        enough = self.luck + MARGIN * max(self.tasks, 6)
        pairs = self.evidence.items()
        return {pair: set(cells) for pair, cells in pairs if sum(cells.values()) >= enough}

    def identical(self) -> list[list[str]]:
        by_work = defaultdict(list)
        for student, own in self.own.items():
            if own:
                by_work[tuple(own.items())].append(student)
        return [each for each in by_work.values() if len({self.team[s] for s in each}) > 1]

    def unusual(self, twins: list[str]) -> bool:
        """There is some work, most of it is not common, and the whole is unlikely to recur."""
        copies = [self.copies[answer] for answer in self.own[twins[0]].items()]
        mostly_rare = 2 * sum(count <= self.crowd for count in copies) > len(copies)
        evidence = sum(log(self.size / (count - len(twins) + 1)) for count in copies)
        return self.length[twins[0]] >= LITTLE and mostly_rare and evidence >= self.luck

    def group(self, students: list[str], cells: Mapping[str, set[str]]) -> Group:
        versions: dict[str, dict[str, list[str]]] = {}
        for key in self.keys:
            for student in (each for each in students if key in cells[each]):
                answer = self.answers[student][key][:LONGEST]
                versions.setdefault(key, {}).setdefault(answer, []).append(student)
        identical = all(self.own[each] == self.own[students[0]] for each in students)
        return Group(students, identical, versions)
