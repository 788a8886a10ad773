"""The one exception that bad input raises, and what it says for each code."""

from collections.abc import Callable
from functools import partial
from typing import Any


def N_(message: str) -> str:
    """Mark a message for the page's catalogue; the engine itself speaks English."""
    return message


COLOUR_NAMES = {
    "r": N_("red"),
    "y": N_("yellow"),
    "p": N_("pink"),
    "g": N_("green"),
    "b": N_("blue"),
    "n": N_("grey"),
}

MESSAGES = {
    # Moves
    "illegal_move": N_("Move {number} ({move}) by {player} is not legal. {cause}"),
    "no_move_yet": N_("There is no move to take back."),
    "game_over": N_("Move {number} ({move}) is not legal. The game is over."),
    "move_not_text": N_("Move {number} must be text such as “play g7”, not {value}."),
    "not_now": N_("The moves to choose from now are: {legal}."),
    "not_in_hand": N_("The card {card} is not in the hand."),
    "row_rises": N_("The {colour} row runs upward and ends in {last}."),
    "row_falls": N_("The {colour} row runs downward and ends in {last}."),
    "pile_empty": N_("The {colour} discard pile is empty."),
    "pile_closed": N_("A card discarded in this turn cannot be drawn in it."),
    "row_closed": N_("The {colour} row is closed: only its other end card may follow."),
    "grey_needs_number": N_("A grey {number} fits the {colour} row only if that ends in {number}."),
    "own_row_only": N_("The card {card} goes to the row of its own colour. Name a row only for a grey card."),
    "held_once": N_("The card {card} is in the hand only once."),
    "not_a_pair": N_("A pair is two cards with the same number."),
    "no_such_stone": N_("No wishing stone with the number {number} is on the table."),
    "pair_order": N_("Name the two cards in the order of their colours: {move}."),
    "no_way": N_("No figure has a {colour} space or a joker right ahead."),
    "not_face_up": N_("The tile {card} does not lie face up."),
    "not_rolled": N_("No die shows {colour}."),
    "no_such_dice": N_("The dice show {dice}. Name the ones to reroll in that order."),
    "path_finished": N_("The figure on the {colour} path has reached the end."),
    "no_piece_left": N_("All four figures are on other paths."),
    "forbidden_field": N_("Space {field} of the {colour} path is forbidden: no figure may stop there."),
    "no_such_seat": N_("There is no seat {value}: this game has seats 0 to {last}."),
    # Any part of a record or a board; {where} is its path, such as board.fields.a1.next
    "not_json": N_("{where} holds something that JSON cannot store."),
    "too_deep": N_("{where} is nested too deeply."),
    "too_large": N_("{where} is larger than the limit of {limit} KiB."),
    "not_object": N_("{where} must be an object, not {value}."),
    "not_list": N_("{where} must be a list, not {value}."),
    "not_text": N_("{where} must be text, not {value}."),
    "not_in_range": N_("{where} must be a whole number from {low} to {high}, not {value}."),
    "not_one_of": N_("{where} must be one of {choices}, not {value}."),
    "missing_key": N_("{where} is missing."),
    "unknown_key": N_("{where} has an unknown entry, {value}."),
    "wrong_length": N_("{where} must have {expected} entries, not {found}."),
    "repeated": N_("{where} lists {value} twice."),
    "name_too_long": N_("{where} has {found} characters; a name may have {limit}."),
    # Records
    "format_too_new": N_("This game was saved in format {value} by a newer version. Update to open it."),
    "bad_seed": N_("The seed must be a whole number of at most 128 bits, not {value}."),
    "player_count": N_("A game seats 2 to 4 players, not {found}."),
    "unknown_option": N_("The game {game} has no option {value}."),
    "too_many_moves": N_("The record has {found} moves; a game ends after {limit}."),
    "too_many_of": N_("{where} has too many of {value}: the game has {expected}."),
    # Boards
    "board_for_other_game": N_("This board is for the game {found}, not for {game}."),
    "spot_count": N_("The board needs {expected} spots for tiles, but has {found}."),
    "bad_field_name": N_(
        "{value} is no name for a space: use a column from a to i and a stage from 1 to {rows}."
    ),
    "spot_and_pile": N_("Space {field} has both a spot and a pile; it may have only one of them."),
    "pile_count": N_("The board needs one pile of {colour} wishing stones, but has {found}."),
    "no_start": N_("No path leaves the start."),
    "way_to_unknown": N_("A path leads from {field} to {value}, which is not a space."),
    "way_backward": N_("The path from {field} to {to} must lead to a later stage."),
    "dead_end": N_("No path leads on from space {field}; paths may end only at the last stage."),
    "unreachable": N_("Space {field} cannot be reached from the start."),
    "bad_face": N_("Tile {card} must show stone, clover or points such as +2, not {value}."),
    "last_field_forbidden": N_("The {colour} path cannot be finished: its last space is forbidden."),
    "path_blocked": N_("The {colour} path cannot be finished: spaces {first} to {last} are all forbidden."),
    # Links and files
    "no_link": N_("No game link was found here. Copy the whole link and paste it again."),
    "link_cut": N_("This link is cut short or damaged. Copy all of it, or ask for it to be sent again."),
    "link_changed": N_("This link is damaged: its checksum is wrong. Ask for it to be sent again."),
    "link_unreadable": N_("This link does not hold a game. Ask for it to be shared again from Keltis."),
    "link_too_new": N_("This link was made in format {value} by a newer version. Update to open it."),
    "link_too_large": N_("This link is too large: a game may take {limit} KiB. Ask for a new link."),
    "not_a_game": N_("A link is made from a Game, not from {value}."),
    "file_empty": N_("The file is empty."),
    "file_cut": N_("The file’s JSON ends too early. Save or export it again."),
    "file_not_text": N_("The file is not text. Choose a JSON file, saved as UTF-8."),
    "file_not_json": N_("The file is not valid JSON: see line {line}, column {column}, at {value}."),
    "file_too_large": N_("The file is larger than the limit of {limit} MiB."),
    # Bots
    "no_move_to_choose": N_("There is no move to choose: it is not this seat’s turn."),
    "sampled_game": N_("A sampled game begins in the middle, so it has no record and no link."),
    "not_a_view": N_("A bot needs one seat’s view of the game, not {value}."),
    "bad_budget": N_("The budget must be a number of seconds, or None, not {value}."),
}


class KeltisError(ValueError):
    """Bad input. `code` is stable and `details` fills its message, so a page can translate it."""

    def __init__(self, code: str, /, **details: Any) -> None:
        self.code = code
        self.details = details
        super().__init__(self.describe())

    def describe(self, translate: Callable[[str], str] = str) -> str:
        """The message, with each English template passed through `translate` first."""
        values = dict(self.details)
        if "colour" in values:
            values["colour"] = translate(COLOUR_NAMES[values["colour"]])
        if isinstance(values.get("cause"), KeltisError):
            values["cause"] = values["cause"].describe(translate)
        return translate(MESSAGES[self.code]).format(**values)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(KeltisError, self.code, **self.details), ()
