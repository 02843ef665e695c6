"""The game in a browser: the page, the calls that it makes, the local server and the static site.

The page sends JSON calls to a `Service`, which knows nothing of HTTP and needs no threads.
"""

from .service import CancelledError, Service

__all__ = ["CancelledError", "Service"]
