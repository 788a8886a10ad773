"""What the table asks of a game's drawing. The table itself draws everything that the games share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic

from app.games.kit import pieces, words
from app.games.kit.gestures import Gestures
from app.games.kit.offers import Lights, Offer
from app.games.kit.scene import Scene
from app.platform.host import Effect
from app.platform.html import Html, h
from app.platform.i18n import _
from app.ui.regions import Region
from app.ui.widgets import number, signed, spoken
from keltis_core.notation import COLOURS, INDEX, NUMBER_OF, NUMBERS
from keltis_core.position import Open
from keltis_core.rules.events import Event
from keltis_core.rules.rows import accepts


class Drawing(ABC, Generic[Open]):
    has_hands = False  # then several people at one screen need a curtain
    has_unseen = True  # cards or tiles to count
    shares_ways = False  # then a figure belongs to no colour
    colours = COLOURS  # of a player's rows, from the left
    ranks = tuple(map(str, NUMBERS))  # what a card or tile can show after its colour, from the lowest
    gestures = Gestures

    @abstractmethod
    def offers(self, scene: Scene[Open]) -> list[Offer]:
        """What can be done with what has been picked. Some pick brings out each move of `scene.legal`."""

    def board(self, scene: Scene[Open], lights: Lights) -> list[Region]:
        """The region `board`, and those inside it."""
        return []

    @abstractmethod
    def tray(self, scene: Scene[Open], lights: Lights) -> list[Region]:
        """The region `tray`, and those inside it: piles and hand, or dice."""

    @abstractmethod
    def rows(self, scene: Scene[Open], seat: int) -> Region:
        """The region `rows-<seat>`: what lies before a player, in a column for each colour."""

    @abstractmethod
    def prompt(self, scene: Scene[Open]) -> str:
        """What the player can do now."""

    def task(self, scene: Scene[Open], move: str) -> str:
        """How to make a move, for a tutorial."""
        return self.prompt(scene)

    @abstractmethod
    def describe_board(self, scene: Scene[Open]) -> list[str]:
        """The board in sentences, for a screen reader."""

    @abstractmethod
    def describe_hand(self, scene: Scene[Open]) -> list[str]: ...

    def explain(self, scene: Scene[Open], kind: str, name: str) -> str:
        """The tooltip for `data-tip="<kind> <name>"`."""
        if kind == "lengths":
            return _(
                "Points by a row’s length: {table}.", table=value_table(scene.tableau.board.rows, first=1)
            )
        if kind == "scale":
            return self.explain_stones(scene, scene.view.seat)
        return self.explain_stones(scene, int(name)) if kind == "stones" else ""

    def misdrop(self, scene: Scene[Open], kind: str, name: str) -> str:
        """Why the piece in the hand cannot go to what has that `data-tip`."""
        return _("It cannot go there. Drop it on a lit place.")

    def note(self, scene: Scene[Open]) -> str:
        """Anything more to know about the present choice."""
        return ""

    def picks_several(self, tableau: Open, token: str) -> bool:
        """Whether a pick adds to others of its kind, and does not replace them."""
        return False

    def stays_picked(self, tableau: Open, picked: Sequence[str], token: str) -> list[str]:
        """Which of the picks stay when this one is added."""
        if not self.picks_several(tableau, token):
            return []
        return [other for other in picked if self.picks_several(tableau, other)]

    def picks_for(self, scene: Scene[Open], move: str) -> list[str]:
        """The tokens to pick so that a move's control shows."""
        return []

    def is_easily_regretted(self, move: str) -> bool:
        """Whether a bot should wait after this move, so that there is time to take it back."""
        return False

    def face(self, tableau: Open, name: str) -> str:
        """What a card or tile shows besides its number: a name for `pieces.token`, or ""."""
        return ""

    def fits(self, scene: Scene[Any], name: str) -> bool:
        """Whether the viewer's rows would take a card or tile."""
        return accepts(scene.tableau.rows[scene.view.seat][INDEX[name[0]]], NUMBER_OF[name])

    def known_cards(self, tableau: Open) -> Sequence[Sequence[str]]:
        """By seat: the cards that everybody saw a player take, and that are still in that hand."""
        return ()

    def field_name(self, field: str) -> str:
        return words.path_field_name(field)

    def place_of(self, event: Event) -> str:
        """The id of where an event happened, if that is on the table."""
        return f"field-{event.to}" if event.to else ""

    def grown(self, scene: Scene[Open], seat: int) -> set[str]:
        """The colours of the rows that a rival has just added to."""
        places = (self.place_of(event) for event in scene.news if event.seat == seat)
        return {place[-1] for place in places if place.startswith("row-")}

    def latest(self, scene: Scene[Open], seat: int) -> Html | None:
        """What else a rival has just done that leaves no mark on the table. It shows by the name."""
        return None

    def effect(self, event: Event, tableau: Open, is_here: bool) -> Effect | None:
        """What flies or floats for an event. Figures walk by themselves."""
        place = self.place_of(event)
        match event.kind:
            case "stone":
                return Effect(pieces.stone(event.what), place or "tray", f"stones-{event.seat}", "late")
            case "points":
                return Effect(h("span.gained", event.what), place or f"score-{event.seat}")
            case "clover" | "leprechaun":
                return Effect(pieces.token(event.kind), place or f"score-{event.seat}")
        return None

    def stones(self, scene: Scene[Open], seat: int) -> Region:
        """The region `purse-<seat>`: a player's wishing stones, in a game that has them."""
        counts = scene.tableau.stones
        name = f"purse-{seat}"
        return Region(name, _stones, (seat, counts[seat])) if counts else Region(name, str)

    def explain_stones(self, scene: Scene[Open], seat: int) -> str:
        board, count = scene.tableau.board, scene.tableau.stones[seat]
        return _(
            "Wishing stones: {count}, worth {points}. By their number: {table}.",
            count=count,
            points=signed(board.stone_value(count)),
            table=value_table(board.stones, first=0),
        )

    def outcome(self, scene: Scene[Open], move: str, then: str = "") -> str:
        """Where a move leads, what it sets off and how the score changes: "to green field 3, clover (+1)"."""
        parts = [part for event in scene.preview(move, then).events if (part := self._effect(event))]
        return f"{', '.join(parts)} ({scene.gain(move, then)})" if parts else ""

    def _effect(self, event: Event) -> str:
        match event.kind:
            case "walk":
                return _("to {field}", field=self.field_name(event.to))
            case "points":
                return words.tile_name(event.what)
            case "stone":
                return words.tile_name(f"stone {event.what}")
            case "clover" | "leprechaun" | "discard_tile":
                return words.tile_name(event.kind.removesuffix("_tile"))
        return ""


def _stones(seat: int, count: int) -> Html:
    counted = spoken(_("Wishing stones:")), count
    return h("span.stones", pieces.stone(), counted, id=f"stones-{seat}", data_tip=f"stones {seat}")


def value_table(values: Sequence[int], first: int) -> str:
    """0 → −4, 1 → −3, 2+ → 2"""
    last = first + len(values) - 1
    return ", ".join(
        f"{n}{'+' * (n == last)}\xa0→\xa0{number(value)}" for n, value in enumerate(values, first)
    )
