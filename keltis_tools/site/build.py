"""Puts the site together, in memory: as a folder's files, or as one HTML file."""

import base64
import hashlib
import html
import json
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import urljoin, urlsplit

from keltis_tools.cache import digest
from keltis_tools.site import bytecode, page, vendor
from keltis_tools.site.licences import licences
from keltis_tools.site.prerender import Prerendered, catalogues, prerender
from keltis_tools.site.sources import CORE, WEB, package_files

Site = dict[str, bytes]
"""Files by their path from the site's folder."""

MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".jpg": "image/jpeg",
    ".js": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}


def media_type(name: str) -> str:
    return MEDIA_TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")


def build_site(public_url: str = "", web: Path = WEB, relays: Sequence[str] = (), ntfy: str = "") -> Site:
    """The site for a static host. Files under assets/ are named by their content and never change."""
    payload, pages = _program(web, from_disk=False)
    site: Site = {"licences.txt": licences(web).encode()}

    def publish(name: str, content: bytes) -> str:
        stem, _, suffix = name.rpartition(".")
        path = f"assets/{stem}.{digest(content)}.{suffix}"
        site[path] = content
        return path

    def icon(name: str) -> str:
        return publish(name, (web / "icons" / name).read_bytes())

    manifest = json.loads((web / "manifest.webmanifest").read_bytes())
    for entry in manifest["icons"]:
        entry["src"] = icon(entry["src"])
    site["manifest.webmanifest"] = json.dumps(manifest).encode()

    fonts = vendor.font_faces(lambda name, font: publish(name, font).removeprefix("assets/"))
    head = f"""<link rel="manifest" href="manifest.webmanifest">
<link rel="icon" href="{icon("icon.svg")}">
<link rel="apple-touch-icon" href="{icon("icon-180.png")}">
<script id="boot-script" src="{publish("boot.js", page.boot_script(web).encode())}"></script>
<link id="stylesheet" rel="stylesheet" href="{publish("style.css", page.stylesheet(web, fonts).encode())}">"""
    head += _preview_tags(public_url) if public_url else ""
    files = {name: {"url": publish(name, content), "size": len(content)} for name, content in payload.items()}
    site["index.html"] = page.index(
        web, pages, _config(files, public_url, relays, ntfy, single_file=False), head
    )
    site["service-worker.js"] = _service_worker(web, site)
    site["preview.jpg"] = (web / "icons/preview.jpg").read_bytes()  # Only messengers fetch it.
    return site


def build_single_file(
    public_url: str = "", web: Path = WEB, relays: Sequence[str] = (), ntfy: str = ""
) -> bytes:
    """One page that holds everything, and plays from disk."""
    payload, pages = _program(web, from_disk=True)
    payload["licences.txt"] = licences(web).encode()
    head = f"""<link rel="icon" href="{_data_url("icon.svg", (web / "icons/icon.svg").read_bytes())}">
<script>{page.boot_script(web)}</script>
<style>{page.stylesheet(web, vendor.font_faces(_data_url))}</style>"""
    embedded = "\n".join(
        f'<script type="text/plain" data-file="{name}">{_base64(bytecode.compressed(content))}</script>'
        for name, content in payload.items()
    )
    files = {name: {"size": len(content)} for name, content in payload.items()}
    return page.index(web, pages, _config(files, public_url, relays, ntfy, single_file=True), head, embedded)


def _program(web: Path, from_disk: bool) -> tuple[dict[str, bytes], dict[str, Prerendered]]:
    """The files that the boot script starts Python from, and what is shown until then."""
    ours = package_files(CORE) | package_files(web / "app") | catalogues(web)
    app, stdlib = bytecode.archives(ours | vendor.pyscript_package())
    lock = json.dumps(vendor.pyodide_lock())
    payload = vendor.runtime_files(from_disk) | {
        "interpreter.js": f"const LOCK = {lock};\n".encode() + (web / "interpreter.js").read_bytes(),
        "archive.js": vendor.bundled(web / "archive.js"),
        "nostr.js": vendor.bundled(web / "nostr.js", web / "curve.js"),
        # Not named .gz, which some hosts would unpack on the way.
        "stdlib.bin": stdlib,
        "app.bin": app,
    }
    return payload, prerender(ours)


def _preview_tags(public_url: str) -> str:
    """The picture for a pasted link. No og:url, which would stand in for the link and lose its game."""
    path = urlsplit(public_url).path
    picture = urljoin(public_url, "preview.jpg" if path.endswith(("/", ".html")) else f"{path}/preview.jpg")
    return f"""
<meta property="og:image" content="{html.escape(picture)}">
<meta name="twitter:card" content="summary_large_image">"""


def _config(
    files: dict[str, Any], public_url: str, relays: Sequence[str], ntfy: str, single_file: bool
) -> dict[str, object]:
    return {
        "files": {name: file for name, file in files.items() if name != "nostr.js"},
        "nostr": files["nostr.js"],  # loaded only for a game with distant friends
        "publicUrl": public_url,
        "relays": list(relays),
        "ntfy": ntfy,
        "singleFile": single_file,
    }


def _service_worker(web: Path, site: Site) -> bytes:
    # The large icons are only for installing, when the browser makes its own copy.
    kept = {path: content for path, content in site.items() if "-512." not in path}
    hashes = json.dumps({path: hashlib.sha256(kept[path]).hexdigest() for path in kept}, indent=1)
    code = (web / "service-worker.js").read_text(encoding="utf-8")
    names = f'const VERSION = "{digest(hashes, code)}";\nconst STAMP = "{page.stamp(site["index.html"])}";'
    return f"{names}\nconst HASHES = {hashes};\n\n{code}".encode()


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def _data_url(name: str, content: bytes) -> str:
    return f"data:{media_type(name)};base64,{_base64(content)}"
