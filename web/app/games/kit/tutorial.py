"""What a tutorial is made of: a fixed deal, and a script of every move and every word."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from app.platform.i18n import N_
from keltis_core.chance import Generator
from keltis_core.rules.hands import Pack


class TutorialStep(NamedTuple):
    move: str = ""  # by whoever's turn it is; a step without one waits for a button
    text: str = ""
    points_at: tuple[str, ...] = ()  # elements of the table, by their `data-tip` or id
    skips: tuple[str, ...] = ()  # the moves that its button leaps over


class Tutorial(NamedTuple):
    """The learner has seat 0. The last step is shown with the final scores."""

    seed: int
    setup: dict[str, Any]
    steps: Sequence[TutorialStep]


def say(text: str, *points_at: str) -> TutorialStep:
    return TutorialStep("", text, points_at)


def do(move: str, text: str = "", *points_at: str) -> TutorialStep:
    return TutorialStep(move, text, points_at)


def rival(moves: str) -> list[TutorialStep]:
    return [TutorialStep(move) for move in _listed(moves)]


def leap(moves: str) -> TutorialStep:
    text = N_("You know the turn now. Skip ahead to see how a game ends, or play on by yourself from here.")
    return TutorialStep(text=text, skips=_listed(moves))


def stacked(top: str, box: Iterable[str], seed: int) -> list[str]:
    """The box's pieces: first the ones named, then the others shuffled."""
    return top.split() + _others(top.split(), box, seed)


def deck(pack: Pack, top: str, seed: int) -> list[str]:
    """For two players: the learner's hand, the rival's hand, then the cards to draw."""
    return stacked(top, pack.cards, seed)[: pack.in_play(2)]


def tiles_on(
    spots: Sequence[str], box: Mapping[str, int], fixed: Mapping[str, str], seed: int
) -> dict[str, str]:
    free = [spot for spot in spots if spot not in fixed]
    return dict(zip(free, _others(fixed.values(), Counter(box).elements(), seed), strict=True), **fixed)


def _others(taken: Iterable[str], box: Iterable[str], seed: int) -> list[str]:
    others = sorted((Counter(box) - Counter(taken)).elements())
    Generator(seed, "lesson").shuffle(others)
    return others


def _listed(moves: str) -> tuple[str, ...]:
    return tuple(" ".join(move.split()) for move in moves.split(","))
