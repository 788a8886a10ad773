"""Past seasons and signed moves are read only when needed. So a device asks for those that relays lack."""

from collections.abc import Mapping

from app.play.club.cards import Moment
from app.play.club.grounds import Grounds
from app.play.club.notes import ClubNotes
from app.play.club.register import Register
from app.play.club.season import Season
from app.play.online.clock import DAY

LASTS = 14 * DAY  # after which a want is no longer answered
AT_ONCE = 2  # seasons that a device gives back


class Wants:
    def __init__(self, grounds: Grounds, register: Register, notes: ClubNotes) -> None:
        self._grounds, self._register, self._notes = grounds, register, notes
        self._asked: set[int] = set()  # since the page was loaded

    def to_answer(self) -> dict[int, float]:
        """By season: when another member last asked for it. None is given back twice in a day."""
        now, due = self._grounds.network.clock(), dict[int, float]()
        theirs = (
            want
            for key, card in self._register.cards.items()
            if key != self._grounds.me
            for want in card.wants
        )
        for season, at in sorted(theirs, reverse=True):
            served = self._notes.served.get(str(season), 0)
            if 0 < season <= self._notes.season and abs(now - at) < LASTS and served < min(at, now - DAY):
                due.setdefault(season, at)
        return dict(list(due.items())[:AT_ONCE])

    def ask_for(self, season: int) -> None:
        own, now = self._register.own, round(self._grounds.network.clock())
        if own and season not in self._asked:
            self._asked.add(season)
            if not any(want.season == season and now < want.at + DAY for want in own.wants):
                self._register.write_card(own._replace(wants=(Moment(season, now),)))

    def follow(self, answering: Mapping[int, float], seasons: Mapping[int, Season]) -> None:
        for number, season in seasons.items():
            if number in answering and season.is_given_back:
                self._notes.served[str(number)] = max(answering[number], round(self._grounds.network.clock()))
                self._grounds.changed()
            if season.lacks_moves:
                self.ask_for(number)
