"""Facts about a move in the tile game."""

from collections.abc import Iterator

from keltis_core.coach import rows
from keltis_core.coach.facts import Fact, Outcome, scoring
from keltis_core.rules.tiles import TilesTableau

LATE = 12  # face-down tiles
LAST = 6
FEW = 5  # tiles


def facts(outcome: Outcome[TilesTableau]) -> Iterator[Fact]:
    tableau, own = outcome.before, outcome.before.rows[outcome.seat]
    is_late = tableau.face_down <= LATE
    yield from scoring(outcome, is_late)
    if outcome.after.ending:
        return
    live, a_tile = [*outcome.view.unseen(), *tableau.face_up], 0.6 if is_late else 1.0
    laid = [event.what for event in outcome.told("keep", "take")]
    lost = rows.shut_out(own, laid[0], live) if laid else 0
    yield Fact("tiles_shut", -a_tile * lost, (lost,))
    if laid:
        yield from rows.laying(own, laid[0], lost, a_tile)
        yield from _laying(outcome, laid[0], live)
    for event in outcome.told("leave"):
        yield from _leaving(outcome, event.what)
    if outcome.move == "flip" and 1 < tableau.face_down <= LAST and outcome.lead() > 0:
        waiting = [sum(tableau.fits(seat, tile) for tile in tableau.face_up) for seat in range(tableau.seats)]
        if (most := max(waiting[rival] for rival in outcome.rivals)) > waiting[outcome.seat]:
            yield Fact("runs_stock", 3, (outcome.lead(), most))
    if outcome.move == "flip" and tableau.face_down == 1:
        yield Fact("last_flip", -2, (sum(rows.fits(own, tile) for tile in tableau.face_up),))


def _laying(outcome: Outcome[TilesTableau], tile: str, live: list[str]) -> Iterator[Fact]:
    tableau, own = outcome.before, outcome.before.rows[outcome.seat]
    for event in outcome.told("points"):
        yield Fact("bonus", 0.4 * int(event.what), (int(event.what),), tile)
    if outcome.told("clover"):
        yield Fact("clover_turn", 2.2)
    if locked := rows.locked_out(own, tile, tableau.face_up):
        yield Fact("open_shut", -3, what=locked[0])
    if (rival := rows.wanted_by(outcome, tile)) is not None:
        yield Fact("denies", 2.0, what=tile, seat=rival)
    elif outcome.move != "keep" and rows.fits_no_rival(outcome, tile) and tableau.face_down > tableau.seats:
        yield Fact("can_wait", -2.5, what=tile)
    if not rows.row_for(own, tile):
        yield from _starting(outcome, tile, rows.followers(own, tile, live))


def _starting(outcome: Outcome[TilesTableau], tile: str, followers: int) -> Iterator[Fact]:
    board = outcome.before.board
    first, short = (
        board.row_value(1),
        sum(board.row_value(len(row)) < 0 for row in outcome.before.rows[outcome.seat]),
    )
    if max(board.rows[: followers + 1]) < 0:
        yield Fact("short_row", -5, (followers + 1,), tile)
    elif first < 0 and followers <= FEW:
        yield Fact("thin_row", 0.4 * followers - 3.6, (-first, followers), tile)
    elif first < 0 and short:
        yield Fact("extra_row", -0.6 - 0.15 * short, (short,), tile)


def _leaving(outcome: Outcome[TilesTableau], tile: str) -> Iterator[Fact]:
    tableau = outcome.before
    if (rival := rows.wanted_by(outcome, tile)) is not None:
        yield Fact("gift", -2.1, what=tile, seat=rival)
    elif rows.fits_no_rival(outcome, tile) and tableau.face_down > tableau.seats:
        yield Fact("keeps_open", 1.5, what=tile)
