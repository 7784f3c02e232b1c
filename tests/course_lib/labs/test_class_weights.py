import numpy as np
import pytest
from sklearn.metrics import accuracy_score, precision_score, recall_score

from course_lib import LinearSVM, labs
from course_lib.labs.class_weights import _clouds, _rates


@pytest.mark.parametrize("weight", [3, 19, 100])
def test_the_model_and_its_rates_agree_with_other_implementations(weight):
    lab = labs.class_weights()
    lab.controls["weight"].value = weight
    exact = LinearSVM(class_weight={-1: 1, 1: weight}).fit(*_clouds(300, seed=0))
    np.testing.assert_allclose(lab.model.w_, exact.w_, atol=1e-2)
    X, y = _clouds(4000, seed=1)
    scores = {"accuracy": accuracy_score, "precision": precision_score, "recall": recall_score}
    for name, score in scores.items():
        assert lab.readout[name] == f"{score(y, lab.model.predict(X)):.1%}"


def test_precision_is_undefined_without_an_alarm():
    rates = _rates(np.array([-1, -1, -1, 1]), np.full(4, -1))
    assert np.isnan(rates["precision"])
    assert (rates["accuracy"], rates["recall"]) == (0.75, 0)


@pytest.mark.parametrize(
    ("weight", "found", "alarms", "accuracy"), [(1, 89, 33, "96.4%"), (19, 160, 331, "90.7%")]
)
def test_it_shows_the_numbers_that_the_lecture_quotes(weight, found, alarms, accuracy):
    lab = labs.class_weights()
    lab.controls["weight"].value = weight
    assert lab.readout["positives found"] == f"{found} of 200"
    assert (lab.readout["false alarms"], lab.readout["accuracy"]) == (str(alarms), accuracy)
