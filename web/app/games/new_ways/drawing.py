"""Neue Wege's drawing."""

from functools import lru_cache

from app.games.kit import board, card_board, paths, pieces, words
from app.games.kit.board import FIELD, Figure, Handle
from app.games.kit.cards import CardDrawing
from app.games.kit.drawing import value_table
from app.games.kit.offers import Light, Lights, Offer, asked_place
from app.games.kit.scene import Scene
from app.games.new_ways.moor import land_of, mist, way_on
from app.platform.html import Html, classes, h
from app.platform.i18n import _, ngettext
from app.ui.regions import Region
from app.ui.widgets import signed, spoken
from keltis_core.boards.new_ways import JOKER
from keltis_core.notation import COLOURS, INDEX
from keltis_core.rules.cards import GOAL_LIMIT
from keltis_core.rules.new_ways import SET_POINTS, SET_SIZE, SIZES, NewWaysTableau
from keltis_core.rules.rows import Row

NewWays = Scene[NewWaysTableau]


class NewWaysDrawing(CardDrawing[NewWaysTableau]):
    shares_ways = True

    def field_name(self, field: str) -> str:
        return words.place_name(field)

    def board(self, scene: NewWays, lights: Lights) -> list[Region]:
        tableau, land = scene.tableau, land_of(scene.tableau.board)
        card = self.picked_card(scene)
        steps = tableau.ways(card[0]) if f"play {card}" in scene.legal else list(map(_way, _narrowed(scene)))
        reach, here = _reach(scene), _picked_field(scene)
        aims = {FIELD + field: Light("aim", str(cards)) for field, cards in reach.items()}
        if asked := asked_place(scene):
            aims[asked] = Light("lit.chosen")
        piles = {
            name: f"heap {field.pile}{tableau.stone_piles[INDEX[field.pile]]}"
            for name, field in tableau.board.fields.items()
            if field.pile
        }
        tiles = tableau.tiles | piles
        lit = [step[1:] for step in steps] + _onward(scene, reach)
        near = {here, *(there for _here, there in lit)}
        return board.regions(
            land,
            scene,
            {**aims, **lights},
            figures=_figures(tableau),
            tiles=tiles,
            goal=(tableau.in_goal, GOAL_LIMIT),
            handles={} if card else _handles(scene),
            ways=[way_on(tableau.board, *way) for way in lit],
            veil=mist(tableau.board, here, near) if here else None,
            veiled=tiles.keys() - {there for _from, there in tableau.board.ways_from(here)} if here else (),
        )

    def rows(self, scene: NewWays, seat: int) -> Region:
        return card_board.rows_of(scene, seat, self.grown(scene, seat))

    def numbers_before(self, scene: NewWays, card: str) -> Row:
        return card_board.own_row(scene, card)

    def other_places(self, scene: NewWays, card: str) -> list[Offer]:
        if f"play {card}" not in scene.legal:
            return []
        play, name = f"play {card}", _("Play {card}", card=words.card_name(card))
        return [
            Offer(
                play,
                f"{name}; {_mover(move)}: {self.outcome(scene, play, move)}",
                FIELD + way[2],
                card,
                then=move,
                badge=scene.gain(play, move),
            )
            for way in scene.tableau.ways(card[0])
            for move in ["move " + " ".join(way)]
        ]

    def own_offers(self, scene: NewWays) -> list[Offer]:
        offers = [self._step(scene, move, place) for place, move in enumerate(_narrowed(scene), 1)]
        for move in [] if self.picked_card(scene) else scene.moves("unlay"):
            card = scene.preview(move).events[0].what
            label = _("Discard {card} from its row", card=words.card_name(card))
            offers.append(Offer(move, label, f"row-{scene.view.seat}-{card[0]}", onto=f"pile-{card[0]}"))
        if "skip" in scene.legal:
            offers.append(Offer("skip", _("Skip"), key="s", style="narrow"))
        return offers

    def _step(self, scene: NewWays, move: str, place: int) -> Offer:
        """A lit field; or a button, once a field has asked which figure is meant."""
        size, here, there = _way(move)
        if asked_place(scene):
            figure = pieces.figure(scene.colours[scene.view.seat], size)
            picture = figure, spoken(words.figure_name(size) + " ")
            return Offer(
                move, words.place_name(here), key=str(place), detail=scene.gain(move), picture=picture
            )
        label = f"{_mover(move)}: {self.outcome(scene, move)}"
        return Offer(move, label, FIELD + there, f"{size} {here}", badge=scene.gain(move))

    def stones(self, scene: NewWays, seat: int) -> Region:
        if not _shows_stones(scene, seat):
            return super().stones(scene, seat)
        return Region(f"purse-{seat}", _stone_sets, (seat, scene.tableau.stone_colours[seat]))

    def explain_stones(self, scene: NewWays, seat: int) -> str:
        rule = _(
            "Points by number of different colours: {table}. Three of one colour give {points} more.",
            table=value_table(scene.tableau.board.stones, first=0),
            points=SET_POINTS,
        )
        return f"{_held_stones(scene, seat)} {rule}"

    def play_detail(self, scene: NewWays, move: str) -> str:
        ways = scene.tableau.ways(move.partition(" ")[2][0])
        return ngettext("{n} possible move", "{n} possible moves", len(ways))

    def prompt(self, scene: NewWays) -> str:
        if asked_place(scene):
            return _("Which figure goes there?")
        match scene.tableau.phase:
            case "move":
                return _("Move one of your figures to a lit space.")
            case "clover":
                return _("Clover! Move any figure to a lit space, or skip.")
            case "discard":
                return _("Discard tile: discard a hand card or a row’s last card, or skip.")
        return super().prompt(scene)

    def note(self, scene: NewWays) -> str:
        if scene.tableau.phase != "card" or not _picked_field(scene):
            return super().note(scene)
        if not (reach := _reach(scene)):
            return _("No card in your hand moves this figure.")
        fields = scene.tableau.board.fields
        farthest = max(reach, key=lambda field: (fields[field].row, -reach[field]))
        return ngettext(
            "Your hand can take this figure as far as {field}, with {n} card.",
            "Your hand can take this figure as far as {field}, with {n} cards.",
            reach[farthest],
            field=words.place_name(farthest),
        )

    def misdrop(self, scene: NewWays, kind: str, name: str) -> str:
        if not (here := _picked_field(scene)):
            return super().misdrop(scene, kind, name)
        if scene.tableau.phase == "card":
            return _("A card moves the figure: drag the card to the space.")
        if kind != "field" or name == here:
            return super().misdrop(scene, kind, name)
        if name not in scene.tableau.board.fields[here].next:
            return _("No path leads from {field} straight to there.", field=words.place_name(here))
        return _("This card takes no figure to that space.")

    def picks_for(self, scene: NewWays, move: str) -> list[str]:
        if move.startswith("move"):
            return ["0:" + " ".join(_way(move)[:2])]
        return super().picks_for(scene, move)

    def describe_board(self, scene: NewWays) -> list[str]:
        return [
            *paths.describe_figures(scene.names, _figures(scene.tableau), self.field_name),
            *(f"{name}. {_held_stones(scene, seat)}" for seat, name in enumerate(scene.names)),
            *card_board.describe(scene),
            *self.describe_piles(scene),
            *(self.explain(scene, "field", name) for name in scene.tableau.board.fields),
        ]

    def explain(self, scene: NewWays, kind: str, name: str) -> str:
        if kind in card_board.TOPICS:
            return card_board.explain(scene, kind, name)
        if kind != "field":
            return super().explain(scene, kind, name)
        tableau, field = scene.tableau, scene.tableau.board.fields[name]
        onward = ", ".join(self._full_name(scene, there) for there in field.next)
        parts = [
            _(
                "{field} is worth {points}.",
                field=words.sentence(self._full_name(scene, name)),
                points=signed(tableau.board.row_value(field.row)),
            ),
            _("A card of any colour leads here.") if field.colour == JOKER else "",
            self._effect_of(tableau, name),
            _("Leads to {fields}.", fields=onward) if onward else "",
        ]
        return " ".join(filter(None, parts))

    def _effect_of(self, tableau: NewWaysTableau, name: str) -> str:
        if colour := tableau.board.fields[name].pile:
            return _(
                "Everyone who arrives takes a wishing stone ({colour}); {count} left.",
                colour=words.colour_name(colour),
                count=tableau.stone_piles[INDEX[colour]],
            )
        match tile := tableau.tiles.get(name, ""):
            case "clover":
                return _("Clover: you may move any of your figures one space, whatever its colour.")
            case "discard":
                return _("Discard tile: you may discard a hand card or the last card of one of your rows.")
        return card_board.explain_tile(tile)

    def _full_name(self, scene: NewWays, name: str) -> str:
        if not (colour := scene.tableau.board.fields[name].colour):
            return words.place_name(name)
        return f"{words.place_name(name)} ({_('joker') if colour == JOKER else words.colour_name(colour)})"


def _way(move: str) -> tuple[str, str, str]:
    _verb, size, here, there = move.split()
    return size, here, there


def _mover(move: str) -> str:
    size, here, _there = _way(move)
    return words.sentence(f"{words.figure_name(size)} ({words.place_name(here)})")


def _narrowed(scene: NewWays) -> list[str]:
    """The steps on offer: only the picked figure's, or those to the field that asks, or else all."""
    moves, asked = scene.moves("move"), asked_place(scene).removeprefix(FIELD)
    return [
        move for move in moves if " ".join(_way(move)[:2]) in scene.picks or _way(move)[2] == asked
    ] or moves


def _picked_field(scene: NewWays) -> str:
    """Where the picked figure stands."""
    return next((pick.partition(" ")[2] for pick in scene.picks if pick.startswith(SIZES)), "")


def _handles(scene: NewWays) -> dict[Figure, Handle]:
    """The figures that can move now; or, before a card is played, all that have a way ahead."""
    is_planning = scene.tableau.phase == "card" and bool(scene.legal)
    steps = scene.tableau.ways() if is_planning else map(_way, scene.moves("move"))
    figures = {Figure(scene.view.seat, size, here): words.place_name(here) for size, here, _there in steps}
    handles = board.handles(scene, figures, is_needed=not is_planning)
    if is_planning or asked_place(scene):
        return handles
    return {figure: handle._replace(key=str(key)) for key, (figure, handle) in enumerate(handles.items(), 1)}


def _reach(scene: NewWays) -> dict[str, int]:
    """The fields that the hand could take the picked figure to, each with the fewest cards that it needs."""
    if not (here := _picked_field(scene)):
        return {}
    starts = [here] if scene.tableau.phase == "card" else [_way(move)[2] for move in _narrowed(scene)]
    return scene.tableau.reach(starts, scene.view.hand)


def _onward(scene: NewWays, reach: dict[str, int]) -> list[tuple[str, str]]:
    """The ways that lead to the fields within reach by the fewest cards."""
    cards = reach | ({_picked_field(scene): 0} if reach and scene.tableau.phase == "card" else {})
    fields = scene.tableau.board.fields
    return [(here, on) for here in cards for on in fields[here].next if cards.get(on) == cards[here] + 1]


def _figures(tableau: NewWaysTableau) -> list[Figure]:
    return _all_figures(tableau.figures)


@lru_cache(maxsize=2)
def _all_figures(fields: tuple[tuple[str, ...], ...]) -> list[Figure]:
    return [
        Figure(seat, size, field)
        for seat, own in enumerate(fields)
        for size, field in zip(SIZES, own, strict=True)
    ]


def _stone_sets(seat: int, counts: tuple[int, ...]) -> Html:
    """Three sockets a colour, which fill up."""
    sets = (
        h(
            f"span.c-{colour}{classes(set=count >= SET_SIZE, none=not count)}",
            [pieces.stone(colour)] * min(count, SET_SIZE),
            [h("i")] * (SET_SIZE - count),
            data_count=count,
        )
        for colour, count in zip(COLOURS, counts, strict=True)
    )
    label = f"{_('Wishing stones:')} {_listed(counts) or 0}."
    return h(
        "span.stone-sets", sets, id=f"stones-{seat}", data_tip=f"stones {seat}", role="img", aria_label=label
    )


def _listed(counts: tuple[int, ...]) -> str:
    held = zip(COLOURS, counts, strict=True)
    return ", ".join(f"{count} {words.colour_name(colour)}" for colour, count in held if count)


def _shows_stones(scene: NewWays, seat: int) -> bool:
    is_own = seat == scene.view.seat and bool(scene.view.hand)
    return is_own or scene.settings.is_on("rival_stones") or bool(scene.tableau.ending)


def _held_stones(scene: NewWays, seat: int) -> str:
    listed = _listed(scene.tableau.stone_colours[seat])
    shown = listed if listed and _shows_stones(scene, seat) else scene.tableau.stones[seat]
    return f"{_('Wishing stones:')} {shown}."


DRAWING = NewWaysDrawing()
