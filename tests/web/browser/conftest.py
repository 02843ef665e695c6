"""Tests of the page in Chromium, against the local server unless they ask for a static site."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.web.browser import chromium
from tests.web.browser.player import PATIENCE, Player
from tests.web.browser.quick_runtime import quick_runtime
from tests.web.static_host import RUNTIME, StaticHost

AXE = Path(__file__).parents[3] / ".ci/page/node_modules/axe-core/axe.min.js"


def lacking(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


# Not for the session: while Playwright runs, no other test can start an event loop.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright) or lacking("the page's tests need Chromium on the PATH")


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    if not (RUNTIME.exists() and shutil.which("node")):
        lacking("the static site's tests need Node and Pyodide: make page-tools")
    runtime = quick_runtime(tmp_path_factory.mktemp("pyodide"))
    with StaticHost(tmp_path_factory.mktemp("www"), runtime) as host:
        yield host


@pytest.fixture(scope="session")
def site(host):
    """The address of a static site that was published without flags."""
    return host.publish("some/one/mines")


@pytest.fixture
def address(request):
    """Where the page is, with no game played yet."""
    if getattr(request, "param", None) == "site":
        return request.getfixturevalue("site")
    return request.getfixturevalue("server").address


@pytest.fixture
def new_profile(browser):
    """Makes a fresh browser profile. Any error of its pages fails the test."""
    contexts, errors = [], []

    def note(message):
        if message.type == "error" and "net::ERR_" not in message.text:
            errors.append(message.text)

    def new_profile(**options):
        contexts.append(context := browser.new_context(**{"reduced_motion": "reduce"} | options))
        context.set_default_timeout(1000 * PATIENCE)
        context.on("weberror", lambda error: errors.append(error.error.stack or error.error))
        context.on("console", note)
        return context

    yield new_profile
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def visit(address, new_profile):
    """Opens the page in a fresh browser profile, which is closed before its server stops."""

    def visit(fragment="", **options):
        return Player(new_profile(**options).new_page(), address).go(fragment)

    return visit


@pytest.fixture(scope="package")
def violations():
    """Gives what axe finds wrong with a page as it stands."""
    if not AXE.exists():
        lacking("the accessibility check needs axe: run `npm ci` in .ci/page")
    source = AXE.read_text("utf-8")

    def violations(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(source)
        found = page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")
        return [(each["id"], each["nodes"][0]["html"]) for each in found["violations"]]

    return violations
