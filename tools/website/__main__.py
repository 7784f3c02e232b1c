"""Build stored notebooks into a static site, with MyST-NB. Nothing is executed."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from sphinx.cmd.build import build_main

from autograder.commands.shared import FOLDER, harmless, say
from autograder.course.material import class_material, require_outside_lectures
from tools.website import runtime
from tools.website.pages import bundled_material, write_pages


@click.command()
@click.argument("folder", default="site", type=FOLDER)
@click.option("--course", type=FOLDER, help="Show this course's own lectures and assignments.")
def main(folder: Path, course: Path | None) -> None:
    """Write the site to FOLDER (default: site). Without --course, a broken link is an error."""
    if folder.is_dir() and any(folder.iterdir()) and not (folder / ".buildinfo").exists():
        raise click.ClickException(f"{folder} holds other files. Give a new or empty folder.")
    try:
        if course:
            require_outside_lectures(folder, course)
        material = class_material(course, lambda x: say([x])) if course else bundled_material()
        runtime.fetch()
    except (OSError, ValueError) as error:
        raise click.ClickException(harmless(str(error))) from error
    with TemporaryDirectory() as scratch:
        pages, cache, site = (Path(scratch, name) for name in ("pages", "cache", "site"))
        write_pages(material, pages)
        places = ["--conf-dir", Path(__file__).parent, "--doctree-dir", cache, pages, site]
        # An instructor's renamed heading is worth a warning, but should not cost them the site.
        strictness = [] if course else ["--fail-on-warning"]
        if status := build_main(["--quiet", *strictness, *map(str, places)]):
            sys.exit(status)
        _clear(folder)
        shutil.copytree(site, folder, dirs_exist_ok=True)
    click.echo(f"Open {folder.resolve() / 'index.html'}, or upload its folder to any static host.")


def _clear(folder: Path) -> None:
    """What was withdrawn must leave the site. Files that its owner added, such as CNAME, stay."""
    for name in "_downloads", "_images":
        shutil.rmtree(folder / name, ignore_errors=True)
    for page in list(folder.rglob("*.html")):
        if b"_static/documentation_options.js" in page.read_bytes():
            page.unlink()


if __name__ == "__main__":
    main(prog_name="python start.py site")
