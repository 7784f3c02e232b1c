"""What a user does first, with an installed course."""

import os
import subprocess

from playwright.sync_api import expect

from course_lib._course.contents import FIRST_LECTURE
from tests.browser.hands import number, slide
from tools import browser, slides

SCRIPTS = "Scripts" if os.name == "nt" else "bin"


def run(*command, cwd, check=True):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert not check or result.returncode == 0, result.stdout + result.stderr
    return result.stdout + result.stderr


def study(svm_course, folder, page):
    folder.mkdir(exist_ok=True)
    with browser.jupyterlab(folder, program=[svm_course]) as address:
        lab = browser.run_notebook(page, address, FIRST_LECTURE).first
        expect(page.locator("[data-mime-type$='stderr']")).to_have_count(0)
        slide(lab, "γ", 1.1)
        assert number(lab, "training error") == 0


def present(svm_course, folder, page):
    folder.mkdir(exist_ok=True)
    with slides.presenting(folder, "00", page, program=[svm_course]):
        lab = page.locator(f"{slides.ON_SCREEN} .svm-lab")
        next(place for place in slides.turn_pages(page) if lab.count())
        slide(lab, "γ", 1.1)
        assert number(lab, "training error") == 0
