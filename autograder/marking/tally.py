"""A class's figures, gathered a student at a time, and the summary that ends a run."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from autograder.marking.ledger import Ledger
from autograder.marking.scheme import Scheme
from autograder.marking.standing import Standing, shown


@dataclass
class Tally:
    scheme: Scheme
    students: int = 0
    totals: list[float] = field(default_factory=list)
    passed: Counter[str] = field(default_factory=Counter)
    mistakes: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    """By question, advice and section to reread."""
    attention: dict[str, str] = field(default_factory=dict)
    repairs: dict[str, str] = field(default_factory=dict)
    changes: dict[str, str] = field(default_factory=dict)
    """At each student's last regrade."""
    fresh: set[str] = field(default_factory=set)
    troubled: bool = False
    """Some work needs attention because of its files."""
    unmarked: int = 0
    late: int = 0
    unconfined: int = 0

    def add(self, standing: Standing) -> None:
        who, result = standing.label, standing.result
        self.students += 1
        self.unconfined += result.options.get("sandbox") is False
        if standing.fresh:
            self.fresh.add(who)
        if result.repairs:
            self.repairs[who] = " ".join(result.repairs)
        changes = [
            f"{line.name} {' → '.join(map(shown, result.changes[key]))}"
            for key, line in standing.lines.items()
            if key in result.changes and not line.by_a_person
        ]
        if changes:
            self.changes[who] = ", ".join(changes)
        if standing.total is None:
            self.attention[who] = standing.attention
            self.troubled |= result.troubled
            return
        self.totals.append(standing.total)
        self.unmarked += standing.unmarked
        self.late += standing.seconds_late > 0
        for key, line in standing.lines.items():
            self.passed[key] += line.passed
            if line.mark.mistake and not line.passed:
                self.mistakes[line.question.title, line.mark.mistake, line.mark.reread] += 1

    def remarks(self) -> Iterator[str]:
        if self.unconfined:
            yield (
                f"Run with --no-sandbox: {self.unconfined}. "
                "Their code could read and change whatever you can, marks included."
            )
        if self.unmarked:
            yield (
                f"Waiting for you in formgrader: {self.unmarked}. "
                "Their totals so far lack the written answer."
            )
        if self.late:
            yield f"Late: {self.late}."

    def summary(self) -> Iterator[str]:
        unchanged = self.students - len(self.fresh)
        yield (
            f"{self.scheme.released.name}: {len(self.totals)} of {self.students} submissions graded"
            + (f", {unchanged} of them unchanged and not run again." if unchanged else ".")
        )
        if self.totals:
            mean = sum(self.totals) / len(self.totals)
            yield f"The mean is {mean:.1f} of {shown(self.scheme.points)}."
        yield from self.remarks()
        yield from listed(
            "Marks changed", {k: v for k, v in self.changes.items() if k in self.fresh}
        )
        yield from listed("Needs attention", self.attention)


def roll_call(ledger: Ledger) -> Iterator[str]:
    """Who in the class list has no work, and what work is nobody's. Without a list, nothing."""
    owners = ledger.owners
    if missing := owners.missing():
        title = "No work found for" if owners.unknown else "Handed in nothing"
        yield f"\n{title} ({len(missing)}):"
        yield from (f"  {person.label}" for person in missing)
    yield from listed("Matches nobody in the class list", ledger.unknown())
    if aside := list(filter(owners.set_aside, owners.of)):
        yield f"\nWork that counts for nobody: {', '.join(aside)}."


def listed(title: str, causes: dict[str, str]) -> Iterator[str]:
    if causes:
        yield f"\n{title} ({len(causes)}):"
        yield from (f"  {who}: {cause}" for who, cause in sorted(causes.items()))
