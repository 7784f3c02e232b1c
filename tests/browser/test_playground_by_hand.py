"""The playground under a real mouse."""

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.hands import drag, number, reading
from tools import browser

pytestmark = pytest.mark.slow
TAG = "<img src=x onerror=alert(1)>"
# The support vectors are the two points in the middle, so the boundary is x₁ = 0.
CELL = f"""
import pandas as pd
from course_lib import labs
X = pd.DataFrame({{"{TAG}": [-3, -3, -1, 1, 3, 3], "up": [-2, 2, 0, 0, -2, 2], "other": 0}})
labs.playground(X, ["{TAG}"] * 3 + ["<u>b</u>"] * 3, model="linear SVM", C=100)
"""
ORANGE, BLUE = 0xFF009FE6, 0xFFB27200
EXTENT = """(canvas, color) => {
    const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const at = [...new Uint32Array(data.buffer).entries()].filter(([, c]) => c === color);
    const box = canvas.getBoundingClientRect(), scale = box.width / canvas.width;
    const xs = at.map(([i]) => box.x + scale * (i % canvas.width));
    const ys = at.map(([i]) => box.y + scale * Math.floor(i / canvas.width));
    return [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
}"""

WHITE_AXIS = """canvas => {
    const {data} = canvas.getContext("2d").getImageData(0, 0, 80, canvas.height);
    return new Uint32Array(data.buffer).some(c => c >>> 24 > 128 && (c & 0xffffff) === 0xffffff);
}"""


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(CELL)], metadata=kernel)
    nbformat.write(notebook, folder / "own.ipynb")
    with browser.jupyterlab(folder) as running:
        yield running


class Board:
    """The lab, addressed in the data's coordinates, which it learns from the painted points."""

    def __init__(self, page, address):
        self.page, self.lab = page, browser.run_notebook(page, address, "own.ipynb")
        self.canvas = self.lab.locator(".svm-panel > canvas")
        expect(reading(self.lab, "margin width")).to_have_text("2")
        left, (_, right, top, bottom) = (self.canvas.evaluate(EXTENT, c) for c in (ORANGE, BLUE))
        self.origin = (left[0] + right) / 2, (top + bottom) / 2
        self.unit = (right - left[0] - 6) / 6

    def at(self, x1, x2):
        return self.origin[0] + x1 * self.unit, self.origin[1] - x2 * self.unit

    def painted(self):
        """The pixels of a strip that holds the boundary, and no point."""
        browser.wait_for_kernel(self.page)
        (x, y), unit = self.at(-0.6, 1.8), self.unit
        return self.page.screenshot(clip={"x": x, "y": y, "width": 1.2 * unit, "height": unit})

    def width(self):
        browser.wait_for_kernel(self.page)
        return number(self.lab, "margin width")


@pytest.fixture(scope="module")
def opened(chromium, address):
    with browser.window(chromium) as page:
        yield Board(page, address)


@pytest.fixture
def board(opened):
    yield opened
    opened.lab.get_by_role("button", name="Reset").click()
    assert opened.width() == 2


def test_the_boundary_follows_a_support_vector_and_no_other_point(board):
    page = board.page
    before = board.painted()
    drag(page, board.at(3, -2), board.at(2, -1))
    assert board.painted() == before
    page.mouse.move(*board.at(2, -1))
    expect(board.lab.locator(".svm-tip")).to_contain_text("row = 4\nα = 0\nslack ξ = 0")

    page.mouse.move(*board.at(1, 0))
    page.mouse.down()
    page.mouse.move(*board.at(0, 0), steps=8)
    assert board.painted() != before  # with the button still down
    page.mouse.up()
    assert board.width() == pytest.approx(1, abs=0.05)
    board.lab.get_by_role("button", name="Undo").click()
    assert board.painted() == before


def test_clicks_add_and_delete_points_and_the_scene_can_be_saved(board):
    page = board.page
    page.mouse.click(*board.at(0.5, 0))
    assert board.width() == pytest.approx(1.5, abs=0.05)
    page.mouse.click(*board.at(0.5, 0), button="right")
    assert board.width() == 2
    with page.expect_download() as download:
        board.lab.get_by_role("button", name="Save figure").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_labels_stay_text_and_the_picture_is_sharp_in_a_narrow_dark_window(chromium, address):
    with browser.window(chromium, width=520, density=2) as page:
        lab = browser.run_notebook(page, address, "own.ipynb")
        expect(lab.locator(".svm-legend")).to_contain_text(TAG)
        expect(lab.locator("img, u")).to_have_count(0)
        canvas = lab.locator(".svm-panel > canvas")
        assert canvas.evaluate("c => c.width / c.clientWidth") == pytest.approx(2, abs=0.01)
        assert lab.evaluate("lab => lab.scrollWidth <= lab.clientWidth")
        assert not canvas.evaluate(WHITE_AXIS)
        browser.command(page, "apputils:change-theme", theme="JupyterLab Dark")
        page.wait_for_function(WHITE_AXIS, arg=canvas.element_handle())
        browser.command(page, "apputils:change-theme", theme="JupyterLab Light")
