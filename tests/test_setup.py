"""./play, ./test and .ci/run on other machines, with stand-ins for their programs."""

import os
import shutil
import subprocess

import pytest

from keltis_tools.site.sources import ROOT

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the stand-ins are shell scripts")

# Notes its calls. It makes an environment of copies of itself, and has no wheel for OpenSpiel.
PROGRAM = """#!/bin/sh
echo "$0 $*" >> calls
case "$*" in
  "-m venv .venv")
    mkdir -p .venv/$FOLDER
    for name in python pytest keltis ruff mypy lint-imports; do cp "$0" .venv/$FOLDER/$name; done ;;
  *open-spiel*) exit 1 ;;
  *tests/training*) test ! -e training-fails ;;
esac
"""


TRAINED = ["keltis_core/rules", "keltis_core/boards", "keltis_core/bots", "keltis_tools/training"]


@pytest.fixture
def run(tmp_path):
    """Run a script in a bare copy of the project. Returns its exit status, and the calls that it made."""
    shutil.copytree(ROOT / ".ci", tmp_path / ".ci")
    for name in ("play", "test", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    for folder in ("system", "web", "tests/training", *TRAINED):
        (tmp_path / folder).mkdir(parents=True)
    for name in ("python3", "python", "npm", "chromium", "chromium-headless-shell", "actionlint"):
        (tmp_path / "system" / name).write_text(PROGRAM)
        (tmp_path / "system" / name).chmod(0o755)

    def run(script, *arguments, folder="bin"):
        (tmp_path / "calls").write_text("")
        environment = {"PATH": f"{tmp_path / 'system'}:{os.defpath}", "FOLDER": folder}
        done = subprocess.run([tmp_path / script, *arguments], env=environment, capture_output=True)
        return done.returncode, (tmp_path / "calls").read_text()

    return run


@pytest.mark.parametrize("folder", ["bin", "Scripts"])
@pytest.mark.parametrize(("script", "program"), [("play", "keltis"), ("test", "pytest")])
def test_scripts_install_only_into_their_environment_and_go_on_without_open_spiel(
    run, folder, script, program
):
    status, calls = run(script, folder=folder)
    installs = [call for call in calls.splitlines() if " install " in call]
    assert installs and all(f"/.venv/{folder}/python -m pip" in call for call in installs)
    assert ("open-spiel" in calls) == (script == "test") and "[train]" not in calls
    assert f"/.venv/{folder}/{program} " in calls.splitlines()[-1] and status == 0


@pytest.mark.parametrize("folder", TRAINED)
def test_ci_tests_the_training_until_it_has_passed_on_these_sources(run, tmp_path, folder):
    def trains():
        status, calls = run(".ci/run")
        assert "/actionlint" in calls and status == (tmp_path / "training-fails").exists()
        return "tests/training" in calls

    assert trains()
    shutil.rmtree(tmp_path / ".venv")
    (tmp_path / "web/page.py").write_text("changed")
    assert "train" not in run(".ci/run")[1].replace(str(tmp_path), "")

    (tmp_path / folder / "code.py").write_text("changed")
    run("test", "--training", "-k", "some")
    (tmp_path / "training-fails").touch()
    assert trains() and trains()
    (tmp_path / "training-fails").unlink()
    assert trains() and not trains()
