"""A fixture's table. Its secret, seats and rules follow from the season, so either player can open it."""

from collections.abc import Sequence

from app.play.channel.secret import Secret
from app.play.club.fixtures import Finding, Fixture
from app.play.club.sheets import HOWS, FixtureEnding, SeasonTerms
from app.play.game.people import stored_name
from app.play.game.table_info import TableInfo
from app.play.online import headers
from app.play.online.game import OnlineGame
from app.play.online.messages import Header, terms_of
from app.play.online.steps import LATE, Ruling
from app.play.start.launch import new_record
from keltis_core import Game


def secret_of(season: Secret, fixture: Fixture) -> Secret:
    return season.beside(f"table {fixture.id}")


def header_of(secret: Secret, terms: SeasonTerms, names: Sequence[str] = ("", "")) -> Header:
    record = new_record(terms.game, [stored_name(name) for name in names], board=terms.board)
    return headers.first(secret, record, TableInfo((None, None), hints=False), terms.limit)


def has_rules(header: Header, secret: Secret, terms: SeasonTerms) -> bool:
    return terms_of(header) == terms_of(header_of(secret, terms))


def finding_of(game: OnlineGame) -> Finding:
    """The same for a player's device and for any other member's."""
    keys = game.seating.keys
    accused = tuple(
        seat
        for seat in (0, 1)
        if any(m.key == keys[1 - seat] and m.line[-1:] == (Ruling(LATE, seat).step,) for m in game.messages)
    )
    finding = Finding(accused=accused, steps=len(game.course.line))
    if not game.is_over or game.is_working or game.unchecked_winners:
        return finding
    record = game.record()
    ended, (first, second) = Game.from_record(record), game.course.game.scores()
    how = next((how for how in reversed(HOWS) if how in record["table"]), "points")
    ending = FixtureEnding(how, tuple(ended.winners()), (first, second))
    return finding._replace(ending=ending, is_final=not game.may_be_overtaken)
