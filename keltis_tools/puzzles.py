"""Mine puzzles from games between bots, on the boards that new games are played on.

A puzzle of one move is a decision in an open game that has a clear answer, which `easy` or `medium` misses.
It is stored only if a search with ten times the expert's work confirms the gap. A whole-turn puzzle is
checked by exhaustive search. Puzzles in use that still qualify stay, so that players keep their progress.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from itertools import chain, count
from math import ceil
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from tqdm import tqdm

from keltis_core import Game, checks, choose_move, to_link
from keltis_core.boards import current
from keltis_core.bots import family, ratings
from keltis_core.coach import puzzles, whole_turn
from keltis_core.coach.advice import advise
from keltis_core.coach.puzzles import GRADES, THEMES, TURN_THEMES, Puzzle
from keltis_core.coach.reasons import CLOSE
from keltis_core.rules import GAMES
from keltis_core.view import View
from keltis_tools.arena import positive
from keltis_tools.puzzle_themes import theme_of

COACHED = [game for game in GAMES if find_spec(f"keltis_core.coach.{game.replace('-', '_')}")]
GAP = 0.04  # between the answer and every move that is not as good
WIDE_GAP = 0.07
CONFIRMED_GAP = 0.03
OPEN = (0.2, 0.9)  # the answer's winning chance
RIVALS = 2  # the deeper search sets the answer against so many of the next best moves, and the tempting one
MAX_THEME_SHARE = 0.3

MAX_SOLUTIONS = 4  # of a whole turn
MIN_POINTS = 4
PATIENCE = 600  # games in which whole turns of every grade are looked for; then any grade will do


class Candidate(NamedTuple):
    grade: int
    theme: str
    answer: str
    others: list[str]  # the tempting one first


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("games", metavar="GAME", nargs="*", help=f"any of {', '.join(COACHED)}; default: all")
    how_many = "puzzles of one move in each of three grades; half as many whole turns of each of two themes"
    add("--count", type=positive(int), default=18, help=f"{how_many}; default: 18")
    add("--out", type=Path, default=puzzles.FOLDER, help="default: over the puzzles in use")


def run(args: argparse.Namespace) -> int:
    games = [checks.one_of(game, "GAME", COACHED) for game in args.games or COACHED]
    args.out.mkdir(parents=True, exist_ok=True)
    for game in games:
        turns = args.count // 2
        mined = chain(mine_moves(game, args.count), *(mine_turns(game, each, turns) for each in TURN_THEMES))
        total = args.count * len(GRADES) + turns * len(TURN_THEMES)
        found = sorted(tqdm(mined, game, total, disable=None), key=_place)
        path = puzzles.file_of(game, args.out)
        path.write_text(
            "".join(f"{grade} {theme} {link}\n" for grade, theme, link in found), encoding="ascii"
        )
        print(f"{game}: {len(found)} puzzles written to {path}", flush=True)
    return 0


def _place(puzzle: Puzzle) -> tuple[int, int]:
    return THEMES.index(puzzle.theme), puzzle.grade


def _in_use(name: str, themes: Sequence[str]) -> list[Game]:
    shipped = puzzles.shipped(name) if puzzles.file_of(name).exists() else ()
    games = (puzzle.position() for puzzle in shipped if puzzle.theme in themes)
    return [game for game in games if game.record().get("board", name) == current(name)]


def _new_games(name: str, after: Sequence[Game], first_seed: int) -> Iterator[tuple[Game, list[View[Any]]]]:
    """Games of `medium` on deals that are not in use, each with its decisions."""
    for seed in count(max([first_seed, *(game.record()["seed"] + 1 for game in after)])):
        game, views = Game.new(name, ["", ""], seed), []
        while (seat := game.to_move) is not None:
            views.append(game.view(seat))
            game.play(choose_move(views[-1], "medium", None))
        yield game, [view for view in views if len(view.legal_moves()) > 1]


# Puzzles of one move


def mine_moves(name: str, each: int) -> Iterator[Puzzle]:
    """At most one puzzle of each grade from a game, and of the rarest theme that it has."""
    chance, grades, themes = Random(f"puzzles {name}"), Counter[int](), Counter[str]()

    def is_wanted(found: Candidate) -> bool:
        return grades[found.grade] < each and themes[found.theme] < ceil(MAX_THEME_SHARE * each * len(GRADES))

    def taken(found: Candidate, game: Game) -> Puzzle:
        grades[found.grade] += 1
        themes[found.theme] += 1
        return Puzzle(found.grade, found.theme, to_link(game))

    in_use = _in_use(name, puzzles.MOVE_THEMES)
    for game in in_use:
        if (found := candidate(game.view(game.to_move or 0))) and is_wanted(found):
            yield taken(found, game)
    games = _new_games(name, in_use, 1)
    while grades.total() < each * len(GRADES):
        (game, views), used = next(games), set[int | str]()
        chance.shuffle(views)
        candidates = [(view, found) for view in views if (found := candidate(view))]
        for view, found in sorted(candidates, key=lambda pair: themes[pair[1].theme]):
            if used & {found.grade, found.theme} or not is_wanted(found):
                continue
            is_explained = advise(view, found.others[0], settled=False).reason.is_plain
            if is_explained and is_confirmed(view, found, chance):
                used |= {found.grade, found.theme}
                yield taken(found, game.cut(view.tableau.moves_played))


def candidate(view: View[Any]) -> Candidate | None:
    """Grade 1: `medium` finds it and `easy` does not. 2: `medium` misses it. 3: it is also a narrow gap, and
    there are more than two moves to choose from.
    """
    rated = ratings(view, settled=False)
    best, wrong = rated[0], {r.move: r for r in rated if r.chance <= rated[0].chance - CLOSE}
    gap = min((best.chance - rating.chance for rating in wrong.values()), default=0)
    if gap < GAP or len(rated) - len(wrong) > min(2, len(wrong)) or not OPEN[0] <= best.chance <= OPEN[1]:
        return None
    tempting, grade = choose_move(view, "medium", None), 2 if gap >= WIDE_GAP or len(rated) == 2 else 3
    if tempting not in wrong:
        tempting, grade = choose_move(view, "easy", None), 1
    if tempting not in wrong:
        return None
    others = list(dict.fromkeys([tempting, *list(wrong)[:RIVALS]]))
    return Candidate(grade, theme_of(view, best, wrong[tempting]), best.move, others)


def is_confirmed(view: View[Any], found: Candidate, chance: Random) -> bool:
    chances = family(view.game).second_opinion(view, [found.answer, *found.others], chance)
    return bool(chances) and chances[0] - max(chances[1:]) >= CONFIRMED_GAP


# Whole turns


def mine_turns(name: str, theme: str, total: int) -> Iterator[Puzzle]:
    """At most one from a game, and as many of each grade, as far as the game's turns are that deep."""
    grades, in_use = Counter[int](), _in_use(name, [theme])
    for game in in_use:
        if grades.total() < total and (grade := turn_grade(game.view(game.to_move or 0), theme)):
            grades[grade] += 1
            yield Puzzle(grade, theme, to_link(game))
    games = enumerate(_new_games(name, in_use, 100_000 * (1 + TURN_THEMES.index(theme))))
    while grades.total() < total:
        played, (game, views) = next(games)
        for view in reversed(views if theme == "points" else views[-12:]):
            grade = turn_grade(view, theme)
            is_wanted = grade and grades[grade] < ceil(total / len(GRADES)) + played // PATIENCE
            if is_wanted and (theme == "win" or is_sound(view)):
                grades[grade] += 1
                yield Puzzle(grade, theme, to_link(game.cut(view.tableau.moves_played)))
                break


def turn_grade(view: View[Any], theme: str) -> int:
    """1 for two choices that matter; a grade more for each further one, and if greed fails. 0: no puzzle.

    It begins with the turn; in the dice game, once the dice lie. In the card game only a turn with the last
    two cards has two choices.
    """
    begins = view.tableau.phase in (("card", "choose", "last") if view.unseen() else ("move",))
    task = whole_turn.task_of(view) if begins else None
    if not task or (task.points < MIN_POINTS if theme == "points" else task.points):
        return 0
    choices = _telling_choices(view, task)
    if choices < 2 or len(task.solutions) > (MAX_SOLUTIONS if theme == "points" else MAX_SOLUTIONS**2):
        return 0
    if len({line.moves[0] for line in task.solutions}) > min(2, len(view.legal_moves()) // 2):
        return 0
    return min(choices - 1 + (not _greed_solves(view, task)), 3 if len(view.legal_moves()) > 2 else 2)


def _telling_choices(view: View[Any], task: whole_turn.Task) -> int:
    """How often, on the easiest way to a solution, another move would spoil it."""
    on_the_way = {line.moves[:n] for line in task.solutions for n in range(len(line.moves) + 1)}
    forks = {line.moves[:-1] for line in whole_turn.lines(view) if line.moves not in on_the_way}
    return min(sum(line.moves[:n] in forks for n in range(len(line.moves))) for line in task.solutions)


def _greed_solves(view: View[Any], task: whole_turn.Task) -> bool:
    """Whether it is enough to make, each time, the move that gains the most at once."""
    line = whole_turn.follow(view, ())
    while line.options and not task.is_met(line):
        longer = (whole_turn.follow(view, (*line.moves, move)) for move in line.options)
        line = max(longer, key=lambda each: (each.wins, each.gain))
    return task.is_met(line)


def is_sound(view: View[Any]) -> bool:
    """Whether going for the most points is also good play here, in a game that is still open."""
    task, rated = whole_turn.task_of(view), ratings(view, settled=False)
    good = {rating.move for rating in rated if rating.chance > rated[0].chance - CLOSE}
    firsts = {line.moves[0] for line in task.solutions} if task else set()
    return bool(firsts & good) and OPEN[0] <= rated[0].chance <= OPEN[1]
