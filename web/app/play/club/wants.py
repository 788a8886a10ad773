"""Past seasons and signed moves are read only when needed. So a device asks for those that relays lack."""

from collections.abc import Mapping, Sequence

from app.play.channel.secret import digest
from app.play.club.cards import Want
from app.play.club.grounds import Grounds
from app.play.club.notes import ClubNotes
from app.play.club.register import Register
from app.play.club.season import Season
from app.play.online.clock import DAY

LASTS = 14 * DAY  # after which a want is no longer answered
AT_ONCE = 3  # wants that a device answers; games that it asks for in a day


class Wants:
    def __init__(self, grounds: Grounds, register: Register, notes: ClubNotes) -> None:
        self._grounds, self._register, self._notes = grounds, register, notes
        self._asked: set[tuple[int, str]] = set()  # since the page was loaded

    def to_answer(self) -> list[Want]:
        now, cards = self._grounds.network.clock(), self._register.cards
        theirs = {want for key, card in cards.items() if key != self._grounds.me for want in card.wants}
        due = [
            want
            for want in theirs
            if abs(now - want.at) < LASTS and 0 < want.season <= self._notes.season
            if _name(want) not in self._notes.served
        ]
        return sorted(due)[:AT_ONCE]

    def ask_for(self, season: int, fixture: str = "") -> None:
        own, now = self._register.own, round(self._grounds.network.clock())
        if own and (season, fixture) not in self._asked:
            self._asked.add((season, fixture))
            if not any(
                (want.season, want.fixture) == (season, fixture) and now < want.at + DAY for want in own.wants
            ):
                self._register.write_card(own._replace(wants=(Want(now, season, fixture),)))

    def follow(self, answering: Sequence[Want], seasons: Mapping[int, Season]) -> None:
        for want in answering:
            if _is_answered(want, seasons[want.season]):
                self._notes.served.append(_name(want))
                self._grounds.changed()
        today = self._grounds.network.clock() // DAY
        missing = [(number, fixture) for number, season in seasons.items() for fixture in _missing_in(season)]
        for number, fixture in sorted(missing, key=lambda each: digest(f"{today} {each}"))[:AT_ONCE]:
            self.ask_for(number, fixture)


def _name(want: Want) -> str:
    return digest(repr(want))[:8]


def _is_answered(want: Want, season: Season) -> bool:
    if not (season.is_fetched and season.channel.is_given_back):
        return False
    match, finding = season.match(want.fixture), season.referee.findings.get(want.fixture)
    if not (match and finding and (finding.ending or finding.accused)):  # this device has nothing to give
        return True
    return season.referee.has_given_back(match)


def _missing_in(season: Season) -> list[str]:
    """The games that are said to be over, and in which an audit has found no ending."""
    if not season.league or season.referee.is_busy:
        return []
    looked_at = season.referee.current
    return [
        each.fixture.id
        for each in season.league.matches
        if each.basis and not each.ending and each.fixture.id in looked_at
    ]
