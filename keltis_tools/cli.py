"""The `keltis` command."""

import argparse
import importlib
import sys
from collections.abc import Sequence

from keltis_core import KeltisError
from keltis_tools.site.sources import SiteError

# Each is a module of this package, with `add_arguments(parser)`, `run(args)` and a docstring for the help.
COMMANDS = ("serve", "build", "replay", "arena", "train")


def _parser(arguments: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="keltis", description="Reiner Knizia's Keltis games, unofficially.")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    # A command does not wait for the others' imports.
    for name in [name for name in COMMANDS if name in arguments[:1]] or COMMANDS:
        module = importlib.import_module(f"keltis_tools.{name}")
        summary = (module.__doc__ or "").partition("\n")[0]
        command = commands.add_parser(name, help=summary, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    args = _parser(arguments).parse_args(arguments)
    try:
        return int(args.run(args))
    except (KeltisError, SiteError) as error:
        print(f"keltis: {error}", file=sys.stderr)
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error
        print(f"keltis: {cause}", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return 1
