"""How `python start.py test` spreads the tests over the cores: a pytest plugin."""

from xdist.scheduler import LoadFileScheduling

INSTALLS, BROWSER = "tests/installs/", "tests/browser/"


class SharingSetUp(LoadFileScheduling):
    """A file's tests stay on one core. So do all the installs, which share their environments."""

    def _split_scope(self, nodeid):
        return INSTALLS if nodeid.startswith(INSTALLS) else super()._split_scope(nodeid)


def pytest_xdist_make_scheduler(config, log):
    return SharingSetUp(config, log)


def pytest_collection_modifyitems(items):
    """The longest jobs first, so that the quick files are left to even out the end."""
    slow = {item.path for item in items if item.get_closest_marker("slow")}
    items.sort(
        key=lambda item: (
            not item.nodeid.startswith(INSTALLS),
            not item.nodeid.startswith(BROWSER),
            item.path not in slow,
        )
    )
