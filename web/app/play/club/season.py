"""One season on this device. It owns the season's channel, and signs the player's sheet."""

from collections.abc import Collection, Mapping
from typing import Any

from app.platform.i18n import _
from app.platform.storage import as_text
from app.play.channel import kept
from app.play.channel.addresses import RefusedError
from app.play.channel.kept import StoredChannel
from app.play.club import KEPT, fixtures, sheets, tables
from app.play.club.fixtures import ClubMatch
from app.play.club.grounds import Grounds, by_writer
from app.play.club.members import Member
from app.play.club.referee import Referee
from app.play.club.seats import OwnSeats
from app.play.club.sheets import (
    BEGUN,
    ENDED,
    MAX_FIXTURES,
    MAX_RESULTS,
    OPENED,
    SHEETS,
    FixtureStage,
    SeasonTerms,
    Sheet,
)
from app.play.club.standings import League
from keltis_core.link import link_of

FINDINGS = "club-findings:"  # in the store, with the season's id


class Season:
    def __init__(self, grounds: Grounds, number: int, members: Collection[str]) -> None:
        self._grounds, self.number = grounds, number
        self.secret = grounds.secret_of_season(number)
        self.channel = grounds.channel(self.secret, SHEETS, lambda _has_news: grounds.changed(), members)
        self.seats = OwnSeats(grounds, self.secret)
        self.referee = Referee(grounds, self.secret, self.seats)
        self.referee.take(grounds.store.get_object(FINDINGS + self.secret.id))
        self.league: League | None = None
        self.sheets: dict[str, Sheet] = {}
        self.is_fetched = False  # from the archive
        self._inputs: tuple[Any, ...] = ()  # of `league`
        self._archived: tuple[Any, ...] = ()
        grounds.spawn(self._fetch())

    async def _fetch(self) -> None:
        store, key = self._grounds.store, KEPT + self.secret.id
        await store.fetch(key)
        stored = store.get_object(key)
        store.forget([key])
        self.channel.receive(StoredChannel.of(stored).events, is_stored=False)
        self.channel.send()
        self.referee.take(stored.get("findings"))
        self.is_fetched = True
        self._grounds.changed()

    @property
    def own(self) -> Sheet:
        return self.sheets.get(self._grounds.me, Sheet())

    @property
    def is_given_back(self) -> bool:
        """Whether a relay has all that this device holds of it."""
        has_sheets = self.is_fetched and self.channel.is_given_back
        return has_sheets and (not self.league or self.referee.has_given_back(self.league))

    @property
    def lacks_moves(self) -> bool:
        matches = self.league.matches if self.league else ()
        return any(match.lacks_moves and self.referee.has_read(match) for match in matches)

    def table_id(self, match: ClubMatch) -> str:
        return tables.secret_of(self.secret, match.fixture).id

    def match(self, fixture_id: str) -> ClubMatch | None:
        matches = self.league.matches if self.league else ()
        return next((match for match in matches if match.fixture.id == fixture_id), None)

    def add_up(self, members: Mapping[str, Member], is_cut_short: bool) -> None:
        self.channel.admit(members)
        now, findings = self._grounds.network.clock(), self.referee.findings
        inputs = self._held, members, dict(findings), is_cut_short, now // 60
        if inputs == self._inputs:
            return
        self._inputs = inputs
        self.sheets = {
            key: sheets.whole(own) for key, own in by_writer(self.channel).items() if key in members
        }
        terms = fixtures.terms_in_force(self.sheets.values(), now)
        self.league = terms and League.of(
            self.number, terms, members.values(), self.sheets, findings, now, is_cut_short
        )

    @property
    def _held(self) -> list[str]:
        return [entry.id for entry in self.channel.entries]

    # What the player does

    def begin(self, terms: SeasonTerms) -> None:
        self._say_or_refuse(Sheet(frozenset([terms])))

    def open(self, match: ClubMatch) -> None:
        """Agree to play it. Once both have, the game begins."""
        if self.league and self._grounds.me not in match.opened_by:
            self._say_or_refuse(Sheet(frozenset([self.league.terms]), self._reaching(match, OPENED)))

    def _say_or_refuse(self, more: Sheet) -> None:
        if not self.own.merged(more).is_within_limits:
            raise RefusedError(_("You have begun as many games as one season can hold."))
        self._say(self.own.merged(more))

    def _reaching(self, match: ClubMatch, stage: int) -> dict[str, FixtureStage]:
        is_new = self.own.stage(match.fixture.id).reached < stage
        return {match.fixture.id: FixtureStage(stage, int(self._grounds.network.clock()))} if is_new else {}

    def _say(self, sheet: Sheet) -> None:
        """It is compared as it will be read, so that nothing is written again and again."""
        if sheet != self.own and (read := Sheet.parse(sheet.to_json())) and read != self.own:
            self.channel.write(read.to_json())
            self.sheets[self._grounds.me] = read
            self._grounds.changed()

    # What the device does unasked

    def follow(self, members: Mapping[str, Member], audits: bool, gives_back: bool) -> None:
        league, me = self.league, self._grounds.me
        if not (league and self.is_fetched):
            return
        is_member = me in members and not members[me].gone
        own = [match for match in league.matches if me in match.opened_by and not match.is_agreed]
        for match in own if is_member else ():
            if (reached := self.own.stage(match.fixture.id).reached) < ENDED:
                self.seats.attend(league, match, has_begun=reached == BEGUN)
        self.referee.follow(league, members, audits, gives_back)
        if is_member:
            self._report(league, own)
            self.channel.restore_overwritten()

    def _report(self, league: League, own: list[ClubMatch]) -> None:
        sheet = self.own
        if self._grounds.me in league.players and not league.is_closed and self.channel.is_read:
            sheet = sheet.merged(Sheet(frozenset([league.terms])))
        for match in own:
            sheet = sheet.merged(self._own_game(match))
        if (room := MAX_RESULTS - MAX_FIXTURES - len(sheet.results)) > 0:  # the rest is for own games
            sheet = sheet.merged(Sheet(results=frozenset(self._claims_that_stood(league)[:room])))
        self._say(sheet)

    def _own_game(self, match: ClubMatch) -> Sheet:
        fixture_id, table = match.fixture.id, self._grounds.tables.tables.get(self.table_id(match))
        game, finding = table.game if table else None, self.referee.findings.get(fixture_id)
        if table and table.is_pending and game and game.is_over:
            return Sheet()
        if not (finding and finding.ending):
            return Sheet(stages=self._reaching(match, BEGUN) if game else {})
        ended = Sheet(stages=self._reaching(match, ENDED))
        if not finding.is_final:
            return ended
        record = game.record() if game and game.is_checked else None
        links = {fixture_id: link_of(record)} if record else {}
        links = {name: link for name, link in links.items() if len(link) <= sheets.MAX_LINK}
        return ended._replace(results=frozenset([(fixture_id, finding.ending)]), links=links)

    def _claims_that_stood(self, league: League) -> list[tuple[str, sheets.FixtureEnding]]:
        """Others' claims that this device has seen unanswered twice, a whole time limit apart."""
        seen_before, stood = self._grounds.network.clock() - league.terms.limit, []
        for match in league.matches:
            is_for_others = self._grounds.me in match.fixture.players or match.is_witnessed
            if match.ending and self.referee.has_read(match) and not is_for_others:
                finding = self.referee.findings[match.fixture.id]
                if finding.ending and not finding.is_final and finding.since <= seen_before:
                    stood.append((match.fixture.id, finding.ending))
        return stood

    # Storage

    def save(self, is_past: bool) -> bool:
        """A past season goes to the archive. Returns whether local storage holds some of it."""
        store, findings = self._grounds.store, self.referee.findings
        if not (is_past and self.is_fetched) or self.channel.pending:
            self.channel.save()
            if (findings or store.get(FINDINGS + self.secret.id)) and (
                text := as_text(findings)
            ) != store.get(FINDINGS + self.secret.id):
                store.set(FINDINGS + self.secret.id, text)
            return True
        if (archived := (self._held, dict(findings))) != self._archived:
            self._archived = archived
            store.file(
                KEPT + self.secret.id, as_text({"events": self.channel.events(), "findings": findings})
            )
        self.remove_local()
        return False

    def remove_local(self) -> None:
        self._grounds.store.remove(kept.PREFIX + self.secret.id, FINDINGS + self.secret.id)

    def close(self) -> None:
        self.referee.close()
        self.channel.close()
