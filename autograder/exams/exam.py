"""What an exam or a question bank holds, whatever form it is written in."""

from dataclasses import dataclass

from autograder.exams.kinds import Kind
from autograder.exams.recording import practiced
from autograder.exams.variants import random_from, variants
from autograder.question import Question


@dataclass
class Exam:
    title: str
    minutes: int
    questions: dict[Kind, list[Question]]
    """Each kind's variant for each version."""


def draw_exam(title: str, kinds: list[Kind], minutes: int, versions: int, seed: str) -> Exam:
    """With no variant that students have in their practice."""
    known = practiced()
    return Exam(title, minutes, {kind: variants(kind, seed, versions, known) for kind in kinds})


def filling(minutes: int, asked: list[Kind], others: list[Kind], seed: str) -> list[Kind]:
    """Those asked for, then as many others as fit the time, shared evenly between the lectures."""
    chosen = list(asked)

    def spent(lecture: str = "") -> int:
        return sum(kind.minutes for kind in chosen if lecture in ("", kind.lecture))

    left = sorted(others, key=lambda kind: random_from(seed, "order", kind.name).rand())
    while left := [k for k in left if k not in chosen and spent() + k.minutes <= minutes]:
        chosen.append(min(left, key=lambda kind: spent(kind.lecture)))
    if spent() > minutes:
        raise ValueError(f"Those kinds take {spent()} minutes. Choose fewer, or raise --minutes.")
    if missing := sorted({kind.lecture for kind in others} - {kind.lecture for kind in chosen}):
        raise ValueError(f"{minutes} minutes leave no time for lecture {missing[0]}. Allow more.")
    return chosen
