"""`keltis build` and `keltis serve`: what they write, what they leave alone, and what they say."""

import json
import re
import shutil
import socket
from io import BytesIO

import pytest
import yaml
from PIL import Image

from keltis_tools.cli import main
from keltis_tools.site import node
from keltis_tools.site.build import build_single_file, build_site
from keltis_tools.site.folder import write_single_file, write_site
from keltis_tools.site.server import netlify_headers
from keltis_tools.site.sources import ROOT, WEB, SiteError
from keltis_tools.site.styles import for_old_browsers


@pytest.fixture(scope="module")
def site():
    return build_site()


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def test_new_build_replaces_the_old_one_and_keeps_the_owners_files(tmp_path):
    write_site({"index.html": b"1", "assets/old.js": b""}, tmp_path)
    (tmp_path / "CNAME").write_text("example.org")
    (tmp_path / "assets/photo.png").write_text("")
    write_site({"index.html": b"2", "assets/new.js": b""}, tmp_path)
    assert files_in(tmp_path) == {".keltis-build", "CNAME", "assets/new.js", "assets/photo.png", "index.html"}
    assert (tmp_path / "index.html").read_text() == "2"


def test_site_and_single_file_share_a_folder_whichever_is_built_first(tmp_path, site):
    write_single_file(site["index.html"], tmp_path)
    write_site({"index.html": b"1"}, tmp_path)
    write_single_file(site["index.html"], tmp_path)
    assert files_in(tmp_path) == {".keltis-build", "index.html", "keltis.html"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["."], "holds files that are not from `keltis build`"),
        (["index.html"], "is a file"),
        (["index.html/site"], "Not a directory"),
        (["index.html", "--single-file"], "is not from `keltis build`"),
    ],
)
def test_build_leaves_other_peoples_files_alone(tmp_path, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "index.html").write_text("mine")
    assert main(["build", *arguments]) == 1
    assert cause in capsys.readouterr().err
    assert files_in(tmp_path) == {"index.html"}
    assert (tmp_path / "index.html").read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["serve", "--port", "70000"], "is not a port"),
        (["serve", "--port", "eighty"], "is not a port"),
        (["build", "--public-url", "example.org"], "is not an address"),
        (["build", "--public-url", "https://example.org/#top"], "is not an address"),
        ([], "required: COMMAND"),
    ],
)
def test_bad_arguments_are_named(capsys, arguments, cause):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)
    assert cause in capsys.readouterr().err


def test_busy_port_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert main(["serve", "--port", str(port)]) == 1
    assert f"Port {port} cannot be used" in capsys.readouterr().err


def test_missing_node_is_named(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["build", str(tmp_path / "site")]) == 1
    assert "needs Node.js" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_syntax_error_is_named_with_its_line(tmp_path):
    web = shutil.copytree(WEB, tmp_path / "web")
    (web / "app/broken.py").write_text("fine = 1\ndef (")
    with pytest.raises(SiteError, match=r"app/broken\.py, line 2"):
        build_site(web=web)


def test_only_files_named_by_their_content_are_cached_for_good(site):
    for path in site:
        hashed = bool(re.search(r"\.[0-9a-f]{16}\.", path))
        assert ("immutable" in netlify_headers(f"/{path}").get("Cache-Control", "")) == hashed


def open_graph(page):
    return dict(re.findall(r'<meta property="og:(\w+)" content="(.*?)">', page.decode()))


@pytest.mark.parametrize(
    ("address", "picture"),
    [
        ("https://example.org", "https://example.org/preview.jpg"),
        ("https://example.org/club", "https://example.org/club/preview.jpg"),
        ("https://example.org/a&b/?from=chat", "https://example.org/a&amp;b/preview.jpg"),
        ("https://example.org/club/index.html", "https://example.org/club/preview.jpg"),
    ],
)
def test_a_pasted_link_has_a_title_a_line_and_a_picture(address, picture):
    tags = open_graph(build_site(address)["index.html"])
    assert (tags["title"], tags["image"]) == ("Keltis", picture)
    assert "five Keltis games" in tags["description"]


def test_the_picture_is_small_and_for_messengers_alone(site):
    assert Image.open(BytesIO(site["preview.jpg"])).size == (1200, 630)
    assert len(site["preview.jpg"]) < 100_000
    assert [path for path, content in site.items() if b"preview.jpg" in content] == []
    assert open_graph(build_single_file("https://example.org/")).keys() == {"type", "title", "description"}


def test_workflows_are_yaml_and_each_job_has_a_time_limit():
    workflows = [yaml.safe_load(path.read_bytes()) for path in ROOT.glob(".github/workflows/*")]
    jobs = [job for workflow in workflows for job in workflow["jobs"].values()]
    assert jobs and all("timeout-minutes" in job for job in jobs)


def test_every_shipped_package_has_its_licence(site):
    text = site["licences.txt"].decode()
    for name, version in json.loads((ROOT / "package.json").read_text())["dependencies"].items():
        assert f"\n{name} {version} (" in text
    for licence in re.findall(r"The text of the (\S+) licence is further down", text):
        assert f"=\n{licence}\n=" in text
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in text


def test_what_pyodide_and_pyscript_bundle_has_its_notice(site):
    maps = [
        node.modules() / "pyodide/pyodide.mjs.map",
        *node.modules().glob("@pyscript/core/dist/core-*.map"),
    ]
    sources = "\n".join(source for path in maps for source in json.loads(path.read_bytes())["sources"])
    bundled = set(re.findall(r"(?:/vendor/.*/|.*node_modules/)((?:@[\w-]+/)?[\w-]+)", sources))
    assert {"stackframe", "polyscript"} <= bundled
    assert [name for name in [*bundled, "MiniLZ4"] if name.encode() not in site["licences.txt"]] == []


def test_lock_file_names_no_registry():
    assert '"resolved"' not in (ROOT / "package-lock.json").read_text()


def test_nothing_in_the_site_needs_light_dark(site):
    sources = [site["index.html"], *(content for path, content in site.items() if path.endswith(".css"))]
    sources += [path.read_bytes() for path in (WEB / "app").rglob("*.py")]
    assert not any(b"light-dark(" in source for source in sources)


def test_a_fault_in_a_stylesheet_is_named_with_its_line():
    with pytest.raises(SiteError, match="in: h1 >> "):
        for_old_browsers("p { color: red }\nh1 >> { color: red }\n")
