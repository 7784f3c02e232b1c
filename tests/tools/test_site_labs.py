"""What the site's labs decide outside a browser."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from course_lib.labs._shared.data import DATA_SETS
from tools.website import runtime
from tools.website.labs import can_go_live, require_known_labs
from tools.website.live.scene import Scene, opened


@pytest.mark.parametrize(
    ("source", "live"),
    [
        ("labs.soft_margin()", True),
        ("lab = labs.playground(data='rings', C=10)\nlab", True),
        ("def phi(X):\n    return np.abs(X)[:, : len(X)]\nlabs.own_transform(phi)", True),
        ("labs.own_transform(phi)", False),
        ("def phi(X):\n    return scale * X\nlabs.own_transform(phi)", False),
        ("import scipy\nlabs.lift()", False),
        ("labs.playground(np.eye(2), [1, -1])", False),
        ("labs.playground(train=lambda X, y: (X[0], 0))", False),
        ("labs.calibration()", False),
        ("my_lab()", False),
        ("%time labs.lift()", False),
    ],
)
def test_only_a_cell_that_stands_alone_on_numpy_goes_live(source, live):
    assert can_go_live(source) == live


PLACE = st.floats(-2, 2)
EDIT = st.tuples(st.sampled_from(["add", "drag", "delete", "clear", "undo"]), PLACE, PLACE)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.sampled_from([*DATA_SETS]), st.booleans(), st.lists(EDIT, max_size=8))
def test_an_address_gives_its_scene_exactly(data, hard, edits):
    scene = Scene()
    for name, value in {"data": data, "noise": 0.31, "gamma": 2.47, "hard": hard}.items():
        scene.controls[name].value = value
    for kind, x, y in edits:
        rows = scene._scene.points.rows
        if kind == "add":
            scene.add(x, y, 1 if x > y else -1)
        elif kind in ("clear", "undo"):
            getattr(scene, kind)()
        elif len(rows):
            row = rows[-1 if x > 0 else len(rows) // 2]
            scene.drag(row, x, y) if kind == "drag" else scene.delete(row)
    again, trouble = opened(scene.address())
    assert (trouble, again.address()) == ("", scene.address())
    assert np.array_equal(again.X, scene.X)
    assert np.array_equal(again.y, scene.y)
    for lab in scene, again:
        lab.readout.pop("duality gap", None)  # its rounding depends on where the solver began
    assert (again.readout, again.message) == (scene.readout, scene.message)


def test_the_address_of_this_release_keeps_its_meaning():
    scene, _ = opened("data=blobs&model=linear+SVM&C=10&points=0:1,2;40:0.5,-1,1&deleted=2-39")
    assert scene.X[[0, 2]].tolist() == [[1, 2], [0.5, -1]]
    assert (len(scene.X), scene.y[2], scene.model.C) == (3, 1, 10)


@pytest.mark.parametrize(
    ("address", "reason"),
    [
        ("C=1e9", "C goes from 0.01 to 1,000"),
        ("gamma=nan", "'nan' is not a number"),
        ("degree=2.5", "degree has no step at 2.5"),
        ("data=iris", "data set must be one of"),
        ("hard=yes", "must be 0 or 1"),
        ("colour=red", "no setting 'colour'"),
        ("points=100:0,0", "is not a point"),
        ("points=5:1", "is not a point"),
        ("points=5:1e300,0", "is not a point"),
        ("deleted=0-99999999999", "numbered from 0 to 1999"),
    ],
)
def test_an_address_that_cannot_be_read_gives_the_reason_and_none_of_its_scene(address, reason):
    scene, trouble = opened(f"noise=0.5&{address}")
    assert reason in trouble
    assert scene.address() == Scene().address()


def test_a_download_with_another_hash_is_refused_and_not_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(runtime, "CACHE", tmp_path)
    monkeypatch.setattr(runtime, "_download", lambda name: ["touch", name])
    (tmp_path / runtime.NUMPY).write_text("cut short")
    with pytest.raises(OSError, match="pinned hash"):
        runtime.fetched(runtime.NUMPY)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["cut short"]


@pytest.mark.parametrize("name", ["softmargin", 'playground(data="rings", C=10)'])
def test_a_page_that_asks_for_an_unknown_lab_is_named(name):
    require_known_labs({"week.md": b"```{lab} soft_margin\r\n```"})
    with pytest.raises(ValueError, match=r"week\.md asks for the lab .* no settings: bumps, "):
        require_known_labs({"week.md": f"Try it.\n\n```{{lab}} {name}\n```".encode()})
