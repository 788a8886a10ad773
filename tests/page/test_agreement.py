"""No label, figure, reason or graph of the analysis disagrees with another. It reads only the page."""

import re
from html import unescape
from random import Random

import pytest

from app.play.game.table_info import TableInfo, with_info
from app.table.phrases import move_text, subject_text
from keltis_core import Game, choose_move, to_link
from keltis_core.boards import current
from tests.fake_page import FakePage
from tests.page.studies import at

LABELS = {
    0: "Best move",
    1: "Good move",
    3: "Small mistake",
    5: "Mistake",
    10: "Big mistake",
}  # from a cost on
NAMES = ["Ann", "Bo", "Cy", "Di"]


def seeded_game(name, seats, seed, moves):
    """Mostly sensible. With `moves`, the first seat resigns after so many."""
    game, chance = Game.new(name, NAMES[:seats], seed, board=current(name)), Random(seed)
    while not game.is_over and len(game.history) != moves:
        game.play(choose_move(game.view(game.to_move), chance.choice(["easy", "medium", "medium"]), None))
    return with_info(game.record(), TableInfo((None,) * seats, resigned=() if game.is_over else (0,)))


def plain(markup):
    return re.sub("[\u2068\u2069]", "", unescape(re.sub("<[^>]*>", "", markup))).replace("−", "-")


def part(page, name, tag):
    found = re.search(f'<{tag}[^>]* id="{name}".*?</{tag}>', page.host.html, re.DOTALL)
    return found[0] if found else ""


def percents(markup):
    return [int(figure) for figure in re.findall(r"([-+]?\d+)%", plain(markup))]


def moments(markup):
    """The buttons that lead to a position: the moves played there, and their last figure."""
    buttons = re.findall(r'data-value="(\d+)"[^>]*>(.*?)</button>', markup)
    return [(int(moves), percents(words)[-1]) for moves, words in buttons]


def check_position(page, game):
    """Returns the best chance there, the cost of the move played, and its gain on a weaker player's."""
    number = at(page)
    played, view = game.history[number], game.cut(number).view(game.history[number].seat)
    listed = re.findall(r'data-action="try" data-value="([^"]*)"><b>(\d+)%', page.host.html)
    chances = {move: int(chance) for move, chance in listed}
    best, own, why = max(chances.values()), chances[played.move], plain(part(page, "why", "p"))
    assert list(chances.values()) == sorted(chances.values(), reverse=True)
    assert all(f"{chances[move]}%" == badge for move, badge in page.app.screen.table.scene().chances)

    cost, figures = best - own, percents(part(page, "figures", "p"))
    label = LABELS[max(least for least in LABELS if least <= cost)]
    assert plain(part(page, "played", "p")).endswith(f" {label} -{cost}%" if cost else f" {label}")
    if cost:
        assert figures == [own, best, -cost]
        assert why.startswith(
            f"{'Better' if cost > 2 else 'A little better'}: {move_text(view, listed[0][0])}"
        )
        assert "too small to matter" not in why or cost <= 2
        assert "only in the turns that follow" not in why or page.find(id="sequels")
    else:
        assert "etter:" not in why
        equals = [move for move, chance in chances.items() if chance == best and move != played.move]
        assert bool(equals) == ("Just as good" in why)
        assert not equals or why.endswith(f"Just as good: {move_text(view, equals[0])}.")
        assert not figures or (figures[1:] == [own, own - figures[0]] and figures[2] > 2)
    assert not re.search(r"\bIt\b|The other|\{|: ([-+]?[\d.]+)%? against \1%?\.", why)
    if odds := re.search(r"ends the game and wins at once: (\d+)% against (\d+)%", why):
        assert best <= 101 - int(odds[2]) and (not cost or own <= 101 - int(odds[1]))
    if f"{subject_text(view, played.move)} ends the game, and you lose" in why.lower():
        assert own == 0
    if "ends the game, and you win" in why:
        assert best == 100

    assert plain(part(page, "reading", "p")) == f"{NAMES[played.seat]}’s chance to win: {best}%"
    x = float(re.search(r"[\d.]+", page.find(class_="cursor")[0]["style"])[0])
    assert (x, 100 - best) in lines(page)[played.seat]
    return best, cost, figures[2] if figures and not cost else 0


def lines(page):
    """By seat: the points of its line."""
    found = {}
    for line in page.find(tag="polyline"):
        if line["class"] != "even":
            seat = page.app.screen.seat if line["class"] == "own" else int(line["class"][-1])
            found[seat] = [tuple(map(float, point.split(","))) for point in line["points"].split()]
    return found


def account(page, name):
    """Its listed entries, and what the smaller ones add up to."""
    return moments(part(page, name, "ol")), sum(percents(part(page, f"{name}-rest", "p")))


def check_seat(page, game, seat):
    page.app.dispatch("summary")
    page.click(id=f"seat-{seat}")
    mistakes, finest = (moments(part(page, name, "ol")) for name in ("decisions", "finest"))
    dots = {int(dot["data-value"]) for dot in page.find(class_="dot decisions", data_action=True)}
    assert dots >= {number for number, change in mistakes if change <= -5}

    heights = [round(100 - y) for _, y in lines(page)[seat]]
    start, *totals, end = percents("".join(re.findall("<h3>.*?</h3>", part(page, "ledger", "div"))))
    assert (start, end) == (heights[0], heights[-1]) and start + sum(totals) == end
    assert end == round(100 * (seat in game.winners()) / len(game.winners()))
    for name, total in zip(("decisions", "luck", "others"), totals, strict=False):
        listed, rest = account(page, name)
        shown = sum(change for _, change in listed)
        assert not listed or (shown + rest == total and (shown * total > 0 or not total))
        assert all((game.history[number].seat == seat) == (name != "others") for number, _ in listed)
    if turning := percents(part(page, "turning-point", "button")):
        assert (turning[1] - turning[0]) * (end - start) > 0

    for number, change in mistakes + finest:
        page.app.dispatch("visit", str(number))
        page.settle()
        _, cost, gain = check_position(page, game)
        assert (at(page), game.history[number].seat, gain - cost) == (number, seat, change)
    return len(mistakes), len(finest)


def check_game(name, seats, seed, moves=None, sample=6):
    game = seeded_game(name, seats, seed, moves)
    page = FakePage(f"/analysis/{to_link(game)}")
    counts = [check_seat(page, game, seat) for seat in range(seats)]
    decisions = [number for number, played in enumerate(game.history) if not played.forced]
    for number in Random(seed).sample(decisions, min(sample, len(decisions))) + decisions[-4:]:
        page.app.dispatch("jump", str(number))
        page.settle()
        check_position(page, game)
    return counts


@pytest.mark.parametrize(
    "game",
    [("base", 2, 1), ("new-ways", 2, 2, 60), ("tiles", 2, 3), ("dice", 2, 4), ("dice", 3, 5, 45)],
    ids=str,
)
def test_all_that_the_analysis_says_of_a_game_agrees(game):
    mistakes, finest = map(sum, zip(*check_game(*game), strict=True))
    assert mistakes and finest


def test_a_player_with_nothing_left_to_decide_has_what_the_other_s_chance_leaves():
    """Late in a tile game, a player for whom nothing fits can only flip and leave."""
    for seed in range(20):
        game = seeded_game("tiles", 2, seed, None)
        deciders = [played.seat for played in game.history if not played.forced]
        if len(set(deciders[-5:])) == 1:
            break
    else:
        raise AssertionError("no such game")
    found = lines(FakePage(f"/analysis/{to_link(game)}"))
    (x, y), (idle_x, idle_y) = found[deciders[-1]][-2], found[1 - deciders[-1]][-2]
    assert (idle_x, idle_y) == (x, pytest.approx(100 - y))
