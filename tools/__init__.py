"""What maintains the course. start.py installs what these need only on request."""

import sys
from importlib.util import find_spec

if find_spec("playwright") is None:
    sys.exit("The development tools are not installed. Run: python start.py tools")
