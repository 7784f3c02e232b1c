"""What differs when a notebook is open in Colab or VS Code, and not in JupyterLab."""

import shutil
import sys
from pathlib import Path

from course_lib._course.contents import DATA_FILES, handed_out

IN_COLAB = """Colab has no Save and check button, because the notebook is not on its machine.
Choose File ▸ Download ▸ Download .ipynb. That is the file to hand in. To check it first,
drag it into the Files pane, and run this in a new cell, with the file's name:

    check_notebook("NAME.ipynb")"""
IN_VS_CODE = """VS Code has no Save and check button. Save the notebook, and run this in a new cell:

    check_notebook({!r})"""


def in_colab() -> bool:
    return "google.colab" in sys.modules


def instead_of_the_button() -> str:
    """Empty where the page may be JupyterLab's."""
    if in_colab():
        return IN_COLAB
    file = getattr(sys.modules["__main__"], "__vsc_ipynb_file__", None)
    return IN_VS_CODE.format(file) if file else ""


def bring_data_files() -> None:
    """Colab opens a notebook without the files that lie beside it. None is overwritten."""
    beside_lectures = {
        name: file
        for name, file in handed_out().items()
        if file.suffix != ".ipynb" and not name.startswith("assignments/")
    }
    for name, file in (beside_lectures | DATA_FILES).items():
        try:
            if not (target := Path(name)).exists():
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, target)
        except OSError as error:
            print(f"The course's file {name} could not be put in {Path.cwd()}: {error}")
