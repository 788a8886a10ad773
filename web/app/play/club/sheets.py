"""What a member writes in a season's channel. A sheet only grows, so nothing in it can be taken back."""

import json
from collections.abc import Mapping
from functools import reduce
from typing import NamedTuple, Self

from app.play.channel.channel import Data, EntryRules
from app.play.channel.events import is_hex
from app.play.channel.secret import digest
from app.play.club.cards import listed
from app.play.game.saves import is_time
from app.play.game.series import is_score
from app.play.online.clock import DAY, LIMITS
from keltis_core.boards import built_in_names
from keltis_core.rules import GAMES

DEFAULT_LENGTH, MAX_LENGTH = 28 * DAY, 367 * DAY
DEFAULT_LIMIT = 3 * DAY
MAX_TERMS, MAX_FIXTURES, MAX_RESULTS = 12, 100, 160  # in one sheet
MAX_LINKS, MAX_LINK = 3, 1500  # games; characters
OPENED, BEGUN, ENDED = 1, 2, 3
HOWS = ("points", "resigned", "timed_out", "cheated")
FIXTURE_DIGITS = 12


class SeasonTerms(NamedTuple):
    game: str
    board: str
    limit: int  # seconds for a turn
    rounds: int  # how often each pair meets
    began: int
    ends: int

    @property
    def id(self) -> str:
        return digest(f"keltis season {json.dumps(self)}")[:16]

    @classmethod
    def of(cls, data: object) -> Self | None:
        match data:
            case [str(game), str(board), int(limit), 1 | 2 as rounds, int(began), int(ends)]:
                is_playable = game in GAMES and board in built_in_names(game) and limit in LIMITS
                if is_playable and is_time(began) and is_time(ends) and 0 < ends - began <= MAX_LENGTH:
                    return cls(game, board, limit, int(rounds), int(began), int(ends))
        return None


class FixtureEnding(NamedTuple):
    """Of a game for two. Seat 0 is the fixture's host."""

    how: str  # one of HOWS
    winners: tuple[int, ...]
    scores: tuple[int, int]

    @classmethod
    def of(cls, data: object) -> Self | None:
        match data:
            case [how, [] | [0] | [1] | [0, 1] as winners, [int(first), int(second)]] if how in HOWS:
                if is_score(first) and is_score(second):
                    return cls(how, tuple(map(int, winners)), (first, second))
        return None


class FixtureStage(NamedTuple):
    """How far one of the writer's own games has come."""

    reached: int = 0  # OPENED, BEGUN or ENDED
    at: int = 0


class Sheet(NamedTuple):
    terms: frozenset[SeasonTerms] = frozenset()  # more than one only if two began the season at once
    stages: Mapping[str, FixtureStage] = {}  # by fixture
    results: frozenset[tuple[str, FixtureEnding]] = (
        frozenset()
    )  # of own games, and claims that the writer saw stand
    links: Mapping[str, str] = {}  # by fixture: the writer's latest games

    @classmethod
    def parse(cls, data: Data) -> Self | None:
        """What is malformed is left out. One that is past a limit is junk."""
        terms, stages, results = (listed(data, name) for name in ("terms", "stages", "results"))
        sheet = cls(
            terms=frozenset(filter(None, map(SeasonTerms.of, terms[: MAX_TERMS + 1]))),
            stages=dict(filter(None, map(_stage, stages))),
            results=frozenset(filter(None, map(_result, results))),
            links=dict(filter(None, map(_link, listed(data, "links")[:MAX_LINKS]))),
        )
        return sheet if sheet.terms and sheet.is_within_limits else None

    @property
    def is_within_limits(self) -> bool:
        return (
            len(self.terms) <= MAX_TERMS
            and len(self.stages) <= MAX_FIXTURES
            and len(self.results) <= MAX_RESULTS
        )

    def to_json(self) -> Data:
        return {
            "terms": sorted(self.terms),
            "stages": [[fixture, *stage] for fixture, stage in sorted(self.stages.items())],
            "results": [[fixture, *ending] for fixture, ending in sorted(self.results)],
            "links": sorted(self.links.items()),
        }

    def stage(self, fixture: str) -> FixtureStage:
        return self.stages.get(fixture, FixtureStage())

    def merged(self, other: Self) -> Self:
        stages = dict(sorted([*self.stages.items(), *other.stages.items()]))
        links = dict(sorted([*self.links.items(), *other.links.items()]))
        latest = sorted(links, key=lambda fixture: (stages.get(fixture, FixtureStage()).at, fixture))[
            -MAX_LINKS:
        ]
        return type(self)(
            self.terms | other.terms,
            stages,
            self.results | other.results,
            {fixture: links[fixture] for fixture in latest},
        )

    def tells_all_of(self, other: Self) -> bool:
        """Apart from the links."""
        return (
            self.terms >= other.terms
            and self.results >= other.results
            and all(self.stage(fixture) >= stage for fixture, stage in other.stages.items())
        )


def _stage(data: object) -> tuple[str, FixtureStage] | None:
    match data:
        case [fixture, int(reached), int(at)] if is_hex(fixture, FIXTURE_DIGITS) and is_time(at):
            return (fixture, FixtureStage(reached, int(at))) if OPENED <= reached <= ENDED else None
    return None


def _result(data: object) -> tuple[str, FixtureEnding] | None:
    match data:
        case [fixture, *rest] if is_hex(fixture, FIXTURE_DIGITS) and (ending := FixtureEnding.of(rest)):
            return fixture, ending
    return None


def _link(data: object) -> tuple[str, str] | None:
    match data:
        case [fixture, str(link)] if is_hex(fixture, FIXTURE_DIGITS) and len(link) <= MAX_LINK:
            is_code = link.isascii() and link.replace("-", "").isalnum()
            return (fixture, link) if is_code else None
    return None


def whole(sheets: list[Sheet]) -> Sheet:
    return reduce(Sheet.merged, sheets)


SHEETS = EntryRules(
    parse=lambda _key, data: Sheet.parse(data), replaces=Sheet.tells_all_of, most=8, longest=28_000
)
