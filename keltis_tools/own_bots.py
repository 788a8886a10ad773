"""Bots that people write themselves: `FILE.py:FUNCTION`, a function from a view to a move."""

import sys
import traceback
from collections.abc import Callable
from copy import deepcopy
from functools import cache
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from time import perf_counter
from typing import Any

from keltis_core import Game, checks, to_link
from keltis_core.notation import normalise
from keltis_core.view import View
from keltis_tools.errors import CommandError

SITE = "http://localhost:8000/"  # where `keltis serve` listens


def is_own(player: str) -> bool:
    file, _, function = player.rpartition(":")
    return file.endswith(".py") and function.isidentifier()


def address(game: Game) -> str:
    return f"{SITE}#{to_link(game)}"


def load(player: str) -> Callable[[View[Any]], object]:
    """The bot's function. Its file is run once in each process, and may import its neighbours."""
    file, _, name = player.rpartition(":")
    function: object = getattr(_module(Path(file).absolute()), name, None)
    if not callable(function):
        raise CommandError(f"{file} has no function named {name}.")
    return function


def ask(player: str, game: Game, seat: int) -> tuple[str, float]:
    """The bot's move, and its seconds. If it has no legal move, the error holds the position's link."""
    choose, view = load(player), game.view(seat)
    own_view, started = deepcopy(view), perf_counter()  # A view shares its board with the game.
    try:
        answer = choose(own_view)
        seconds = perf_counter() - started
    except (Exception, SystemExit) as error:
        fault = f"raised an exception:\n{_trace(error)}"
    else:
        if not isinstance(answer, str):
            fault = f"returned {checks.brief(answer)}, not one of view.legal_moves()."
        elif refusal := view.why_not(normalise(answer)):
            fault = f"returned {checks.brief(answer)}, which is not legal. {refusal}"
        else:
            return answer, seconds
    where = f"at move {len(game.history) + 1}, in seat {seat},"
    raise CommandError(f"{player}, {where} {fault}\nThe position: {address(game)}")


@cache
def _module(path: Path) -> object:
    spec = spec_from_file_location(f"keltis_bot_{path.stem}", path)
    if not (path.is_file() and spec and spec.loader):
        raise CommandError(f"There is no file {path}.")
    module = sys.modules[spec.name] = module_from_spec(spec)
    sys.path.append(str(path.parent))
    try:
        spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise CommandError(f"{path} cannot be loaded:\n{_trace(error)}") from error
    return module


def _trace(error: BaseException) -> str:
    """The traceback from the bot's own code on."""
    frames = error.__traceback__
    while frames and (frames.tb_frame.f_code.co_filename.startswith((__file__, "<frozen importlib"))):
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames)).rstrip()
