"""Play through the page as a person does: by its controls, knowing the game only from the address bar."""

from e2e.harness import go
from keltis_core import Game, choose_move, from_link, to_link
from keltis_core.boards import current

# The page waits for somebody: a move, a pick, the curtain, a link to send, or nothing more.
IDLE = "[data-move], [data-pick], [data-final-score], .bar [data-value=share]"


def unfold(page):
    """Show the start screen's players and options."""
    if not page.is_visible("#seat0"):
        page.click("#unfold")


def start_game(page, game="base", seats=("person", "medium"), names=(), board=None, switches=()):
    """Fill in the start screen and press Play. A seat is person or a bot's level."""
    page.check(f"#game-{game}")
    unfold(page)
    for seat, kind in enumerate((*seats, "none", "none")[:4]):
        page.select_option(f"#seat{seat}", kind)
    for seat, name in enumerate(names):
        page.fill(f"#name{seat}", name)
    if board:
        page.select_option(f"#board-{game}", board)
    for name in switches:
        page.check(f"#{name}")
    page.click("#start")
    return current_game(page)


def moves_shown(page):
    return int(page.get_attribute("html", "data-moves"))


def current_game(page, press=None):
    """Wait until the page wants something, and return its game. Steps that are only show are taken."""
    address, curtain = page.wait_for_function(
        """idle => document.querySelector(idle) && keltis.isSettled()
            && [location.href, document.querySelector('#pass-on, #curtain, #throw, #skip-count')?.id]""",
        arg=IDLE,
    ).json_value()
    if curtain:
        if press and curtain == "throw":
            press("#throw")
        else:
            page.evaluate("id => document.getElementById(id)?.click()", curtain)
        return current_game(page, press)
    return from_link(address)


def picks_for(move):
    """The selectors of what must be picked, in order, before a move's control is sure to be there."""
    verb, *words = move.split()
    if verb in ("play", "discard"):
        return [f"[data-pick={words[0]}] >> nth=0"]
    if verb == "pair":
        return [f"[data-pick={card}][aria-pressed=false] >> nth=0" for card in words]
    if verb == "reroll":
        return [f"[data-pick={face}][aria-pressed=false] >> nth=0" for face in words[0]]
    return [f"[data-pick='{words[0]} {words[1]}']"] if len(words) == 3 else []


def make_move(page, move, press=None):
    press = press or page.click
    for pick in picks_for(move):
        press(pick)
    press(f"[data-move='{move}']")


def enter(page):
    """Press Enter as a decision of its own: any key before it shows that it is no double press."""
    page.keyboard.press("Shift")
    page.keyboard.press("Enter")


def sound_move(game):
    return choose_move(game.view(game.to_move), "medium", budget=None)


def played_out(game, **table):
    """A copy of the game, finished by sound moves without a browser, at a table with these settings."""
    whole = Game.from_record(game.record() | {"table": table or None})
    while not whole.is_over:
        whole.play(sound_move(whole))
    return whole


def near_end(game, turns=1, **table):
    """The game as it stands when seat 0 has about so many turns left."""
    whole = played_out(game, **table)
    seats = [None, *(played.seat for played in whole.history)]
    starts = [number for number, played in enumerate(whole.history) if played.seat == 0 != seats[number]]
    return whole.cut([number for number in starts if not whole.history[number].forced][-turns])


def each_kind_of_move(name):
    """Positions against three bots with a move of each kind for seat 0, the latest first."""
    game = Game.new(name, ["Ann", "Ben", "Cas", "Dee"], seed=2, board=current(name))
    whole, found = played_out(game, bots=[None, "medium", "medium", "medium"]), {}
    for number, played in enumerate(whole.history):
        for move in game.legal_moves() if played.seat == 0 and not played.forced else ():
            kind = move.split()[0], len(move.split()), move == "draw deck"
            if kind not in found and all(number != taken for taken, _ in found.values()):
                found[kind] = number, move
        game.play(played.move)
    return [(whole.cut(number), move) for number, move in reversed(found.values())]


def show(page, game):
    """Follow the game's link in the open page. It must not be the position that is shown."""
    go(page, to_link(game))
    page.wait_for_selector(f"html[data-moves='{len(game.history)}'] .game-{game.name}")


def finish(page, turns=1, **how):
    """Skip to the last turns of the game that is shown, and play those through the page."""
    game = current_game(page)
    show(page, near_end(game, turns, bots=game.record()["table"].get("bots")))
    return play_to_end(page, **how)


def play(page, moves=None, choose=sound_move, press=None):
    """Make that many moves, or all until the game ends or waits for a link. Returns the game."""
    game, made = current_game(page, press), 0
    while not game.is_over and made != moves and not page.query_selector(".bar [data-value=share]"):
        make_move(page, choose(game), press)
        game, made = current_game(page, press), made + 1
    return game


def final_scores(page):
    page.wait_for_selector("[data-final-score]")
    return [int(text) for text in page.locator("[data-final-score]").all_text_contents()]


def play_to_end(page, **how):
    """Finish the game, and check the page's totals against the engine's."""
    game = play(page, **how)
    assert game.is_over
    assert final_scores(page) == game.scores()
    assert moves_shown(page) == len(game.history)
    return game
