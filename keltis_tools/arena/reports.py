"""The arena's results, as text for a person and as JSON for a program."""

from statistics import fmean
from typing import Any

from keltis_core.boards import built_in, built_in_names, current
from keltis_tools.arena.matches import Board, MatchResult, Performance
from keltis_tools.arena.placing import Placing

LOSSES_SHOWN = 3

Json = dict[str, Any]


def match_json(result: MatchResult) -> Json:
    match, games = result.match, result.games
    losses = sorted((game.loss for game in games if game.loss), reverse=True)
    return {
        "game": match.game,
        "boards": [_board_name(match.game, board) for board in match.boards],
        "players": match.seats,
        "seed": match.seed,
        "games": len(games),
        "win_share": result.share,
        "interval": list(result.interval),
        "hit_limit": sum(game.hit_limit for game in games),
        "bot": _side_json(match.bot, [game.bot for game in games]),
        "rival": _side_json(match.rival, [game.rival for game in games]),
        "worst_losses": [loss._asdict() for loss in losses[:LOSSES_SHOWN]],
    }


def match_text(result: MatchResult) -> str:
    found = match_json(result)
    bot, rival, (low, high) = found["bot"], found["rival"], found["interval"]
    par = 1 / found["players"]
    lines = [
        f"{_setting(found)}, {found['games']} games: {bot['name']} against {rival['name']}",
        f"win share {result.share:.1%} (95% interval {low:.1%} to {high:.1%}; par {par:.1%})",
        _side_text(bot),
        _side_text(rival),
    ]
    if found["hit_limit"]:
        lines.append(f"{found['hit_limit']} games hit the move limit and count as lost")
    if found["worst_losses"]:
        lines.append(f"worst losses of {bot['name']} (to open them, run `keltis serve`):")
    lines += ["  by {margin}, in seat {seat}: {address}".format(**loss) for loss in found["worst_losses"]]
    return "\n".join(lines)


def placing_json(placing: Placing) -> Json:
    below, above = placing.neighbours
    return {
        "rating": placing.rating,
        "interval": list(placing.interval),
        "next_below": below,
        "next_above": above,
        "ladder": placing.ladder,
        "matches": [match_json(result) for result in placing.results],
    }


def placing_text(placing: Placing) -> str:
    matches, ladder, (low, high) = placing_json(placing)["matches"], placing.ladder, placing.interval
    lines = [f"{_setting(matches[0])}: {matches[0]['bot']['name']} on the ladder"]
    for match in matches:
        rival = match["rival"]["name"]
        lines.append(
            f"  against {rival} ({ladder[rival]}): won {match['win_share']:.1%} of {match['games']} games"
        )
    neighbours = zip(("above", "below"), placing.neighbours, strict=True)
    where = ", ".join(f"{word} {name} ({ladder[name]})" for word, name in neighbours if name)
    return "\n".join([*lines, f"rating {placing.rating} (95% interval {low} to {high}): {where}"])


def _setting(match: Json) -> str:
    return f"{match['game']} on {' and '.join(match['boards'])}, {match['players']} players"


def _board_name(game: str, board: Board) -> str:
    if isinstance(board, dict):
        built_ins = [name for name in built_in_names(game) if built_in(name) == board]
        return built_ins[0] if built_ins else str(board.get("name") or "an unnamed board")
    return board or current(game)


def _side_json(name: str, sides: list[Performance]) -> Json:
    decisions = sum(side.decisions for side in sides)
    return {
        "name": name,
        "mean_score": fmean(side.score for side in sides),
        "ms_a_move": 1000 * sum(side.seconds for side in sides) / max(1, decisions),
        "slowest_ms": 1000 * max(side.slowest for side in sides),
    }


def _side_text(side: Json) -> str:
    line = "{name:>7}: mean score {mean_score:.1f}, {ms_a_move:.2f} ms a move, slowest {slowest_ms:.0f} ms"
    return line.format(**side)
