"""`python -m keltis_tools` is the `keltis` command."""

from keltis_tools.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
