"""Where the page's files are, their types, and the Content-Security-Policy they keep to."""

from pathlib import Path

PAGE = Path(__file__).with_name("page")

MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}

CONTENT_POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'none'; object-src 'none'; "
    "require-trusted-types-for 'script'"
)
