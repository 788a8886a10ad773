"""Whether a game counts. This module alone decides that, and only from the facts.

The first game on a deal is rated. After help, a win no longer counts and a loss still does. Deleting a game
that is under way resigns it.

A result that names no device ended before this rule, and keeps the standing that it had: its only help is
a hint, with which it is in the statistics but not rated, and it competes for first place only with games
against the same opponents.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from app.platform.storage import Store
from app.play.game import saves
from app.play.game.facts import Facts, is_in_earnest
from app.play.game.saves import Save
from keltis_core.bots.ladder import RATINGS

Reason = Literal[
    "rated",
    "unrated",  # it counts in the statistics alone, as a game with people does
    # These do not count:
    "practice",  # or only watched
    "repeat",
    "helped",
    "dropped",
]


class Standing(NamedTuple):
    reason: Reason
    had_help: bool = False

    @property
    def counts(self) -> bool:
        return self.reason in ("rated", "unrated")


class Judged(NamedTuple):
    result: Save
    standing: Standing


def standing(save: Save, facts: Facts, device: str) -> Standing:
    """Of any game. A running one is judged as if it were lost now, on this device."""
    if not is_in_earnest(save):
        return Standing("repeat" if save.attempt else "practice")
    if not save.is_over:
        save = save._replace(to_move=None, winners=[], updated=saves.LAST_SECOND, device=device)
    first = {result.outcome: result for result in firsts([*facts.results.get(save.deal, ()), save])}
    return _of_first(first[save.outcome], facts) if save.outcome in first else Standing("repeat")


def standing_in(store: Store, save: Save) -> Standing:
    return standing(save, Facts.on(store, save.deal), saves.device_so_far(store))


def judged(facts: Facts) -> list[Judged]:
    """Each deal's first result, the earliest first."""
    found = [first for deal, results in facts.results.items() if deal for first in firsts(results)]
    found += _not_among(found, facts.results.get("", ()))
    return [Judged(result, _of_first(result, facts)) for result in sorted(found, key=_order)]


def firsts(results: Sequence[Save]) -> list[Save]:
    """Of one deal's results, the first against the computer, and the first of each kind with other people."""
    if len(results) < 2:
        return list(results)
    ordered = sorted(results, key=_order)
    solo = [result for result in ordered if result.is_solo]
    first_by_opponents = {tuple(first.bots): first} if (first := _first_to_end(solo)) else {}
    for result in ordered:
        if not result.is_solo or not result.device:
            first_by_opponents.setdefault(tuple(result.bots), result)
    return list(first_by_opponents.values())


def _first_to_end(ordered: Sequence[Save]) -> Save | None:
    """A game that was played out beats a deletion, but not one on its own device."""
    first_by_device: dict[str, Save] = {}
    for result in ordered:
        first_by_device.setdefault(result.device, result)
    played_out = [result for result in first_by_device.values() if not result.by_deletion]
    return next(iter(played_out or ordered), None)


def leading(games: Iterable[Save]) -> Save | None:
    """Of one deal's running games against the computer, the one to go on with: it has got furthest."""
    running = [save for save in games if save.is_solo and not save.is_over and is_in_earnest(save)]
    return min(running, key=lambda save: (-save.moves, save.scores, save.id), default=None)


def is_open_to_help(facts: Facts, deal: str) -> bool:
    """Whether help would change anything: none was taken yet, and no game has settled the deal."""
    results = facts.results.get(deal, ())
    is_settled = any(result.is_solo and not result.by_deletion for result in results)
    return not is_settled and deal not in facts.helped


def _of_first(result: Save, facts: Facts) -> Standing:
    helped_at = facts.helped.get(result.deal)
    was_shown = (
        result.is_solo and bool(result.device) and helped_at is not None and helped_at < result.updated
    )
    had_help = result.hinted or was_shown
    if result.dropped or result.updated < facts.afresh.get(result.game, 0):
        return Standing("dropped", had_help)
    if not result.is_solo or result.game not in RATINGS or (result.hinted and not result.device):
        return Standing("unrated", had_help)
    return Standing("helped" if had_help and result.is_won else "rated", had_help)


def _order(result: Save) -> tuple[object, ...]:
    """No id decides, as ids differ between devices."""
    return result.updated, not result.dropped, result.outcome, result.device, result.zone is None


def _not_among(found: Sequence[Save], without_deal: Iterable[Save]) -> list[Save]:
    """A result whose deal is not known is told apart from the others by when and how it ended."""

    def ending(result: Save) -> tuple[object, ...]:
        return result.updated, result.moves, *result.scores

    unknown = {ending(result): result for result in sorted(without_deal, key=_order, reverse=True)}
    known = set(map(ending, found)) if unknown else set()
    return [result for key, result in unknown.items() if key not in known]
