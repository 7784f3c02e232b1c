"""Build a handout into a static site, with MyST-NB. So the site knows no more than a student."""

import shlex
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from sphinx.cmd.build import build_main

from autograder.commands.shared import FOLDER, harmless, say
from autograder.course.handout import bundled_handout, class_handout, zipped
from autograder.course.material import require_outside_lectures
from course_lib._course.contents import in_teaching_order
from course_lib._course.files import write_whole
from tools.website import runtime
from tools.website.labs import require_known_labs
from tools.website.pages import write_pages
from tools.website.slimming import slim

DOWNLOAD = "svm-course.zip"
BUILT = "_downloads", "_images", "_notebooks", "_static", "live"


@click.command()
@click.argument("folder", default="site", type=FOLDER)
@click.option("--course", type=FOLDER, help="Show this course's own lectures and assignments.")
def main(folder: Path, course: Path | None) -> None:
    """Write the site to FOLDER (default: site). Without --course, a broken link is an error."""
    # A fresh clone of the repository that will publish it counts as empty.
    others = {each.name for each in folder.glob("[!.]*")} - {"CNAME", "README.md", "LICENSE"}
    if others and not (folder / ".buildinfo").exists():
        raise click.ClickException(f"{folder} holds other files. Give a new or empty folder.")
    try:
        if course:
            require_outside_lectures(folder, course)
        handout = class_handout(course, lambda x: say([x])) if course else bundled_handout()
        require_known_labs(_under("notebooks/", handout))
        runtime.fetch()
    except (OSError, ValueError) as error:
        raise click.ClickException(harmless(str(error))) from error
    with TemporaryDirectory() as scratch:
        # An instructor's renamed heading is worth a warning, but should not cost them the site.
        site = build(handout, Path(scratch), strict=not course)
        _clear(folder)
        shutil.copytree(site, folder, dirs_exist_ok=True)
    serving = "python", "-m", "http.server", "--bind", "127.0.0.1", "-d", str(folder.resolve())
    click.echo(f"Wrote {folder.resolve()}. Upload that folder to any static host.")
    click.echo(f"To see it first, open http://127.0.0.1:8000 after: {shlex.join(serving)}")


def build(handout: dict[str, bytes], scratch: Path, strict: bool) -> Path:
    """Returns the site's folder."""
    pages, cache, site = (scratch / name for name in ("pages", "cache", "site"))
    material = _under("notebooks/", handout)
    practice = _under("course_lib/_course/practice/", handout)
    practiced = [Path(name).stem for name in _under("variants/", practice)]
    write_pages(material, sorted(practiced, key=in_teaching_order), pages)
    places = ["--conf-dir", Path(__file__).parent, "--doctree-dir", cache, pages, site]
    if status := build_main(["--quiet", *["--fail-on-warning"] * strict, *map(str, places)]):
        sys.exit(status)
    files = {f"_notebooks/{name}": material[name] for name in material if name.endswith(".ipynb")}
    files |= {f"_static/practice/{n}": practice[n] for n in practice if not n.endswith(".py")}
    for name, content in (files | {DOWNLOAD: zipped(handout)}).items():
        write_whole(site / name, content)
    slim(site)
    return site


def _under(folder: str, files: dict[str, bytes]) -> dict[str, bytes]:
    return {name.removeprefix(folder): files[name] for name in files if name.startswith(folder)}


def _clear(folder: Path) -> None:
    """What was withdrawn must leave the site. Files that its owner added, such as CNAME, stay."""
    for name in BUILT:
        shutil.rmtree(folder / name, ignore_errors=True)
    for page in list(folder.rglob("*.html")):
        if b"_static/documentation_options.js" in page.read_bytes():
            page.unlink()


if __name__ == "__main__":
    main(prog_name="python start.py site")
