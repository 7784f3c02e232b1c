"""One peptide's score under a spectrum SVM, split by training peptide and by word."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from sklearn.feature_extraction import DictVectorizer
from sklearn.preprocessing import normalize

from course_lib import datasets, kernels
from course_lib.arrays import Array
from course_lib.kernels.strings import words
from course_lib.labs._shared import charts
from course_lib.labs.controls import text_box
from course_lib.labs.lab import Lab, View
from course_lib.models import KernelSVM
from course_lib.plots.scene import Layer, Limits, Lines, Panel, Polygons, Text
from course_lib.plots.style import COLOR, GRAY
from course_lib.sequences import as_sequence, as_sequences

MAGAININ = "GIGKFLHSAKKFGKAFVGEIMNS"
WORD = 3
MAX_LETTERS = 1000
PEPTIDES_SHOWN, LETTERS_SHOWN = 5, 36
BY_PEPTIDE, BY_WORD = "By training peptide (shared words in capitals)", "By word"


def type_a_peptide(
    peptide: str = MAGAININ, training: tuple[Sequence[str], ArrayLike] | None = None
) -> Lab:
    """Score what is typed with a normalized 3-spectrum SVM at C = 1, and show where that is from.

    `training` is peptides and their labels, −1 and +1. By default it is `datasets.peptides()`.
    """
    given, labels = training or datasets.peptides()
    sequences, y = as_sequences(given), np.asarray(labels)
    if set(y.tolist()) != {-1, 1}:
        raise ValueError("The training labels must be −1 and +1, with +1 for antimicrobial.")
    kernel = kernels.Spectrum(WORD, normalize=True)
    model = KernelSVM(kernel, C=1, progress=False).fit(sequences, y)
    # The model would count every support vector's words again at each key press.
    columns = DictVectorizer()
    Phi = normalize(columns.fit_transform(map(kernel.counts, sequences)))
    weights = dict(zip(columns.feature_names_, model.alpha_ @ Phi, strict=True))

    def draw(peptide: str) -> View:
        try:
            peptide = _checked(peptide)
        except ValueError as error:
            blank = Limits((0, 1), (0, 1))
            panels = [Panel(blank, [], title, axes=False) for title in (BY_PEPTIDE, BY_WORD)]
            return View(panels, {"score": "none"}, model, str(error))
        counts = kernel.counts(peptide)
        norm = np.linalg.norm(list(counts.values()))
        similarities = Phi @ columns.transform(counts).toarray()[0] / norm
        by_peptide = model.alpha_ * similarities
        by_word = np.array([weights.get(word, 0) for word in words(peptide, WORD)]) / norm
        score = by_peptide.sum() + model.b_
        readout = {
            "score": _signed(score),
            "prediction": "antimicrobial" if score > 0 else "presumed inactive",
            "similarity to the nearest training peptide": f"{similarities.max():.2f}",
        }
        notes = []
        if peptide in sequences:
            label = _signed(y[sequences.index(peptide)], 0)
            notes.append(f"This is a training peptide, labeled {label}, so its score is no test.")
        if not by_peptide.any():
            notes.append("It shares no word with any support vector, so its score is just b.")
        examples = _peptide_panel(peptide, sequences, by_peptide, model.b_)
        return View([examples, _word_panel(peptide, by_word)], readout, model, "\n".join(notes))

    return Lab(draw, {"peptide": text_box("peptide", peptide)})


def _checked(text: str) -> str:
    peptide = as_sequence(text, "The peptide") if text.strip() else ""
    if len(peptide) < WORD:
        raise ValueError(f"Type at least {WORD} letters, to make one word.")
    if len(peptide) > MAX_LETTERS:
        raise ValueError(f"The lab takes up to {MAX_LETTERS:,} letters, not {len(peptide):,}.")
    return peptide


def _peptide_panel(peptide: str, sequences: list[str], parts: Array, b: float) -> Panel:
    """One bar for each of the largest terms, one for the other terms, and one for b."""
    rows = np.argsort(-np.abs(parts), kind="stable")[: np.count_nonzero(parts)]
    top, others = rows[:PEPTIDES_SHOWN], rows[PEPTIDES_SHOWN:]
    bars = [(_marked(sequences[row], peptide), parts[row]) for row in top]
    if len(others):
        bars.append((f"{len(others):,} more, together", parts[others].sum()))
    bars.append(("the bias b", b))
    lengths, heights = np.array([part for _, part in bars]), -np.arange(len(bars))
    reach = 1.05 * max(0.5, np.abs(lengths).max())
    boxes = charts.rectangles(0, lengths, heights - 0.55, heights - 0.9)
    drawn = [*_by_sign(boxes[: len(top)], parts[top]), Polygons(boxes[len(top) :], GRAY, 0.9)]
    drawn.append(Lines([[(0, -i - 0.5), (0, -i - 0.95)] for i in range(len(bars))], width=1))
    for i, (name, part) in enumerate(bars):
        drawn.append(Text((-0.97 * reach, -i - 0.3), name))
        side = -0.03 * reach if part > 0 else 0.03 * reach
        drawn.append(Text((side, -i - 0.75), _signed(part), align="right" if part > 0 else "left"))
    limits = Limits((-reach, reach), (-PEPTIDES_SHOWN - 2, 0))
    return Panel(limits, drawn, BY_PEPTIDE, equal=False, axes=False)


def _word_panel(peptide: str, parts: Array) -> Panel:
    """Each word's bar stands over its middle letter."""
    middles = np.arange(len(parts)) + 2
    boxes = charts.rectangles(middles - 0.4, middles + 0.4, 0, parts)
    reach, end = 1.1 * max(0.2, np.abs(parts).max()), len(peptide) + 0.5
    drawn = [*_by_sign(boxes, parts), Lines([[(0.5, 0), (end, 0)]], width=1)]
    letters: dict[float, str] = dict(enumerate(peptide, 1))
    ticks = letters if len(peptide) <= LETTERS_SHOWN else None
    texts = BY_WORD, "the word's middle letter", "part of the score"
    return Panel(Limits((0.5, end), (-reach, reach)), drawn, *texts, equal=False, xticks=ticks)


def _marked(sequence: str, peptide: str) -> str:
    """In small letters, apart from the words that it shares. A long one is cut around the first."""
    starts = [i for i, word in enumerate(words(sequence, WORD)) if word in peptide]
    shared = {start + step for start in starts for step in range(WORD)}
    text = "".join(letter if i in shared else letter.lower() for i, letter in enumerate(sequence))
    first = max(0, min(starts[0], len(text) - LETTERS_SHOWN))
    last = first + LETTERS_SHOWN
    return "…" * (first > 0) + text[first:last] + "…" * (last < len(text))


def _by_sign(boxes: Array, parts: Array) -> list[Layer]:
    names = {1: "for", -1: "against"}
    return [Polygons(boxes[sign * parts > 0], COLOR[sign], 0.9, names[sign]) for sign in names]


def _signed(value: float, digits: int = 2) -> str:
    return f"{value:+.{digits}f}".replace("-", "−")
