from e2e.harness import run_python
from keltis_core import choose_move
from keltis_core.bots import LEVELS
from keltis_core.rules import GAMES
from tests.playing import positions


def test_every_level_makes_the_same_moves_in_the_browser_as_here(running):
    desktop = running("desktop")
    records, moves = [], []
    for name in GAMES:
        for game in positions(name, 3, False, seeds=[0], every=13 if name in ("tiles", "dice") else 67):
            if len(game.legal_moves()) > 1:
                records.append(game.record())
                moves += [choose_move(game.view(game.to_move), level, None, 1) for level in LEVELS]
    code = f"""
        from keltis_core import Game, choose_move
        views = [game.view(game.to_move) for game in map(Game.from_record, {records!r})]
        result = [choose_move(view, level, None, 1) for view in views for level in {LEVELS!r}]
    """
    assert run_python(desktop, code) == moves
