"""The measured data sets, and FASTA files."""

from collections import Counter
from pathlib import Path

import pandas as pd
import pytest

import autograder
from course_lib import datasets


@pytest.mark.parametrize(
    ("load", "negative", "positive"),
    [
        (datasets.breast_cancer, 357, 212),
        (lambda: datasets.digits(3, 8), 183, 174),
        (lambda: datasets.peptides("membrane"), 206, 206),
    ],
)
def test_row_counts_and_balance(load, negative, positive):
    X, y = load()
    assert len(X) == negative + positive
    assert Counter(y) == {-1: negative, 1: positive}


def test_all_the_digits():
    X, y = datasets.digits()
    assert (X.shape, X.max(), set(y)) == ((1797, 64), 16, set(range(10)))


def test_the_peptides_are_cleaned_and_the_held_out_fifth_is_in_neither_table():
    (raw, raw_y), (X, y) = datasets.peptides(clean=False), datasets.peptides()
    held = pd.read_csv(Path(autograder.__file__).with_name("held_out_peptides.csv"))
    assert len(set(zip(raw, raw_y, strict=True))) - len(set(raw)) == 22
    assert len(X) == len(set(X)) == len(set(raw)) - 22 == 4 * len(held) == 3696
    assert abs((y > 0).mean() - (held["label"] > 0).mean()) < 0.001
    assert not set(held["sequence"]) & {*raw, *datasets.peptides("membrane")[0]}


@pytest.mark.parametrize(
    "text",
    [
        ">one two\nGIGKF\n>b\nKWK\n",
        "\ufeff>one two\r\ngig\r\nkf\r\n\r\n>b\r\nKWK*",
        "My peptides\n\n> one two\n;a comment\nGIG KF\n\n>b\n  KWK\n\n",
    ],
)
def test_fasta_as_people_save_it(tmp_path, text):
    (file := tmp_path / "p.fasta").write_bytes(text.encode())
    assert datasets.read_fasta(file) == (["one two", "b"], ["GIGKF", "KWK"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (">a\nKK\n>b\nKK\nKZ\n", "'b', from line 3 .* 'Z' as its letter 4"),
        (">a\n>b\nKK\n", "'a', from line 1 .* empty"),
        ("GIGKFLHSAKK\n>b\nKK\n", "Line 1 .* no >name"),
        ("sequence,label\nKK,1\n", "not FASTA"),
    ],
)
def test_a_bad_fasta_file_names_its_line(tmp_path, text, cause):
    (file := tmp_path / "p.fasta").write_text(text)
    with pytest.raises(ValueError, match=cause):
        datasets.read_fasta(file)
