"""The names of colours, cards and fields, and what a tile or field does."""

from app.platform.i18n import _, ngettext
from keltis_core.errors import COLOUR_NAMES
from keltis_core.notation import START
from keltis_core.rules.card_game import is_end_card


def colour_name(colour: str) -> str:
    return _(COLOUR_NAMES[colour])


def card_name(card: str) -> str:
    if is_end_card(card):
        return _("end card ({colour})", colour=colour_name(card[0]))
    return f"{colour_name(card[0])} {card[1:]}"


def rank_name(card: str) -> str:
    """A card whose colour goes without saying."""
    return _("end card") if is_end_card(card) else card[1:]


def path_field_name(field: str) -> str:
    return _("{colour} space {n}", colour=colour_name(field[0]), n=field[1:])


def faces_name(faces: str) -> str:
    return ", ".join(_("wishing stone") if face == "s" else colour_name(face) for face in faces)


def figure_name(size: str) -> str:
    return _("large figure") if size == "large" else _("small figure")


def place_name(field: str) -> str:
    """A field of Neue Wege."""
    return _("start") if field == START else field.upper()


def tile_name(tile: str) -> str:
    kind, _space, colour = tile.partition(" ")
    if colour:
        return _("wishing stone ({colour})", colour=colour_name(colour))
    if kind.startswith("+"):
        return ngettext("{n} bonus point", "{n} bonus points", int(kind))
    names = {
        "stone": _("wishing stone"),
        "clover": _("clover"),
        "discard": _("discard tile"),
        "leprechaun": _("leprechaun"),
        "forbidden": _("forbidden space"),
    }
    return names[kind]


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def number_ranges(numbers: list[int]) -> str:
    """0–3, 7"""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and number == runs[-1][-1] + 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
