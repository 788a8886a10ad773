"""The start screen's form, as plain field values, and the game that they describe."""

import os
from collections.abc import Mapping
from typing import Any

from app.platform.storage import Store
from app.play.boards import own_boards
from app.play.game import migrations, people
from app.play.game.opponents import FIRST_OPPONENT, OPPONENTS
from app.play.game.series import GAME_OF_BOARD, Series
from app.play.game.table_info import TableInfo, sound_colours
from app.play.start import launch
from keltis_core.boards import current, current_names
from keltis_core.record import MAX_PLAYERS
from keltis_core.rules import GAMES

KEY = "setup"
SEATS = range(MAX_PLAYERS)
FOLLOWING = ("then1", "then2", "then3", "then4")  # the fields for a series' further games
MATCH = "match"  # the "board" that stands for all of a game's built-in ones in turn
OWN = "own:"  # before the name of an edited board
EVEN = "even"  # a seat for the opponent who is suggested in the chosen game
HINT_RULES = {"auto": None, "yes": True, "no": False}

Form = Mapping[str, str]

DEFAULTS = {
    "game": next(iter(GAMES)),
    "first": "0",
    "hints": "auto",
    "colours": "".join(map(str, SEATS)),
    **{f"seat{seat}": kind for seat, kind in enumerate(("person", EVEN, "none", "none"))},
    **{f"name{seat}": "" for seat in SEATS},
    **{f"board-{game}": current(game) for game in GAMES},
    **{f"even-{game}": FIRST_OPPONENT for game in GAMES},
    **{f"opponent-{game}": EVEN for game in GAMES},  # while another game is chosen; see `in_game`
    **dict.fromkeys((*FOLLOWING, "no-counting"), ""),
}


def stored_form(store: Store) -> dict[str, str]:
    """The form as it was left, but on today's boards."""
    stored = {key: value for key, value in store.get_object(KEY).items() if isinstance(value, str)}
    form = DEFAULTS | migrations.start_form(stored)
    form |= {name: current(form[name]) for name in form if name in FOLLOWING or name.startswith("board-")}
    for game in GAMES:
        chosen = form.get(f"board-{game}", "")
        if chosen.startswith(OWN) and store.get(own_boards.key_of(game, chosen.removeprefix(OWN))) is None:
            form[f"board-{game}"] = current(game)
    return form if form["game"] in GAMES else form | {"game": DEFAULTS["game"]}


def follow_board(store: Store, game: str, old_name: str, new_name: str) -> None:
    """An own board has been renamed, or with "" deleted. If it was the chosen one, the form follows."""
    stored = store.get_object(KEY)
    if stored.get(f"board-{game}") == OWN + old_name:
        board = OWN + new_name if new_name else current(game)
        store.set_object(KEY, stored | {f"board-{game}": board, f"changes-{game}": ""})


def _is_duel(form: Form) -> bool:
    """Whether one person plays one computer opponent, as the start screen has it at first."""
    first, second, *others = (form[f"seat{seat}"] for seat in SEATS)
    return first == "person" and second in (EVEN, *OPPONENTS) and set(others) == {"none"}


def in_game(form: Form, game: str) -> dict[str, str]:
    """The form with another game chosen. An opponent whom the player has picked stays with their game."""
    if game == form["game"] or not _is_duel(form):
        return {**form, "game": game}
    picked = form.get(f"opponent-{game}", EVEN)
    left_behind = {f"opponent-{form['game']}": form["seat1"]}
    return {**form, **left_behind, "game": game, "seat1": picked if picked in OPPONENTS else EVEN}


def kinds_of(form: Form) -> list[str]:
    """By seat: none, person or an opponent's rung."""
    even = form.get(f"even-{form['game']}", "")
    kinds = (form[f"seat{seat}"] for seat in SEATS)
    return [(even if even in OPPONENTS else FIRST_OPPONENT) if kind == EVEN else kind for kind in kinds]


def against(form: Form, kind: str) -> dict[str, str]:
    """The form for the first person at it, alone against an opponent or EVEN."""
    own = next((seat for seat in SEATS if form[f"seat{seat}"] == "person"), 0)
    seats = {f"seat{seat}": each for seat, each in enumerate(("person", kind, "none", "none"))}
    return recoloured(form, 0, colours_of(form)[own]) | seats | {"name0": form[f"name{own}"]}


def suggest(store: Store, game: str, rung: str) -> None:
    """A result has offered this opponent, who takes the place of one that the player had picked."""
    form = stored_form(store) | {f"even-{game}": rung, f"opponent-{game}": EVEN}
    if form["game"] == game and _is_duel(form):
        form["seat1"] = EVEN
    store.set_object(KEY, form | {f"whom-{game}": ""})


def colours_of(form: Form) -> tuple[int, ...]:
    """For each of the form's seats."""
    listed = [ord(digit) - ord("0") for digit in form["colours"]]
    return sound_colours(listed, MAX_PLAYERS) or tuple(SEATS)


def recoloured(form: Form, seat: int, colour: int) -> dict[str, str]:
    """The seat takes a colour, and whoever had it gets the seat's old one."""
    colours = list(colours_of(form))
    colours[colours.index(colour)], colours[seat] = colours[seat], colour
    return {**form, "colours": "".join(map(str, colours))}


def with_guest(form: Form) -> dict[str, str]:
    """For an invitation: the first person hosts, and the others are guests. If need be, bots give way."""
    seated = [seat for seat in SEATS if form[f"seat{seat}"] != "none"]
    people_first = sorted(seated, key=lambda seat: form[f"seat{seat}"] != "person")
    return {**form, **{f"seat{seat}": "person" for seat in people_first[:2]}}


def start(store: Store, form: Form) -> str:
    """Save the game that the form describes, and return its address."""
    record, info, _seat = describe(store, form)
    return launch.start(store, record, info)


def describe(store: Store, form: Form) -> tuple[dict[str, Any], TableInfo, int | None]:
    """The record, its table, and the seat of the form's first person. The players are remembered."""
    seats = [seat for seat in SEATS if form[f"seat{seat}"] != "none" or seat < 2]
    first = _first(form, seats)
    order = seats[first:] + seats[:first]
    kinds, colours = [kinds_of(form)[seat] for seat in order], colours_of(form)
    names = [names_of(form)[seat] for seat in order]
    record = launch.new_record(form["game"], names, board=_board(store, form), options=options_of(form))
    info = TableInfo(
        tuple(kind if kind in OPPONENTS else None for kind in kinds),
        practice="practice" in form,
        series=series_of(form),
        colours=tuple(colours[seat] for seat in order),
        hints=HINT_RULES.get(form["hints"]),
        counting=not form.get("no-counting"),
    )
    people.remember(store, {names[seat]: info.colours[seat] for seat in info.people})
    own_seat = next((order.index(seat) for seat in seats if form[f"seat{seat}"] == "person"), None)
    return record, info, own_seat


def _first(form: Form, seats: list[int]) -> int:
    if form["first"] == "lot":
        return int.from_bytes(os.urandom(4)) % len(seats)
    return next((index for index, seat in enumerate(seats) if str(seat) == form["first"]), 0)


def names_of(form: Form) -> list[str]:
    """By seat, as a record holds them."""
    return [
        OPPONENTS[kind].name if kind in OPPONENTS else people.stored_name(form[f"name{seat}"])
        for seat, kind in enumerate(kinds_of(form))
    ]


def _board(store: Store, form: Form) -> Any:
    game = form["game"]
    chosen = form.get(f"board-{game}", "")
    if chosen.startswith(OWN):
        return own_boards.saved_boards(store, game).get(chosen.removeprefix(OWN), current(game))
    return chosen if chosen in current_names(game) else current(game)


def options_of(form: Form) -> dict[str, Any] | None:
    return launch.options_for(form["game"], _wanted_options(form))


def _wanted_options(form: Form) -> dict[str, Any]:
    return {name: value for name, value in (("tiebreak", "stones"), ("redraw", True)) if name in form}


def series_of(form: Form) -> Series | None:
    game, chosen = form["game"], form.get(f"board-{form['game']}", "")
    boards = (
        current_names(game) if chosen == MATCH else [chosen if chosen in GAME_OF_BOARD else current(game)]
    )
    for name in FOLLOWING:
        if form[name] not in GAME_OF_BOARD:
            break
        boards.append(form[name])
    return Series(tuple(boards), options=_wanted_options(form)) if len(boards) > 1 else None
