"""How games are found in the archive: the labels of their entries, and what to fetch before one is shown."""

import json
from typing import NamedTuple

from app.platform.storage import Store
from app.play.game import facts, saves
from app.play.game.people import typed_name
from app.play.game.saves import Save

DAMAGED = "damaged:"
PEOPLE = "people"  # as an opponent: any person
NAMED = "named "  # before an opponent's name
FRIEND = "friend "  # before a friend's id
HELPED, DAILY_RESULTS = "helped:", "daily:"


class Choice(NamedTuple):
    """Which games to list; "" stands for any."""

    game: str = ""
    opponent: str = ""  # a rung, PEOPLE, NAMED and a name, or FRIEND and an id

    @property
    def label(self) -> str:
        return f"ended:{self.game}:{json.dumps(self.opponent)}:"


def choices_of(save: Save) -> list[Choice]:
    """Each choice that lists the game."""
    opponents = {"", *filter(None, save.bots), *(FRIEND + friend for friend in save.friends if friend)}
    others = [seat for seat, rung in enumerate(save.bots) if not rung and seat != save.own_seat]
    for seat in others:
        opponents.add(PEOPLE)
        if name := typed_name(save.players[seat]):
            opponents.add(NAMED + name)
    return [Choice(game, opponent) for game in ("", save.game) for opponent in sorted(opponents)]


def labels_of(save: Save) -> list[str]:
    return [_on(save.deal), *(choice.label + latest_first(save.updated) for choice in choices_of(save))]


def labels_of_result(result: Save) -> list[str]:
    found_under = [results_in(result.game), *map(results_with, filter(None, result.friends))]
    found_under += [DAILY_RESULTS] if result.day else []
    return [label + latest_first(result.updated) for label in found_under]


def latest_first(moment: float) -> str:
    """The time runs backwards in a label, so that the latest entry is found first."""
    return f"{saves.LAST_SECOND - moment:016.3f}"


def results_in(game: str) -> str:
    return f"result:{game}:"


def results_with(friend_id: str) -> str:
    return f"with:{friend_id}:"


def of_deal(deal: str) -> list[str]:
    """What to fetch to know a deal's games and their standing."""
    return [_on(deal), facts.prefix_of(deal), facts.AFRESH]


async def fetch_game(store: Store, game_id: str, deal: str) -> None:
    await store.fetch(*of_deal(deal), *([saves.PREFIX + game_id] if game_id else []))


def _on(deal: str) -> str:
    return f"on:{deal}:"
