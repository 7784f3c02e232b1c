"""The site's labs, which run in Pyodide, on a laptop and on a phone."""

import nbformat
import pytest
from PIL import Image
from playwright.sync_api import expect

from course_lib import labs
from course_lib._course.contents import LECTURES
from course_lib.labs.lab import STILL
from tests.browser.hands import drag, picture, reading, retype, shown_number
from tools import browser
from tools.lectures import METADATA

pytestmark = pytest.mark.slow
LIVE = [file for file in LECTURES if file.name < "08"]
TEXTS = ".svm-readout b, .svm-message, .svm-legend, .widget-readout:visible"


def lab_cells(file):
    cells = nbformat.read(file, 4).cells
    return [c.source for c in cells if STILL in str(c.get("outputs"))]


def alive(place):
    """Touch a lab's button, and wait for the lab."""
    place.locator(".lab-start").click()
    expect(place.locator(".svm-readout b, .lab-trouble").first).to_be_visible()
    expect(place.locator(".lab-note")).to_have_text("")
    return place.locator(".svm-lab")


def first_place(page, site, name):
    page.goto(f"{site}/{name}.html")
    return page.locator(".live-lab").first


@pytest.fixture
def laptop(chromium):
    with browser.window(chromium, 1366, 768) as page:
        yield page


@pytest.fixture
def phone(chromium):
    size = {"width": 360, "height": 640}
    with chromium.new_page(viewport=size, has_touch=True, is_mobile=True) as page:
        page.set_default_timeout(120_000)
        yield page


@pytest.fixture(scope="module")
def notebook(chromium, tmp_path_factory):
    """The same cells in JupyterLab: from each one's code to its lab."""
    folder = tmp_path_factory.mktemp("labs")
    sources = [source for file in LIVE for source in lab_cells(file)]
    cells = ["import numpy as np\nfrom course_lib import labs", *sources]
    made = nbformat.v4.new_notebook(
        cells=[*map(nbformat.v4.new_code_cell, cells)], metadata=METADATA
    )
    nbformat.write(made, folder / "labs.ipynb")
    with browser.jupyterlab(folder) as address, browser.window(chromium) as page:
        shown = browser.run_notebook(page, address, "labs.ipynb")
        yield dict(zip(sources, shown.all(), strict=True))


def test_a_lab_is_live_up_to_lecture_07_and_says_so_if_it_is_not(site_folder):
    for file in LECTURES:
        text, count = (site_folder / f"{file.stem}.html").read_text("utf-8"), len(lab_cells(file))
        found = text.count('class="live-lab"'), text.count("Its controls need the notebook")
        assert found == ((count, 0) if file in LIVE else (0, count)), file.name
    assert sum(len(lab_cells(file)) for file in LIVE) == 14


@pytest.mark.parametrize("file", LIVE, ids=lambda file: file.stem[:2])
def test_the_page_and_the_notebook_show_the_same_after_every_move(file, site, laptop, notebook):
    def compare():
        browser.wait_for_kernel(theirs.page)
        expect(ours.locator(TEXTS)).to_have_text(theirs.locator(TEXTS).all_text_contents())

    laptop.goto(f"{site}/{file.stem}.html")
    for place, source in zip(laptop.locator(".live-lab").all(), lab_cells(file), strict=True):
        ours, theirs = alive(place), notebook[source]
        compare()
        opening = ours.locator(".svm-readout").text_content()
        for row in ours.locator(".widget-slider:visible").all():
            track = row.locator("input")
            track.click(position={"x": 0.21 * track.bounding_box()["width"], "y": 10})
            label, value = (row.locator(part).text_content() for part in ("label", "div"))
            retype(theirs, label, value)
            compare()
        assert ours.locator(".svm-readout").text_content() != opening
        if ours.locator(".svm-draggable").count():
            for lab in ours, theirs:
                lab.locator(".svm-draggable ~ .svm-cursor").first.focus()
                for _ in range(3):
                    lab.page.keyboard.press("Shift+ArrowRight")
            compare()
        for row in reversed(ours.locator(".widget-dropdown:visible").all()):
            label = row.locator("label").text_content()
            for option in [*row.locator("option").all_text_contents()[::-1]]:
                for lab in ours, theirs:
                    menu = lab.locator(f".widget-dropdown:has(label:text-is('{label}')) select")
                    menu.select_option(label=option)
                compare()


def test_python_is_fetched_at_the_first_touch_once_and_from_the_site(site, laptop):
    asked = []
    laptop.context.on("request", lambda request: asked.append(request.url))
    place = first_place(laptop, site, "01_perceptron")
    still = laptop.locator(".lab-picture").first
    still.scroll_into_view_if_needed()
    expect(still.locator("img")).to_be_visible()
    assert [url for url in asked if "pyodide" in url or ".zip" in url] == []
    still.click()
    expect(reading(place, "mistakes")).to_have_text(labs.place_a_line().readout["mistakes"])
    expect(still).to_be_hidden()
    steps = alive(laptop.locator(".live-lab").last)
    assert len([url for url in asked if "packages.zip" in url]) == 1
    assert [url for url in asked if not url.startswith(site)] == []

    steps.get_by_role("button", name="Rewind").click()
    expect(reading(steps, "updates")).to_have_text("0 of 4")
    steps.get_by_role("button", name="Play").click()
    expect(reading(steps, "status")).to_have_text("converged")
    expect(shown_number(steps, "step")).to_have_text("4")
    expect(steps.get_by_role("button", name="Play")).to_be_visible()

    retype(steps, "η", "1/4")  # the theme would take a slash for its search
    expect(shown_number(steps, "η")).to_have_text("0.25")
    retype(steps, "η", "500")
    expect(steps.get_by_role("alert")).to_contain_text("not to 500")
    expect(shown_number(steps, "η")).to_have_text("0.25")


def test_a_finger_moves_a_slider_and_a_point_and_the_page_stays_still(site, phone):
    def swipe(start, end):
        points = [[a + (b - a) * i / 6 for a, b in zip(start, end, strict=True)] for i in range(7)]
        for i, (x, y) in enumerate(points):
            kind = "touchMove" if i else "touchStart"
            finger.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def middle(part):
        box = lab.locator(part).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    finger, lab = phone.context.new_cdp_session(phone), first_place(phone, site, "03_linear_svm")
    phone.locator(".lab-picture").first.tap()
    expect(reading(lab, "margin width")).to_have_text("1.33")
    lab.evaluate("lab => lab.scrollIntoView({block: 'center', behavior: 'instant'})")
    for part in "input", ".svm-readout":
        expect(lab.locator(part)).to_be_in_viewport(ratio=1)
    assert phone.evaluate("document.documentElement.scrollWidth") == 360

    x, y = middle("input")
    swipe((x - 12, y), (x + 150, y))
    expect(shown_number(lab, "C")).to_have_text("1,000")
    (hard := labs.soft_margin()).controls["C"].value = 1000
    expect(reading(lab, "total slack")).to_have_text(hard.readout["total slack"])

    lab.locator(".svm-cursor").focus()  # the ring shows where a point is
    (x, y), scrolled = middle(".svm-cursor"), phone.evaluate("scrollY")
    swipe((x, y), (x + 70, y - 70))
    expect(reading(lab, "total slack")).not_to_have_text(hard.readout["total slack"])
    assert phone.evaluate("scrollY") == scrolled


def test_on_a_phone_a_tall_labs_numbers_stay_beside_its_sliders(site, phone):
    phone.goto(f"{site}/07_kernel_svm.html")
    lab = alive(phone.locator(".live-lab[data-code*=c_and_gamma]"))
    move = "(lab, y) => scrollBy({top: lab.getBoundingClientRect().y - y, behavior: 'instant'})"
    for top in 70, -150:
        lab.evaluate(move, top)
        for part in lab.locator("input").first, reading(lab, "test error"):
            expect(part).to_be_in_viewport(ratio=1)


def test_a_readers_own_transform_runs_and_its_faults_are_survived(site, laptop):
    def run(last_line):
        code.fill(f"def phi(X):\n    x1, x2 = X.T\n    {last_line}\n\nlabs.own_transform(phi)")
        code.press("Control+Enter")

    laptop.clock.install()
    laptop.goto(f"{site}/05_feature_transforms.html")
    place, code = laptop.locator(".live-lab").last, laptop.get_by_label("The lab's code")
    trouble = place.locator(".lab-trouble")
    run("return np.column_stack([x1, x2, x1**3])")
    expect(reading(place, "test error")).to_have_text("3.5%")  # as the lecture says
    for line, said in {
        "return np.column_stack([x1, x2^2])": "a power is written x1**2",
        "return <b>x": "SyntaxError",
        "raise ValueError('<b>mine</b>')": "line 3 of its cell:  raise ValueError('<b>mine</b>')",
        "import sklearn": "To use sklearn, open the notebook",
    }.items():
        run(line)
        expect(trouble).to_contain_text(said)
    run("while True: pass")
    expect(place).to_have_attribute("aria-busy", "true")
    laptop.clock.fast_forward(31_000)
    expect(trouble).to_contain_text("no answer for 30 seconds")
    run("return X")
    expect(reading(place, "test error")).to_have_text("13.9%")


@pytest.mark.parametrize(
    ("lost", "answer"),
    [
        ("worker.js", {"status": 404}),
        ("pyodide.asm.js", None),
        ("pyodide.asm.wasm.bin", {"body": "<html>Sign in to use this network</html>"}),
        ("python_stdlib.zip", {"status": 503}),
        ("packages.zip", None),
    ],
)
def test_a_failed_download_leaves_the_picture(lost, answer, site, phone):
    phone.context.route(
        f"**/{lost}?*", lambda route: route.fulfill(**answer) if answer else route.abort()
    )
    place = first_place(phone, site, "06_kernels")
    place.locator(".lab-start").tap()
    expect(place.locator(".lab-trouble")).to_contain_text("could not be downloaded")
    expect(phone.locator(".lab-picture img")).to_be_visible()
    if lost == "packages.zip":
        phone.context.unroute_all()
        place.locator(".lab-start").tap()
        expect(reading(place, "k(a, a)")).to_have_text("1")


def test_without_webassembly_the_picture_stays(site, phone):
    phone.add_init_script("delete window.WebAssembly")
    place = first_place(phone, site, "06_kernels")
    phone.locator(".lab-picture").tap()
    expect(place.locator(".lab-trouble")).to_contain_text("has no WebAssembly")
    expect(phone.locator(".lab-picture img")).to_be_visible()


def test_the_first_page_has_a_live_lab_that_follows_the_theme(site, laptop):
    lab = alive(first_place(laptop, site, "index"))
    expect(reading(lab, "test error")).to_have_text("5.3%")
    light = picture(lab)
    laptop.evaluate("document.documentElement.dataset.theme = 'dark'")
    assert picture(lab) != light


def test_the_playground_fills_the_screen_and_its_link_gives_the_same_scene(site, chromium):
    with browser.window(chromium, 1920, 1080) as page, browser.window(chromium) as student:
        page.goto(f"{site}/playground.html")
        lab = page.locator(".svm-lab")
        lab.get_by_label("data set").select_option("rings")
        retype(lab, "C", "30")
        expect(shown_number(lab, "C")).to_have_text("30.0")
        for width, height in (1024, 768), (1280, 720), (1920, 1080):
            page.set_viewport_size({"width": width, "height": height})
            box = lab.locator(".svm-panel > canvas").bounding_box()
            assert box["height"] > 0.7 * height
            assert box["width"] > 0.6 * width
            scrolls = "({scrollWidth, scrollHeight}) => [scrollWidth, scrollHeight]"
            assert page.locator("html").evaluate(scrolls) == [width, height]
        x, y = box["x"] + box["width"] / 2 + 290, box["y"] + 70
        page.mouse.click(x, y)
        expect(reading(lab, "support vectors")).to_contain_text("of 101")
        drag(page, (x, y), (x - 250, y + 330))
        lab.locator(".svm-cursor").focus()
        page.keyboard.press("Space")
        page.keyboard.press("Delete")
        page.wait_for_url("**deleted=*")

        student.goto(page.url)
        expect(student.locator(TEXTS)).to_have_text(lab.locator(TEXTS).all_text_contents())
        expect(student.get_by_label("data set")).to_have_value("rings")
        student.goto(f"{site}/playground.html#C=<b>lots</b>")
        expect(student.locator(".lab-trouble")).to_contain_text("'<b>lots</b>' is not a number")
        expect(reading(student, "test error")).to_have_text("5.3%")

        lab.get_by_role("button", name="Code").click()
        page.wait_for_function("document.querySelector('textarea').value.includes('C=30')")
        expect(lab.get_by_role("textbox", name="Code")).to_be_in_viewport(ratio=0.9)
        with page.expect_download() as saved:
            lab.get_by_role("button", name="Save figure").click()
        with Image.open(saved.value.path()) as figure:
            assert figure.width > 1000
            assert (230, 159, 0) in {color for _, color in figure.convert("RGB").getcolors(10**6)}
