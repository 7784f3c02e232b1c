import pytest
from playwright.sync_api import expect

from course_lib._course.contents import FIRST_LECTURE
from course_lib._course.working_copy import copy_notebooks
from tests.browser.hands import number, slide
from tools import browser

pytestmark = pytest.mark.slow


def test_a_lecture_runs_and_its_lab_is_live(page, tmp_path):
    copy_notebooks(tmp_path)
    with browser.notebook_7(tmp_path) as address:
        lab = browser.run_notebook(page, address, FIRST_LECTURE, route="notebooks").first
        assert page.evaluate("jupyterapp.name") == "Jupyter Notebook"
        expect(page.locator("[data-mime-type$='stderr'], mjx-merror")).to_have_count(0)
        expect(page.locator("mjx-container").first).to_be_attached()
        slide(lab, "γ", 1.1)
        assert number(lab, "training error") == 0
