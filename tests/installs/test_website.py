"""The static site, served from a subfolder as a static host would, and read in Chromium."""

import re
import sys

import pytest
from playwright.sync_api import expect

from course_lib._course.contents import ASSIGNMENTS, LECTURES, MATERIAL, NOTEBOOKS, REFERENCE_PAGES
from tests.installs.using import run

pytestmark = pytest.mark.slow
BUILD = sys.executable, "-m", "tools.website"
PAGES = LECTURES + REFERENCE_PAGES + ASSIGNMENTS
OUTSIDE_CODE_AND_EQUATIONS = """article => {
    const copy = article.cloneNode(true);
    copy.querySelectorAll("pre, code, mjx-container").forEach(part => part.remove());
    return copy.textContent;
}"""


def open_page(page, site, file):
    page.goto(f"{site}/{file.relative_to(NOTEBOOKS).with_suffix('.html').as_posix()}")
    page.evaluate("async () => { await window.MathJax?.startup.promise }")
    return page.locator("article")


def test_every_page_has_its_equations_and_pictures_and_needs_no_other_host(site, page):
    answers = {}
    page.on("request", lambda request: answers.setdefault(request.url, 0))
    page.on("response", lambda response: answers.update({response.url: response.status}))
    for file in PAGES:
        article, saved = open_page(page, site, file), file.read_text("utf-8")
        expect(article.locator("mjx-container").first).to_be_attached()
        expect(article.locator("mjx-merror")).to_have_count(0)
        assert not re.findall(r".{0,30}[$\\].{0,30}", article.evaluate(OUTSIDE_CODE_AND_EQUATIONS))
        expect(article.locator("img")).to_have_count(saved.count('"image/png": "'))
        expect(article.locator("details.hide:not([open])")).to_have_count(saved.count("hide-input"))
    assert [url for url, code in answers.items() if not url.startswith(site) or code >= 400] == []


def test_the_contents_and_the_search_lead_to_a_lecture(site, page):
    page.goto(f"{site}/")
    expect(page.locator("article .toctree-l1")).to_have_count(len(PAGES))
    page.goto(f"{site}/search.html?q=representer")
    page.locator("#search-results").get_by_role("link", name="07 · The kernel SVM").first.click()
    expect(page.locator("article h1")).to_contain_text("The kernel SVM")


def test_the_formula_sheet_prints_on_one_page(site, page):
    open_page(page, site, NOTEBOOKS / "reference/formula_sheet.ipynb")
    for paper in "A4", "Letter":
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1


def test_someone_elses_folder_is_refused(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "new or empty folder" in run(*BUILD, tmp_path, cwd=MATERIAL, check=False)
    assert (tmp_path / "index.html").read_text() == "mine"
