"""A screen that has a table, and shows it."""

from collections.abc import Iterable

from app.games import game_name
from app.platform.html import Html
from app.platform.i18n import _
from app.play.game import saves
from app.table import layout, scoring
from app.table.input import TableInput
from app.table.table import Table
from app.ui.regions import Region
from app.ui.screen import Screen


class TableScreen(Screen):
    table: Table
    style = "at-table"

    def parts(self) -> Iterable[object]:
        return self.table, TableInput(self.table), self.table.gestures

    def opened(self) -> None:
        if self.table.active.note_shown():
            self.app.toast(
                _(
                    "This shows what is to come in a game that you are still playing. "
                    "A win there no longer counts."
                )
            )
        self.table.open()

    def storage_changed(self, key: str) -> None:
        if key == saves.PREFIX + self.table.active.info.id:
            self.table.follow_other_tab()

    def title(self) -> str:
        name = game_name(self.table.flow.game.name)
        return _("Your turn · {game}", game=name) if self.table.flow.may_move else name

    def render(self) -> Html:
        return layout.render(self.table.flow.game.name, self.table.flow.is_over)

    def regions(self) -> Iterable[Region]:
        return layout.regions(self.table.drawing, self.table.scene(), self.table.frame())

    def regions_after_pick(self, token: str) -> Iterable[Region]:
        if self.table.policy.allows_pick:  # it may refuse, and say why
            return ()
        with self.table.supposing_pick(token):
            return list(self.regions())

    def page_data(self) -> dict[str, str]:
        return {"moves": str(self.table.flow.view.tableau.moves_played)}

    def focus_targets(self) -> list[str]:
        choices = [".bar .choice:not(.narrow)", ".hand [data-pick]", ".light[data-move]"]
        return ["[data-focus]", *choices, "[data-pick]", "[data-move]", "[data-park]"]

    def explain(self, topic: str) -> str:
        (kind, _space, name), scene = topic.partition(" "), self.table.scene()
        if kind == "score":
            return scoring.summary(scene, int(name))
        return self.table.drawing.explain(scene, kind, name)
