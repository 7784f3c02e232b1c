"""Figures in one style. Classes differ by shape as well as by color.

The names in __init__.pyi load on first use. Only `figures` and `render` need matplotlib.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
