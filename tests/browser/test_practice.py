"""Practice and answer boxes in JupyterLab."""

import json
from fractions import Fraction
from urllib.parse import urlsplit

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from course_lib._course.practice.recorded import recorded_kinds
from tools import browser
from tools.lectures import METADATA

pytestmark = pytest.mark.slow
CELLS = [
    'from course_lib import answer_box, practice\npractice("02")',
    r'answer_box({r"$\lVert w\rVert$": 5**0.5, "(w, b)": (1, -0.5)})',
    "practice()",
]
(KIND,) = (kind for kind in recorded_kinds("02") if kind["name"] == "distance_and_width")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("my course")


@pytest.fixture(scope="module")
def page(chromium, folder):
    notebook = new_notebook(cells=list(map(new_code_cell, CELLS)), metadata=METADATA)
    nbformat.write(notebook, folder / "try.ipynb")
    with browser.jupyterlab(folder) as address, browser.window(chromium) as opened:
        opened.hosts, opened.errors = set(), []
        opened.on("request", lambda request: opened.hosts.add(urlsplit(request.url).hostname))
        opened.on("pageerror", lambda error: opened.errors.append(error))
        browser.run_notebook(opened, address, "try.ipynb")
        yield opened


def widget(page, number):
    return page.locator(".svm-practice").nth(number)


def saved(page, folder):
    browser.wait_for_kernel(page)
    return json.loads((folder / "practice.json").read_text())


def press(page, name, within):
    within.get_by_role("button", name=name).focus()
    page.keyboard.press("Enter")


def test_a_question_is_worked_by_keyboard_and_only_the_first_verdicts_count(page, folder):
    box = widget(page, 0)
    box.get_by_label("Question").select_option(label=KIND["title"])
    expect(box.locator(".svm-asked mjx-container").first).to_be_visible()
    box.get_by_label("Question").focus()
    page.keyboard.press("Tab")
    page.keyboard.type("xdd<b>\n")
    verdicts = box.locator(".svm-verdict")
    expect(verdicts.first).to_contain_text("Not marked. I cannot read “xdd<b>”")

    box.get_by_label("Question").select_option(index=box.locator("option").count() - 1)
    box.get_by_label("Question").select_option(label=KIND["title"])
    expect(box.get_by_role("textbox").first).to_have_value("xdd<b>")  # it was kept meanwhile
    box.get_by_role("textbox").first.focus()

    # No variant has a length of 7, so this is wrong, and 2/7 follows from it.
    page.keyboard.press("ControlOrMeta+a")
    for typed, key in ("7", "Tab"), ("−100", "Tab"), ("2/7", "Enter"):
        page.keyboard.type(typed)
        page.keyboard.press(key)
    for verdict, words in zip(verdicts.all(), ["✗", "✗", "given your earlier"], strict=True):
        expect(verdict).to_contain_text(words)
    (attempt,) = saved(page, folder)["attempts"]
    assert (attempt["kind"], attempt["score"]) == (KIND["name"], 1 / 3)

    (variant,) = (each for each in KIND["variants"] if each["id"] == attempt["variant"])
    inputs, parts = box.get_by_role("textbox").all(), variant["parts"]
    inputs[0].fill(str(parts[0]["answer"][0] ** 2))
    inputs[0].press("Enter")
    expect(verdicts.first).to_contain_text("Take its square root")
    expect(verdicts.first.locator("mjx-container")).to_be_visible()
    for typed, part in zip(inputs, parts, strict=True):
        typed.fill(str(Fraction(part["answer"][0]).limit_denominator(500)))
    press(page, "Check", box)
    expect(verdicts).to_have_text(["✓ Right."] * 3)
    for name in "Hint", "Solution":
        press(page, name, box)
        expect(box.get_by_role("region", name=name).locator("mjx-container").first).to_be_visible()
    assert len(saved(page, folder)["attempts"]) == 1

    page.keyboard.type("xdd")  # on a button, these would be Jupyter's commands
    press(page, "Another like this", box)
    expect(inputs[0]).to_have_value("")
    press(page, "Solution", box)
    again = saved(page, folder)["attempts"][1]
    assert again["score"] == 0 and again["variant"] != attempt["variant"]
    expect(page.locator(".jp-Notebook:visible .jp-CodeCell")).to_have_count(len(CELLS))


def test_an_answer_box_checks_each_line(page):
    box = widget(page, 1)
    box.get_by_role("textbox").first.fill("√5")
    box.get_by_label("(w, b)").fill("1; 0,5")
    page.keyboard.press("Enter")
    verdicts = ["✓ Right.", "✗ Not right. I read that as (1, 0.5). Check entry 2."]
    expect(box.locator(".svm-verdict")).to_have_text(verdicts)


def test_a_mock_exam_keeps_its_verdicts_until_it_is_handed_in(page, folder):
    box = widget(page, 2)
    box.get_by_label("03", exact=True).check()
    press(page, "Start a mock exam", box)
    box.get_by_role("textbox").first.fill("1 1/2 m")
    box.get_by_role("textbox").first.blur()
    expect(box.locator(".svm-verdict:not(:empty)")).to_contain_text(["Not marked"])
    press(page, "Hand in", box)
    expect(box.get_by_role("textbox").first).to_be_focused()
    box.get_by_role("textbox").first.fill("")
    press(page, "Hand in", box)
    expect(box).to_contain_text("Parts left blank")
    press(page, "Hand in", box)
    expect(box).to_contain_text("You scored 0 of")
    expect(box.locator(".svm-verdict").first).to_have_text("✗ No answer.")
    assert saved(page, folder)["mocks"][0]["of"] == box.locator(".svm-part").count()
    press(page, "Back to the review", box)
    expect(box.get_by_label("Question")).to_be_visible()


def test_every_equation_renders_with_no_network(page):
    """Of two variants of each kind, since the others differ only in their numbers."""
    kinds = [kind | {"variants": kind["variants"][:2]} for kind in recorded_kinds()]
    faults = page.evaluate(
        r"""async kinds => {
            const texts = each => typeof each === "string" ? [each] : Object.values(each ?? {}).flatMap(texts);
            const node = document.body.appendChild(document.createElement("div"));
            node.innerHTML = [...new Set(texts(kinds).join("").match(/\\[(\[].*?\\[)\]]/gs))].join(" ");
            await jupyterapp.shell.currentWidget.content.rendermime.latexTypesetter.typeset(node);
            const bad = [...node.querySelectorAll("mjx-merror, mjx-mtext[style*=red]")];
            const left = [...node.childNodes].map(each => each.data?.trim()).filter(Boolean);
            node.remove();
            return [...bad.map(each => each.outerHTML), ...left];
        }""",  # noqa: E501
        kinds,
    )
    assert faults == []
    assert page.hosts - {None} == {"127.0.0.1"} and page.errors == []


def test_after_a_restart_it_says_that_results_are_not_saved(page):
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(widget(page, 0)).to_contain_text("Run this cell again")
