"""Who plays whom in a season, and how each game stands. It knows no network, storage or screen."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple, Self

from app.play.channel.secret import digest
from app.play.club.members import Member
from app.play.club.sheets import BEGUN, ENDED, FIXTURE_DIGITS, FixtureEnding, SeasonTerms, Sheet
from app.play.game.saves import is_time


class Fixture(NamedTuple):
    id: str
    host: str  # who starts
    guest: str

    @property
    def players(self) -> tuple[str, str]:
        return self.host, self.guest

    def opponent(self, key: str) -> str:
        return self.guest if key == self.host else self.host


class Finding(NamedTuple):
    """What this device has made of a game's signed moves."""

    ending: FixtureEnding | None = (
        None  # None until the game is over, and its winner's part in the deal is checked
    )
    is_final: bool = False  # otherwise it rests on a claim that a move may still cross
    accused: tuple[int, ...] = ()  # the seats against which the other player has signed a claim
    steps: int = 0  # in the game's line
    since: float = 0.0  # when this device first found the game so
    basis: str = ""  # that of the match, when it last looked

    @classmethod
    def of(cls, data: object) -> Self | None:
        match data:
            case [ending, bool(is_final), list(accused), int(steps), since, str(basis)] if is_time(since):
                seats = tuple(seat for seat in (0, 1) if seat in accused)
                return cls(FixtureEnding.of(ending), is_final, seats, steps, since, basis)
        return None


class ClubMatch(NamedTuple):
    """A fixture, and what has become of it."""

    fixture: Fixture
    opened_by: tuple[str, ...] = ()
    is_begun: bool = False  # both say so, or it has an ending
    basis: str = ""  # names the reports, if it is said to be over and the two have not signed one ending
    is_agreed: bool = False
    is_witnessed: bool = False
    is_in_doubt: bool = False  # its signed moves have to be read, or read again
    lacks_moves: bool = False  # those that were read end otherwise than a player says, or not at all
    ending: FixtureEnding | None = None
    at: int = 0  # when its players last said something about it
    link: str = ""


def terms_in_force(sheets: Iterable[Sheet], now: float) -> SeasonTerms | None:
    """Those that most have signed. A season that only its beginner ever saw is void once its time is up."""
    signers = Counter(terms for sheet in sheets for terms in sheet.terms)
    standing = [terms for terms, count in signers.items() if count > 1 or now < terms.ends]
    return min(standing, key=lambda terms: (-signers[terms], terms.began, terms), default=None)


def players_in(number: int, members: Iterable[Member], sheets: Mapping[str, Sheet]) -> list[Member]:
    """Whoever has signed the season stays in it, whatever they say later about when they came or went."""

    def takes_part(member: Member) -> bool:
        return member.joined.season <= number and (not member.gone or number <= member.gone.season)

    return [member for member in members if member.key in sheets or takes_part(member)]


def has_withdrawn(member: Member, number: int) -> bool:
    return member.gone is not None and member.gone.season <= number


@lru_cache(maxsize=4)
def fixtures_of(terms: SeasonTerms, keys: tuple[str, ...]) -> tuple[Fixture, ...]:
    """A pair's fixtures do not depend on who else plays, so nothing changes when somebody joins."""
    season, fixtures = terms.id, []
    for low, high in combinations(sorted(keys), 2):
        name = digest(f"keltis fixture {season} {low} {high}")
        there = Fixture(name[:FIXTURE_DIGITS], low, high)
        back = Fixture(name[FIXTURE_DIGITS : 2 * FIXTURE_DIGITS], high, low)
        fixtures += [there, back] if terms.rounds == 2 else [back if int(name[-1], 16) % 2 else there]
    return tuple(fixtures)


Signers = Mapping[FixtureEnding, set[str]]  # who has signed each ending of one fixture


def matches_of(
    fixtures: Sequence[Fixture], sheets: Mapping[str, Sheet], findings: Mapping[str, Finding]
) -> list[ClubMatch]:
    signed: dict[str, dict[FixtureEnding, set[str]]] = defaultdict(lambda: defaultdict(set))
    for key, sheet in sheets.items():
        for fixture_id, ending in sheet.results:
            signed[fixture_id][ending].add(key)
    return [_match(each, sheets, signed.get(each.id, {}), findings.get(each.id)) for each in fixtures]


def _match(
    fixture: Fixture, sheets: Mapping[str, Sheet], signers: Signers, finding: Finding | None
) -> ClubMatch:
    own = {key: sheets[key] for key in fixture.players if key in sheets and fixture.id in sheets[key].stages}
    if not own:
        return ClubMatch(fixture)
    stages = [sheet.stages[fixture.id] for sheet in own.values()]
    reached = max(stage.reached for stage in stages)
    match = ClubMatch(
        fixture,
        opened_by=tuple(own),
        is_begun=sum(stage.reached >= BEGUN for stage in stages) == 2,
        at=min(stage.at for stage in stages if stage.reached == reached),
        link=next(filter(None, (sheet.links.get(fixture.id) for sheet in own.values())), ""),
    )
    if agreed := [ending for ending, keys in signers.items() if keys.issuperset(fixture.players)]:
        return match._replace(is_begun=True, is_agreed=True, ending=min(agreed))
    if reached < ENDED:
        return match
    reports = sorted((ending, sorted(keys)) for ending, keys in signers.items())
    witnessed = _witnessed(fixture, signers, finding) if finding else None
    ending = witnessed or (finding.ending if finding else None)
    basis = digest(repr([stages, reports]))[:12]
    is_settled = finding and finding.basis == basis and (witnessed or _is_whole(fixture, signers, finding))
    said = {each for each, keys in signers.items() if keys.intersection(fixture.players)}
    return match._replace(
        is_begun=match.is_begun or bool(ending),
        basis=basis,
        is_witnessed=bool(witnessed),
        is_in_doubt=not is_settled,
        lacks_moves=not is_settled and (not ending or bool(said - {ending})),
        ending=ending,
    )


def _is_whole(fixture: Fixture, signers: Signers, finding: Finding) -> bool:
    """A relay may hold only some of a game's moves. All are there if they end as a winner has signed it."""
    if not (finding.ending and finding.is_final):
        return False
    winners = {fixture.players[seat] for seat in finding.ending.winners}
    return not winners.isdisjoint(signers.get(finding.ending, ()))


def _witnessed(fixture: Fixture, signers: Signers, finding: Finding) -> FixtureEnding | None:
    """A claim that a third member has seen stand for a whole time limit. No later move undoes it."""
    claims = [
        (-len(witnesses), ending)
        for ending, keys in signers.items()
        if ending.how == "timed_out" and (witnesses := keys.difference(fixture.players))
        if any(ending.winners == (1 - seat,) for seat in finding.accused)
    ]
    return min(claims)[1] if claims else None
