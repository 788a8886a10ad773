"""The player's own tables in a season: finding them, and sitting down at them."""

from contextlib import suppress

from app.play.channel.addresses import RefusedError
from app.play.channel.secret import Secret
from app.play.club import tables
from app.play.club.fixtures import ClubMatch
from app.play.club.grounds import Grounds
from app.play.club.standings import League
from app.play.game.people import stored_name
from app.play.online import stored
from app.play.online.messages import OPEN
from app.play.online.stored import StoredTable
from app.play.online.table import OnlineTable


class OwnSeats:
    def __init__(self, grounds: Grounds, season: Secret) -> None:
        self._grounds, self._season, self._manager = grounds, season, grounds.tables
        self._is_fetched: dict[str, bool] = {}  # by table, once the archive has been asked for it
        self._entered: set[str] = set()

    def is_elsewhere(self, table_id: str) -> bool:
        """Whether this browser is sure not to have the table. One in the archive is brought back."""
        if table_id in self._manager.tables or table_id in self._manager.sleeping:
            return False
        if table_id not in self._is_fetched:
            self._is_fetched[table_id] = False
            self._grounds.spawn(self._fetch(table_id))
        return self._is_fetched[table_id]

    async def _fetch(self, table_id: str) -> None:
        await stored.fetch(self._grounds.store, table_id)
        self._manager.wake(table_id)
        self._is_fetched[table_id] = True
        self._grounds.changed()

    def attend(self, league: League, match: ClubMatch, has_begun: bool) -> None:
        """For a fixture that the player has opened, and that is not over. `has_begun` is their own word."""
        grounds, fixture = self._grounds, match.fixture
        secret = tables.secret_of(self._season, fixture)
        if secret.id in self._manager.sleeping:
            entry, _channel = self._manager.sleeping[secret.id]
            is_in_vain = (
                entry.state == "waiting" and grounds.me == fixture.host and not league.may_begin(match)
            )
            if is_in_vain or entry.key != grounds.private_key or (entry.games and not has_begun):
                self._manager.wake(secret.id)
        if (table := self._manager.tables.get(secret.id)) and table.me != grounds.me:  # they only watched it
            table.close(removes=True)
        is_set_up = fixture.host in match.opened_by and (has_begun or league.may_begin(match))
        if is_set_up and secret.id not in self._entered and self.is_elsewhere(secret.id):
            self._entered.add(secret.id)
            entry = StoredTable(secret.text, fixture.host, list(grounds.relays), grounds.private_key)
            entry.guest, entry.club, entry.season = fixture.guest, grounds.secret.id, league.number
            entry.acted = grounds.network.clock()
            self._manager.open(entry)
        table = self._manager.tables.get(secret.id)
        if table and table.state == "waiting" and table.channel.is_connected and not has_begun:
            with suppress(RefusedError):  # the page already says that nothing can be saved
                self._sit_down(table, league, match)

    def _sit_down(self, table: OnlineTable, league: League, match: ClubMatch) -> None:
        names = [league.players[key].name for key in match.fixture.players]
        if not league.may_begin(match):
            if table.me == table.host and table.header and not table.roster.requests:
                table.leave()
        elif table.me == table.host:
            if not table.header:
                table.room.propose(tables.header_of(table.secret, league.terms, names), [table.me, OPEN])
        elif table.header and tables.has_rules(table.header, table.secret, league.terms):
            table.room.take_seat(stored_name(names[1]))


def give_up_all(grounds: Grounds) -> None:
    """The player is no longer in the club."""
    for entry in stored.load_all(grounds.store):
        if entry.club == grounds.secret.id and entry.state in ("waiting", "mine", "theirs"):
            table = grounds.tables.open(entry)
            if table.game:
                table.note("resigned")
            else:
                table.leave()
