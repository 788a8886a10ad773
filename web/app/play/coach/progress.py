"""What the player takes from an analysed game of their own: a figure for the trend, and puzzles."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, Self

from app.platform.host import Host
from app.platform.storage import Store, as_text
from app.play.coach import puzzles
from app.play.coach.analysis import Analysis
from app.play.coach.positions import analysis_key
from app.play.game import saves, shelves
from app.play.game.deals import deal_of
from app.play.game.saves import Save
from app.play.game.standing import Standing, standing_in
from app.play.game.table_info import TableInfo
from keltis_core import Game
from keltis_core.coach.review import MISTAKE, Review, Verdict

PREFIX = "coach:loss:"
PUZZLES_A_SEAT = 3
MIN_DECISIONS = 5  # a mean of fewer says nothing


class Loss(NamedTuple):
    """The winning chance given away while games were open."""

    decisions: int
    cost: float  # of them all

    @classmethod
    def of(cls, review: Review, seat: int) -> Self:
        costs = review.open_costs(seat)
        return cls(len(costs), round(sum(costs), 4))

    @classmethod
    def total(cls, losses: Iterable[Self]) -> Self:
        listed = list(losses)
        return cls(sum(loss.decisions for loss in listed), sum(loss.cost for loss in listed))

    @property
    def is_telling(self) -> bool:
        return self.decisions >= MIN_DECISIONS

    @property
    def mean(self) -> float:
        return self.cost / self.decisions


def is_in_trend(save: Save, standing: Standing) -> bool:
    """Whether a finished game counts in the statistics, and was played unaided."""
    return standing.counts and not standing.had_help and save.own_seat not in (None, *save.replaced)


def learners(save: Save) -> list[int]:
    """The seats of a finished game whose mistakes become puzzles here: also in practice, or with hints."""
    if save.to_move is not None:
        return []
    if save.mode.is_apart:
        return [] if save.seat is None else [save.seat]
    return [seat for seat, bot in enumerate(save.bots) if not bot]


def is_lost(save: Save) -> bool:
    return any(seat not in save.winners for seat in learners(save))


def loss_in(store: Store, outcome: str) -> Loss | None:
    match store.get_object(PREFIX + outcome):
        case {"decisions": int(count), "cost": int(cost) | float(cost)} if 0 <= cost <= count <= 5000:
            return Loss(count, cost)
    return None


async def go_through(host: Host, store: Store, game: Game, is_wanted: Callable[[], bool]) -> None:
    """Analyse a game for as long as that is wanted, and learn from it."""
    await store.fetch(analysis_key(game.record()))
    analysis = Analysis(store, game)
    while is_wanted() and not analysis.is_whole:
        await analysis.go_on(host)
    await learn_from(store, analysis)


async def learn_from(store: Store, analysis: Analysis) -> list[str]:
    """Store the loss and puzzles of a game played in this browser. Returns the due puzzles' links."""
    game, review, record = analysis.game, analysis.review, analysis.game.record()
    game_id = TableInfo.of(record).id
    await shelves.fetch_game(store, game_id, deal_of(record))
    save = saves.load(store, game_id)
    if not (analysis.is_whole and save and save.is_over):
        return []
    if (save.moves, save.scores) != (len(game.history), game.scores()):  # a friend's daily deal has our id
        return []
    if save.own_seat is not None and is_in_trend(save, standing_in(store, save)):
        store.file(PREFIX + save.outcome, as_text(Loss.of(review, save.own_seat)._asdict()))
    mistakes = [each for seat in learners(save) for each in _lessons(review, seat, seat in save.winners)]
    states = [await puzzles.add_own(store, game.cut(each.number), each.move, save.id) for each in mistakes]
    return [state.link for state in states if state.is_due]


def _lessons(review: Review, seat: int, has_won: bool) -> list[Verdict]:
    """The worst mistakes. A lost game always has one, however small, unless every move was the best."""
    mistakes = review.costliest(seat, MISTAKE)[:PUZZLES_A_SEAT]
    return mistakes or [worst for worst in review.costliest(seat, 0)[:1] if worst.cost and not has_won]
