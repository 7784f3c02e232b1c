"""An instructor's site, as the public gets it from the repository that they pushed it to."""

import zipfile

import pytest
from playwright.sync_api import expect

from autograder.course.folder import SEED, files_in
from autograder.course.handout import class_handout
from tests.autograder.classroom import A1
from tools.website.hosting import hosting

pytestmark = pytest.mark.slow


@pytest.fixture
def home(followed):
    return followed("website: Your own course").home


def test_its_download_is_the_courses_own_handout_and_nothing_secret_is_published(home):
    course, site = home / "svm-class", home / "published"
    with zipfile.ZipFile(site / "svm-course.zip") as archive:
        zipped = {n.removeprefix("svm-course/"): archive.read(n) for n in archive.namelist()}
    handout = class_handout(course, print)
    assert zipped.keys() == handout.keys()
    assert [name for name in zipped if zipped[name] != handout[name]] == ["handout.json"]  # dated
    place = f"assignments/{A1}.ipynb"
    assert (site / "_notebooks" / place).read_bytes() == handout[f"notebooks/{place}"]

    public = {name: file.read_bytes() for name, file in files_in(site).items()} | zipped
    secret = [
        file for n in ("hidden", "tasks", "midterm") for file in files_in(course / n).values()
    ]
    assert {".pdf", ".json", ".py"} <= {file.suffix for file in secret}
    assert not {file.read_bytes() for file in secret} & set(public.values())
    seed = (course / SEED).read_bytes().strip()
    assert not [name for name, content in public.items() if seed in content]
    pages = (name for name in public if name.endswith((".ipynb", ".html", "searchindex.js")))
    assert not [name for name in pages if b"BEGIN SOLUTION" in public[name]]
    # Of what is not released, there is no assignment, no case and no question.
    assert not [name for name in public if "a2_" in name or "margin_width" in name]
    assert {name.rpartition("/")[2] for name in public if "/variants/" in name} == {"02.json"}
    assert (site / ".nojekyll").exists()  # or GitHub Pages would leave out _static/


def test_it_has_the_instructors_opening_and_their_own_answer_box(home, page):
    with hosting(home / "published") as site:
        page.goto(f"{site}/")
        expect(page.locator("article")).to_contain_text("Welcome to my class.")
        expect(page.get_by_role("link", name="Download the course")).to_be_visible()
        page.locator("article").get_by_role("link", name="été #1").click()
        page.get_by_label("Root of").fill("2")
        page.keyboard.press("Enter")
        expect(page.locator(".svm-verdict")).to_have_text("✓ Right.")
        expect(page.get_by_text("These questions need the notebook")).to_have_count(1)
        with page.expect_download() as download:
            page.get_by_role("link", name="this notebook").click()
        assert download.value.failure() is None
