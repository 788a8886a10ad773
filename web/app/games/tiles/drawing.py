"""The tile game's drawing."""

from app.games.kit import pieces, rows, scale, words
from app.games.kit.board import FIELD
from app.games.kit.drawing import Drawing
from app.games.kit.offers import Lights, Offer
from app.games.kit.scene import Scene
from app.games.tiles import rack, spread
from app.games.tiles.places import Spread
from app.platform.host import Effect
from app.platform.html import h
from app.platform.i18n import _, ngettext
from app.ui.regions import Region
from keltis_core.notation import CARD_ORDER, COLOUR_OF, NUMBER_OF
from keltis_core.rules.events import Event
from keltis_core.rules.tiles import TilesTableau

Tiles = Scene[TilesTableau]

SOME_TILES = h("span.some-laid", pieces.tile("g2"), pieces.tile("g5"), aria_hidden=True)


class TilesDrawing(Drawing[TilesTableau]):
    gestures = Spread

    def offers(self, scene: Tiles) -> list[Offer]:
        return [offer for move in scene.legal for offer in self._offers_of(scene, move)]

    def _offers_of(self, scene: Tiles, move: str) -> list[Offer]:
        tableau = scene.tableau
        if move == "flip":
            label = ngettext("Flip the last tile", "Flip one of {n}", tableau.face_down)
            return [Offer(move, label, spread.HEAP, key="f")]
        if move == "leave":
            style = "" if "keep" in scene.legal else "primary"
            return [Offer(move, _("Leave it"), key="l", style=style)]
        tile, gain = move.partition(" ")[2] or tableau.flipped[-1], scene.gain(move)
        row = f"row-{scene.view.seat}-{tile[0]}"
        if move != "keep":
            label = f"{_('Take {tile}', tile=_name(tableau, tile))} ({gain})"
            return [Offer(move, label, FIELD + tile, onto=row, badge=gain)]
        label = f"{_('Keep {tile}', tile=_name(tableau, tile))} ({gain})"
        return [
            Offer(move, _("Keep"), key="k", detail=gain, style="primary"),
            Offer(move, label, row, tile),
        ]

    def board(self, scene: Tiles, lights: Lights) -> list[Region]:
        return spread.regions(scene, lights)

    def tray(self, scene: Tiles, lights: Lights) -> list[Region]:
        tableau = scene.tableau
        return [Region("tray", scale.scales, (SOME_TILES, tableau.board))]

    def rows(self, scene: Tiles, seat: int) -> Region:
        inputs = seat, scene.tableau.rows[seat], scene.tableau.board, self.grown(scene, seat)
        return Region(f"rows-{seat}", rack.rows, inputs)

    def prompt(self, scene: Tiles) -> str:
        if scene.tableau.phase != "decide":
            return _("Flip any tile, or take a lit one.") if scene.moves("take") else _("Flip any tile.")
        if len(scene.view.legal_moves()) > 1:
            return _("Drag the tile to your row, or leave it.")
        return _("It does not fit.")

    def task(self, scene: Tiles, move: str) -> str:
        verb, _space, tile = move.partition(" ")
        if verb == "take":
            return _("Drag {tile} to your row, or tap it.", tile=words.card_name(tile))
        if verb == "keep":
            return _("Drag the tile to your row, or press Keep.")
        return _("Flip any tile.") if verb == "flip" else _("Leave the tile.")

    def is_easily_regretted(self, move: str) -> bool:
        return move == "leave"

    def face(self, tableau: TilesTableau, name: str) -> str:
        return tableau.board.faces.get(name, "")

    def place_of(self, event: Event) -> str:
        if event.kind in ("keep", "take"):
            return f"row-{event.seat}-{event.what[0]}"
        return FIELD + event.what if event.kind == "leave" else ""

    def effect(self, event: Event, tableau: TilesTableau, is_here: bool) -> Effect | None:
        if event.kind not in ("keep", "take"):
            return super().effect(event, tableau, is_here)
        tile = pieces.tile(event.what, self.face(tableau, event.what))
        return Effect(tile, FIELD + event.what, self.place_of(event))

    def note(self, scene: Tiles) -> str:
        tableau = scene.tableau
        if tableau.phase == "decide":
            return scene.why_not("keep") or _shut_out(scene, tableau.flipped[-1])
        if tableau.face_down == 1 and scene.settings.is_on("ending"):
            return _("The game ends with the turn that flips the last tile.")
        return ""

    def misdrop(self, scene: Tiles, kind: str, name: str) -> str:
        if scene.tableau.phase == "decide" and (refusal := scene.why_not("keep")):
            return refusal
        if kind == "row" and name.split()[0] != str(scene.view.seat):
            return _("That is another player’s row. You play to your own.")
        return _("A tile goes only to your row of its own colour.")

    def describe_board(self, scene: Tiles) -> list[str]:
        tableau = scene.tableau
        listed = "; ".join(
            _name(tableau, tile) for tile in sorted(tableau.face_up, key=CARD_ORDER.__getitem__)
        )
        return [
            spread.face_down(tableau.face_down),
            _("Face up: {tiles}.", tiles=listed or "–"),
            *map(rows.describe_all, scene.names, tableau.rows),
        ]

    def describe_hand(self, scene: Tiles) -> list[str]:
        tableau, seat = scene.tableau, scene.view.seat
        flipped = (
            _("Flipped: {tile}.", tile=_name(tableau, tableau.flipped[-1]))
            if tableau.phase == "decide"
            else ""
        )
        return [*filter(None, [flipped]), rows.describe_all(scene.names[seat], tableau.rows[seat])]

    def explain(self, scene: Tiles, kind: str, name: str) -> str:
        tableau = scene.tableau
        match kind:
            case "heap":
                ending = _("The game ends with the turn that flips the last tile.")
                return f"{spread.face_down(tableau.face_down)} {ending}"
            case "row":
                return f"{rows.explain(scene, name)} {self.explain(scene, 'lengths', '')}"
            case "tile":
                return _explain_tile(scene, name)
        return super().explain(scene, kind, name)


def _explain_tile(scene: Tiles, tile: str) -> str:
    parts = [words.sentence(_name(scene.tableau, tile)) + "."]
    if scene.tableau.board.faces.get(tile) == "clover":
        parts.append(_("Whoever lays it has another turn."))
    if "flip" in scene.legal:
        parts.append(scene.why_not(f"take {tile}") or _shut_out(scene, tile))
    return " ".join(parts)


def _name(tableau: TilesTableau, tile: str) -> str:
    return spread.name(tile, tableau.board.faces.get(tile))


def _shut_out(scene: Tiles, tile: str) -> str:
    tableau = scene.tableau
    row = tableau.rows[scene.view.seat][COLOUR_OF[tile]]
    if not scene.settings.is_on("shut_out") or not row:
        return ""
    to_be_had = {
        NUMBER_OF[other] for other in (*scene.view.unseen(), *tableau.face_up) if other[0] == tile[0]
    }
    return rows.shut_out_note(row, NUMBER_OF[tile], to_be_had)


DRAWING = TilesDrawing()
