"""`make bench`, or `make bench ARGS=peers` for one part."""

import platform
import sys
from importlib import import_module
from pathlib import Path

FILES = sorted(Path(__file__).parent.glob("[a-z]*.py"))
PARTS = [file.stem for file in FILES if "\ndef main(" in file.read_text("utf-8")]

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"there is no part {min(unknown)!r}: choose from {', '.join(PARTS)}")
print(f"{platform.python_implementation()} {platform.python_version()} on {platform.machine()}")
for name in sys.argv[1:] or PARTS:
    print(f"\n## {name}\n")
    import_module(f".{name}", __package__).main()
