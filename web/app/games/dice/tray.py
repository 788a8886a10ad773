"""The dice tray: a cup to throw with, and five dice that tumble out of it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from app.games.kit import pieces, words
from app.games.kit.offers import Light, Lights, glow
from app.games.kit.scene import Scene, picker
from app.platform.html import Child, Html, classes, h
from app.platform.i18n import _, language
from app.ui.regions import Region, slot
from app.ui.widgets import icon
from keltis_core.notation import FACES, sort_faces
from keltis_core.rules.dice import DICE_FOR_STONE, DiceTableau, without

CUP = "cup-place"


class _Die(NamedTuple):
    face: str
    roll: int  # the number of the move that rolled it, if it has just been rolled; else -1
    shift: int  # how many places to the right it lay before the others were rerolled
    may_reroll: bool
    may_move: bool
    is_picked: bool
    is_idle: bool  # it can move no piece


def regions(scene: Scene[DiceTableau], lights: Lights) -> list[Region]:
    is_late = any(event.kind == "walk" for event in scene.events) and not scene.legal
    return [
        Region("tray", _tray),
        Region(CUP, _cup, (scene.gestures.may_throw, lights.get(CUP))),
        Region("hand", _dice, ([] if scene.gestures.holds_back else _lying(scene), is_late)),
    ]


def _tray() -> Html:
    dice = slot("div.dice", "hand", role="group", aria_label=_("Dice"), data_tip="dice")
    return h("div.dice-tray", slot("div.cup-place", CUP, data_tip="cup"), dice)


def _cup(may_throw: bool, light: Light | None) -> Child:
    cup = icon("cup", "cup")
    if not may_throw:
        return cup, glow(light, data_tip="cup")
    return h(
        "button.throw",
        cup,
        h("span", _("Throw the dice")),
        type="button",
        id="throw",
        data_pick="next",
        data_action="throw",
        data_focus=True,
        aria_keyshortcuts="r",
    )


def _lying(scene: Scene[DiceTableau]) -> list[_Die]:
    tableau, dice = scene.tableau, scene.tableau.dice
    roll = next((event for event in scene.events if event.kind == "roll"), None)
    fresh = roll.what if roll else "" if tableau.moves_played else dice
    before = sort_faces(without(dice, fresh) + roll.origin) if roll and roll.origin else dice
    may_reroll, useful = bool(scene.moves("reroll")), {move[-1] for move in scene.moves("move")}
    if dice.count("s") >= DICE_FOR_STONE:
        useful.add("s")
    lying = []
    for place, face in enumerate(dice):
        is_fresh = dice[place:].count(face) <= fresh.count(face)
        lying.append(
            _Die(
                face,
                tableau.moves_played if is_fresh else -1,
                0 if is_fresh else before.index(face) - dice.index(face),
                may_reroll,
                face in useful and face != "s",
                f"{place}:{face}" in scene.picked,
                bool(scene.legal) and not may_reroll and face not in useful,
            )
        )
    return lying


def _dice(lying: Sequence[_Die], is_late: bool) -> list[Html]:
    """With `is_late` they wait for a figure to finish its walk."""
    return [_die(place, die, is_late and die.roll >= 0, language()) for place, die in enumerate(lying)]


@lru_cache(maxsize=64)
def _die(place: int, die: _Die, is_late: bool, _language: str) -> Html:
    picture = pieces.die(die.face)
    if die.roll >= 0:
        # Three more sides of the cube, which show only while it tumbles.
        sides = (h(f"i.c-{FACES[(FACES.index(die.face) + n) % len(FACES)]}") for n in (1, 2, 4))
        cube = h("span.cube", picture, sides)
        picture = h(f"span.tumbles{classes(late=is_late)}", cube, id=f"roll-{die.roll}-{place}")
    elif die.shift:
        picture = h("span.shifts", picture, style=f"--shift:{die.shift}")
    shared = {"id": f"die-{place}", "aria_label": words.faces_name(die.face), "style": f"--n:{place}"}
    if not (die.may_reroll or die.may_move):
        return h(f"span.die-place{classes(idle=die.is_idle)}", picture, role="img", **shared)
    control = picker(die.face, place, die.is_picked, str(place + 1) if die.may_reroll else None)
    return h("button.die-place", picture, data_drag=True, **shared, **control)
