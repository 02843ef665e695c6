"""The files of a site.

All but `index.html` lie in folders that are named after their content. So whatever a browser has
cached, it never mixes two versions of a site.
"""

import io
import json
import re
from hashlib import blake2b
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from ..page_files import CONTENT_POLICY, PAGE
from .first_game import FirstGame
from .packages import Files, files_in
from .runtime import CDN

_TRANSPORT = b'export * from "./site/transport.js";\n'
_CHARSET = '<meta charset="utf-8" />'


def site_files(site_packages: Files, first_game: FirstGame, runtime: Files | None) -> Files:
    """Without a `runtime` to copy, the page loads it from Pyodide's own CDN."""
    runtime_folder = _folder_for("pyodide", runtime or {})
    settings = {
        "runtime": f"../../{runtime_folder}/" if runtime else CDN,
        "first_game": first_game.to_json(),
    }
    page = {path: file.read_bytes() for path, file in files_in(PAGE).items()} | {
        "transport.js": _TRANSPORT,
        "site/settings.json": json.dumps(settings).encode(),
        "site/packages.zip": _zipped(site_packages),
    }
    page_folder = _folder_for("page", page)
    index = _index(page.pop("index.html").decode(), page_folder, "" if runtime else f" {CDN}")
    return {
        **{f"{runtime_folder}/{path}": content for path, content in (runtime or {}).items()},
        **{f"{page_folder}/{path}": content for path, content in page.items()},
        ".nojekyll": b"",  # GitHub Pages then serves the files as they are.
        "index.html": index.encode(),
    }


def _index(html: str, folder: str, other_sources: str) -> str:
    """The page's policy also allows what the worker needs, so a host can send it as a header."""
    policy = (
        f"{CONTENT_POLICY}; script-src 'self' 'wasm-unsafe-eval'{other_sources}; "
        f"connect-src 'self' blob:{other_sources}"
    )
    meta = f'<meta http-equiv="Content-Security-Policy" content="{policy}" />'
    html = re.sub(r'\b(href|src)="(?=\w)', rf'\1="{folder}/', html)
    return html.replace(_CHARSET, f"{_CHARSET}\n    {meta}")


def _folder_for(stem: str, files: Files) -> str:
    digest = blake2b(digest_size=5)
    for path in sorted(files):
        digest.update(path.encode() + files[path])
    return f"{stem}-{digest.hexdigest()}"


def _zipped(files: Files) -> bytes:
    """It holds no dates, so the same files give the same bytes."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for path in sorted(files):
            archive.writestr(ZipInfo(path), files[path], ZIP_DEFLATED)
    return buffer.getvalue()
