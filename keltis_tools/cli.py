"""The `keltis` command."""

import argparse
import importlib
import sys
from collections.abc import Sequence

from keltis_core import KeltisError
from keltis_tools.errors import CommandError

# Each is a module of this package, with `add_arguments(parser)`, `run(args)` and a docstring for the help.
COMMANDS = ("serve", "build", "relays", "replay", "arena", "train", "puzzles")


class _Version(argparse.Action):
    """Looks the version up only when it is asked for."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object) -> None:
        from importlib.metadata import version

        print(f"keltis {version('keltis')}")
        parser.exit()


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="keltis", description="Reiner Knizia's Keltis games, unofficially.")
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    chosen = [name for name in COMMANDS if name in arguments[:1]]
    for name in chosen or COMMANDS:  # A command does not wait for the others' imports.
        module = importlib.import_module(f"keltis_tools.{name}")
        summary = (module.__doc__ or "").partition("\n")[0]
        command = commands.add_parser(name, help=summary, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    if chosen and "--" not in arguments:  # Only a command's own parser takes options between its arguments.
        return command.parse_intermixed_args(arguments[1:])
    return parser.parse_args(arguments)


def main(arguments: Sequence[str] | None = None) -> int:
    args = _parse(sys.argv[1:] if arguments is None else arguments)
    try:
        return int(args.run(args))
    except (KeltisError, CommandError) as error:
        print(f"keltis: {error}", file=sys.stderr)
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error
        print(f"keltis: {cause}", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return 1
