"""What an author of tasks relies on."""

import numpy as np
import pytest

from autograder.course.recording import VISIBLE_SEED, record
from autograder.task import Task, TaskError
from course_lib.checks import try_function
from course_lib.checks.record import to_json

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
    with pytest.raises(TaskError, match=message):
        recorded(tmp_path, more)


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
    with pytest.raises(TaskError, match=r"hidden_inputs\(\) yields nothing"):
        recorded(tmp_path, "def hidden_inputs(random): return []", seed=7)


def test_an_answer_key_replaces_the_reference_and_is_not_stored(tmp_path):
    cases = recorded(tmp_path, NEAR_THE_KEY)
    assert [case.expected for case in cases.cases] == [[2.25], [1.25]]
    assert try_function(cases, lambda x: x**0.5 + 0.7) is None
    assert try_function(cases, lambda x: x**0.5 - 0.3).summary == "it is too far off."
    assert "answer_key" not in to_json(cases)
