"""Where the page's files are, and the Content-Security-Policy that they keep to."""

from pathlib import Path

PAGE = Path(__file__).with_name("page")

CONTENT_POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'none'; object-src 'none'; "
    "require-trusted-types-for 'script'"
)
