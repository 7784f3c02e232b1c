import pytest

from autograder.course.folder import ASSIGNMENTS, assignment_names
from autograder.course.rubric import Rubric, read_rubrics


def test_each_bundled_rubric_has_its_question_and_four_equal_parts(tmp_path):
    (tmp_path / "source").symlink_to(ASSIGNMENTS)
    for name in assignment_names(ASSIGNMENTS):
        (rubric,) = read_rubrics(tmp_path, name, name).values()
        assert rubric.parts == {"(a)": 1, "(b)": 1, "(c)": 1, "(d)": 1}
        assert "Written question" in rubric.question


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("**(a)** (2 points) Yes.\n\n**(b) (0.5 points)** No.", {"(a)": 2, "(b)": 0.5}),
        ("One point for each part.\n(a) Yes, unlike (b).\n(b) No.", {"(a)": 1, "(b)": 1}),
        ("Any sound argument.", {}),
        ("**(a)** Yes.\n\n**(b)** No. This counts double.", {}),
        ("One point for each part.\n(a) (2 points) Yes.\n(b) No.", {}),
        ("One point for each part.\n(a) Either\n(i) this.\n(b) No.", {}),
    ],
)
def test_parts_count_only_if_the_rubric_says_what_each_is_worth(text, parts):
    assert Rubric("", text).parts == parts
