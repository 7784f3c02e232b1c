import numpy as np
import pytest

from course_lib import datasets, explain, labs
from course_lib.plots.scene import Polygons, Text

TINY = ["GIGKFL", "KKFGKA", "MEEDDS", "MDDSTT"], [1, 1, -1, -1]


@pytest.fixture(scope="module")
def lab():
    return labs.type_a_peptide()


def typed(lab, text):
    lab.controls["peptide"].value = text
    return lab


def bars(panel, axis):
    """The signed length of each bar, in the order of their places."""
    boxes = [box for layer in panel.layers if isinstance(layer, Polygons) for box in layer.paths]
    return [box[2][axis] for box in sorted(boxes, key=lambda box: abs(box[0][1 - axis]))]


def texts(lab):
    return [layer.text for layer in lab.view.panels[0].layers if isinstance(layer, Text)]


@pytest.mark.parametrize("peptide", ["KWKLFKKIGAVLKVL", "MEEDSTQNPE", "KKKKKKKK", "GLFDW" * 30])
def test_both_pictures_add_up_to_the_models_score(lab, peptide):
    typed(lab, peptide)
    (score,), why = lab.model.decision_function([peptide]), explain.by_examples(lab.model, peptide)
    assert float(lab.readout["score"].replace("−", "-")) == pytest.approx(score, abs=0.005)
    assert (lab.readout["prediction"] == "antimicrobial") == (score > 0)
    by_peptide, by_word = bars(lab.view.panels[0], 0), bars(lab.view.panels[1], 1)
    assert sum(by_peptide) == pytest.approx(score) == sum(by_word) + lab.model.b_
    assert by_peptide[:5] == pytest.approx(list(why.contributions[:5]))
    nearest = lab.model.kernel_([peptide], datasets.peptides()[0]).max()
    assert lab.readout["similarity to the nearest training peptide"] == f"{nearest:.2f}"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("GIGKXF", "The peptide has 'X' as its letter 5. The letters allowed are ACDEF"),
        ("b", "The peptide has 'B' as its letter 1."),
        ("", "Type at least 3 letters"),
        ("G K", "Type at least 3 letters"),
        ("K" * 1001, "The lab takes up to 1,000 letters"),
    ],
)
def test_bad_text_gets_a_message_and_no_stale_score(lab, text, message):
    before = typed(lab, "GIGKFF").readout
    assert typed(lab, text).message.startswith(message)
    assert lab.readout == {"score": "none"}
    assert not any(panel.layers for panel in lab.view.panels)
    lab.figure()
    assert (typed(lab, " gig kff ").readout, lab.message) == (before, "")


def test_it_capitalizes_the_shared_words_and_says_when_a_score_means_little():
    lab = labs.type_a_peptide("WIGKFW", TINY)
    assert texts(lab)[::2] == ["gIGKFl", "the bias b"]
    assert "training peptide, labeled −1" in typed(lab, "meedds").message
    assert "its score is just b" in typed(lab, "WWWW").message
    assert np.allclose(bars(lab.view.panels[0], 0), [lab.model.b_])


def test_a_long_training_peptide_is_cut_where_the_shared_words_show():
    lab = labs.type_a_peptide("WYW", (["A" * 50 + "WYW" + "A" * 50, "DDD"], [1, -1]))
    assert texts(lab)[0] == "…WYW" + "a" * 33 + "…"


def test_other_labels_are_refused():
    with pytest.raises(ValueError, match="must be −1 and \\+1"):
        labs.type_a_peptide(training=(TINY[0], [1, 1, 0, 0]))
