from app.games.kit import pieces
from app.games.kit.drawing import Drawing
from app.games.kit.offers import Offer
from app.platform.html import join
from app.ui.regions import Region


class HighCardDrawing(Drawing):
    has_hands, has_unseen = True, False

    def offers(self, scene):
        return [Offer(move, move) for move in scene.legal]

    def tray(self, scene, lights):
        return [Region("tray", join, tuple(map(pieces.card, scene.view.hand)))]

    def rows(self, scene, seat):
        return Region(f"rows-{seat}", join, (scene.scores[seat],))

    def prompt(self, scene):
        return "Lay a card."

    def describe_board(self, scene):
        return [f"{scene.tableau.deck_size} cards are left."]

    def describe_hand(self, scene):
        return list(scene.view.hand)


DRAWING = HighCardDrawing()
