"""Events in words: the log, and what a screen reader hears."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, assert_never

from app.games.kit import words
from app.games.kit.drawing import Drawing
from app.platform.i18n import _
from keltis_core.game import Played
from keltis_core.rules.events import Event


def phrase(event: Event, drawing: Drawing[Any]) -> str:
    """What a player did, without their name."""
    what = event.what
    match event.kind:
        case "play" if event.to not in ("", what[0]):
            return _(
                "played {card} to the {colour} row",
                card=words.card_name(what),
                colour=words.colour_name(event.to),
            )
        case "play":
            return _("played {card}", card=words.card_name(what))
        case "discard":
            return _("discarded {card}", card=words.card_name(what))
        case "unlay":
            return _("discarded {card} from its row", card=words.card_name(what))
        case "draw":
            return _("drew {card}", card=words.card_name(what))
        case "draw_deck":
            return _("drew from the deck")
        case "flip":
            return _("flipped {tile}", tile=words.card_name(what))
        case "keep":
            return _("kept it")
        case "leave":
            return _("left it")
        case "take":
            return _("took {tile}", tile=words.card_name(what))
        case "roll" if event.origin:
            return _(
                "rerolled {old} and got {new}", old=words.faces_name(event.origin), new=words.faces_name(what)
            )
        case "roll":
            return _("rolled {faces}", faces=words.faces_name(what))
        case "walk" if what == "large":
            return _("moved the large figure to {field}", field=drawing.field_name(event.to))
        case "walk":
            return _("moved to {field}", field=drawing.field_name(event.to))
        case "points":
            return _("scored {points}", points=what)
        case "stone" if what:
            return _("won a wishing stone ({colour})", colour=words.colour_name(what))
        case "stone" if is_won_by_pair(event):
            return _("won wishing stone {n}", n=event.to)
        case "stone":
            return _("won a wishing stone")
        case "clover":
            return _("found a clover")
        case "discard_tile":
            return _("reached a discard tile")
        case "leprechaun":
            return _("met a leprechaun")
        case "close":
            return _("closed the {colour} row", colour=words.colour_name(what))
        case "stop":
            return _("began the last round")
        case "skip":
            return _("skipped")
        case "end":
            return _("ended the game")
    assert_never(event.kind)


def is_won_by_pair(event: Event) -> bool:
    """Such a wishing stone has a number, where others have the name of a space."""
    return event.kind == "stone" and event.to.isdigit()


def ending(why: str) -> str:
    return {
        "goal": _("Enough figures have reached the end zone."),
        "all_home": _("One player has all four figures in the end zone."),
        "deck": _("The last card was drawn."),
        "closed": _("Five rows were closed."),
        "stock": _("The last tile was flipped."),
        "limit": _("The game went on for too long, so it ends here."),
    }[why]


def events_of(history: Iterable[Played]) -> Iterator[Event]:
    return (event for played in history for event in played.events)


def turns(events: Iterable[Event]) -> Iterator[tuple[int, tuple[Event, ...]]]:
    """Each run of events by one seat."""
    return ((seat, tuple(run)) for seat, run in groupby(events, lambda event: event.seat))


def spoken(events: Iterable[Event], names: Sequence[str], drawing: Drawing[Any]) -> str:
    return " ".join(f"{names[seat]}: {_phrases(run, drawing)}." for seat, run in turns(events))


def summary(events: Sequence[Event], drawing: Drawing[Any]) -> str:
    """A turn in few words: what was laid or left, and what that set off. Trails show where figures went."""
    if pairs := [event for event in events if is_won_by_pair(event)]:
        return _phrases([*pairs, *(event for event in events if event.kind == "stop")], drawing)
    parts = []
    for event in events:
        if event.kind in ("keep", "leave"):
            tile = words.card_name(event.what)
            parts.append(_("kept {tile}", tile=tile) if event.kind == "keep" else _("left {tile}", tile=tile))
        elif event.kind == "walk" and not drawing.has_hands:
            parts.append(_("moved on {colour}", colour=words.colour_name(event.to[0])))
        elif event.kind in ("stone", "clover", "leprechaun"):
            parts.append(words.tile_name(event.kind))
        elif event.kind in ("play", "discard", "unlay", "take", "stop"):
            parts.append(phrase(event, drawing))
    counted = (part if count == 1 else f"{count}× {part}" for part, count in Counter(parts).items())
    return ", ".join(counted) or _("skipped")


def _phrases(events: Sequence[Event], drawing: Drawing[Any]) -> str:
    return "; ".join(phrase(event, drawing) for event in events)
