"""The base game's drawing."""

from functools import lru_cache

from app.games.kit import board, card_board, land, paths, pieces, words
from app.games.kit.board import FIELD, Figure
from app.games.kit.cards import CardDrawing
from app.games.kit.offers import Light, Lights, Offer
from app.games.kit.scene import Scene
from app.platform.i18n import _
from app.ui.regions import Region
from keltis_core.boards.base import BaseBoard
from keltis_core.notation import COLOURS, START
from keltis_core.rules.base import BaseTableau
from keltis_core.rules.cards import GOAL_LIMIT
from keltis_core.rules.rows import Row

# What stands in the meadow: between which two paths, and how far up.
MEADOW = (
    ("bush", 0.5, 1.5),
    ("sheep", 2.5, 2.45),
    ("flowers", 3.5, 1.4),
    ("tree", 1.5, 3.5),
    ("bush", 3.5, 4.5),
    ("flowers", 0.5, 4.5),
    ("sheep", 0.5, 5.45),
    ("tree", 2.5, 5.5),
    ("flowers", 1.5, 1.5),
    ("menhir", 0.5, 7.5),
    ("menhir", 3.5, 7.5),
    ("menhir", 1.5, 8.5),
    ("menhir", 2.5, 8.5),
)


@land.per_board
def _land(layout: BaseBoard) -> land.Land:
    things = ((name, paths.winding(lane, row), row) for name, lane, row in MEADOW)
    scenery = land.horizon("hills", "dolmen"), land.decor(things)
    plaque = land.scale(pieces.stone(), layout.stones)
    return land.Land(layout.rows, paths.cells(layout.spots), paths.WAYS, plaque, scenery)


class BaseDrawing(CardDrawing[BaseTableau]):
    def board(self, scene: Scene[BaseTableau], lights: Lights) -> list[Region]:
        tableau = scene.tableau
        walks = [scene.preview(move).events[0] for move in scene.moves("enter") + scene.moves("step")]
        movers = {
            Figure(walk.seat, walk.what, walk.origin): (
                words.place_name(START) if walk.origin == START else self.field_name(walk.origin)
            )
            for walk in walks
        }
        aim = {_entrance(tableau): Light("aim")} if scene.moves("enter") else {}
        return board.regions(
            _land(tableau.board),
            scene,
            {**aim, **lights},
            figures=_figures(tableau),
            tiles=tableau.tiles,
            goal=(tableau.in_goal, GOAL_LIMIT),
            handles=board.handles(scene, movers),
        )

    def rows(self, scene: Scene[BaseTableau], seat: int) -> Region:
        return card_board.rows_of(scene, seat, self.grown(scene, seat))

    def numbers_before(self, scene: Scene[BaseTableau], card: str) -> Row:
        return card_board.own_row(scene, card)

    def other_places(self, scene: Scene[BaseTableau], card: str) -> list[Offer]:
        if (play := f"play {card}") not in scene.legal:
            return []
        preview = scene.preview(play)
        label = f"{_('Play {card}', card=words.card_name(card))}: {self.play_detail(scene, play)}"
        if preview.next_phase == "enter":
            return [Offer(play, label, f"{FIELD}{card[0]}1", card)]
        walks = (event for event in preview.events if event.kind == "walk")
        return [Offer(play, label, FIELD + walk.to, card, badge=scene.gain(play)) for walk in walks]

    def own_offers(self, scene: Scene[BaseTableau]) -> list[Offer]:
        offers = paths.landings(self, scene, scene.moves("step"))
        for move in scene.moves("enter"):
            size, gain = move.partition(" ")[2], scene.gain(move)
            picture = pieces.figure(scene.colours[scene.view.seat], size)
            label = _("Large") if size == "large" else _("Small")
            offers.append(Offer(move, label, key=size[0], detail=gain, picture=picture))
            if (piece := f"{size} {START}") in scene.picks:
                label = _("Move {outcome}", outcome=self.outcome(scene, move))
                offers.append(Offer(move, label, _entrance(scene.tableau), piece, badge=gain))
        return offers

    def play_detail(self, scene: Scene[BaseTableau], move: str) -> str:
        if scene.preview(move).next_phase == "enter":
            return _("starts this path")
        if outcome := self.outcome(scene, move):
            return outcome
        return _("moves another figure") if scene.preview(move).next_phase == "step" else _("moves no figure")

    def prompt(self, scene: Scene[BaseTableau]) -> str:
        if scene.tableau.phase == "enter":
            return _("Which figure takes this path? The large one counts double.")
        if scene.tableau.phase == "step":
            return _("A free step! Choose a lit space.")
        return super().prompt(scene)

    def task(self, scene: Scene[BaseTableau], move: str) -> str:
        if move.startswith("enter"):
            return _("Choose the large figure.") if move == "enter large" else _("Choose a small figure.")
        return super().task(scene, move)

    def describe_board(self, scene: Scene[BaseTableau]) -> list[str]:
        return [
            *paths.describe_figures(scene.names, _figures(scene.tableau), self.field_name),
            *paths.describe_tiles(lambda field: scene.tableau.tiles.get(field, "")),
            *card_board.describe(scene),
            *self.describe_piles(scene),
        ]

    def explain(self, scene: Scene[BaseTableau], kind: str, name: str) -> str:
        if kind in card_board.TOPICS:
            return card_board.explain(scene, kind, name)
        if kind != "field":
            return super().explain(scene, kind, name)
        tile = scene.tableau.tiles.get(name, "")
        if tile == "clover":
            effect = _("Clover: whoever arrives here moves any one of their figures one space on.")
        else:
            effect = card_board.explain_tile(tile)
        return f"{paths.describe_field(scene, name)} {effect}"


def _entrance(tableau: BaseTableau) -> str:
    return f"{FIELD}{COLOURS[tableau.entering]}1"


def _figures(tableau: BaseTableau) -> list[Figure]:
    return [
        figure
        for seat, (steps, large) in enumerate(zip(tableau.steps, tableau.large, strict=True))
        for figure in _own_figures(seat, steps, large, tuple(tableau.waiting(seat)))
    ]


@lru_cache(maxsize=16)
def _own_figures(
    seat: int, steps: tuple[int, ...], large: int | None, waiting: tuple[str, ...]
) -> list[Figure]:
    return [*paths.on_paths(seat, steps, large), *(Figure(seat, size, START) for size in waiting)]


DRAWING = BaseDrawing()
