"""The website: the weight of its pages, its labs' first load, and their answer to a slider.

    python -m benchmarks.website [SITE]

The peers are bare Pyodide with NumPy, and the same lab in JupyterLab. They take turns.
"""

import gzip
import shutil
import subprocess
import sys
import tarfile
from collections import defaultdict
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote, urlparse

import click
import nbformat
import numpy as np
from playwright.sync_api import Browser, Page

from benchmarks.labs import MOVE, RUNS, WATCH, slider
from benchmarks.tables import row, table
from course_lib._course.contents import LECTURES
from tools import browser
from tools.lectures import METADATA
from tools.website import runtime
from tools.website.hosting import hosting

TEXT = {".html", ".css", ".js", ".mjs", ".json", ".svg"}
TO_THE_END = """async () => {
    await window.MathJax?.startup?.promise;
    for (let y = 0; y < document.body.scrollHeight; y += innerHeight) {
        scrollTo({top: y, behavior: "instant"});
        await new Promise(done => setTimeout(done, 60));
    }
}"""
TOUCH = """place => new Promise(done => {
    const start = performance.now();
    const painted = () => requestAnimationFrame(() => done(performance.now() - start));
    new MutationObserver(() => place.querySelector("canvas[aria-label]") && painted())
        .observe(place, {subtree: true, attributeFilter: ["aria-label"], childList: true});
    place.querySelector(".lab-start").click();
})"""
BARE_WORKER = f"""import {{ loadPyodide }} from "./package/pyodide.mjs";
const python = await loadPyodide({{packages: [new URL("{runtime.NUMPY}", location).href]}});
postMessage(python.runPython("import numpy; numpy.__version__"));"""
BARE = """() => new Promise(done => {
    const start = performance.now();
    new Worker("worker.js", {type: "module"}).onmessage = () => done(performance.now() - start);
})"""
MOVE_ON_THE_SITE = MOVE.replace('.closest(".jp-Cell")', '.closest(".live-lab")').replace(
    "slider.noUiSlider.set(power)", 'slider.value = power; slider.dispatchEvent(new Event("input"))'
)


def asked_of(page: Page) -> set[str]:
    """Fills with the addresses that the page and its workers ask for from now on."""
    asked: set[str] = set()
    page.context.on("request", lambda request: asked.add(request.url))
    return asked


def megabytes(asked: set[str], root: Path) -> tuple[float, float]:
    """From a host that compresses nothing, and from one that compresses text."""
    named = [root / unquote(urlparse(url).path[1:]) for url in asked if url.startswith("http")]
    files = {file: file.read_bytes() for file in named if file.is_file()}
    sent = [gzip.compress(data, 6) if file.suffix in TEXT else data for file, data in files.items()]
    return sum(map(len, files.values())) / 1e6, sum(map(len, sent)) / 1e6


def pages(chromium: Browser, site: Path, address: str) -> None:
    weights = {}
    for lecture in LECTURES:
        with browser.window(chromium, 1366, 768) as page:
            asked = asked_of(page)
            page.goto(f"{address}/{lecture.stem}.html")
            page.evaluate(TO_THE_END)
            page.wait_for_timeout(500)
            weights[lecture.stem[:2]] = megabytes(asked, site.parent)
    table("A lecture, read to its end | Uncompressed (MB) | With text compressed (MB)")
    for word, pick in ("lightest", min), ("heaviest", max):
        number = pick(weights, key=lambda number: weights[number][1])
        row(f"The {word}, {number}", *(f"{size:.2f}" for size in weights[number]))


def first_touch(site: Path, address: str, bare: Path) -> None:
    with tarfile.open(fileobj=BytesIO(runtime.fetched(runtime.PYODIDE))) as archive:
        archive.extractall(bare, filter="data")
    (bare / runtime.NUMPY).write_bytes(runtime.fetched(runtime.NUMPY))
    (bare / "worker.js").write_text(BARE_WORKER)
    times, sizes = defaultdict(list), {}
    with hosting(bare) as bare_address:
        for _ in range(7):
            for name, root in ("Bare Pyodide with NumPy", bare), ("The playground", site):
                with browser.chromium(1366, 768) as page:  # a new browser, so nothing is cached
                    page.goto(f"{bare_address}/" if root == bare else f"{address}/index.html")
                    page.wait_for_timeout(1500)
                    asked, lab = asked_of(page), page.locator(".live-lab")
                    times[name].append(page.evaluate(BARE) if root == bare else lab.evaluate(TOUCH))
                    sizes[name] = megabytes(asked, root.parent)
    table("From cold | Uncompressed (MB) | With text compressed (MB) | Time (s) | Against bare")
    medians = {name: np.median(each) / 1000 for name, each in times.items()}
    for name, seconds in medians.items():
        ratio = seconds / medians["Bare Pyodide with NumPy"]
        row(name, *(f"{size:.1f}" for size in sizes[name]), f"{seconds:.1f}", f"{ratio:.2f}")


def sliders(chromium: Browser, address: str, folder: Path) -> None:
    """On the spirals, which have 200 points."""
    cell = nbformat.v4.new_code_cell("from course_lib import labs\nlabs.playground()")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=METADATA), folder / "lab.ipynb")
    table("Moves | JupyterLab (ms) | Its 95th percentile | The site (ms) | Its 95th | Ratio")
    with browser.jupyterlab(folder) as server:
        notebook, page = browser.window(chromium, 1366, 768), browser.window(chromium, 1366, 768)
        browser.run_notebook(notebook, server, "lab.ipynb")
        page.goto(f"{address}/00_start_here.html")
        theirs, ours = notebook.locator(".jp-Cell").first, page.locator(".live-lab")
        ours.evaluate(TOUCH)
        for lab in theirs, ours:
            lab.get_by_label("data set").select_option("spirals")
            lab.get_by_text("of 200").scroll_into_view_if_needed()
            lab.evaluate(WATCH)
        for name, moves in RUNS[200].items():
            slow, quick = [], []
            for start in range(0, len(moves), 10):
                for label, power in moves[start : start + 10]:
                    slow.append(slider(theirs, label).evaluate(MOVE, power))
                browser.wait_for_kernel(notebook)
                for label, power in moves[start : start + 10]:
                    track = ours.get_by_role("slider", name=label, exact=True)
                    quick.append(track.evaluate(MOVE_ON_THE_SITE, power))
            shown = [f"{ms:.0f}" for each in (slow, quick) for ms in np.percentile(each, [50, 95])]
            row(f"{len(moves)} {name}", *shown, f"{np.median(quick) / np.median(slow):.2f}")


@click.command()
@click.argument("built", required=False, type=click.Path(exists=True, path_type=Path))
def main(built: Path | None) -> None:
    """Print Markdown tables for the site in the folder BUILT, or for a new one."""
    with TemporaryDirectory() as scratch:
        site = Path(scratch, "site")
        if built:
            shutil.copytree(built, site)
        else:
            subprocess.run([sys.executable, "-m", "tools.website", site], check=True)
        with hosting(site) as address:
            first_touch(site, address, Path(scratch, "bare"))
            with browser.launched() as chromium:
                pages(chromium, site, address)
                sliders(chromium, address, Path(scratch))


if __name__ == "__main__":
    main()
