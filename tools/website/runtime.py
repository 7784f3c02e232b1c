"""The Python that a reader's browser runs: Pyodide, NumPy, and the course's own labs."""

import gzip
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from hashlib import sha256
from importlib.metadata import files
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from platformdirs import user_cache_path

import course_lib

PYODIDE = "pyodide-314.0.8.tgz"
NUMPY = "numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl"
CONTOURPY = "contourpy-1.4.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl"
SHA256 = {
    PYODIDE: "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    NUMPY: "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    CONTOURPY: "fa1b787362a3856e63dd2b89449f6c384d55ee1beb8f94f4bcc871b40f02462c",
}
CACHE = user_cache_path("svm-course")
PURE_PYTHON = "comm", "ipywidgets", "lazy_loader", "traitlets"
"""Taken from this installation, so they are the notebook's versions."""
LIVE = Path(__file__).with_name("live")


def can_be_had() -> bool:
    return (CACHE / PYODIDE).exists() or bool(shutil.which("npm"))


def fetch() -> None:
    """Before the pages are built, so that a failure is quick and plain."""
    for name in SHA256 if can_be_had() else []:
        fetched(name)


def fetched(name: str) -> bytes:
    """From the package index that npm or pip is set to use, once."""
    kept = CACHE / name
    if kept.exists() and _is_pinned(name, content := kept.read_bytes()):
        return content
    CACHE.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=CACHE) as folder:
        done = subprocess.run(_download(name), cwd=folder, capture_output=True, text=True)
        if not (new := Path(folder, name)).exists():
            raise OSError(f"The labs need {name}, which was not fetched:\n{done.stderr}")
        if not _is_pinned(name, content := new.read_bytes()):
            raise OSError(f"The {name} that was fetched does not have the pinned hash.")
        new.replace(kept)
    return content


def served() -> dict[str, bytes]:
    """What worker.js fetches, by name."""
    with tarfile.open(fileobj=BytesIO(fetched(PYODIDE))) as archive:
        pyodide = {
            Path(member.name).name: file.read()
            for member in archive
            if (file := archive.extractfile(member))
        }
    return {
        # Not every host knows that .mjs is JavaScript, or compresses WebAssembly.
        "pyodide.js": pyodide["pyodide.mjs"],
        "pyodide.asm.js": pyodide["pyodide.asm.mjs"],
        "pyodide.asm.wasm.bin": gzip.compress(pyodide["pyodide.asm.wasm"], 6, mtime=0),
        "pyodide-lock.json": pyodide["pyodide-lock.json"],
        "python_stdlib.zip": pyodide["python_stdlib.zip"],
        "packages.zip": _zipped(_packages()),
    }


def _download(name: str) -> list[str]:
    package, version, *tags = Path(name).stem.split("-")
    if not tags:
        return [shutil.which("npm") or "npm", "pack", f"{package}@{version}"]
    target = "--python-version", tags[0].removeprefix("cp"), "--platform", tags[2]
    return [sys.executable, "-m", "pip", "download", "--no-deps", *target, f"{package}=={version}"]


def _is_pinned(name: str, content: bytes) -> bool:
    return sha256(content).hexdigest() == SHA256[name]


def _packages() -> Iterator[tuple[str, bytes]]:
    for wheel in NUMPY, CONTOURPY:
        with ZipFile(BytesIO(fetched(wheel))) as archive:
            yield from ((name, archive.read(name)) for name in archive.namelist() if _needed(name))
    for package in PURE_PYTHON:
        installed = files(package) or []
        yield from ((str(file), file.read_binary()) for file in installed if _needed(str(file)))
    library = Path(course_lib.__file__).parent
    for file in sorted([*library.rglob("*.py"), *library.rglob("*.pyi")]):
        yield file.relative_to(library.parent).as_posix(), file.read_bytes()
    for name in "kernel.py", "scene.py":
        yield name, (LIVE / name).read_bytes()
    for file in sorted([*library.glob("labs/_canvas/*.[jc]s*"), library / "_course/keys.js"]):
        yield file.relative_to(library.parent).as_posix(), file.read_bytes()


def _needed(name: str) -> bool:
    """Code and licenses. Tests, headers and type stubs would be 40% of NumPy's download."""
    if "/tests/" in name or name.startswith("numpy/f2py/"):
        return False
    return name.endswith((".py", ".so")) or (".dist-info/" in name and "licen" in name.lower())


def _zipped(members: Iterator[tuple[str, bytes]]) -> bytes:
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        for name, content in members:
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)  # undated, so it is repeatable
    return file.getvalue()
