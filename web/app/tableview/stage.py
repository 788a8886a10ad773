"""A game on a screen: the table's picture, from its flow.

Every screen that shows a table builds on this, and overrides the parts of the frame that it words itself.
"""

from collections.abc import Callable, Iterable
from typing import Any

from app.games import game_name
from app.games.kit.scene import Scene
from app.platform.html import Child, Html
from app.platform.i18n import _
from app.tableview import dialogs, final, layout, notices, results, scoring
from app.tableview.driver import Driver
from app.tableview.frame import Frame, Tool
from app.tableview.rules import RulesDialog
from app.ui.regions import Region
from app.ui.screen import Dialog


class Stage(Driver):
    # What a screen may put its own way

    def status(self) -> Child:
        """Words in place of the prompt to move."""
        return notices.status(self.flow, self.view)

    def buttons(self) -> Child:
        """Buttons in place of the moves'."""
        return notices.buttons(self.flow)

    def tray(self) -> Child:
        """Something in place of the hand."""
        return None

    def result(self) -> results.Result:
        return results.result_of(self.sitting)

    def menu(self) -> list[dialogs.Entry]:
        return dialogs.menu_entries(self.flow)

    def tools(self) -> list[Tool]:
        flow, seating, tools = self.flow, self.sitting.seating, []
        if self.app.settings.is_on("unseen") and seating.counting and self.view.has_unseen:
            sees = bool(flow.view.hand) or not self.view.has_hands
            tools.append(Tool("eye", _("Not yet seen"), "table_dialog", "unseen", "n", sees))
        if seating.allows_hints:
            tools.append(Tool("hint", _("Hint"), "hint", "", "h", bool(self.offered)))
        if seating.mode.has_undo:
            tools.append(Tool("undo", _("Undo"), "undo", "", "u", flow.may_undo))
        return [*tools, Tool("rules", _("Rules"), "table_dialog", "rules", "?")]

    def dialogs(self) -> dict[str, Callable[[], Dialog]]:
        app, flow = self.app, self.flow
        return {
            "menu": lambda: dialogs.MenuDialog(app, flow.game, self.menu),
            "unseen": lambda: dialogs.UnseenDialog(app, self.view, self.scene),
            "text": lambda: dialogs.TextDialog(app, self.view, self.scene),
            "resign": lambda: dialogs.ResignDialog(app, self.sitting),
            "rules": lambda: RulesDialog(app, flow.game.name, flow.game),
        }

    # The picture

    def scene(self) -> Scene[Any]:
        flow, history = self.flow, self.moments.seen(self.flow.game.history[-1:])
        return Scene(
            view=flow.view,
            names=self.sitting.names,
            settings=self.app.settings,
            legal=self.offered,
            picked=self.picked,
            events=history[-1].events if history else (),
            hint=self.hint[0],
            drawn=flow.drawn,
            colours=self.sitting.seating.figures,
            you=self.sitting.you,
            news=self.moments.news,
            veiled=self.moments.is_veiled,
            spread=self.moments.spread,
            pointed=self.log or (),
        )

    def frame(self, scene: Scene[Any]) -> Frame:
        flow, counted = self.flow, self.moments.counted
        return Frame(
            tag=notices.tag(self.sitting.seating),
            levels=self.sitting.seating.bots,
            to_move=flow.to_move,
            history=self.moments.seen(flow.game.history),
            tools=tuple(self.tools()),
            advice=self.hint[1],
            status=self.status(),
            buttons=self.buttons(),
            tray=self.tray(),
            final=final.render(self.view, scene, self.result(), counted) if flow.is_over else None,
            refusal=self.refusal,
            shows_log=self.log is not None,
        )

    def render(self) -> Html:
        return layout.render(self.flow.game.name, self.flow.is_over)

    def regions(self) -> Iterable[Region]:
        scene = self.scene()
        return layout.regions(self.view, scene, self.frame(scene))

    def title(self) -> str:
        name = game_name(self.flow.game.name)
        return _("Your turn · {game}", game=name) if self.flow.may_move else name

    def marks(self) -> dict[str, str]:
        return {"moves": str(self.flow.view.tableau.moves_played)}

    def focus_targets(self) -> list[str]:
        return [
            "[data-focus]",
            ".bar .choice:not(.narrow)",
            ".hand [data-pick]",
            ".light[data-move]",
            "[data-pick]",
            "[data-move]",
            "[data-park]",
        ]

    def explain(self, topic: str) -> str:
        kind, _space, name = topic.partition(" ")
        scene = self.scene()
        return scoring.summary(scene, int(name)) if kind == "score" else self.view.explain(scene, kind, name)

    # Actions

    def on_table_dialog(self, name: str) -> None:
        self.app.open_dialog(self.dialogs()[name]())

    def on_say(self, part: str) -> None:
        self.app.host.announce(" ".join(scoring.as_text(self.view, self.scene())[part]), is_private=True)
