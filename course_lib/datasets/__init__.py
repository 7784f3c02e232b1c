"""Data sets. Each returns X, with one row per example, and y, with labels −1 and +1.

The names in __init__.pyi load on first use, so that the toy data needs NumPy alone.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
