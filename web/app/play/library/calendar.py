"""How the player's games of the day stand, day by day."""

from collections.abc import Iterable
from typing import NamedTuple

from app.platform.storage import Store
from app.play.game import facts, saves, shelves, standing
from app.play.game.deals import daily_deal
from app.play.game.facts import Facts
from app.play.game.saves import Save
from app.play.start import daily


class DayEntry(NamedTuple):
    first: Save | None = None  # the result, without a link if its game is deleted; or the running game
    had_help: bool = False
    has_repeat: bool = False  # a later game on the deal is running


async def read_days(
    store: Store, games: Iterable[str], days: Iterable[str]
) -> dict[tuple[str, str], DayEntry]:
    """By game and day."""
    begun = [day for day in days if day <= daily.today()]
    deals = {daily_deal(game, day): (game, day) for game in games for day in begun}
    await store.fetch(*{name for deal in deals for name in shelves.of_deal(deal)})
    known, saved = Facts.of(store.items(facts.PREFIX)), saves.parse_all(store.items(saves.PREFIX))
    by_deal: dict[str, list[Save]] = {}
    for save in saved:
        by_deal.setdefault(save.deal, []).append(save)
        known.add_result(save._replace(id="", link=""))
    device = saves.device_so_far(store)
    return {place: _entry(deal, by_deal.get(deal, []), known, device) for deal, place in deals.items()}


def _entry(deal: str, games: list[Save], known: Facts, device: str) -> DayEntry:
    results = [result for result in standing.firsts(known.results.get(deal, [])) if result.day]
    running = [save for save in games if save.day and not save.is_over]
    if results:
        kept = (save for save in games if save.is_over and save.outcome == results[0].outcome)
        first: Save | None = next(kept, results[0])
    else:
        first = standing.leading(running)
    had_help = standing.standing(first, known, device).had_help if first else deal in known.helped
    return DayEntry(first, had_help, bool(results and running))
