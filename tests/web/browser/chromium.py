"""Finding and starting Chromium."""

import shutil
from pathlib import Path

# The headless shell comes first, as it opens a page for half of the work.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
_NO_OTHER_HOST = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


def launch(playwright):
    """The one on the PATH, or else Playwright's own. None if there is neither."""
    paths = [*map(shutil.which, _NAMES), playwright.chromium.executable_path]
    path = next((path for path in paths if path and Path(path).exists()), None)
    return path and playwright.chromium.launch(executable_path=path, args=[*_QUIET, _NO_OTHER_HOST])
