"""The trials of `benchmarks.thinking` and `.coach`. The same text runs in CPython and in the page."""

from random import Random
from time import perf_counter

from keltis_core import Game, choose_move
from keltis_core.bots.dice import features, search
from keltis_core.bots.lanes import ONE
from keltis_core.bots.value import WHOLE, WIDTH
from keltis_core.coach.advice import advise
from keltis_core.coach.review import assess, summarise, turns
from keltis_core.rules import GAMES


def rate(work):
    """Calls a second, in the best of many short runs: the one that other programs disturbed least."""
    best = 0
    for _ in range(30):
        started, calls = perf_counter(), 0
        while (seconds := perf_counter() - started) < 0.01:
            work()
            calls += 1
        best = max(best, calls / seconds)
    return best


def network_rates():
    """The dice network's two layers for one colour, and its output for two seats: in lanes and in lists."""
    network, numbers = search.network(), features.DiceWeights.read(features.DiceWeights.path())
    rows, mix, outputs = (
        [
            [weight / ONE for weight in numbers[name][start : start + width]]
            for start in range(0, len(numbers[name]), width)
        ]
        for name, width in (("part", WIDTH), ("seat_from_parts", 2 * WIDTH), ("out", WIDTH))
    )
    board = Game.new("dice", ["", ""], 1).view(0).tableau.board
    inputs = [pair for pair in features.piece_features(board, 1, 0, 1) if pair[1]]
    packed = network.part(inputs)
    listed = [entry / ONE**2 for entry in WHOLE.unpack(packed)]

    def plain_part():
        hidden = [max(0, sum(rows[index][unit] * value for index, value in inputs)) for unit in range(WIDTH)]
        return [
            sum(row[unit] * h for row, h in zip(mix, hidden, strict=True) if h) for unit in range(2 * WIDTH)
        ]

    def plain_output():
        seats = [[sum(entries) for entries in zip(*[listed] * 5, strict=True)] for _ in range(2)]
        shared = [sum(entries) for entries in zip(*(seat[WIDTH:] for seat in seats), strict=True)]
        hidden = [[max(0, a + b) for a, b in zip(seat, shared, strict=False)] for seat in seats]
        return [sum(a * b for a, b in zip(own, out, strict=True)) for own in hidden for out in outputs]

    return {
        "colours a second, lists": rate(plain_part),
        "colours a second, lanes": rate(lambda: network.part(inputs)),
        "evaluations a second, lists": rate(plain_output),
        "evaluations a second, lanes": rate(
            lambda: network.worth([sum([packed] * 5) for _ in range(2)], [0, 0])
        ),
    }


def playout_rates(name):
    """One random game from its start: through the checked `play`, and through `copy` and `apply`."""
    game = Game.new(name, ["", ""], 1)
    start = game.view(0).imagine(Random(1))

    def checked():
        replay, chance = game.cut(0), Random(1)
        while not replay.is_over:
            replay.play(chance.choice(replay.legal_moves()))
        return len(replay.history)

    def unchecked():
        position, chance = start.copy(), Random(1)
        while moves := position.legal_moves():
            position.apply(chance.choice(moves))
        return position.tableau.moves_played

    return {
        f"{name}: playout moves a second, checked": rate(checked) * checked(),
        f"{name}: playout moves a second, unchecked": rate(unchecked) * unchecked(),
    }


def rates():
    figures = network_rates()
    for name in GAMES:
        figures |= playout_rates(name)
    return figures


def expert_move(game):
    return choose_move(game.view(game.to_move), "expert", None)


def review(game):
    found = summarise([assess(turn) for turn in turns(game)], game)
    return [verdict.cost for verdict in found.verdicts]


def first_chances(game):
    return advise(game.view(game.to_move), settled=False).best.move
