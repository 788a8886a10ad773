"""Each host's build command, as its file has it, in a clean clone of HEAD and a new Python environment.

`.ci/run` adds these tests to the others. `./test` alone leaves them out, as pip needs its registry.
"""

import os
import re
import subprocess
import sys
import tomllib

import pytest
import yaml

from keltis_tools.site.relays import PUBLIC_RELAYS
from keltis_tools.site.sources import ROOT


def github_pages(clone):
    steps = yaml.safe_load((clone / ".github/workflows/pages.yml").read_bytes())["jobs"]["publish"]["steps"]
    actions = {step["uses"].partition("@")[0]: step for step in steps if "uses" in step}
    [build] = [step for step in steps if "run" in step]
    given = {
        f"steps.{actions['actions/configure-pages']['id']}.outputs.base_url": "https://example.org/keltis",
        "vars.KELTIS_RELAYS": "",
        "vars.KELTIS_NTFY": "",
    }
    variables = {name: given[value.strip("${ }")] for name, value in build["env"].items()}
    return build["run"], variables, actions["actions/upload-pages-artifact"]["with"]["path"]


def netlify(clone):
    build = tomllib.loads((clone / "netlify.toml").read_text(encoding="utf-8"))["build"]
    return build["command"], build["environment"] | {"URL": "https://example.org"}, build["publish"]


def any_other(clone):
    manual = (clone / "docs/hosting.md").read_text(encoding="utf-8")
    [(command, folder)] = re.findall(r"```sh\n(.*?)```\s+Upload `(.*?)`", manual, re.DOTALL)
    return command, {}, folder


@pytest.mark.parametrize(
    ("host", "path"), [(github_pages, "/keltis/"), (netlify, "/"), (any_other, "/keltis/")]
)
def test_host_builds_the_site_that_it_publishes(tmp_path, host, path):
    clone, python = tmp_path / "clone", tmp_path / "python"
    subprocess.run(["git", "clone", "--quiet", "--depth=1", ROOT.as_uri(), clone], check=True)
    subprocess.run([sys.executable, "-m", "venv", python], check=True)
    command, variables, folder = host(clone)
    ours = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "KELTIS_RELAYS")}
    variables |= {"PATH": f"{python / 'bin'}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(["bash", "-e", "-c", command], cwd=clone, env=ours | variables, check=True)

    page = (clone / folder / "index.html").read_text(encoding="utf-8")
    assert f'"og:image" content="https://example.org{path}preview.jpg"' in page
    assert PUBLIC_RELAYS[0] in page
    files = {"preview.jpg", "service-worker.js", *re.findall(r'"(assets/[\w.-]+)"', page)}
    assert len(files) > 10 and [name for name in files if not (clone / folder / name).is_file()] == []
