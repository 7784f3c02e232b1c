"""From slide metadata to a deck. tests/browser/test_presenting.py shows the decks."""

import re

import nbformat
import pytest
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from course_lib._course import cli
from course_lib._course.slides.deck import slides, write_slides
from tools import lectures

QUESTION = "Will it widen?\n\n<details><summary>Answer</summary>\n\nYes.\n\n</details>"


def cell(make, source, kind=None, **options):
    return make(source, metadata={"slideshow": {"slide_type": kind, **options}} if kind else {})


def wall(*cells):
    deck = slides(new_notebook(cells=list(cells)))
    nbformat.validate(deck)
    return [(c.metadata.get("slideshow", {}).get("slide_type", "-"), c.source) for c in deck.cells]


def test_notes_stay_off_the_wall_but_their_code_runs():
    assert wall(
        cell(
            new_markdown_cell, "# Long\n\nA derivation. <!-- slide\nShort. -->", "slide", title="T"
        ),
        cell(new_markdown_cell, "More derivation."),
        cell(new_code_cell, "x = 1"),
    ) == [("slide", "## T\n\nShort."), ("skip", "x = 1")]


def test_an_answer_waits_for_a_key_press():
    assert wall(cell(new_markdown_cell, QUESTION, "slide")) == [
        ("slide", "Will it widen?"),
        ("fragment", "**Answer.** Yes."),
    ]


def test_a_later_answer_follows_the_experiment():
    assert wall(
        cell(new_markdown_cell, QUESTION, "slide", answer="later"),
        cell(new_code_cell, "lab", "slide", title="Try"),
        cell(new_markdown_cell, "Next", "slide"),
    ) == [
        ("slide", "Will it widen?"),
        ("slide", "## Try"),
        ("-", "lab"),
        ("slide", "Will it widen?\n\n**Answer.** Yes."),
        ("slide", "Next"),
    ]


@pytest.mark.parametrize(("title", "after"), [("Predict", "What we saw"), ("Prediction",) * 2])
def test_a_later_answer_no_longer_asks_for_a_prediction(title, after):
    asked, answered = wall(cell(new_markdown_cell, QUESTION, "slide", title=title, answer="later"))
    assert asked[1].startswith(f"## {title}\n")
    assert answered[1].startswith(f"## {after}\n")


def test_slides_follow_the_lecture_until_the_instructor_edits_them(tmp_path):
    def present(text):
        lecture = new_notebook(cells=[cell(new_markdown_cell, text, "slide")])
        nbformat.write(lecture, tmp_path / "talk.ipynb")
        return write_slides(tmp_path / "talk.ipynb")[0]

    present("first")
    deck = nbformat.read(path := present("second"), 4)
    assert deck.cells[0].source == "second"
    deck.cells[0].source = "my own"
    nbformat.write(deck, path)
    assert nbformat.read(present("third"), 4).cells[0].source == "my own"


@pytest.mark.parametrize("source", lectures.SOURCES, ids=lambda source: source.stem)
def test_every_lab_is_on_a_slide_and_no_answer_is_given_away(source):
    shown = wall(*lectures.read_source(source).cells)
    assert sum(kind == "slide" for kind, _ in shown) >= 12
    on_the_wall = "\n".join(text for kind, text in shown if kind != "skip")
    used = set(re.findall(r"\blabs\.(\w+)\(", "\n".join(text for _, text in shown)))
    assert used == set(re.findall(r"\blabs\.(\w+)\(", on_the_wall)) != set()
    assert not re.search("<details|<!--", on_the_wall)


@pytest.mark.parametrize(
    ("content", "message"),
    [(None, "There is no lecture"), ("{", "Cannot make slides"), (new_notebook(), "slide type")],
)
def test_present_explains_what_it_cannot_show(content, message, tmp_path):
    path = tmp_path / "talk.ipynb"
    if content is not None:
        path.write_text(content if isinstance(content, str) else nbformat.writes(content))
    result = CliRunner().invoke(cli.main, ["present", str(path), str(tmp_path / "course")])
    assert (result.exit_code, message in result.output) == (1, True)


def test_a_jupyterlab_whose_page_has_changed_is_refused(tmp_path, monkeypatch):
    (tmp_path / "static").mkdir()
    (tmp_path / "static/index.html").write_text("<html></html>")
    monkeypatch.setenv("JUPYTERLAB_DIR", str(tmp_path))
    result = CliRunner().invoke(cli.main, ["present", "00", str(tmp_path / "course")])
    assert (result.exit_code, "Slides cannot be added" in result.output) == (1, True)
