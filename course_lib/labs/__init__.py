"""The labs. Each is a function that returns a widget; see `Lab` for what they all share.

They are listed in __init__.pyi and load on first use, since only the later ones need scikit-learn.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
