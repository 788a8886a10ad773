"""Runs inside Pyodide: compiles our code, and the part of the standard library that it can reach.

Reads /job/sources, writes /job/compiled and /job/stdlib.zip. /cache keeps results between builds.
"""

import ast
import dis
import hashlib
import marshal
import os
import zipfile
from collections.abc import Iterable, Iterator
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import CodeType

JOB, CACHE = Path("/job"), Path("/cache")

# Needed, though no import statement of ours says so.
UNSEEN = {
    *("_pyodide._future_helper", "_pyodide.docstring", "_pyodide.jsbind", "webbrowser"),  # Pyodide's start
    *("pyodide._package_loader", "pyodide._run_js", "pyodide.code", "pyodide.ffi", "pyodide.webloop"),
    *("_pylong", "copyreg", "numbers", "traceback", "warnings"),  # imported from C
    *(f"encodings.{codec}" for codec in ("ascii", "cp437", "cp1252", "latin_1", "unicode_escape")),
    *(f"encodings.utf_{bits}{order}" for bits in (16, 32) for order in ("", "_be", "_le")),
    *("encodings.raw_unicode_escape", "encodings.utf_8", "encodings.utf_8_sig"),
}
# The library turns to these only for consoles, networks, archives and self-tests, or can do without them.
# They are shipped only if our code imports them.
UNWANTED = {
    *("_pydatetime", "_pyio", "_pyrepl", "argparse", "ctypes", "difflib", "doctest", "email", "ftplib"),
    *("getopt", "http", "multiprocessing", "pdb", "plistlib", "py_compile", "pydoc", "rlcompleter", "ssl"),
    *("statistics", "tarfile", "tracemalloc", "unittest", "urllib.request", "xml", "zipfile"),
    *("pprint", "shutil", "tempfile"),
    *("bz2", "lzma", "compression.zstd", "importlib.readers", "importlib.resources", "importlib.metadata"),
    *("concurrent.futures.interpreter", "concurrent.futures.process", "concurrent.interpreters"),
    *("asyncio.windows_events", "asyncio.windows_utils", "pyodide.console", "pyodide._nodesock_transport"),
    *("importlib._bootstrap", "importlib._bootstrap_external"),  # These two are built into the interpreter.
}
REPLACED = {
    # PyScript imports `html` to escape text, and nothing reads the 2,000 names of characters.
    "html/entities.py": b"html5 = {}",
    # Pyodide imports its package installer at every start, and with it all archive formats.
    "pyodide/_package_loader.py": b"""
from pathlib import Path
from site import getsitepackages
SITE_PACKAGES, DSO_DIR = Path(getsitepackages()[0]), Path("/usr/lib")
def init_loaded_packages(): pass
""",
}


def imports_in(code: CodeType, package: str) -> Iterator[str]:
    """Every module that the code may import, inside functions too."""
    if dis.opmap["IMPORT_NAME"] in code.co_code[::2]:
        for name, level, members in dis._find_imports(code):  # type: ignore[attr-defined]
            if level:
                name = f"{package.rsplit('.', level - 1)[0]}.{name}".rstrip(".")
            yield name
            yield from (f"{name}.{member}" for member in members or ())
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from imports_in(constant, package)


def keep(path: Path, content: bytes) -> None:
    """Write to the cache, which other builds may be reading."""
    draft = path.with_name(os.urandom(8).hex())
    draft.write_bytes(content)
    try:
        draft.replace(path)
    except FileExistsError:  # another build has just written the same, and this file system refuses then
        draft.unlink()


def without_signatures(source: bytes, path: str) -> ast.Module:
    """Each function's annotations are a code object of their own, which nothing in the browser reads."""
    tree = ast.parse(source, path)
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
    return tree


def without_columns(tree: ast.Module) -> ast.Module:
    """Where in a line each step stands makes the download larger. A traceback still names the line."""
    for node in ast.walk(tree):
        if "col_offset" in node._attributes:
            vars(node).update(col_offset=0, end_col_offset=0, end_lineno=vars(node)["lineno"])
    return tree


def compiled(path: str, source: bytes, is_lean: bool) -> tuple[bytes, set[str]]:
    """A module's .pyc file and its imports. A lean one has no docstrings and no typed signatures."""
    entry = CACHE / hashlib.sha256(path.encode() + source).hexdigest()
    if not entry.exists():
        tree = without_signatures(source, path) if is_lean else ast.parse(source, path)
        code = compile(without_columns(tree), path, "exec", dont_inherit=True, optimize=2 if is_lean else 0)
        imports = set(imports_in(code, path.rpartition("/")[0].replace("/", ".")))
        keep(entry, marshal.dumps((MAGIC_NUMBER + bytes(12) + marshal.dumps(code), imports)))
    pyc, imports = marshal.loads(entry.read_bytes())
    return pyc, imports


def with_parents(module: str) -> set[str]:
    return {module.rsplit(".", depth)[0] for depth in range(module.count(".") + 1)}


def reachable(roots: Iterable[str]) -> dict[str, bytes]:
    """The compiled modules of the standard library that the roots lead to, by path."""
    library = zipfile.ZipFile("/runtime/python_stdlib.zip")
    paths = {
        path.removesuffix(".py").removesuffix("/__init__").replace("/", "."): path
        for path in library.namelist()
        if path.endswith(".py")
    }
    queue = [module for root in roots for module in with_parents(root)]
    unwanted = UNWANTED.difference(queue)
    found: dict[str, bytes] = {}
    while queue:
        path = paths.pop(queue.pop(), None)
        if path is not None:
            source = REPLACED.get(path) or library.read(path)
            # Pyodide reads its own docstrings as it starts; nothing reads the others.
            found[f"{path}c"], imports = compiled(path, source, is_lean="pyodide" not in path)
            for lineage in map(with_parents, imports):
                if unwanted.isdisjoint(lineage):
                    queue.extend(lineage)
    return found


def standard_library(imports: set[str]) -> bytes:
    """An uncompressed zip file of what these imports need."""
    roots = sorted(UNSEEN | imports)
    entry = CACHE / f"{hashlib.sha256(repr(roots).encode()).hexdigest()}.zip"
    if not entry.exists():
        draft = Path("/tmp/stdlib.zip")
        with zipfile.ZipFile(draft, "w") as archive:
            for path, pyc in sorted(reachable(roots).items()):
                archive.writestr(zipfile.ZipInfo(path), pyc)
        keep(entry, draft.read_bytes())
    return entry.read_bytes()


def main() -> str | None:
    """Do the job, or say what is wrong with our code."""
    imports: set[str] = set()
    for source in (JOB / "sources").rglob("*.py"):
        path = source.relative_to(JOB / "sources").as_posix()
        try:
            pyc, needs = compiled(path, source.read_bytes(), is_lean=True)
        except SyntaxError as error:
            return f"{path}, line {error.lineno}: {error.msg}"
        imports |= needs
        target = JOB / "compiled" / f"{path}c"
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(pyc)
    ours = {package.name for package in (JOB / "sources").iterdir()}
    (JOB / "stdlib.zip").write_bytes(standard_library({m for m in imports if m.split(".")[0] not in ours}))
    if not (CACHE / "quick-start.zip").exists():
        keep(
            CACHE / "quick-start.zip",
            standard_library({"ast", "dis", "hashlib", "importlib.util", "shutil", "zipfile"}),
        )
    return None
