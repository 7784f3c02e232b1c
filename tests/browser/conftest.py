import pytest

from tools import browser


@pytest.fixture(scope="module")  # no wider: Playwright's event loop is in the way of other tests
def chromium():
    if browser.CHROMIUM is None:
        pytest.skip(browser.GET_CHROMIUM)
    with browser.launched(*browser.FRUGAL) as running:
        yield running


@pytest.fixture
def page(chromium):
    with browser.window(chromium) as opened:
        yield opened
