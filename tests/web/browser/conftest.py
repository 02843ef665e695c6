"""Tests of the page in Chromium. Those that ask for `server` need the local one."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.web.browser import chromium
from tests.web.browser.player import Player

AXE = Path(__file__).parents[3] / ".ci/page/node_modules/axe-core/axe.min.js"


def lacking(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


# Not for the session: while Playwright runs, no other test can start an event loop.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright) or lacking("the page's tests need Chromium on the PATH")


@pytest.fixture
def address(server):
    """Where the page is, with no game played yet."""
    return server.address


@pytest.fixture
def visit(browser, address):
    """Opens the page in a fresh browser profile. Any error of the page fails the test."""
    contexts, errors = [], []

    def note(message):
        if message.type == "error" and "net::ERR_" not in message.text:
            errors.append(message.text)

    def visit(fragment="", **options):
        contexts.append(context := browser.new_context(**{"reduced_motion": "reduce"} | options))
        context.set_default_timeout(15_000)
        context.on("weberror", lambda error: errors.append(error.error.stack))
        context.on("console", note)
        return Player(context.new_page(), address).go(fragment)

    yield visit
    for context in contexts:
        context.close()
    assert not errors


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
