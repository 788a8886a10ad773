"""What the drawings of all games with cards share: playing, discarding and drawing a card."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from typing import TypeVar

from app.games.kit import hand, pieces, rows, words
from app.games.kit.drawing import Drawing
from app.games.kit.offers import Lights, Offer
from app.games.kit.scene import Scene
from app.platform.host import Effect
from app.platform.html import Html, h, join
from app.platform.i18n import _, ngettext
from app.ui.regions import Region
from keltis_core.rules.events import Event
from keltis_core.rules.hands import HAND_SIZE, HandTableau
from keltis_core.rules.rows import Row

Cards = TypeVar("Cards", bound=HandTableau)


class CardDrawing(Drawing[Cards]):
    has_hands = True

    @abstractmethod
    def play_detail(self, scene: Scene[Cards], move: str) -> str:
        """What playing a card leads to."""

    @abstractmethod
    def other_places(self, scene: Scene[Cards], card: str) -> list[Offer]:
        """Where else than to its own row the picked card can be carried."""

    @abstractmethod
    def own_offers(self, scene: Scene[Cards]) -> list[Offer]:
        """The offers of the game's own phases."""

    @abstractmethod
    def numbers_before(self, scene: Scene[Cards], card: str) -> Row:
        """The numbers in the viewer's row that bind this card; none if it has no number to bind."""

    def picked_card(self, scene: Scene[Cards]) -> str:
        """Of two, the latest."""
        return next((pick for pick in reversed(scene.picks) if pick in scene.tableau.PACK.copies), "")

    def partners(self, scene: Scene[Cards]) -> Collection[str]:
        """The cards of the hand that would make a pair with the picked one."""
        return ()

    def offers(self, scene: Scene[Cards]) -> list[Offer]:
        if scene.tableau.phase == "draw":
            return [_draw(scene, move) for move in scene.legal]
        offers: list[Offer] = []
        card = self.picked_card(scene)
        name = words.card_name(card) if card else ""
        if (play := f"play {card}") in scene.legal:
            label = f"{_('Play {card}', card=name)}: {self.play_detail(scene, play)}"
            row = f"row-{scene.view.seat}-{card[0]}"
            offers.append(Offer(play, label, row, card, key="p", badge=self.play_badge(scene, play)))
        if card:
            offers += self.other_places(scene, card)
        if (discard := f"discard {card}") in scene.legal:
            label = _("Discard {card}", card=name)
            offers.append(Offer(discard, label, f"pile-{card[0]}", card, key="d", badge=_("Discard")))
        return offers if scene.tableau.phase == "card" else offers + self.own_offers(scene)

    def play_badge(self, scene: Scene[Cards], move: str) -> str:
        return _("Play")

    def latest(self, scene: Scene[Cards], seat: int) -> Html | None:
        taken = [_took(event.what) for event in scene.news if event.seat == seat and event.kind == "draw"]
        return join(taken) if taken else None

    def tray(self, scene: Scene[Cards], lights: Lights) -> list[Region]:
        return hand.regions(scene, lights, self.ranks, self.partners(scene))

    def place_of(self, event: Event) -> str:
        if event.kind == "play":
            return f"row-{event.seat}-{event.to or event.what[0]}"
        return (
            f"pile-{event.what[0]}" if event.kind in ("discard", "unlay", "draw") else super().place_of(event)
        )

    def effect(self, event: Event, tableau: Cards, is_here: bool) -> Effect | None:
        card, player = event.what, f"standing-{event.seat}"
        held = f"card-{card}-0" if is_here else player
        match event.kind:
            case "play" | "discard":
                return Effect(pieces.card(card), held, self.place_of(event))
            case "unlay":
                return Effect(pieces.card(card), f"row-{event.seat}-{card[0]}", self.place_of(event))
            case "draw":
                return Effect(pieces.card(card), self.place_of(event), "hand" if is_here else player)
            case "draw_deck":
                return Effect(pieces.card_back(), "pile-deck", "hand" if is_here else player)
        return super().effect(event, tableau, is_here)

    def prompt(self, scene: Scene[Cards]) -> str:
        tableau = scene.tableau
        if tableau.phase == "draw":
            missing = HAND_SIZE - tableau.hand_sizes[tableau.to_move]
            if len(scene.view.legal_moves()) == 1:
                return ngettext("Draw a card from the deck.", "Draw {n} cards, one by one.", missing)
            return ngettext("Draw from the deck or a discard pile.", "Draw {n} cards, one by one.", missing)
        if not (card := self.picked_card(scene)):
            return _("Drag a card, or tap it.")
        return _("Play it or discard it.") if tableau.playable([card]) else _("It can only be discarded.")

    def note(self, scene: Scene[Cards]) -> str:
        card = self.picked_card(scene)
        if not card or scene.tableau.phase not in ("card", "last"):
            return ""
        if not scene.tableau.playable([card]):
            return scene.why_not(f"play {card}")
        row = self.numbers_before(scene, card)
        if not scene.settings.is_on("shut_out") or not row:
            return ""
        return rows.shut_out_note(row, int(card[1:]))

    def task(self, scene: Scene[Cards], move: str) -> str:
        match move.split():
            case ["play", card]:
                return _("Drag {card} to your row or its space.", card=words.card_name(card))
            case ["discard", card]:
                return _("Drag {card} to its discard pile.", card=words.card_name(card))
            case ["draw", "deck"]:
                return _("Drag a card from the deck to your hand.")
            case ["draw", colour]:
                return _("Drag {card} to your hand.", card=words.card_name(scene.tableau.pile(colour)[-1]))
        return _("Drag the figure to the lit space.")

    def known_cards(self, tableau: Cards) -> Sequence[Sequence[str]]:
        return tableau.known

    def misdrop(self, scene: Scene[Cards], kind: str, name: str) -> str:
        if scene.tableau.phase == "draw":
            return _("A card that you draw goes to your hand.")
        if not (card := self.picked_card(scene)):
            return super().misdrop(scene, kind, name)
        if kind == "row" and name.split()[0] != str(scene.view.seat):
            return _("That is another player’s row. You play to your own.")
        if kind in ("row", "pile") and name[-1] != card[0]:
            return _("A card goes only to the row or pile of its own colour.")
        if kind in ("row", "field") and scene.tableau.phase == "card":
            elsewhere = _("This card takes no figure to that space.") if kind == "field" else ""
            return scene.why_not(f"play {card}") or elsewhere or super().misdrop(scene, kind, name)
        return super().misdrop(scene, kind, name)

    def picks_for(self, scene: Scene[Cards], move: str) -> list[str]:
        cards = hand.cards_in(move)
        return [f"{cards[:place].count(card)}:{card}" for place, card in enumerate(cards)]

    def describe_hand(self, scene: Scene[Cards]) -> list[str]:
        cards = ", ".join(map(words.card_name, scene.view.hand))
        return [_("Hand: {cards}.", cards=cards) if cards else _("The hand is hidden.")]

    def describe_piles(self, scene: Scene[Cards]) -> list[str]:
        return [
            *(self.explain(scene, "pile", colour) for colour in self.colours),
            self.explain(scene, "deck", ""),
        ]

    def explain(self, scene: Scene[Cards], kind: str, name: str) -> str:
        tableau = scene.tableau
        if kind == "deck" or name == "deck":
            return ngettext(
                "{n} card is left in the deck. Drawing it ends the game.",
                "{n} cards are left in the deck. Drawing the last one ends the game.",
                tableau.deck_size,
            )
        if kind == "pile":
            numbers = ", ".join(map(words.rank_name, reversed(tableau.pile(name))))
            if not numbers:
                return _("The {colour} discard pile is empty.", colour=words.colour_name(name))
            text = _(
                "Discard pile ({colour}), from the top: {numbers}.",
                colour=words.colour_name(name),
                numbers=numbers,
            )
            return f"{text} {scene.why_not(f'draw {name}')}" if scene.moves("draw") else text
        return super().explain(scene, kind, name)


def _draw(scene: Scene[Cards], move: str) -> Offer:
    source, tableau = move.partition(" ")[2], scene.tableau
    if source == "deck":
        label, key = hand.deck_label(tableau.deck_size), "d"
    else:
        label, key = (
            hand.pile_label(source, tableau.pile(source)),
            str(tableau.PACK.colours.index(source) + 1),
        )
    return Offer(move, _("Draw: {source}", source=label), f"pile-{source}", onto="hand", key=key)


def _took(card: str) -> Html:
    label = _("drew {card}", card=words.card_name(card))
    return h(
        f"span.took.c-{card[0]}", "+", pieces.symbol(card[0]), pieces.rank(card), role="img", aria_label=label
    )
