"""The library behind the support vector machine course.

The names in __init__.pyi load on first use, so that nothing waits for a package it does not need.
"""

import sys

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

if "google.colab" in sys.modules:  # here, since every lecture and assignment comes this way
    from course_lib._course.homework import editors as _editors

    _editors.bring_data_files()
