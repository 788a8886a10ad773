"""The player's games of the day, added up."""

import time
from dataclasses import dataclass, field
from datetime import date

from app.play.game import saves
from app.play.game.saves import Save
from app.play.game.standing import Judged
from app.play.start import daily

GRACE = 4 * 3600  # seconds after midnight in which a deal that ends still counts for its day
KEPT_RUNS = 3  # a day that is played early or late can still join two of the latest runs
KEPT_SCORES = 12


def is_in_time(save: Save) -> bool:
    """Whether it was played to its end on its own day, by the clock there. A later day mends no streak."""
    moment = max(saves.MAX_ZONE, save.updated - GRACE)
    ended = time.localtime(moment) if save.zone is None else time.gmtime(moment + save.zone)
    return save.is_over and not save.resigned and time.strftime("%Y-%m-%d", ended) <= save.day


@dataclass
class Days:
    played: int = 0
    won: int = 0
    longest: int = 0  # days in a row
    runs: list[list[int]] = field(default_factory=list)  # the first and last day of each, as ordinals
    scores: dict[str, int | None] = field(default_factory=dict)  # the latest, by `name`; None if resigned

    @staticmethod
    def name(game: str, day: str) -> str:
        return f"{day} {game}"

    @property
    def streak(self) -> int:
        """The present run of days with a deal of any game. Today may still be to come."""
        today = date.fromisoformat(daily.today()).toordinal()
        reaching = [(first, last) for first, last in self.runs if first <= today <= last + 1]
        return min(today, reaching[-1][1]) - reaching[-1][0] + 1 if reaching else 0

    def add(self, judged: Judged) -> None:
        result = judged.result
        self.played += 1
        self.won += result.is_won and not judged.standing.had_help
        self.scores[self.name(result.game, result.day)] = None if result.resigned else result.scores[0]
        self.scores = {name: self.scores[name] for name in sorted(self.scores)[-KEPT_SCORES:]}
        if is_in_time(result):
            self._add_day(date.fromisoformat(result.day).toordinal())

    def _add_day(self, day: int) -> None:
        touching = [run for run in self.runs if run[0] - 1 <= day <= run[1] + 1]
        days = [day, *(end for run in touching for end in run)]
        others = [run for run in self.runs if run not in touching]
        self.runs = sorted([*others, [min(days), max(days)]])[-KEPT_RUNS:]
        self.longest = max(self.longest, max(days) - min(days) + 1)
