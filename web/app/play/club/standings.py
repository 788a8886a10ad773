"""What a season's entries add up to. It knows no network, storage or screen."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

from app.play.club import fixtures
from app.play.club.fixtures import ClubMatch, Finding, has_withdrawn
from app.play.club.members import Member
from app.play.club.sheets import FixtureEnding, SeasonTerms, Sheet
from app.play.online.clock import DAY

WIN, SHARED_WIN = 2, 1  # points
OVERTIME = 28 * DAY  # after the end date, for so long the champion waits for running games
LEFT = "left"  # the `how` of a running game that one player has left behind


class StandingsRow(NamedTuple):
    """A row of the standings."""

    member: Member
    won: int = 0
    shared: int = 0
    lost: int = 0
    difference: int = 0  # in score
    running: int = 0
    not_begun: int = 0
    rank: int = 0

    @property
    def points(self) -> int:
        return WIN * self.won + SHARED_WIN * self.shared

    @property
    def played(self) -> int:
        return self.won + self.shared + self.lost


@dataclass(frozen=True)
class League:
    """One season, as its entries have it."""

    number: int
    terms: SeasonTerms
    players: Mapping[str, Member]  # without those whose games have left the standings
    matches: Sequence[ClubMatch]
    is_closed: bool  # no further game can begin
    is_in_overtime: bool

    @classmethod
    def of(
        cls,
        number: int,
        terms: SeasonTerms,
        members: Iterable[Member],
        sheets: Mapping[str, Sheet],
        findings: Mapping[str, Finding],
        now: float,
        is_cut_short: bool = False,
    ) -> Self:
        players = {member.key: member for member in fixtures.players_in(number, members, sheets)}
        gone = {key for key, member in players.items() if has_withdrawn(member, number)}
        matches = fixtures.matches_of(fixtures.fixtures_of(terms, tuple(players)), sheets, findings)
        matches = [match for match in matches if match.is_begun or _could_meet(match, players, gone)]
        dropped = {key for key in gone if _has_played_under_half(key, matches)}
        return cls(
            number=number,
            terms=terms,
            players={key: member for key, member in players.items() if key not in dropped},
            matches=[
                _settled(match, players, gone)
                for match in matches
                if dropped.isdisjoint(match.fixture.players)
            ],
            is_closed=is_cut_short or now >= terms.ends,
            is_in_overtime=now < terms.ends + OVERTIME,
        )

    def may_begin(self, match: ClubMatch) -> bool:
        is_deserted = any(self.players[key].gone for key in match.fixture.players)
        return not (self.is_closed or match.is_begun or is_deserted)

    @property
    def running(self) -> list[ClubMatch]:
        return [match for match in self.matches if match.is_begun and not match.ending]

    @property
    def results(self) -> list[ClubMatch]:
        """The latest first."""
        return sorted((match for match in self.matches if match.ending), key=lambda match: -match.at)

    @cached_property
    def is_over(self) -> bool:
        """The next season may begin. Games that are running go on, and count for this one."""
        return self.is_closed or self._is_played_out(self.matches)

    @property
    def was_over(self) -> bool:
        """The same, but for those who have joined since its last result."""
        last = max((match.at for match in self.matches if match.ending), default=0)
        newcomers = {key for key, member in self.players.items() if member.joined.at > last + 1}
        earlier = [
            each for each in self.matches if each.is_begun or newcomers.isdisjoint(each.fixture.players)
        ]
        return self.is_closed or self._is_played_out(earlier)

    def _is_played_out(self, matches: Sequence[ClubMatch]) -> bool:
        is_open = (self.may_begin(match) or (match.is_begun and not match.ending) for match in matches)
        return any(match.ending for match in matches) and not any(is_open)

    @cached_property
    def standings(self) -> list[StandingsRow]:
        rows = _rows(self.players.values(), self.matches)
        points = {row.member.key: row.points for row in rows}
        level = [each for each in self.matches if points[each.fixture.host] == points[each.fixture.guest]]
        direct = {row.member.key: row.points for row in _rows(self.players.values(), level)}

        def merit(row: StandingsRow) -> tuple[int, int, int]:
            return row.points, direct[row.member.key], row.difference

        merits = [merit(row) for row in rows]
        ranked = (row._replace(rank=1 + sum(other > merit(row) for other in merits)) for row in rows)
        return sorted(ranked, key=lambda row: row.rank)

    @property
    def champions(self) -> list[Member]:
        """Nobody while running games could still change who leads. Several only if nothing parts them."""
        leaders = [row for row in self.standings if row.rank == 1 and row.points]
        if not (self.is_over and leaders):
            return []
        chasers = [row for row in self.standings if row is not leaders[0]]
        is_within_reach = any(row.points + WIN * row.running >= leaders[0].points for row in chasers)
        is_undecided = self.is_in_overtime and self.running and is_within_reach
        return [] if is_undecided else [row.member for row in leaders]


def _could_meet(match: ClubMatch, players: Mapping[str, Member], gone: set[str]) -> bool:
    """Not if one of the two came after the other had gone."""
    if gone.isdisjoint(match.fixture.players):
        return True
    pair = [players[key] for key in match.fixture.players]
    last_to_come = max(member.joined.at for member in pair)
    return all(not member.gone or last_to_come <= member.gone.at for member in pair)


def _has_played_under_half(key: str, matches: Sequence[ClubMatch]) -> bool:
    own = [match for match in matches if key in match.fixture.players]
    played = sum(match.is_begun for match in own)
    return not played or 2 * played < len(own)


def _settled(match: ClubMatch, players: Mapping[str, Member], gone: set[str]) -> ClubMatch:
    """Whoever goes loses their running games, also if they should win one later."""
    left_at = [left.at for key in gone.intersection(match.fixture.players) if (left := players[key].gone)]
    if not (left_at and match.is_begun):
        return match
    staying = tuple(seat for seat, key in enumerate(match.fixture.players) if key not in gone)
    if match.ending and (match.at <= min(left_at) or match.ending.winners == staying):
        return match
    return match._replace(ending=FixtureEnding(LEFT, staying, (0, 0)), at=int(min(left_at)))


def margin(ending: FixtureEnding, seat: int) -> int:
    """A game that was given up never adds to the loser's difference."""
    ahead = ending.scores[seat] - ending.scores[1 - seat]
    if ending.how == "points":
        return ahead
    return max(ahead, 0) if seat in ending.winners else min(ahead, 0)


def _rows(players: Iterable[Member], matches: Iterable[ClubMatch]) -> list[StandingsRow]:
    counts: dict[str, Counter[str]] = {member.key: Counter() for member in players}
    for match in matches:
        for seat, key in enumerate(match.fixture.players):
            counts[key][_column(match, seat)] += 1
            counts[key]["difference"] += margin(match.ending, seat) if match.ending else 0
    return [StandingsRow(member, **counts[member.key]) for member in players]


def _column(match: ClubMatch, seat: int) -> str:
    if not match.ending:
        return "running" if match.is_begun else "not_begun"
    if seat not in match.ending.winners:
        return "lost"
    return "won" if len(match.ending.winners) == 1 else "shared"
