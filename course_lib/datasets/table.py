"""A CSV file as people save it, turned into examples and labels, with notes on what to check."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple
from unicodedata import normalize

import numpy as np
import pandas as pd

from course_lib.arrays import Array
from course_lib.datasets.delimited import header_in, plain, split

MISSING = ("", "na", "n/a", "#n/a", "nan", "null", "?")
NO_NUMBER = (*MISSING, "none", "missing", "-", "--", "–", "—", ".")
"""A category may well be called "none" or "-", but a measurement is not."""
ANSWERS = {"yes": 1.0, "no": 0.0, "true": 1.0, "false": 0.0}
ID_NAME = re.compile(r"(?i:(^|[\W_])id($|[\W_])|^(index|row|#|unnamed: \d+)$)|[a-z]I[Dd]$")
MOST_CATEGORIES = 100


class Table(NamedTuple):
    X: pd.DataFrame
    """Numbers, indexed by row in the file. A missing value is NaN."""
    y: Array
    notes: list[str]


def read_table(
    file: str | Path,
    label: str,
    drop: Sequence[str] = (),
    *,
    decimal: Literal[".", ","] | None = None,
    encoding: str = "utf-8-sig",
    keep_repeats: bool = True,
) -> Table:
    """Read examples for classification. `label` and `drop` name columns, in any letter case.

    A column of categories becomes a column of 1 and 0 for each. Likely IDs and repeats are kept
    and noted. Missing values stay, since they must be filled in from training rows alone.
    `decimal` is needed only if nothing in the file says whether 1,234 is about 1 or about 1000.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    notes: list[str] = []
    cells, delimiter = _cells(Path(file).expanduser().absolute(), label, encoding, notes)
    labels = cells.pop(_column(cells, label))
    drop = [drop] if isinstance(drop, str) else drop
    cells = cells.drop(columns=[_column(cells, name) for name in drop])
    labeled = ~_note(notes, "Left out rows with no label", labels.map(plain).isin(MISSING))
    y, cells = _classes(labels[labeled], notes), cells[labeled]
    numbers = _numbers(cells, decimal, delimiter)
    features = [each for name in cells for each in _features(cells[name], numbers[name], notes)]
    if not features:
        raise ValueError(" ".join(["No feature is left to learn from.", *notes]))
    if (alone := ~y.duplicated(keep=False)).any():  # a row of totals, or a typing error
        raise ValueError(
            f"Row {alone.idxmax()} is the only one with the label {y[alone].tolist()[0]!r}. "
            f"Correct or delete it, or check that {y.name!r} holds classes and not measurements."
        )
    X = pd.concat(features, axis=1)
    repeats = pd.concat([X, y], axis=1).duplicated()
    action = "Kept rows (keep_repeats=False drops them)" if keep_repeats else "Left out rows"
    _note(notes, f"{action} with the same features and label as an earlier one", repeats)
    conflicts = X[~repeats].duplicated(keep=False)
    _note(notes, "Kept rows with the same features but different labels", conflicts)
    if not keep_repeats:
        X, y = X[~repeats], y[~repeats]
    _note(notes, "Kept rows with missing values, as NaN", X.isna().any(axis=1))
    return Table(X, np.array(y.tolist()), notes)


def _cells(file: Path, label: str, encoding: str, notes: list[str]) -> tuple[pd.DataFrame, str]:
    """The text below the header, and the delimiter."""
    if re.search("[\0\udc80-\udcff]", text := file.read_text(encoding, "surrogateescape")):
        raise ValueError(f'{file} is not {encoding}. Save it as "CSV UTF-8", or give encoding=.')
    rows, delimiter = split(text.removeprefix("\ufeff"), {plain(label)}, padded=True)
    rows = [[normalize("NFC", cell.strip()) for cell in row] for row in rows]
    header = rows[top := header_in(rows, {plain(label)})]
    if any(map(any, rows[:top])):
        notes.append(f"Left out the text above the header, which is row {top + 1}.")
    body = {n: row for n, row in enumerate(rows[top:], top + 1) if any(row) and row != header}
    width = max(place for place, name in enumerate(header, 1) if name)
    for n, row in body.items():
        if len(row) < width and (len(row) == 1 or row[0].startswith("#")):
            body[n] = [""] * width  # a remark, which is noted as a row with no label
        elif len(row) < width or any(row[width:]):
            raise ValueError(
                f"Row {n} has {len(row)} cells, but the header, row {top + 1}, names {width}. Name "
                f"each column, and put quotes around a cell that holds {delimiter!r}."
            )
    names = pd.Index([name or f"unnamed: {place}" for place, name in enumerate(header[:width], 1)])
    cells = pd.DataFrame([row[:width] for row in body.values()], list(body), names, dtype=object)
    _column(cells, label)  # if the header is missing, that is the cause to name
    if not (twice := names[names.map(plain).duplicated()]).empty:
        raise ValueError(f"Two columns are named {twice[0]!r}. Rename one.")
    return cells.rename_axis("row"), delimiter


def _column(cells: pd.DataFrame, name: str) -> str:
    for column in cells:
        if plain(column) == plain(str(name)):
            return column
    raise ValueError(
        f"No column is named {name!r}. The header must name it, and has {list(cells)}."
    )


def _numbers(cells: pd.DataFrame, decimal: str | None, delimiter: str) -> pd.DataFrame:
    """NaN where there is none. A cell that reads in two ways follows those that do not."""
    point, comma = (cells.apply(_read, mark=mark) for mark in ".,")
    unsure = (point - comma).abs() > 0
    needed = "." * int((point.notna() & comma.isna()).any(axis=None))
    needed += "," * int((comma.notna() & point.isna()).any(axis=None))
    doubts = cells[unsure].stack().dropna()
    if not needed and delimiter == "," and "," not in "".join(doubts):
        needed = "."  # between commas, 1.234 is an ordinary decimal
    if len(doubts) and len(decimal or needed) != 1:
        (row, name), text = next(doubts.items())
        raise ValueError(
            f"Row {row} has {text!r} in the column {name!r}, which may be {point[name][row]:g} "
            f'or {comma[name][row]:g}. Give decimal="." or decimal=",".'
        )
    return comma.fillna(point) if (decimal or needed) == "," else point.fillna(comma)


def _read(cells: pd.Series, mark: str) -> pd.Series:
    """With this decimal mark. The other one, a space or an apostrophe may group the thousands."""
    group = r"[ \xa0\u202f'’" + ("," if mark == "." else ".") + "]"
    whole = rf"(?:[1-9]\d?\d?(?:{group}\d{{3}})+|\d+)"
    number = rf"(?a)[+−-]?(?:{whole}(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][+-]?\d+)?\s*%?"
    valid = cells[cells.str.fullmatch(number).astype(bool)].str.replace(
        f"{group}|%", "", regex=True
    )
    numbers = valid.str.replace("−", "-").str.replace(",", ".").astype(float)
    return numbers[np.isfinite(numbers)].reindex(cells.index)


def _features(cells: pd.Series, numbers: pd.Series, notes: list[str]) -> Iterator[pd.Series]:
    name, words, percent = cells.name, cells.map(plain), cells.str.endswith("%")
    if numbers[~percent].count():  # beside 0.3, 25% is not 25
        numbers = numbers.mask(percent)
    text, known = cells[numbers.isna() & ~words.isin(NO_NUMBER)], ~words.isin(MISSING)
    if not known.any():
        notes.append(f"Left out the column {name!r}, which is empty.")
    elif words.isin(ANSWERS).any() and words[known].isin([*ANSWERS, *"-–—"]).all():
        yield words.map(ANSWERS)
    elif text.empty and numbers.count():
        serial = (numbers % 1 == 0).all() and numbers.nunique() >= max(10, 0.9 * len(numbers))
        if ID_NAME.search(name) or (serial and np.ptp(numbers) < 2 * len(numbers)):
            notes.append(f"Kept the column {name!r}, which may be an ID. If it is one, drop it.")
        yield numbers
    elif len(text) < numbers.count() and (
        text.nunique() <= max(1, 0.05 * len(cells)) or (numbers % 1).any()  # or else, codes
    ):
        raise ValueError(
            f"Row {text.index[0]} has {text.iloc[0]!r} in the column {name!r}, which is not a "
            f"number. Correct or empty the cell, or give drop=[{name!r}]."
        )
    elif text.nunique() > 20 and text.str.replace(r"[\d.,−-]", "", regex=True).nunique() == 1:
        notes.append(
            f"Left out the column {name!r}, which holds text such as {text.iloc[0]!r}. If that is "
            "a measurement, keep only the number."
        )
    else:  # a value that one row alone has says nothing about any other
        counts = cells[known].sort_values().value_counts()
        common = sorted(counts[counts > 1].index[:MOST_CATEGORIES])
        notes.append(
            f"The column {name!r} holds text such as {[*text, *cells[known]][0]!r}. Of its "
            f"{len(counts)} values, {len(common)} recur enough to get a column of 1 and 0."
        )
        usual = cells[known].groupby(words).transform(lambda same: same.mode()[0])
        _note(
            notes, f"Took another letter case in {name!r} as another value", cells[known] != usual
        )
        for value in common:
            yield (cells == value).astype(float).where(known).rename(f"{name}={value}")


def _classes(labels: pd.Series, notes: list[str]) -> pd.Series:
    """Whole numbers if all are, and otherwise text, with one spelling for each class."""
    if labels.str.fullmatch(r"[+−-]?[0-9]{1,15}(?:[.,]00?)?").all():
        y = _read(labels.str.replace(",", "."), ".").astype(int)
    else:
        y = labels.groupby(labels.map(plain)).transform(lambda same: same.mode()[0])
        _note(notes, "Gave the label its usual spelling in rows", y != labels)
    if y.nunique() < 2:
        raise ValueError(f"{y.name!r} holds only {y.unique().tolist()}. Two classes are needed.")
    return y


def _note(notes: list[str], what: str, chosen: pd.Series) -> pd.Series:
    if rows := list(map(str, chosen.index[chosen])):
        notes.append(
            f"{what}: {', '.join(rows[:5])}{f' and {len(rows) - 5} more' * (len(rows) > 5)}."
        )
    return chosen
