"""What the site takes from npm packages: the runtime, the libraries and the fonts."""

import json
import re
from collections.abc import Callable
from pathlib import Path

from keltis_tools.cache import cached, digest
from keltis_tools.site import node
from keltis_tools.site.sources import SiteError, package_files

# What PyScript's configuration cannot do (web/scripts/python.js has that): pattern, replacement, count.
# Its bundle holds the page's side and the worker's, so some places are there twice.
_PYSCRIPT_CHANGES = (
    # `interpreter` must start with `./` or `scheme://`, or it is taken for a version on a CDN. Allow `blob:`.
    (r"(\[a-z0-9-\]\+:)\\+/\\+/\)", r"\1)", 2),
    # Open no IndexedDB, which fails where storage is off. Even `packages_cache = "never"` opens one.
    (r'("storage permissions not granted",\w+=)new \w+\(\w+\)', r"\1null", 1),
    (r"new \w+\(`\$\{\w+\}@\$\{\w+\}`\)", "{async sync(){},clear(){},async close(){}}", 2),
    # Do not write out and compile the `pyscript` package at each start: it comes compiled, with our code.
    (r';\w+(\("\.",\{pyscript:)', r";void\1", 1),
    # Import no further files, which a bundle at a blob: address cannot do. `plugins = ["!error"]` still
    # imports that plugin, and starting a worker resolves the addresses of its optional parts.
    (r'import\("\./[\w-]+\.js"\)', "Promise.resolve({notOnDOM(){}})", 19),
)
# In a page from disk, Chromium starts a module worker from a data: address, but not from a blob: one.
_WORKER_FROM_DISK = (
    r'URL\.createObjectURL\(new Blob\(\[("/\*@\*/"\+.+?)\],\{type:"text/javascript"\}\)\)',
    r'"data:text/javascript,"+encodeURIComponent(\1)',
    1,
)
_BUNDLE = """
const [, folder] = process.argv;
require("esbuild-wasm").build(require(`${folder}/job.json`))
  .then(({ outputFiles }) => require("fs").writeFileSync(`${folder}/bundle.js`, outputFiles[0].contents));
"""
_FONTS = (
    ("Nunito", "200 1000", "@fontsource-variable/nunito/files/nunito-latin-wght-normal.woff2"),
    ("Uncial Antiqua", "400", "@fontsource/uncial-antiqua/files/uncial-antiqua-latin-400-normal.woff2"),
)


def runtime_files(from_disk: bool) -> dict[str, bytes]:
    modules = node.modules()
    return {
        "pyscript.js": _pyscript(from_disk),
        "pyodide.js": _script("pyodide/pyodide.mjs").encode(),
        "emscripten.js": (modules / "pyodide/pyodide.asm.mjs").read_bytes(),
        "python.wasm": (modules / "pyodide/pyodide.asm.wasm").read_bytes(),
        "qrcode.js": _script("qrcode-generator/dist/qrcode.mjs").encode(),
    }


def bundled(source: Path, *imported: Path) -> bytes:
    """A module of ours and those that it imports, with as much of the npm packages as they use."""
    modules = node.modules()
    texts = {path.name: path.read_text(encoding="utf-8") for path in (source, *imported)}

    def fill(folder: Path) -> None:
        for name, text in texts.items():
            (folder / name).write_text(text, encoding="utf-8")
        options = {"bundle": True, "minify": True, "format": "esm", "write": False}
        inputs = {"entryPoints": [str(folder / source.name)], "nodePaths": [str(modules)]}
        (folder / "job.json").write_text(json.dumps(options | inputs))
        failure = f"{source.name} could not be bundled."
        node.run("node", "--eval", _BUNDLE, folder, cwd=modules.parent, failure=failure)

    return (cached("bundle", digest(str(modules), *texts.values()), fill) / "bundle.js").read_bytes()


def pyscript_package() -> dict[str, bytes]:
    """PyScript's Python package, less the modules that `import pyscript` does not load."""
    files = package_files(node.modules() / "@pyscript/core/src/stdlib/pyscript")
    return {name: code for name, code in files.items() if Path(name).stem not in ("fs", "media", "web")}


def pyodide_lock() -> dict[str, object]:
    """Pyodide's lock file without its packages, none of which we install."""
    lock = json.loads((node.modules() / "pyodide/pyodide-lock.json").read_bytes())
    return {"info": lock["info"], "packages": {}}


def font_faces(address: Callable[[str, bytes], str]) -> str:
    """The CSS that declares our fonts. `address` publishes a file and tells where it is."""
    rules = []
    for family, weight, path in _FONTS:
        font = node.modules() / path
        source = f'url("{address(font.name, font.read_bytes())}") format("woff2")'
        rules.append(
            f'@font-face {{ font-family: "{family}"; font-weight: {weight}; '
            f"font-display: swap; src: {source}; }}\n"
        )
    return "".join(rules)


def _script(path: str) -> str:
    text = (node.modules() / path).read_text(encoding="utf-8")
    return text.partition("//# sourceMappingURL=")[0]


def _pyscript(from_disk: bool) -> bytes:
    [bundle] = (node.modules() / "@pyscript/core/dist").glob("core-*.js")
    text = _script(f"@pyscript/core/dist/{bundle.name}")
    for pattern, replacement, expected in (
        (*_PYSCRIPT_CHANGES, _WORKER_FROM_DISK) if from_disk else _PYSCRIPT_CHANGES
    ):
        text, count = re.subn(pattern, replacement, text)
        if count != expected:
            raise SiteError(
                f"This PyScript has {count} places like {pattern}, not {expected}: see {__file__}."
            )
    return f"/* PyScript, Apache-2.0. Changed by Keltis: see licences.txt. */\n{text}".encode()
