"""What an author of tasks relies on."""

import numpy as np
import pytest

from autograder.course.folder import ASSIGNMENTS
from autograder.course.recording import VISIBLE_SEED, record
from autograder.task import Task
from course_lib._course.checking import try_function
from course_lib._course.checking.record import to_json

START = """
from autograder.task import mistake
RETURNS, HINTS = ["x"], []
def root(x): return x ** 0.5
def inputs(random): return [(4.0,), (1.0,)]
"""
NEAR_THE_KEY = """
def answer_key(x): return x ** 0.5 + 0.25
def flaw(inputs, returned, expected):
    return None if abs(returned[0] - expected[0]) < 0.5 else "it is too far off."
"""
EITHER_SIGN = """
def flaw(inputs, returned, expected):
    return None if np.isclose(returned[0] ** 2, inputs[0]) else "its square is not x."
def essence(inputs, returned):
    return [abs(returned[0])]
halved = mistake("it halves.")(lambda x: x / 2)
"""


def recorded(tmp_path, more, seed=VISIBLE_SEED):
    (file := tmp_path / "root.py").write_text(START + more)
    return record(Task(file), seed)


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("same = mistake('')(lambda x: x ** 0.5)", "No input exposes the mistake same"),
        ("a = mistake('')(abs)\nb = mistake('')(float)", "No input tells the mistake b from a"),
        ("a = mistake('')(lambda x: None)", "must return numbers"),
        ("a = mistake('', '01.99')(abs)", "no section '01.99'"),
        ("def flaw(*_): return HINTS", "NameError"),
        ("def flaw(*_): return 'no.'", "fails its own check"),
        (NEAR_THE_KEY + "def answer_key(x): return -x", "fails its own check"),
        ("RETURNS = [*'ab']\ndef answer_key(x): return x", "answer_key must return one value"),
        ("del HINTS", "does not define HINTS"),
        ("def (", "does not run"),
    ],
)
def test_a_faulty_task_is_refused(more, message, tmp_path):
    with pytest.raises(ValueError, match=message):
        recorded(tmp_path, more)


@pytest.mark.parametrize(
    "seed", [91199056338270996123071882119788003033, 264712331532779380615451726302787594218]
)
def test_a_task_records_under_a_seed_whose_first_ten_draws_are_unlucky(seed):
    task = Task(ASSIGNMENTS / "a3_duality/line_from_alpha.py")
    cases = record(task, seed)
    for name, known in task.mistakes.items():
        assert try_function(cases, known.function).mistake.name == name


def test_the_first_draw_that_will_do_is_the_one_recorded(tmp_path):
    """The values are those of version 0.1.0. With others, every course's marks would be stale."""
    rare = """
def inputs(random): return [(float(random.randint(1000)),)]
large = mistake("")(lambda x: x ** 0.5 + (x > 700))
"""
    drawn = [recorded(tmp_path, rare, seed).cases[0].inputs[0] for seed in (0, 1, 2**100)]
    assert drawn == [985.0, 943.0, 889.0]


def test_a_property_admits_every_right_answer(tmp_path):
    cases = recorded(tmp_path, EITHER_SIGN)
    assert try_function(cases, lambda x: -np.sqrt(x)) is None
    assert try_function(cases, lambda x: x + 1).summary == "its square is not x."
    assert try_function(cases, lambda x: -x / 2).mistake.name == "halved"


def test_hidden_inputs_are_for_every_seed_but_the_visible_one(tmp_path):
    more = "def hidden_inputs(random): return [(81.0,)]"
    assert [case.inputs for case in recorded(tmp_path, more).cases] == [[4.0], [1.0]]
    assert [case.inputs for case in recorded(tmp_path, more, seed=7).cases] == [[81.0]]
    assert len(recorded(tmp_path, "", seed=7).cases) == 2
    with pytest.raises(ValueError, match=r"hidden_inputs\(\) yields nothing"):
        recorded(tmp_path, "def hidden_inputs(random): return []", seed=7)


def test_an_answer_key_replaces_the_reference_and_is_not_stored(tmp_path):
    cases = recorded(tmp_path, NEAR_THE_KEY)
    assert [case.expected for case in cases.cases] == [[2.25], [1.25]]
    assert try_function(cases, lambda x: x**0.5 + 0.7) is None
    assert try_function(cases, lambda x: x**0.5 - 0.3).summary == "it is too far off."
    assert "answer_key" not in to_json(cases)
