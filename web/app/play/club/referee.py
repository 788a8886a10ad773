"""This device's findings about a season's games: from its own tables, and from audits of the others."""

from collections.abc import Collection

from app.platform.storage import DELETED, as_text
from app.play.channel.kept import StoredChannel
from app.play.channel.secret import Secret
from app.play.club import KEPT, tables
from app.play.club.audit import Audit
from app.play.club.fixtures import ClubMatch, Finding
from app.play.club.grounds import Grounds
from app.play.club.seats import OwnSeats
from app.play.club.standings import League


class Referee:
    def __init__(self, grounds: Grounds, season: Secret, seats: OwnSeats) -> None:
        self._grounds, self._season, self._seats = grounds, season, seats
        self.findings: dict[str, Finding] = {}  # by fixture, until its players have signed one ending
        self._changed: set[str] = set()  # the fixtures whose finding has changed just now
        self._audits: dict[str, Audit] = {}
        self._unfetched: set[str] = set()  # the audits that lack what the archive holds
        self._begun: set[str] = set()  # those that have come to a first finding

    def take(self, stored: object) -> None:
        found = {name: Finding.of(data) for name, data in stored.items()} if isinstance(stored, dict) else {}
        self.findings = {name: finding for name, finding in found.items() if finding} | self.findings

    def follow(self, league: League, members: Collection[str], audits: bool, gives_back: bool) -> None:
        """`audits`: read others' games that are in doubt. `gives_back`: publish the moves that are kept."""
        due, self._changed = [], set()
        for match in league.matches:
            is_own = self._grounds.me in match.opened_by
            if match.is_agreed:
                self._forget(match)
            elif is_own or match.basis:
                is_due = (gives_back and self._has_moves(match)) or ((audits or is_own) and match.is_in_doubt)
                if not self._ask_table(match, is_due) and is_due and self._may_audit(match, is_own):
                    due.append(match)
        for fixture_id in self._audits.keys() - {match.fixture.id for match in due}:
            self._audits.pop(fixture_id).close()
            self._begun.discard(fixture_id)
        for match in due:
            if match.fixture.id in self._audits:
                self._look(match)
        waiting = [match for match in due if match.fixture.id not in self._audits]
        if waiting and self._begun.issuperset(self._audits):  # one at a time
            self._begin_audit(league, max(waiting, key=lambda match: match.at), members)

    def has_read(self, match: ClubMatch) -> bool:
        """Whether the match was made from all the moves that the relays hold now."""
        fixture_id = match.fixture.id
        is_current = fixture_id in self._begun and fixture_id not in self._changed
        return is_current and self._audits[fixture_id].is_caught_up

    def has_given_back(self, league: League) -> bool:
        return all(self._is_given_back(match) for match in league.matches if self._has_moves(match))

    def _has_moves(self, match: ClubMatch) -> bool:
        finding = self.findings.get(match.fixture.id)
        return bool(match.basis and finding and (finding.ending or finding.accused))

    def _is_given_back(self, match: ClubMatch) -> bool:
        if table := self._grounds.tables.tables.get(self._table_of(match).id):
            return table.channel.is_given_back and table.deals.is_given_back
        return match.fixture.id in self._begun and self._audits[match.fixture.id].is_given_back

    def close(self) -> None:
        while self._audits:
            self._audits.popitem()[1].close()

    def _table_of(self, match: ClubMatch) -> Secret:
        return tables.secret_of(self._season, match.fixture)

    def _ask_table(self, match: ClubMatch, is_due: bool) -> bool:
        """Returns whether this browser has the game's table."""
        manager, table_id = self._grounds.tables, self._table_of(match).id
        if table_id in manager.sleeping:
            entry, _channel = manager.sleeping[table_id]
            if is_due or (entry.state == "over" and not match.basis):
                manager.wake(table_id)
        table = manager.tables.get(table_id)
        if table and table.game and table.roster.keys == match.fixture.players and not table.game.is_working:
            self._note(match, tables.finding_of(table.game))
        return bool(table) or table_id in manager.sleeping

    def _may_audit(self, match: ClubMatch, is_own: bool) -> bool:
        return not is_own or self._seats.is_elsewhere(self._table_of(match).id)

    def _begin_audit(self, league: League, match: ClubMatch, members: Collection[str]) -> None:
        grounds, secret = self._grounds, self._table_of(match)
        audit = self._audits[match.fixture.id] = Audit(
            grounds, secret, match.fixture, league.terms, members, grounds.changed
        )

        async def fetch() -> None:
            await grounds.store.fetch(KEPT + secret.id)
            audit.take(StoredChannel.of(grounds.store.get_object(KEPT + secret.id)).events)
            grounds.store.forget([KEPT + secret.id])
            self._unfetched.discard(match.fixture.id)
            grounds.changed()

        self._unfetched.add(match.fixture.id)
        grounds.spawn(fetch())

    def _look(self, match: ClubMatch) -> None:
        fixture_id = match.fixture.id
        audit, before = self._audits[fixture_id], self.findings.get(fixture_id)
        if fixture_id in self._unfetched or not (finding := audit.look(before)):
            return
        self._begun.add(fixture_id)
        self._note(match, finding)
        if self._has_moves(match) and self.findings[fixture_id] != before:
            self._grounds.store.file(KEPT + self._table_of(match).id, as_text({"events": audit.events}))

    def _note(self, match: ClubMatch, finding: Finding) -> None:
        """What was found once stays, also if the moves can no longer be had."""
        before = self.findings.get(match.fixture.id, Finding())
        if (before.is_final and not finding.ending) or finding.steps < before.steps:
            finding = before
        is_same = before.since and (finding.steps, finding.accused) == (before.steps, before.accused)
        since = before.since if is_same else round(self._grounds.network.clock())
        finding = finding._replace(since=since, basis=match.basis)
        if finding != before and (match.basis or finding.ending):
            self.findings[match.fixture.id] = finding
            self._changed.add(match.fixture.id)
            self._grounds.changed()

    def _forget(self, match: ClubMatch) -> None:
        if self.findings.pop(match.fixture.id, None) and self._grounds.me not in match.opened_by:
            self._grounds.store.file(KEPT + self._table_of(match).id, DELETED)
