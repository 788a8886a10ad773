"""Mine puzzles from games between bots.

A puzzle is a decision in an open game that has a clear answer, which `easy` or `medium` misses. It is stored
only if a search with ten times the expert's work confirms the gap. Puzzles in use whose answer is still clear
stay, so that players keep their progress.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from tqdm import tqdm

from keltis_core import Game, checks, choose_move, to_link
from keltis_core.bots import family, ratings
from keltis_core.coach import puzzles
from keltis_core.coach.reasons import CLOSE, reason
from keltis_core.rules import GAMES
from keltis_core.view import View
from keltis_tools.arena import positive

GAP = 0.04  # between the answer and every move that is not as good
WIDE_GAP = 0.07
CONFIRMED_GAP = 0.03
OPEN = (0.2, 0.9)  # the answer's winning chance
RIVALS = 2  # the deeper search sets the answer against so many of the next best moves, and the tempting one


class Candidate(NamedTuple):
    grade: int
    answer: str
    others: list[str]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("games", metavar="GAME", nargs="*", help=f"any of {', '.join(GAMES)}; default: all")
    add("--count", type=positive(int), default=18, help="puzzles of each of the three grades; default: 18")
    add("--out", type=Path, default=puzzles.FOLDER, help="default: over the puzzles in use")


def run(args: argparse.Namespace) -> int:
    games = [checks.one_of(game, "GAME", GAMES) for game in args.games or GAMES]
    args.out.mkdir(parents=True, exist_ok=True)
    for game in games:
        total = args.count * len(puzzles.GRADES)
        found = sorted(tqdm(mine(game, args.count), game, total, disable=None), key=lambda one: one.grade)
        path = puzzles.file_of(game, args.out)
        path.write_text("".join(f"{grade} {link}\n" for grade, link in found), encoding="ascii")
        print(f"{game}: {len(found)} puzzles written to {path}", flush=True)
    return 0


def mine(name: str, each: int) -> Iterator[puzzles.Puzzle]:
    """At most one puzzle of each grade from a game, and from the rarest phase of a turn that has one."""
    wanted, chance = dict.fromkeys(puzzles.GRADES, each), Random(f"puzzles {name}")
    phases, first_seed = Counter[str](), 1
    for puzzle in puzzles.shipped(name) if puzzles.file_of(name).exists() else ():
        game = puzzle.position()
        view, first_seed = game.view(game.to_move or 0), max(first_seed, game.record()["seed"] + 1)
        if found := candidate(view, {grade for grade, missing in wanted.items() if missing}):
            wanted[found.grade] -= 1
            phases[view.tableau.phase] += 1
            yield puzzles.Puzzle(found.grade, puzzle.link)
    for seed in count(first_seed):
        if not any(wanted.values()):
            return
        game, views = Game.new(name, ["", ""], seed), []
        while (seat := game.to_move) is not None:
            views.append(game.view(seat))
            game.play(choose_move(views[-1], "medium", None))
        grades = {grade for grade, missing in wanted.items() if missing}
        chance.shuffle(views)
        for view in sorted(views, key=lambda view: phases[view.tableau.phase]):
            if (found := candidate(view, grades)) and is_confirmed(view, found, chance):
                grades.remove(found.grade)
                wanted[found.grade] -= 1
                phases[view.tableau.phase] += 1
                yield puzzles.Puzzle(found.grade, to_link(game.cut(view.tableau.moves_played)))


def candidate(view: View[Any], grades: set[int]) -> Candidate | None:
    """Grade 1: `medium` finds it and `easy` does not. 2: `medium` misses a wide gap. 3: a narrow one."""
    if not grades or len(view.legal_moves()) == 1:
        return None
    rated = ratings(view, settled=False)
    best, wrong = rated[0], {r.move: r for r in rated if r.chance <= rated[0].chance - CLOSE}
    gap = min((best.chance - rating.chance for rating in wrong.values()), default=0)
    if gap < GAP or len(rated) - len(wrong) > min(2, len(wrong)) or not OPEN[0] <= best.chance <= OPEN[1]:
        return None
    tempting, grade = choose_move(view, "medium", None), 2 if gap >= WIDE_GAP else 3
    if tempting not in wrong:
        tempting, grade = choose_move(view, "easy", None), 1
    if grade not in grades or tempting not in wrong or not reason(view, best, wrong[tempting]).is_plain:
        return None
    return Candidate(grade, best.move, list(dict.fromkeys([*list(wrong)[:RIVALS], tempting])))


def is_confirmed(view: View[Any], found: Candidate, chance: Random) -> bool:
    chances = family(view.game).second_opinion(view, [found.answer, *found.others], chance)
    return bool(chances) and chances[0] - max(chances[1:]) >= CONFIRMED_GAP
