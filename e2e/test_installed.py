"""The command line works outside the checkout, installed from a wheel or from a git address."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from e2e.harness import visit
from keltis_tools.site.sources import ROOT

PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")
PACKAGED = ("pyproject.toml", "README.md", "LICENSE", ".gitignore", "netlify.toml", "package*.json")


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def copy_of_project(folder):
    for name in ("keltis_core", "keltis_tools", "web"):
        shutil.copytree(ROOT / name, folder / name)
    for pattern in PACKAGED:
        for path in ROOT.glob(pattern):
            shutil.copy(path, folder)
    return folder


def as_wheel(project):
    run(*PIP, "wheel", "--no-deps", "--no-build-isolation", ".", cwd=project)
    [wheel] = project.glob("*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    assert {name.split("/")[0] for name in names if ".dist-info" not in name} == {
        "keltis_core",
        "keltis_tools",
    }
    return wheel


def as_git_address(project):
    settings = ("-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false")
    for command in (["init"], ["add", "."], ["commit", "--message=Test"]):
        run("git", *settings, *command, cwd=project)
    return f"git+{project.as_uri()}"


def install(source, folder):
    """Into a new environment that borrows this one's libraries, so that nothing is downloaded."""
    venv.create(folder, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": folder})
    (Path(paths["purelib"]) / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    scripts = Path(paths["scripts"])
    options = ("--no-deps", "--no-build-isolation", "--ignore-installed")
    run(scripts / "python", *PIP[1:], "install", *options, source, cwd=folder)
    home = run(scripts / "python", "-c", "from keltis_tools.site.sources import WEB; print(WEB)", cwd=folder)
    assert Path(home.strip()).is_relative_to(folder)
    return scripts / "keltis"


@pytest.mark.parametrize("package", [as_wheel, as_git_address])
def test_installed_command_replays_builds_and_serves(package, tmp_path, new_profile):
    project = copy_of_project(tmp_path / "project")
    keltis = install(package(project), tmp_path / "environment")
    shutil.rmtree(project)

    record = {"format": 1, "game": "base", "players": ["Zoë", "Ben"], "seed": 7}
    (tmp_path / "game.json").write_text(json.dumps(record))
    assert "Ben" in run(keltis, "replay", "game.json", cwd=tmp_path)

    with subprocess.Popen([keltis, "serve", "--port", "0"], cwd=tmp_path, stdout=subprocess.PIPE) as server:
        try:
            [url] = [word for word in server.stdout.readline().decode().split() if word.startswith("http")]
            page = visit(new_profile(url=url))
            relays = [f"--relay={relay}" for relay in page.evaluate("keltis.relays")]  # the server's own
            run(keltis, "build", "site", *relays, cwd=tmp_path)
            assert page.request.get(url).body() == (tmp_path / "site/index.html").read_bytes()
        finally:
            server.terminate()
