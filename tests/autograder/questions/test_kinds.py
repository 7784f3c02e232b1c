"""Every bundled kind. Drawing a variant also checks its answers a second way."""

import re
from collections import Counter
from functools import cache

import pytest

from autograder.exams import paper
from autograder.exams.exam import Exam
from autograder.exams.kinds import BUNDLED, all_kinds
from autograder.exams.recording import SEED, VARIANTS, record
from autograder.exams.variants import variants
from autograder.question import Choice, Selection
from course_lib._course.contents import NOTEBOOKS
from course_lib._course.practice.recorded import recorded_kinds
from tests.outputs import REBUILD

pytestmark = pytest.mark.slow
KINDS = all_kinds()
MANY = VARIANTS + 54
"""Enough for practice, and for the largest bank beside it."""
each_kind = pytest.mark.parametrize("kind", KINDS, ids=lambda kind: f"{kind.lecture}-{kind.name}")


@cache
def drawn(kind):
    return variants(kind, SEED, MANY)


def texts(question):
    for part in question.parts.values():
        yield from (part.prompt, *part.mistakes, *getattr(part, "options", []))
    yield from (question.text, *question.steps)


@each_kind
def test_it_is_a_short_file_on_a_section_that_exists(kind):
    (source,) = NOTEBOOKS.glob(f"src/{kind.lecture}_*.py")
    assert f"# ## {kind.section[3:]}. " in source.read_text("utf-8")
    assert kind.file.parent.name == kind.lecture
    assert len(kind.file.read_text("utf-8").splitlines()) <= 150


@each_kind
def test_its_many_variants_ask_for_the_same_work(kind):
    def shape(question):
        parts = question.parts.items()
        return [(name, type(part), len(part.entries(part.answer))) for name, part in parts]

    assert all(shape(question) == shape(drawn(kind)[0]) for question in drawn(kind))
    for question in drawn(kind):
        assert len(question.steps) >= 2
        assert all(part.mistakes for part in question.parts.values())


@each_kind
def test_no_answer_can_be_learned_by_heart(kind):
    """Nor can the place of the right option."""
    for name, first in drawn(kind)[0].parts.items():
        parts = [question.parts[name] for question in drawn(kind)]
        limit = 0.75 if isinstance(first, Choice) and not isinstance(first, Selection) else 0.55
        for way in (lambda p: p.written(p.answer)), (lambda p: tuple(p.entries(p.answer))):
            assert max(Counter(map(way, parts)).values()) <= limit * MANY, name


@each_kind
def test_its_text_has_no_slip_of_formatting(kind):
    slips = r"Matrix\(|np\.(int|float)|\+ ?-|- ?-(?!-)|\.0(?!\d)|sqrt\(|[\x00-\x09\x0b-\x1f]"
    for text in [kind.hint, *(text for question in drawn(kind) for text in texts(question))]:
        prose = re.sub(r"(?s)```.*?```|`.*?`", "", text)
        assert not re.search(slips, prose), text
        assert prose.count("$") % 2 == 0, text


@each_kind
def test_it_can_be_printed(kind):
    files = paper.files(Exam("Exam", 50, {kind: drawn(kind)[:2]}))
    assert [content[:5] for content in files.values()] == [b"%PDF-"] * 4


@each_kind
def test_its_recorded_variants_are_fresh(kind):
    (recorded,) = (each for each in recorded_kinds(kind.lecture) if each["name"] == kind.name)
    assert recorded == record(kind, drawn(kind)[:VARIANTS]), REBUILD


def test_each_examined_lecture_has_several_kinds_and_ends_with_their_practice():
    lectures = Counter(kind.lecture for kind in KINDS)
    assert sorted(lectures) == ["01", "02", "03", "04", "05", "06", "07", "08", "13", "14"]
    assert len(KINDS) >= 30 and min(lectures.values()) >= 3
    assert len(KINDS) == len(list(BUNDLED.glob("*/*.py")))  # no two share a name
    assert [kind["name"] for kind in recorded_kinds()] == [kind.name for kind in KINDS]
    assert f"\n{len(KINDS)} kinds of" in (NOTEBOOKS.parent / "README.md").read_text("utf-8")
    for lecture in lectures:
        (source,) = NOTEBOOKS.glob(f"src/{lecture}_*.py")
        assert f'\npractice("{lecture}")\n' in source.read_text("utf-8")
