"""An assignment that changes after work was handed in costs nobody a mark without a decision."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from autograder.marking.result import Result
from autograder.marking.scheme import Scheme
from autograder.marking.standing import shown
from course_lib._course.notebook.scoring import Mark

KEPT = (
    "Its tests were changed after this work was graded, and it keeps the mark that it had earned."
)
UNSEEN = "It was added to the assignment later, and is not in this work."
UNSETTLED = (
    "{} was added to the assignment later, and is not in this work. Grade newer work, mark it in "
    "formgrader, or grade again with --added-tasks full or --added-tasks zero."
)


@dataclass
class Decisions:
    """The instructor's. Each settles what is open now, and leaves earlier decisions as they are."""

    keep_higher: bool | None = None
    added: float | None = None
    """The share of its points that a task earns in work from before it was added."""
    held: dict[str, str] = field(default_factory=dict)
    """Filled in while `keep_higher` is None: what each student would lose. Nothing is entered."""


def settle_added(
    result: Result, before: Result, scheme: Scheme, not_found: list[str], share: float | None
) -> None:
    """`before` is the last result of this same work, or an empty one."""
    result.unseen = {key: was for key, was in before.unseen.items() if key in scheme.questions}
    for key in scheme.added & result.marks.keys():
        question, name = scheme.questions[key], key.removesuffix("_test")
        # The rebuilt notebook has an empty cell for a missing answer, and a stub for a skipped one.
        missing = key in not_found or result.answers.get(question.answer) == ""
        older = key in before.unseen or (before.marks and key not in before.marks)
        mark = result.marks[key]
        if not (missing if mark.points is None else mark.summary and (missing or older)):
            continue
        decided = result.unseen[key] = share if (was := before.unseen.get(key)) is None else was
        if decided is None and question.points:
            result.marks[key] = Mark(None, doubt=UNSETTLED.format(name))
        else:
            result.marks[key] = Mark((decided or 0.0) * question.points, UNSEEN)
        result.repairs = [note for note in result.repairs if f" {name} was " not in note]


def settle_lowered(
    result: Result, before: Result, scheme: Scheme, by_hand: set[str], keep: bool | None
) -> str:
    """Returns the losses that nobody has decided on. Those `by_hand` have a person's mark."""
    result.worth = {key: question.points for key, question in scheme.questions.items()}
    earned = dict(_shares(before, result)) if before.tests != result.tests else {}
    losses = []
    for key, question in scheme.questions.items():
        mark, points = result.mark(key), question.points
        kept, share = before.kept.get(key, 0.0), max(earned.get(key, 0), before.owed.get(key, 0))
        if share > kept and key not in by_hand and not question.by_hand:
            if mark.points is None or not points:
                result.owed[key] = share
            elif (now := max(mark.points, kept * points)) < share * points - 1e-4:
                if keep is None:
                    name = key.removesuffix("_test")
                    losses.append(f"{name} {shown(share * points)} → {shown(now)}")
                kept = share if keep else kept
        if kept:
            result.kept[key] = kept
            short = kept == 1 if mark.points is None else mark.points < kept * points
            if short and not result.problem:
                result.marks[key] = _kept(mark, round(kept * points, 6))
    return ", ".join(losses)


def _shares(before: Result, result: Result) -> Iterator[tuple[str, float]]:
    """Of each question's points, so that a change of the points alone is no loss."""
    for key, mark in before.marks.items():
        worth = before.worth.get(key, result.worth.get(key))
        if mark.points is None or key in before.unseen:
            continue
        if not mark.summary:
            yield key, 1.0
        elif worth and mark.points != result.mark(key).points:  # partial credit, by a plain test
            yield key, min(mark.points / worth, 1.0)


def _kept(mark: Mark, points: float) -> Mark:
    summary = f"{KEPT} With the new tests, {mark.summary}" if mark.summary else KEPT
    return replace(mark, points=points, summary=summary, doubt="")
