# shellcheck shell=sh
# What ./play, ./test and .ci/run install when it is missing. Sourced from the project's folder.

has() { command -v "$1" >/dev/null 2>&1; }

stop() {
  echo "$1" >&2
  exit 1
}

find_python() {
  for python in python3 python3.14 python3.13 python3.12 python3.11 python py; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      echo "$python"
      return
    fi
  done
  stop "Keltis needs Python 3.11 or later: https://www.python.org/downloads/"
}

# Where .venv keeps its programs: Python for Windows has its own name for that folder, also under Git Bash.
programs() {
  if [ -d .venv/Scripts ]; then echo "$PWD/.venv/Scripts"; else echo "$PWD/.venv/bin"; fi
}

# Named by its path, so that nothing is ever installed into another Python.
own_pip() { "$(programs)/python" -m pip --disable-pip-version-check "$@"; }

# install_project NAME REQUIREMENT [OPTIONAL]: into .venv, again whenever pyproject.toml has changed.
install_project() {
  has npm || stop "Keltis needs Node.js 20 or later, with npm: https://nodejs.org/"
  if ! own_pip --version >/dev/null 2>&1; then
    python=$(find_python)
    "$python" -m venv .venv
    rm -f .venv/installed-*
  fi
  PATH="$(programs):$PWD/.venv/geckodriver/bin:$PWD/.venv/actionlint/bin:$PWD/.venv/ntfy/bin:$PATH:$PWD/.venv/nostr-relay/bin"
  if ! cmp -s pyproject.toml ".venv/installed-$1"; then
    echo "Installing Python packages into .venv..." >&2
    own_pip install --quiet --editable "$2" || return
    if [ -n "${3:-}" ] && ! own_pip install --quiet --only-binary :all: --editable "$3"; then
      echo "$3 cannot be installed here, so the tests that need it are skipped." >&2
    fi
    cp pyproject.toml ".venv/installed-$1"
  fi
}

# Fails unless this is Debian and we may install packages without asking.
install_debian_packages() {
  grep -qsx 'ID=debian' /etc/os-release || return 1
  sudo=""
  if [ "$(id -u)" != 0 ]; then
    sudo="sudo -n"
    $sudo true 2>/dev/null || return 1
  fi
  echo "Installing $*..." >&2
  $sudo apt-get update -qq &&
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >/dev/null
}

# Into .venv/NAME. Fails if the program is missing and there is no micromamba.
install_from_conda_forge() {
  has "$1" || { has micromamba && micromamba create --quiet --yes --prefix "$PWD/.venv/$1" --channel conda-forge "$1"; }
}

# The headless shell only makes the tests quicker.
install_chromium() {
  { has chromium && has chromium-headless-shell; } || install_debian_packages chromium chromium-headless-shell ||
    has chromium || playwright install chromium ||
    stop "The tests need Chromium. Install it so that \`chromium\` is on the PATH."
}

# Whatever cannot be installed is reported by the tests as skipped.
install_other_browsers() {
  has firefox-esr || has firefox || install_debian_packages firefox-esr || true
  { has WebKitWebDriver && has Xvfb; } || install_debian_packages webkit2gtk-driver xvfb || true
  install_from_conda_forge geckodriver || true
}

# nostr-relay pins packages of its own, so it gets an environment of its own.
install_other_servers() {
  install_from_conda_forge ntfy || true
  has nostr-relay || { python -m venv .venv/nostr-relay && .venv/nostr-relay/bin/pip install --quiet nostr-relay==1.14; } || true
}

# A checksum of what the training tests stand on. `./test --training` writes it to .ci/training-passed.
training_sources() {
  {
    grep '^train = ' pyproject.toml
    find keltis_core/rules keltis_core/boards keltis_core/bots keltis_tools/train* tests/training \
      -type f ! -path '*/__pycache__/*' ! -name '.*' ! -name '*.new' -exec cksum {} +
  } | LC_ALL=C sort | cksum
}

training_is_tested() { training_sources | cmp -s - .ci/training-passed; }
