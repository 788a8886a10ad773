"""The card game's drawing."""

from collections.abc import Collection, Sequence
from typing import Any

from app.games.card_game import circle, columns
from app.games.card_game.circle import STONE
from app.games.kit import hand, words
from app.games.kit.cards import CardDrawing
from app.games.kit.offers import Light, Lights, Offer
from app.games.kit.scene import Scene
from app.platform.host import Effect
from app.platform.i18n import _, ngettext
from app.ui.regions import Region
from keltis_core.notation import COLOURS, NUMBERS
from keltis_core.rules.card_game import (
    END,
    GREY,
    NUMBER_ON,
    PACK,
    CardGameTableau,
    is_end_card,
    numbers_in,
)
from keltis_core.rules.events import Event
from keltis_core.rules.rows import Row

CardGame = Scene[CardGameTableau]


class CardGameDrawing(CardDrawing[CardGameTableau]):
    colours = PACK.colours
    ranks = (*map(str, NUMBERS), END)

    # What lies on the table

    def board(self, scene: CardGame, lights: Lights) -> list[Region]:
        in_reach = {_stone_of(pair) for pair in scene.moves("pair")}
        wanted = {f"{STONE}{NUMBER_ON[card]}": Light("aim") for card in self.partners(scene)}
        return circle.regions(scene, {**wanted, **_pair_chances(scene), **lights}, in_reach)

    def rows(self, scene: CardGame, seat: int) -> Region:
        laid, points = scene.tableau.rows[seat], columns.points_of(scene.tableau, seat)
        return Region(f"rows-{seat}", columns.draw, (seat, laid, points, self.grown(scene, seat)))

    def place_of(self, event: Event) -> str:
        return STONE + event.to if event.kind == "stone" else super().place_of(event)

    def effect(self, event: Event, tableau: CardGameTableau, is_here: bool) -> Effect | None:
        if event.kind == "stone":
            return Effect(circle.gem(int(event.to)), self.place_of(event), f"stones-{event.seat}", "late")
        return super().effect(event, tableau, is_here)

    def fits(self, scene: Scene[Any], name: str) -> bool:
        return bool(scene.tableau.plays(scene.view.seat, [name]))

    def numbers_before(self, scene: CardGame, card: str) -> Row:
        if card[0] == GREY or is_end_card(card):
            return ()
        return numbers_in(scene.tableau.row(scene.view.seat, card[0]))

    # What can be done

    def stays_picked(self, tableau: CardGameTableau, picked: Sequence[str], token: str) -> list[str]:
        """The latest card stays if the new one makes a pair with it."""
        cards = [each.partition(":")[2] for each in (*picked[-1:], token)]
        return list(picked[-1:]) if tableau.phase == "card" and tableau.pairs(cards) else []

    def partners(self, scene: CardGame) -> Collection[str]:
        if len(scene.picks) != 1:
            return ()
        pairs = map(hand.cards_in, scene.moves("pair"))
        return {
            other if one == scene.picks[0] else one for one, other in pairs if scene.picks[0] in (one, other)
        }

    def offers(self, scene: CardGame) -> list[Offer]:
        """With a pair, its latest card's places stay lit: the player may just have changed their mind."""
        offers = super().offers(scene)
        if not (pair := _picked_pair(scene)):
            return offers
        number, gain = _stone_of(pair), scene.gain(pair)
        label = f"{_('Discard the pair, and take wishing stone {n}', n=number)} ({gain})"
        take = Offer(pair, label, f"{STONE}{number}", scene.picks[-1], key="w", badge=gain, style="foremost")
        return [take, *(offer._replace(is_solo=True) for offer in offers)]

    def other_places(self, scene: CardGame, card: str) -> list[Offer]:
        """The colours' rows that take a grey card."""
        offers = []
        for colour in COLOURS:
            if (move := f"play {card} {colour}") in scene.legal:
                names = {"card": words.card_name(card), "colour": words.colour_name(colour)}
                label = f"{_('Play {card} to the {colour} row', **names)}: {self.play_detail(scene, move)}"
                row = f"row-{scene.view.seat}-{colour}"
                offers.append(Offer(move, label, row, card, badge=self.play_badge(scene, move)))
        return offers

    def own_offers(self, scene: CardGame) -> list[Offer]:
        return [Offer(move, _("Finish"), key="s") for move in scene.moves("skip")]

    def play_badge(self, scene: CardGame, move: str) -> str:
        return scene.gain(move)

    def play_detail(self, scene: CardGame, move: str) -> str:
        gain = scene.gain(move)
        return f"{_('closes the row')} ({gain})" if _leads_to(scene, move, "close") else gain

    # In words

    def prompt(self, scene: CardGame) -> str:
        tableau, card = scene.tableau, self.picked_card(scene)
        if tableau.phase == "last":
            if not tableau.playable(scene.view.hand):
                return _("None of your cards fits.")
            return ngettext(
                "Play {n} last card?",
                "Play up to {n} last cards.",
                tableau.last_cards,
            )
        if pair := _picked_pair(scene):
            return _("A pair! Tap wishing stone {n} to take it.", n=_stone_of(pair))
        if self.partners(scene) and not tableau.playable([card]):
            return _("Discard it, or add a second {n} for a pair.", n=NUMBER_ON[card])
        if self.partners(scene):
            return _("Play it, discard it, or add a second {n} for a pair.", n=NUMBER_ON[card])
        return super().prompt(scene)

    def note(self, scene: CardGame) -> str:
        card, warns = self.picked_card(scene), scene.settings.is_on("ending")
        if scene.tableau.phase == "draw":
            is_last = warns and scene.tableau.deck_size == 1
            return _("The deck’s last card begins the last round.") if is_last else ""
        if _picked_pair(scene):
            return _("You discard both cards, and draw two.")
        if (play := f"play {card}") in scene.legal and _leads_to(scene, play, "close"):
            if warns and _leads_to(scene, play, "stop"):
                return _("It closes the fifth row, and the last round begins.")
            return _("It closes your row: no more numbers will fit.")
        return super().note(scene)

    def task(self, scene: CardGame, move: str) -> str:
        match move.split():
            case ["play", card, colour]:
                names = {"card": words.card_name(card), "colour": words.colour_name(colour)}
                return _("Drag {card} to your {colour} row.", **names)
            case ["play", card]:
                return _("Drag {card} to its row.", card=words.card_name(card))
            case ["pair", one, other]:
                names = {"one": words.card_name(one), "other": words.card_name(other)}
                return _("Tap {one} and {other}, then the lit wishing stone.", **names)
        return super().task(scene, move)

    def misdrop(self, scene: CardGame, kind: str, name: str) -> str:
        card, seat = self.picked_card(scene), scene.view.seat
        if _picked_pair(scene):
            return _("A pair goes to the wishing stone of its number.")
        if card and scene.tableau.phase == "last" and kind != "row":
            return _("In the last round, cards can only be played.")
        if card and kind == "stone":
            return _("A wishing stone takes two cards of its number. Tap both cards first.")
        if card and kind == "row" and name.split()[0] == str(seat) and card[0] in (GREY, name[-1]):
            move = f"play {card}" if name[-1] == card[0] else f"play {card} {name[-1]}"
            return scene.why_not(move) or super().misdrop(scene, "", "")
        return super().misdrop(scene, kind, name)

    def describe_board(self, scene: CardGame) -> list[str]:
        tableau, won = scene.tableau, sorted(circle.owners(scene.tableau))
        return [
            self.explain(scene, "goal", ""),
            _(
                "Wishing stones still to be won: {numbers}.",
                numbers=", ".join(map(str, tableau.free_stones)) or "–",
            ),
            *(_describe_stone(scene, number) for number in won),
            *(columns.describe_all(name, tableau, seat) for seat, name in enumerate(scene.names)),
            *self.describe_piles(scene),
        ]

    def explain(self, scene: CardGame, kind: str, name: str) -> str:
        tableau = scene.tableau
        if kind == "row":
            seat, colour = int(name.split()[0]), name[-1]
            row = columns.describe(
                colour, tableau.row(seat, colour), columns.points_of(tableau, seat).get(colour, 0)
            )
            rule = (
                _("Each card in the grey row scores 1.")
                if colour == GREY
                else self.explain(scene, "lengths", "")
            )
            return f"{row} {rule}"
        if kind == "stone":
            is_free = int(name) in tableau.free_stones
            rule = _("Discard two cards with this number to take it.") if is_free else ""
            return f"{_describe_stone(scene, int(name))} {rule}".strip()
        if kind == "goal" and tableau.stop:
            return _("In the last round, each player may play up to two cards. Nobody draws.")
        if kind == "goal":
            return _(
                "Closed rows, of all players: {n}. The fifth begins the last round.", n=tableau.closed_rows
            )
        if kind == "deck" or name == "deck":
            return ngettext(
                "{n} card is left in the deck. Drawing it begins the last round.",
                "{n} cards are left in the deck. Drawing the last one begins the last round.",
                tableau.deck_size,
            )
        return super().explain(scene, kind, name)


def _pair_chances(scene: CardGame) -> Lights:
    """Each wishing stone shows the chance of its best pair, until a card is picked."""
    marks: dict[str, Light] = {}
    for move, chance in scene.chances:
        if move.startswith("pair") and not scene.picks:
            marks.setdefault(f"{STONE}{_stone_of(move)}", Light("aim.marked", chance))
    return marks


def _picked_pair(scene: CardGame) -> str:
    """The move, if the picked cards make one."""
    pair = " ".join(["pair", *PACK.in_order(pick for pick in scene.picks if pick in PACK.copies)])
    return pair if pair in scene.legal else ""


def _stone_of(pair: str) -> int:
    return NUMBER_ON[hand.cards_in(pair)[0]]


def _leads_to(scene: CardGame, move: str, kind: str) -> bool:
    return any(event.kind == kind for event in scene.preview(move).events)


def _describe_stone(scene: CardGame, number: int) -> str:
    seat = circle.owners(scene.tableau).get(number)
    return circle.describe_stone(number, None if seat is None else scene.names[seat])


DRAWING = CardGameDrawing()
