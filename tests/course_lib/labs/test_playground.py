import re

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.svm import SVC

from course_lib import KernelSVM, datasets, kernels, labs, solvers
from course_lib.labs.playground import trainer
from course_lib.labs.playground.fitting import KERNELS, MODELS
from course_lib.plots import layers

KNOBS = {"margin", "kernel", "gamma", "degree", "C", "hard"}


def shown(lab):
    return {name for name, control in lab.controls.items() if control.layout.display != "none"}


def layer(lab, label):
    (found,) = (
        each for each in lab.view.panels[0].layers if getattr(each, "label", "").startswith(label)
    )
    return found


def click(lab, x, y, handle=None, other=False, remove=False):
    message = {"x": x, "y": y, "handle": handle, "other": other, "remove": remove}
    lab.canvas._handle_custom_msg(message, [])


def reproduce(lab, **names):
    exec(lab.code(), names)
    plt.close("all")
    return names


def test_it_can_open_on_an_rbf_svm_of_the_users_unscaled_rows():
    X, y = datasets.penguins()
    species = np.where(y > 0, "Chinstrap", "Adelie")
    lab = labs.playground(pd.DataFrame(X, columns=["length", "depth"]), species, standardize=False)
    lab.controls["C"].value, lab.controls["gamma"].value = 7.3, 0.21
    svc = SVC(C=7.3, gamma=0.21, tol=1e-8).fit(X, species)
    assert lab.model.decision_function(X) == approx(svc.decision_function(X), abs=1e-4)
    assert lab.model.predict(X).tolist() == svc.predict(X).tolist()
    assert lab.readout["training error"] == f"{1 - svc.score(X, species):.1%}"
    assert "test error" not in lab.readout
    assert lab.view.panels[0].xlabel == "length"


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize(("model", "n"), [*((model, 60) for model in MODELS), ("kernel SVM", 1100)])
def test_the_model_is_the_one_on_show(model, n, standardize):
    X, y = datasets.moons(n)
    lab = labs.playground(X * [1, 3], np.where(y > 0, "up", "down"), model=model)
    lab.controls["standardize"].value, lab.controls["C"].value = standardize, 1.2
    panel = lab.view.panels[0]
    assert layers.score_grid(lab.model, panel.limits) == approx(panel.layers[0].values, abs=1e-4)
    assert lab.readout["training error"] == f"{1 - lab.model.score(lab.X, lab.y):.1%}"
    assert lab.model is lab.model


def test_a_smaller_c_widens_the_margin():
    lab, widths = labs.playground(), []
    for C in 1000, 10, 1, 0.1, 0.01:
        lab.controls["C"].value = C
        widths.append(float(lab.readout["margin width in feature space"]))
    assert widths == sorted(set(widths))


@pytest.mark.parametrize(
    ("settings", "knobs"),
    [
        ({}, {"kernel", "gamma", "C", "hard"}),
        ({"hard": True}, {"kernel", "gamma", "hard"}),
        ({"kernel": "linear"}, {"kernel", "C", "hard"}),
        ({"kernel": "polynomial"}, {"kernel", "gamma", "degree", "C", "hard"}),
        ({"model": "linear SVM"}, {"C", "hard"}),
        ({"model": "perceptron"}, {"margin"}),
    ],
)
def test_controls_show_only_where_they_apply(settings, knobs):
    assert shown(labs.playground(**settings)) & KNOBS == knobs


def test_an_indefinite_kernel_is_explained():
    lab = labs.playground(kernel="sigmoid")
    assert "negative eigenvalues" in lab.message
    assert lab.readout["duality gap"] == "none"


def test_only_support_vectors_move_the_boundary():
    lab = labs.playground(data="blobs", model="linear SVM")
    w, idle = lab.model.w_, np.abs(lab.model.decision_function(lab.X)).argmax()
    lab.drag(idle, *lab.X[idle] + 0.1)
    assert lab.model.w_ == approx(w, abs=1e-7)
    active = lab.model.support_[0]
    lab.drag(active, *lab.X[active] + 0.3)
    assert lab.model.w_ != approx(w, abs=1e-3)


def test_every_edit_can_be_undone():
    lab = labs.playground()
    edits = [
        lambda: click(lab, 0.5, 0.5),
        lambda: click(lab, 0.1, 0.2, other=True),
        lambda: [lab.drag(3, x, 0, gesture="one drag") for x in (0.1, 0.2, 0.3)],
        lambda: click(lab, 0, 0, handle=7, remove=True),
        lab.clear,
        lab.reset,
    ]
    states = [(lab.X.tolist(), lab.y.tolist())]
    for edit in edits:
        edit()
        states.append((lab.X.tolist(), lab.y.tolist()))
    assert [len(y) - len(states[0][1]) for _, y in states[:5]] == [0, 1, 2, 2, 1]
    assert (states[2][1][-2:], states[3][0][3]) == ([1, -1], [0.3, 0])
    assert (states[5], states[6]) == (([], []), states[0])
    for state in reversed(states[:-1]):
        lab.buttons["Undo"].click()
        assert (lab.X.tolist(), lab.y.tolist()) == state
    assert lab.buttons["Undo"].disabled


def test_edits_outlive_a_change_of_noise_and_a_visit_to_other_data():
    lab = labs.playground()
    lab.drag(3, 0.5, 0.25)
    lab.delete(0)
    lab.drag(0, 9, 9)  # a drag may arrive after its point has gone
    lab.controls["data"].value = "rings"
    assert lab.X.tolist() == datasets.rings(noise=0.25)[0].tolist()
    lab.controls["data"].value, lab.controls["noise"].value = "moons", 0.5
    X, _ = datasets.moons(noise=0.5)
    X[3] = 0.5, 0.25
    assert lab.X.tolist() == X[1:].tolist()


def test_after_any_edits_the_model_is_that_of_a_fresh_fit():
    lab, random = labs.playground(), np.random.RandomState(0)
    for _ in range(25):
        lab.controls["C"].value *= 10 ** random.uniform(-0.3, 0.4)
        lab.drag(random.randint(100), *random.uniform(-1, 1, 2))
        fresh = KernelSVM(kernels.RBF(1), lab.controls["C"].value).fit(lab.X, lab.y)
        assert lab.model.decision_function(lab.X) == approx(
            fresh.decision_function(lab.X), abs=1e-4
        )


def test_hovering_gives_alpha_slack_and_score():
    lab = labs.playground()
    tips = layer(lab, "y = +1").tips
    rows = tips["row"]
    f = lab.model.decision_function(lab.X[rows])
    assert tips["α"] == approx(lab.model.alpha_[rows])
    assert tips["score f"] == approx(f)
    assert tips["slack ξ"] == approx(np.maximum(0, 1 - f), abs=1e-6)


def test_a_pinned_boundary_stays_while_the_model_changes():
    lab = labs.playground()
    error = lab.readout["test error"]
    lab.buttons["Pin"].click()
    pinned = np.vstack(layer(lab, "pinned: RBF, C = 1, γ = 1").paths)
    assert lab.model.decision_function(pinned) == approx(0, abs=0.02)
    lab.controls["gamma"].value = 100
    assert np.vstack(layer(lab, "pinned").paths) == approx(pinned)
    assert lab.readout["pinned test error"] == error != lab.readout["test error"]
    lab.buttons["Unpin"].click()
    assert "pinned test error" not in lab.readout


@pytest.mark.parametrize(
    "settings",
    [{"model": model} for model in MODELS]
    + [{"kernel": kernel, "gamma": 0.37, "C": 4.1} for kernel in KERNELS if kernel != "sigmoid"]
    + [{"hard": True, "gamma": 10}],
    ids=str,
)
def test_the_code_reproduces_the_scene(settings):
    lab = labs.playground(**settings)
    before = lab.model.decision_function(lab.X)
    lab.pin()
    X = lab.X
    lab.add(0.123456789, 1.5, -1)
    names = reproduce(lab)
    assert names["X"].tolist() == lab.X.tolist()
    assert names["model"].decision_function(X) == approx(lab.model.decision_function(X), abs=1e-4)
    assert names["pinned"].decision_function(X) == approx(before, abs=1e-4)


def test_the_users_text_stays_text_in_the_code():
    X, y = datasets.blobs()
    odd = ["$a_{'", '"); raise SystemExit #\n']
    lab = labs.playground(
        pd.DataFrame(X, columns=odd), np.array(odd)[(y > 0) * 1], standardize=True
    )
    names = reproduce(lab)
    assert names["model"].predict(X).tolist() == lab.model.predict(X).tolist()
    assert lab._repr_mimebundle_()[0]["image/png"]


@pytest.mark.parametrize("model", MODELS)
def test_it_can_be_emptied_and_filled_again(model):
    lab = labs.playground(model=model)
    lab.clear()
    assert "no points" in lab.message
    assert len(reproduce(lab)["X"]) == 0
    lab.add(0, 0, 1)
    assert "needs two classes" in lab.message
    lab.add(0, 0, -1)
    assert not re.match(r"\w+Error", lab.message)
    assert lab.readout["training error"] in ("50.0%", "100.0%")
    lab.drag(101, 1, 1)
    assert (lab.readout["training error"], lab.message) == ("0.0%", "")


def test_a_hard_margin_on_inseparable_points_says_so_and_recovers():
    lab = labs.playground(model="linear SVM", hard=True)
    assert "No hard margin exists" in lab.message
    assert len(layer(lab, "y = +1").points) == 50
    lab.controls["hard"].value = False
    assert (lab.message, lab.model.C) == ("", 1)


def weights(X, y, C):
    model = SVC(C=C, kernel="linear", tol=1e-8).fit(X, y)
    return model.coef_[0], model.intercept_[0]


def dual(X, y, C, kernel):
    return solvers.solve_svm(kernel(X, X), y, C)[:2]


def machine(X, y, C, kernel):
    return solvers.train(kernel, X, y, C)


def estimator(X, y, C, gamma):
    return SVC(C=C, gamma=gamma, tol=1e-8).fit(X, y)


def function(X, y, C, gamma):
    return estimator(X, y, C, gamma).decision_function


@pytest.mark.parametrize("train", [weights, dual, machine, estimator, function])
def test_a_right_trainer_draws_the_exact_boundary(train):
    lab = labs.playground(train=train, model="linear SVM" if train is weights else "kernel SVM")
    lab.controls["C"].value = 5
    boundary = np.vstack(layer(lab, "your boundary").paths)
    assert lab.model.decision_function(boundary) == approx(0, abs=0.03)
    assert lab.readout["your test error"] == lab.readout["test error"]
    assert reproduce(lab, **{train.__name__: train})["yours"](boundary) == approx(0, abs=0.03)


def endless(X, y):
    while True:
        X += 1


@pytest.mark.parametrize(
    ("train", "message"),
    [
        (lambda X, y: X[1000], "IndexError"),
        (lambda X, y: None, "it returned None"),
        (lambda X, y: ([np.nan, 1], 0), "NaN"),
        (lambda X, y: (y, 0), "100 weights for 2 features"),
        (endless, "Does its loop ever end"),
    ],
)
def test_a_faulty_trainer_is_reported_and_the_lab_keeps_working(train, message, monkeypatch):
    monkeypatch.setattr(trainer, "SECONDS", 0.2)
    lab = labs.playground(train=train)
    assert message in lab.message
    lab.controls["gamma"].value = 100
    assert lab.readout["training error"] == "0.0%"
    assert approx(datasets.moons()[0]) == lab.X


def test_a_table_with_text_gaps_and_many_columns():
    X, y = datasets.blobs()
    table = pd.DataFrame(
        {"name": "a", "u": X[:, 0], "v": X[:, 1], "w": 1e6 * X[:, 0], "kind": y > 0}
    )
    table.loc[0, "v"] = np.nan
    lab = labs.playground(table, "kind", columns=["v", "w"], test=(table[:20], "kind"))
    assert lab.controls["x1"].options == ("u", "v", "w")
    assert "missing or infinite value: 1" in lab.message
    assert lab.readout["test error"] == "0.0%"
    lab.controls["x1"].value = "u"
    assert (lab.X.shape, lab.message) == (
        (len(y), 2),
        "Left out columns that are not numbers: 'name'.",
    )


@pytest.mark.parametrize(
    "labels",
    [
        pd.Series(["b", "a", None, "b"], dtype="category"),
        pd.Series(["b", "a", None, "b"], dtype="string"),
        pd.Series([1, 0, None, 1], dtype="Int64"),
        pd.Series([True, False, None, True], dtype="boolean"),
        pd.Series([np.True_, np.False_, None, np.True_]),
        pd.Series([2.5, 0.5, np.nan, 2.5]),
    ],
)
def test_labels_of_any_kind_may_have_gaps(labels):
    lab = labs.playground([[0, 0], [3, 3], [1, 1], [0, 1]], labels)
    assert lab.y.tolist() == lab.model.predict(lab.X).tolist() == labels.dropna().tolist()
    assert "missing or infinite value: 1" in lab.message
    assert reproduce(lab)["model"].predict(lab.X).tolist() == lab.y.tolist()


def test_the_code_shows_a_typed_value_as_it_was_typed():
    assert "gamma=30.0)" in labs.playground(gamma=30.00000000000001).code()


def test_a_crowd_hides_neither_the_boundary_nor_the_classes():
    lab = labs.playground(*datasets.blobs(600, noise=1.5), model="linear SVM")
    order = [getattr(each, "label", "") for each in lab.view.panels[0].layers]
    assert order.index("misclassified") < order.index("y = −1") < order.index("f = 0")


def test_each_refit_of_a_crowd_is_exact_whatever_has_changed():
    lab = labs.playground(*datasets.moons(1100, 0.3))
    for C, gamma, x1 in [(3, 1, 0), (5, 1, 0), (5, 2, 0), (5, 2, 0.5), (0.1, 2, 0.5)]:
        lab.controls["C"].value, lab.controls["gamma"].value = C, gamma
        lab.drag(0, x1, 0)
        K = kernels.RBF(gamma)(lab.X, lab.X)
        alpha, b, *_ = solvers.solve_svm(K, lab.y, C)
        scores = (K @ alpha + b)[lab.y == 1]
        assert layer(lab, "y = +1").tips["score f"] == approx(scores, abs=1e-7)
        assert lab.readout["duality gap"] == "< 1e-9"


@pytest.mark.parametrize("kernel", ["exponential", "polynomial"])
def test_the_wash_follows_each_change(kernel):
    lab = labs.playground(kernel=kernel)
    for name, value in [("C", 3), ("gamma", 2), ("noise", 0.4), ("C", 0.1)]:
        lab.controls[name].value = value
        lab.drag(lab.model.support_[0], 0.1 * value, 0)
        panel = lab.view.panels[0]
        assert panel.layers[0].values == approx(layers.score_grid(lab.model, panel.limits))


def test_past_2000_points_it_says_that_it_subsamples():
    X, _ = datasets.blobs(5000)
    lab = labs.playground(X, np.where(np.arange(5000) == 17, "rare", "common"), model="linear SVM")
    assert "2,000 random rows of your 5,000" in lab.message
    assert (len(lab.y), list(lab.y).count("rare")) == (2000, 1)


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        ((np.eye(2),), {}, "both X and y"),
        (("birds.csv", "species"), {}, "use pd.read_csv"),
        ((np.eye(2), [1, 1]), {}, "classes, and y has 1"),
        ((np.eye(3), [0, 1]), {}, "3 rows"),
        ((pd.DataFrame({"a;b": ["1;2", "3;4"]}), [0, 1]), {}, "read_csv's sep"),
        ((np.eye(2), [0, 1]), {"columns": [0, 5]}, "columns must be two of"),
        ((np.eye(2), [0, 1]), {"test": (np.eye(2), [0, 2])}, "labels that y lacks"),
        ((), {"C": -1}, "does not reach"),
        ((), {"kernel": "rbf!"}, "must be one of"),
    ],
)
def test_bad_input(data, options, message):
    with pytest.raises(ValueError, match=message):
        labs.playground(*data, **options)
