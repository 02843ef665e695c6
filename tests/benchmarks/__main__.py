"""`make bench`, or `make bench ARGS=peers` for one part."""

import platform
import sys

from . import bias, peers, scaling

PARTS = {"peers": peers.main, "scaling": scaling.main, "bias": bias.main}

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"there is no part {min(unknown)!r}: choose from {', '.join(PARTS)}")
print(f"{platform.python_implementation()} {platform.python_version()} on {platform.machine()}")
for name in sys.argv[1:] or PARTS:
    print(f"\n## {name}\n")
    PARTS[name]()
