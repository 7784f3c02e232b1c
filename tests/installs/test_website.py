"""The static site, served from a subfolder as a static host would, and read in Chromium."""

import gzip
import re
import sys
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from course_lib._course.contents import ASSIGNMENTS, LECTURES, MATERIAL, NOTEBOOKS, REFERENCE_PAGES
from tests.autograder.classroom import A1
from tests.installs.using import run

pytestmark = pytest.mark.slow
BUILD = sys.executable, "-m", "tools.website"
PAGES = LECTURES + REFERENCE_PAGES + ASSIGNMENTS
OUTSIDE_CODE_AND_EQUATIONS = """article => {
    const copy = article.cloneNode(true);
    copy.querySelectorAll("pre, code, mjx-container").forEach(part => part.remove());
    return copy.textContent;
}"""
CUT_OFF = """article => {
    article.querySelectorAll("details").forEach(each => each.open = true);
    const found = document.documentElement.scrollWidth > innerWidth ? ["the page"] : [];
    // Code, tables and displayed equations may scroll. Running text and its formulas may not.
    const scrolls = node => /auto|scroll/.test(getComputedStyle(node).overflowX)
        && node.matches(`pre, .lab-code, [display], .pst-scrollable-table-container, .output,
            .cell_output`);
    function look(parent, left, right) {
        for (const node of parent.children) {
            const box = node.getBoundingClientRect(), style = getComputedStyle(node);
            if (!box.width || node.matches("mjx-assistive-mml")) continue;
            if (box.left < left - 2 || box.right > right + 2) {
                found.push(`${node.tagName} ${(node.closest(".math") ?? node).textContent}`);
            } else if (scrolls(node)) {
                look(node, box.left, Infinity);
            } else if (!node.matches("mjx-math > *, pre > *")) {
                const clips = style.overflowX !== "visible";
                if (clips && node.scrollWidth > box.width + 2) found.push(node.textContent);
                else look(node, clips ? box.left : left, clips ? box.right : right);
            }
        }
    }
    look(article, 0, innerWidth);
    return found;
}"""
PHONE = {"width": 360, "height": 740}


def open_page(page, site, file):
    page.goto(f"{site}/{file.relative_to(NOTEBOOKS).with_suffix('.html').as_posix()}")
    page.evaluate(
        "async () => { await window.MathJax?.startup.promise; await document.fonts.ready }"
    )
    return page.locator("article")


def folded_code(file):
    """An answer box shows no code, which would give its answers away."""
    saved = file.read_text("utf-8")
    return saved.count("hide-input") - saved.count("answer_box(")


def test_every_page_is_whole_on_a_phone_and_needs_no_other_host(site, page):
    answers, errors, cut_off = {}, [], {}
    page.set_viewport_size(PHONE)
    page.on("request", lambda request: answers.setdefault(request.url, 0))
    page.on("response", lambda response: answers.update({response.url: response.status}))
    page.on("pageerror", lambda error: errors.append(error))
    for file in PAGES:
        article, saved = open_page(page, site, file), file.read_text("utf-8")
        expect(article.locator("mjx-container").first).to_be_attached()
        expect(article.locator("mjx-merror")).to_have_count(0)
        text = article.evaluate(OUTSIDE_CODE_AND_EQUATIONS)
        assert not re.findall(r".{0,30}[$\\].{0,30}", text)
        assert "Run this cell to get" not in article.text_content()
        assert "These questions need" not in text
        expect(article.locator(".svm-practice:has(.svm-typed)")).to_have_count(
            saved.count("answer_box(")
        )
        expect(article.locator("img")).to_have_count(saved.count('"image/png": "'))
        expect(article.locator("details.hide:not([open])")).to_have_count(folded_code(file))
        cut_off[file.name] = article.evaluate(CUT_OFF)
    for name in "index.html", "practice.html":
        page.goto(f"{site}/{name}")
        page.wait_for_load_state("networkidle")
        cut_off[name] = page.locator("article").evaluate(CUT_OFF)
    assert {name: found for name, found in cut_off.items() if found} == {}
    assert [url for url, code in answers.items() if not url.startswith(site) or code >= 400] == []
    assert errors == []


def test_the_heaviest_lecture_is_under_its_limit_with_its_questions(site, page):
    """As a host sends it that compresses text."""
    responses = []
    page.on("response", lambda response: responses.append(response))
    article = open_page(page, site, max(LECTURES, key=lambda file: file.stat().st_size))
    article.locator(".svm-practice").last.scroll_into_view_if_needed()
    page.wait_for_load_state("networkidle")
    expect(article.get_by_label("Question", exact=True)).to_be_visible()
    binary = re.compile(r"\.(png|woff2?)$")
    bodies = (r.body() if binary.search(r.url) else gzip.compress(r.body(), 6) for r in responses)
    assert sum(map(len, bodies)) < 1_500_000


def test_the_contents_and_the_search_lead_to_a_lecture(site, page):
    page.goto(f"{site}/")
    expect(page.locator("article .toctree-l1")).to_have_count(len([*PAGES, "practice"]))
    page.goto(f"{site}/search.html?q=representer")
    page.locator("#search-results").get_by_role("link", name="07 · The kernel SVM").first.click()
    expect(page.locator("article h1")).to_contain_text("The kernel SVM")


def search(page, site, words):
    page.goto(f"{site}/search.html?q={words}")
    expect(page.get_by_text("Search finished")).to_be_visible()
    results = page.locator("#search-results li")
    expect(results.locator(".context")).to_have_count(results.count())
    page.evaluate("async () => { await MathJax.startup.promise }")
    return results


def test_the_search_shows_the_articles_words_with_their_equations_typeset(site, page):
    for words in "margin width", "duality":
        results = search(page, site, words)
        expect(results.locator(".context mjx-container").first).to_be_visible()
        expect(results.locator("mjx-merror")).to_have_count(0)
        shown = page.locator("#search-results").evaluate(OUTSIDE_CODE_AND_EQUATIONS)
        assert not re.findall(r".{0,30}(?:\\|Contents|System Settings|Show the code).{0,30}", shown)
    assert all("duality" in text.lower() for text in results.all_text_contents())


def test_a_search_for_install_finds_the_instructions_alone(site, page):
    (result,) = search(page, site, "install").all()
    expect(result.get_by_role("link")).to_have_attribute("href", "index.html")
    expect(result).to_contain_text("install the course")


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("link", name=name).click()
    return download.value


def test_a_page_offers_its_own_notebook_and_the_course(site, site_folder, page):
    for file in LECTURES[3], ASSIGNMENTS[0]:
        open_page(page, site, file)
        notebook = downloaded(page, "this notebook")
        assert notebook.suggested_filename == file.name
        assert Path(notebook.path()).read_bytes() == file.read_bytes()
        assert downloaded(page, "the whole course").url == f"{site}/svm-course.zip"
    handout = zipfile.Path(site_folder / "svm-course.zip", "svm-course/notebooks/")
    for file in PAGES:
        place = file.relative_to(NOTEBOOKS).as_posix()
        assert (site_folder / "_notebooks" / place).read_bytes() == file.read_bytes()
        assert (handout / place).read_bytes() == file.read_bytes()


def test_the_first_pages_download_is_a_handout_that_starts(site, page, tmp_path):
    page.goto(f"{site}/")
    with zipfile.ZipFile(downloaded(page, "Download the course").path()) as archive:
        archive.extractall(tmp_path)
        assert not [name for name in archive.namelist() if re.search("autograder|/src/", name)]
        assert not [
            name
            for name in archive.namelist()
            if b"BEGIN SOLUTION" in archive.read(name) and name.endswith(".ipynb")
        ]
    folder, start = tmp_path / "svm-course", (sys.executable, "start.py")
    marks = run(*start, "check", f"notebooks/assignments/{A1}.ipynb", cwd=folder, check=False)
    assert "Visible marks: 0 / 23" in marks, marks
    # A later download is an update of the same course.
    run(*start, "update", downloaded(page, "Download the course").path(), cwd=folder)
    assert len(list(folder.glob("my-course/**/*.ipynb"))) == len(PAGES)


def test_the_formula_sheet_prints_on_one_page(site, page):
    open_page(page, site, NOTEBOOKS / "reference/formula_sheet.ipynb")
    for paper in "A4", "Letter":
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1


def test_someone_elses_folder_is_refused(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "new or empty folder" in run(*BUILD, tmp_path, cwd=MATERIAL, check=False)
    assert (tmp_path / "index.html").read_text() == "mine"
