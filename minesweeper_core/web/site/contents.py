"""The files of a site.

All but `index.html` lie in folders that are named after their content. So whatever a browser has
cached, it never mixes two versions of a site.
"""

import html
import io
import json
import re
from hashlib import blake2b
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from ... import Spec
from ..game_state import State
from ..page_files import CONTENT_POLICY, PAGE
from ..tilings import draw_shape
from .first_game import FirstGame
from .packages import Files, files_in
from .runtime import CDN
from .worker import ON_DEMAND

_CHARSET = '<meta charset="utf-8" />'
_USUAL_TITLE = "Minesweeper"


class Site(NamedTuple):
    first_game: FirstGame
    first_state: State
    """The first game's state, from which the page draws a covered board until Python starts."""
    title: str | None = None
    description: str | None = None


def site_files(site: Site, site_packages: Files, runtime: Files | None) -> Files:
    """All the site's files. Without a `runtime` to copy, the page loads Pyodide from its CDN."""
    runtime_folder = _folder_for("pyodide", runtime or {})
    settings = {
        "runtime": f"../../{runtime_folder}/" if runtime else CDN,
        "first_game": site.first_game.to_json(),
    }
    later = {path: file for path, file in site_packages.items() if path.startswith(f"{ON_DEMAND}/")}
    page = {path: file.read_bytes() for path, file in files_in(PAGE).items()} | {
        "transport.js": _transport(site.first_state, site.first_game.kind.choices.spec),
        "site/settings.json": json.dumps(settings).encode(),
        "site/packages.zip": _zipped({p: site_packages[p] for p in site_packages.keys() - later}),
        "site/on_demand.zip": _zipped(later),
    }
    page_folder = _folder_for("page", page)
    index = _index(page.pop("index.html").decode(), page_folder, "" if runtime else f" {CDN}")
    return {
        **{f"{runtime_folder}/{path}": content for path, content in (runtime or {}).items()},
        **{f"{page_folder}/{path}": content for path, content in page.items()},
        ".nojekyll": b"",  # GitHub Pages then serves the files as they are.
        "index.html": _named(index, site).encode(errors="replace"),
    }


def _transport(state: State, spec: Spec) -> bytes:
    """The site's `transport.js`, with a preview of the first board that has no cells or date."""
    preview = state | {"cells": "H" * len(state["cells"]), "digest": "", "seconds": 0}
    preview |= {"can_undo": False, "result": None, "daily": None}
    if spec.tiling.name != "square":
        preview["shape"] = draw_shape(spec)
    if state["daily"]:
        preview["subtitle"] = "Daily board"
    lines = 'export * from "./site/transport.js";', f"export const PREVIEW = {json.dumps(preview)};"
    return "".join(f"{line}\n" for line in lines).encode()


def _named(page: str, site: Site) -> str:
    title = html.escape(site.title or _USUAL_TITLE)
    tags = [f"<title>{title}</title>", f'<meta property="og:title" content="{title}" />']
    if site.description:
        content = f'content="{html.escape(site.description)}"'
        tags += [f'<meta name="description" {content} />']
        tags += [f'<meta property="og:description" {content} />']
    page = page.replace(f"<span>{_USUAL_TITLE}</span>", f"<span>{title}</span>")
    return page.replace(f"<title>{_USUAL_TITLE}</title>", "\n    ".join(tags))


def _index(page: str, folder: str, other_sources: str) -> str:
    """The site's `index.html`: the page with its links into `folder`, and a security policy.

    The policy also allows what the worker needs, so a host can send it as a header.
    """
    policy = (
        f"{CONTENT_POLICY}; script-src 'self' 'wasm-unsafe-eval'{other_sources}; "
        f"connect-src 'self' blob:{other_sources}"
    )
    meta = f'<meta http-equiv="Content-Security-Policy" content="{policy}" />'
    page = re.sub(r'\b(href|src)="(?=\w)', rf'\1="{folder}/', page)
    return page.replace(_CHARSET, f"{_CHARSET}\n    {meta}")


def _folder_for(stem: str, files: Files) -> str:
    digest = blake2b(digest_size=5)
    for path in sorted(files):
        digest.update(path.encode() + files[path])
    return f"{stem}-{digest.hexdigest()}"


def _zipped(files: Files) -> bytes:
    """A zip archive without dates, so that the same files give the same bytes."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for path in sorted(files):
            archive.writestr(ZipInfo(path), files[path], ZIP_DEFLATED)
    return buffer.getvalue()
