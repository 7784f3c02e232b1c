"""`svm-grader exam`, and what it makes of an instructor's own kinds."""

import pytest

from autograder.course.folder import SEED
from autograder.exams import recording
from autograder.exams.exam import draw_exam, filling
from autograder.exams.kinds import Kind, all_kinds
from autograder.exams.variants import identity, variants
from tests.autograder.students import grader
from tests.docs.manual import section_named

pytestmark = pytest.mark.slow
(EXAMPLE,) = section_named("adding: A question").code("python")
SMALL = "--kinds", "distance_and_width", "--versions", 2


def a_course(folder, seed=1):
    (folder / SEED).parent.mkdir(parents=True)
    (folder / SEED).write_text(f"{seed}\n")
    return folder


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(a_course(tmp_path / "class"))
    return tmp_path / "class"


def written(folder):
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*.*")}


def exam(out, *options):
    result = grader("exam", out, *options)
    assert result.exit_code == 0, result.output
    return written(out)


def own_kind(course, old="", new="", name="mine"):
    assert old in EXAMPLE
    (course / "questions").mkdir(exist_ok=True)
    (course / f"questions/{name}.py").write_text(EXAMPLE.replace(old, new))
    return course / f"questions/{name}.py"


def test_the_same_command_gives_the_same_files_and_another_seed_or_name_does_not(here, tmp_path):
    first = exam(here / "a", *SMALL)
    assert sorted(first) == ["keys/key_A.pdf", "keys/key_B.pdf", "version_A.pdf", "version_B.pdf"]
    assert exam(here / "a", *SMALL) == exam(here / "elsewhere/a", *SMALL) == first
    assert exam(here / "a", *SMALL, "--versions", 3).items() > first.items()
    other = exam(here / "d/a", *SMALL, "--course", a_course(tmp_path / "other", 2))
    resit, final = exam(here / "e/a", *SMALL, "--title", "Resit"), exam(here / "final", *SMALL)
    assert len({*first.values(), *other.values(), *resit.values(), *final.values()}) == 16


def test_outside_a_course_an_exam_has_its_own_secret(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first = exam(tmp_path / "a", *SMALL)
    assert exam(tmp_path / "a", *SMALL) == first
    assert exam(tmp_path / "b/a", *SMALL)["version_A.pdf"] != first["version_A.pdf"]
    assert "is not a course" in grader("exam", "c", *SMALL, "--course", tmp_path).output


def test_another_exam_is_written_over_only_on_request_and_leaves_no_old_key(here):
    first = exam(here / "a", *SMALL)
    (here / "a/notes.txt").write_text("mine")
    other = *SMALL, "--title", "Resit", "--versions", 1
    assert "--replace" in grader("exam", "a", *other).output
    assert written(here / "a") == first | {"notes.txt": b"mine"}
    assert sorted(exam(here / "a", *other, "--replace")) == [
        "keys/key_A.pdf",
        "notes.txt",
        "version_A.pdf",
    ]


def test_even_the_practice_seed_gives_no_variant_that_students_have():
    kinds = [kind for kind in all_kinds() if kind.lecture == "02"]
    drawn = draw_exam("Exam", kinds, 50, 4, recording.SEED).questions
    assert not {identity(q) for each in drawn.values() for q in each} & recording.practiced()
    assert identity(variants(kinds[0], recording.SEED, 1)[0]) in recording.practiced()


@pytest.mark.parametrize("minutes", [25, 50, 60])
def test_the_time_is_filled_and_shared_between_the_lectures(minutes):
    kinds = [kind for kind in all_kinds() if kind.lecture in ("02", "03", "07")]
    for seed in map(str, range(20)):
        chosen = filling(minutes, kinds[:1], kinds, seed)
        spare = minutes - sum(kind.minutes for kind in chosen)
        assert spare >= 0 and all(kind.minutes > spare for kind in kinds if kind not in chosen)
        assert kinds[0] in chosen and {kind.lecture for kind in chosen} == {"02", "03", "07"}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("out", "--lectures 02,03,07"),
        ("out.pdf --lectures 02", "it is a folder"),
        ("out --lectures 09", "no questions on lecture 09"),
        ("out --lectures 2,three", "no questions on lecture three"),
        ("out --kinds distance_width", "Is it distance_and_width?"),
        ("out --lectures 02 --versions 27", "at most 26"),
        ("out --lectures 02 --versions 0", "--versions"),
        ("out --lectures 02,03,07 --minutes 5", "leave no time for lecture"),
        ("out --kinds distance_and_width --minutes 1", "raise --minutes"),
    ],
)
def test_bad_options_are_explained_and_write_nothing(here, options, cause):
    result = grader("exam", *options.split())
    assert result.exit_code in (1, 2) and cause in result.output
    assert list(written(here)) == [SEED]


def test_a_title_is_never_read_as_code(here):
    assert exam(here / "a", *SMALL, "--title", '") #panic("x") $ \\ ] // 中')


def test_a_courses_own_kind_is_listed_and_can_take_the_place_of_ours(here):
    own_kind(here)
    own_kind(here, "The loss of one example", "Mine instead", "distance_and_width")
    listed = grader("kinds", "--lectures", "1").output
    assert "The loss of one example" in listed and "Mine instead" in listed
    assert "distance_and_width" not in grader("kinds", "--lectures", "02").output


def test_no_variant_lets_a_listed_mistake_reach_the_right_answer(here):
    drawn = variants(Kind(own_kind(here)), "seed", 30)
    assert all(question.parts["loss"].answer > 0 for question in drawn)
    assert len({identity(question) for question in drawn}) == 30
    assert len({question.parts["loss"].answer for question in drawn[:4]}) == 4


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("MINUTES = 3", "MINUTES = ", "SyntaxError"),
        ("HINT =", "TIP =", "does not define HINT"),
        ('"01.2"', '"lecture 1"', "SECTION must be"),
        ("f = w.dot(x)", "f = w.dot(z)", "line 18: NameError"),
        ("f = w.dot(x)", "f = 0.5 * w.dot(x)", "not exact"),
        ("floats(w) @ floats(x)", "floats(w) @ floats(x) + 1", "but check gives"),
        ("1 - y * score", "2 - y * score", "part loss follows as"),
        ("lambda score:", "lambda scor:", "not an earlier part"),
        (": crossed}", ": f}", "part score was too large, or two of its answers"),
        ("Find its score.", r"Find $2 \times f$.", "lost a backslash"),
        ("Max(0, 1 - y * score)", "max(0, 1 - y * score)", "Max or Piecewise"),
        ("Find its score.", r"Find $\\nonsense$.", r"the TeX \nonsense"),
        ("Find its score.", "Find $x^$.", "the TeX x^"),
    ],
)
def test_a_fault_in_an_instructors_kind_is_explained(here, old, new, cause):
    own_kind(here, old, new)
    result = grader("exam", "out", "--kinds", "mine")
    assert result.exit_code == 1 and cause in result.output and "mine.py" in result.output
    assert not (here / "out").exists()
