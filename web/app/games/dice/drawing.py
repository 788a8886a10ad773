"""The dice game's drawing."""

from functools import lru_cache

from app.games.dice import coast, tray
from app.games.dice.coast import token_at
from app.games.dice.cup import Cup
from app.games.kit import board, paths, pieces, scale, words
from app.games.kit.board import FIELD, Figure
from app.games.kit.drawing import Drawing
from app.games.kit.offers import Light, Lights, Offer
from app.games.kit.scene import Scene
from app.platform.html import Child, Html, classes, h, join
from app.platform.i18n import _, language, ngettext
from app.ui.regions import Region
from app.ui.widgets import signed, spoken
from keltis_core.boards.dice import DICE, DiceBoard
from keltis_core.notation import COLOURS, FACES, INDEX, START, sort_faces
from keltis_core.rules.dice import DICE_FOR_STONE, PIECES, DiceTableau, chance_of_at_least, without

Dice = Scene[DiceTableau]


class DiceDrawing(Drawing[DiceTableau]):
    has_unseen = False
    gestures = Cup

    def picks_several(self, tableau: DiceTableau, token: str) -> bool:
        return tableau.phase == "roll" and token.partition(":")[2] in FACES

    def offers(self, scene: Dice) -> list[Offer]:
        if scene.tableau.phase == "roll":
            return self._roll_offers(scene)
        offers = [self._landing(scene, move) for move in scene.legal if move != "skip"]
        offers = [offer for offer in offers if offer.piece in scene.picks] or offers
        if "skip" in scene.legal:
            offers.append(Offer("skip", _("Skip"), key="s", style="narrow" if offers else "primary"))
        return offers

    def _roll_offers(self, scene: Dice) -> list[Offer]:
        faces, offers = _picked_faces(scene), []
        if (reroll := f"reroll {faces}") in scene.legal:
            label = ngettext("Reroll {n} die", "Reroll {n} dice", len(faces))
            offers.append(Offer(reroll, label, key="r", style="primary"))
            offers.append(Offer(reroll, label, tray.CUP, faces[0]))
        elif marked := next((move for move, _chance in scene.chances if move.startswith("reroll")), ""):
            dice = marked.split()[1]  # the coach's best reroll has its button before any die is picked
            shown = h(
                "span.logged-dice", map(pieces.die, dice), role="img", aria_label=words.faces_name(dice)
            )
            offers.append(Offer(marked, _("Reroll"), detail=shown))
        if "keep" not in scene.legal:
            return offers
        detail = None if faces else self.outcome(scene, "keep")
        offers.append(
            Offer("keep", _("Keep all"), key="k", detail=detail, style="narrow" if faces else "primary")
        )
        if scene.moves("reroll") and len(faces) <= 1:  # one die may be on its way to its field
            colours = (colour for colour in faces or COLOURS if _can_move(scene.tableau, colour))
            landings = [self._landing(scene, "keep", f"move {colour}") for colour in colours]
            offers += [offer for offer in landings if offer.piece in scene.picks] or landings
        return offers

    def _landing(self, scene: Dice, move: str, then: str = "") -> Offer:
        """The field that a piece, or a die of its colour, is carried to."""
        walk, colour = scene.preview(move, then).events[0], (then or move)[-1]
        label = _("Move {outcome}", outcome=self.outcome(scene, move, then))
        return Offer(
            move,
            f"{_('Keep all')}. {label}" if then else label,
            FIELD + walk.to,
            colour if colour in scene.picks else f"small {walk.origin}",
            then=then,
            key="" if then else str(INDEX[colour] + 1),
            badge=scene.gain(move, then),
        )

    def board(self, scene: Dice, lights: Lights) -> list[Region]:
        tableau, seat = scene.tableau, scene.view.seat
        if _picked_faces(scene) and tableau.phase == "roll":
            carried = {place: light._replace(style="on-drag") for place, light in lights.items()}
            lights = _aims(scene) | carried
        places = (f"{colour}{row}" if row else START for colour, row in _movers(scene))
        movers = {
            Figure(seat, "small", field): words.place_name(field)
            if field == START
            else self.field_name(field)
            for field in places
        }
        return board.regions(
            coast.land_of(tableau.board),
            scene,
            lights,
            figures=_figures(tableau),
            tiles=coast.tokens(tableau.board),
            goal=(tableau.in_goal, tableau.goal_limit),
            handles=board.handles(scene, movers),
        )

    def tray(self, scene: Dice, lights: Lights) -> list[Region]:
        return tray.regions(scene, lights)

    def rows(self, scene: Dice, seat: int) -> Region:
        tableau = scene.tableau
        return Region(
            f"rows-{seat}", _holdings, (seat, tableau.steps[seat], tableau.stones[seat], tableau.board)
        )

    def latest(self, scene: Dice, seat: int) -> Html | None:
        if seat in (scene.tableau.to_move, scene.view.seat):
            return None
        dice = ""
        for event in scene.news:
            if event.seat == seat and event.kind == "roll":
                kept = without(dice, event.origin) if dice and event.origin else ""
                dice = sort_faces(kept + event.what) if len(kept + event.what) == DICE else ""
        return _rolled(dice, language()) if dice else None

    def prompt(self, scene: Dice) -> str:
        if scene.gestures.holds_back:
            return _("Throw the dice.")
        if scene.tableau.phase == "roll":
            if not _picked_faces(scene):
                return _("Tap dice to reroll them once, or keep all and move.")
            return (
                _("Odds, at least:") if scene.settings.is_on("odds") else _("Tap more dice, or reroll these.")
            )
        if len(scene.view.legal_moves()) == 1:
            return _("No figure can move.")
        if scene.tableau.phase == "step":
            return _("Clover! Step onto a lit space, or skip.")
        return _("Move a figure to a lit space, or skip.")

    def task(self, scene: Dice, move: str) -> str:
        verb, _space, faces = move.partition(" ")
        if verb == "reroll":
            return _("Tap {faces}, then reroll.", faces=words.faces_name(faces))
        return (
            _("Keep all dice.")
            if verb == "keep"
            else _("Drag your figure to the lit space, or tap the space.")
        )

    def note(self, scene: Dice) -> str:
        tableau = scene.tableau
        if tableau.phase == "roll":
            return _odds(scene) if _picked_faces(scene) and scene.settings.is_on("odds") else ""
        tried = [colour for colour in COLOURS if tableau.phase == "step" or colour in tableau.dice]
        if len(scene.legal) > 1:  # the other obstacles are plain to see
            errors = ((colour, scene.view.why_not(f"{tableau.phase} {colour}")) for colour in tried)
            tried = [colour for colour, error in errors if error and error.code == "forbidden_field"]
        return scene.why_not(f"{tableau.phase} {tried[0]}") if tried else ""

    def misdrop(self, scene: Dice, kind: str, name: str) -> str:
        tableau, faces = scene.tableau, _picked_faces(scene)
        if kind == "cup":
            return _("Only dice go into the cup.") if not faces else _("You may reroll only once.")
        if kind != "field" or not scene.picks:
            return super().misdrop(scene, kind, name)
        if tableau.phase == "roll" and (len(faces) > 1 or faces == "s"):
            return _("Drop dice into the cup to reroll them.")
        own = faces or scene.picks[0].partition(" ")[2].removeprefix(START)[:1]
        if own and own != name[0]:
            return _("A figure stays on its path, and moves by the dice of that colour.")
        return scene.why_not(f"{tableau.phase} {name[0]}") * (tableau.phase != "roll") or (
            _("A clover gives one step.")
            if tableau.phase == "step"
            else _("A figure moves exactly as many spaces as dice show its colour.")
        )

    def picks_for(self, scene: Dice, move: str) -> list[str]:
        dice, faces = scene.tableau.dice, move.removeprefix("reroll ") if move.startswith("reroll") else ""
        return [
            f"{place}:{face}"
            for place, face in enumerate(dice)
            if dice[:place].count(face) < faces.count(face)
        ]

    def describe_board(self, scene: Dice) -> list[str]:
        return [
            _("Figures in the end zone: {n}.", n=scene.tableau.in_goal),
            *paths.describe_figures(scene.names, _figures(scene.tableau), self.field_name),
            *paths.describe_tiles(lambda field: token_at(scene.tableau.board, field)),
        ]

    def describe_hand(self, scene: Dice) -> list[str]:
        if scene.gestures.holds_back:
            return [_("The dice are still in the cup.")]
        return [_("Dice: {faces}.", faces=words.faces_name(scene.tableau.dice))]

    def explain(self, scene: Dice, kind: str, name: str) -> str:
        match kind:
            case "goal":
                also = _("It also ends when all four of one player’s are there.")
                return f"{board.explain(scene, kind, name)} {also}"
            case "value":
                return board.explain(scene, kind, name)
            case "dice":
                return self.describe_hand(scene)[0]
            case "cup":
                return _("Drop dice into the cup to reroll them.")
            case "field":
                return f"{paths.describe_field(scene, name)} {_effect(scene.tableau, name)}"
        return super().explain(scene, kind, name)


def _effect(tableau: DiceTableau, field: str) -> str:
    return {
        "clover": _("Clover: stop here, and you may move any figure one space or enter a new one."),
        "stone": _("Stop here to take a wishing stone; {count} left.", count=tableau.stones_left),
        "leprechaun": _("Leprechaun: stop here for another whole turn."),
        "forbidden": _("Forbidden: a figure may pass, but never stop here."),
    }.get(token_at(tableau.board, field), "")


@lru_cache(maxsize=8)
def _rolled(dice: str, _language: str) -> Html:
    label = _("Dice: {faces}.", faces=words.faces_name(dice))
    return h("span.logged-dice.rolled", map(pieces.die, dice), role="img", aria_label=label)


def _holdings(seat: int, steps: tuple[int, ...], count: int, layout: DiceBoard) -> Child:
    """What each of a player's pieces is worth, and their wishing stones on the scale."""
    worths = (
        h(
            f"span.c-{colour}{classes(waits=not row)}",
            pieces.symbol(colour),
            h("b", signed(layout.row_value(row))) if row else None,
        )
        for colour, row in zip(COLOURS, steps, strict=True)
    )
    track = scale.track(layout.stones, 0, count, pieces.stone(), data_tip=f"stones {seat}")
    return h("div.holdings", h("div.worths", worths, aria_hidden=True), track)


def _figures(tableau: DiceTableau) -> list[Figure]:
    return [figure for seat, steps in enumerate(tableau.steps) for figure in _own_figures(seat, steps)]


@lru_cache(maxsize=16)
def _own_figures(seat: int, steps: tuple[int, ...]) -> list[Figure]:
    under_way = paths.on_paths(seat, steps)
    return under_way + [Figure(seat, "small", START)] * (PIECES - len(under_way))


def _can_move(tableau: DiceTableau, colour: str) -> bool:
    return colour in INDEX and not tableau.obstacle(INDEX[colour], tableau.dice.count(colour))


def _movers(scene: Dice) -> list[tuple[str, int]]:
    """The colours that the viewer can move in, each with the row that its piece stands in."""
    tableau = scene.tableau
    if "keep" in scene.legal and scene.moves("reroll"):
        colours = [colour for colour in COLOURS if _can_move(tableau, colour)]
    else:
        colours = [move[-1] for move in scene.moves("move") + scene.moves("step")]
    return [(colour, tableau.steps[scene.view.seat][INDEX[colour]]) for colour in colours]


def _picked_faces(scene: Dice) -> str:
    return sort_faces("".join(pick for pick in scene.picks if pick in FACES))


def _aims(scene: Dice) -> dict[str, Light]:
    """Before the reroll: where the dice that stay would lead."""
    tableau, kept = scene.tableau, without(scene.tableau.dice, _picked_faces(scene))
    return {
        f"{FIELD}{colour}{tableau.landing(INDEX[colour], kept.count(colour))}": Light("aim")
        for colour in COLOURS
        if not tableau.obstacle(INDEX[colour], kept.count(colour))
    }


def _odds(scene: Dice) -> Html:
    """The aid: the chance of one more die in each colour that stays, and of a wishing stone."""
    faces = _picked_faces(scene)
    kept = without(scene.tableau.dice, faces)
    wanted = {face: kept.count(face) + 1 for face in FACES if face in kept} | {"s": DICE_FOR_STONE}
    return join(
        h(
            "span.odds",
            f"{count}×",
            pieces.stone() if face == "s" else pieces.symbol(face),
            spoken(words.faces_name(face)),
            h("b", f"{chance:.0%} "),
        )
        for face, count in wanted.items()
        if (chance := chance_of_at_least(count - kept.count(face), len(faces)))
    )


DRAWING = DiceDrawing()
