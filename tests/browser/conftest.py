"""A real server, and phone-sized pages of the system's Chromium."""

import os
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.live_server import LiveServer

_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_FLAGS = [
    # Every other name fails to resolve, so that no test can reach another host.
    "--host-resolver-rules=MAP table.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
_PATIENCE_MS = 15_000
_REPORT_VIOLATIONS = """
addEventListener("securitypolicyviolation", (event) =>
  reportViolation(`${event.violatedDirective} blocked ${event.blockedURI} ${event.sourceFile}`));
"""


@pytest.fixture(scope="session")
def chromium():
    path = next(filter(None, map(shutil.which, _BROWSERS)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("The browser tests need Chromium on the PATH.")
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def server(chromium, data_folder):
    server = LiveServer(data_folder).start()
    yield server
    server.kill()
    assert "Traceback" not in server.output, server.output


@pytest.fixture
def phone(chromium, server):
    """Makes pages that share nothing: `phone()`, `phone("/ask", width=320, color_scheme="dark")`.

    A script error or a breach of the content security policy on any of them fails the test.
    """
    contexts, faults = [], []

    def new_phone(address=None, *, width=390, height=844, **options):
        usual = {"viewport": {"width": width, "height": height}, "base_url": server.url}
        context = chromium.new_context(**{**usual, "has_touch": True, "is_mobile": True, **options})
        contexts.append(context)
        context.set_default_timeout(_PATIENCE_MS)
        context.on("weberror", lambda fault: faults.append(fault.error.stack or str(fault.error)))
        context.expose_function("reportViolation", lambda words: faults.append(words))
        context.add_init_script(_REPORT_VIOLATIONS)
        page = context.new_page()
        if address:
            page.goto(address)
        return page

    yield new_phone
    for context in contexts:
        context.close()
    assert not faults, "\n".join(faults)


@pytest.fixture(scope="session")
def axe():
    """`axe(page)` fails on any accessibility violation in what the page shows now."""

    def check(page):
        # Axe's own fetching of style sheets is not the page's doing.
        results = Axe().run(page, options={"resultTypes": ["violations"], "preload": 0})
        assert not results.violations_count, results.generate_report()

    return check
