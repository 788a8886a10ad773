"""The actions of a table that change no game: picking, dropping, the log and the dialogs."""

from app.games.kit.offers import ASKING
from app.table import dialogs, scoring
from app.table.rules import RulesDialog
from app.table.table import Table
from app.table.take_over import TakeOverDialog


class TableInput:
    def __init__(self, table: Table) -> None:
        self.table, self.app = table, table.app

    def on_pick(self, token: str) -> None:
        table = self.table
        if table.policy.allows_pick and not table.policy.allows_pick(token):
            return
        table.pick(token)
        if token in table.picked and not table.drawing.picks_several(table.flow.view.tableau, token):
            self.app.focus(
                ".light.foremost", ".light[data-takes]", ".bar .choice:not(.narrow)", "[aria-pressed=true]"
            )

    def on_place(self, place: str) -> None:
        """Make the moves that are offered there. Of several offers, what they share; then ask which."""
        table, scene = self.table, self.table.scene()
        here = [offer for offer in table.drawing.offers(scene) if offer.place == place] if scene.legal else []
        if len({offer.move for offer in here}) == 1:
            table.play(here[0].move, here[0].then if len(here) == 1 else "")
        if len(here) > 1:
            table.picked = [f"{ASKING}:{place}"]
            self.app.focus(".bar [data-move]")

    def on_misdrop(self, topic: str) -> None:
        if self.table.flow.offered:
            kind, _space, name = topic.partition(" ")
            self.table.refusal = self.table.drawing.misdrop(self.table.scene(), kind, name)

    def on_escape(self, _value: str) -> None:
        self.table.picked, self.table.refusal, self.table.log = [], "", None
        self.table.shows_unseen = False

    def on_unseen(self, _value: str) -> None:
        self.table.shows_unseen = not self.table.shows_unseen
        self.app.focus("#unseen", "#eye")

    def on_log(self, _value: str) -> None:
        self.app.close_dialog()
        self.table.log = () if self.table.log is None else None
        self.app.focus("#close-log", "#open-log", "#log")

    def on_point(self, places: str) -> None:
        pointed = tuple(places.split(","))
        self.table.log = () if pointed == self.table.log else pointed

    def on_say(self, part: str) -> None:
        lines = scoring.as_text(self.table.drawing, self.table.scene())[part]
        self.app.host.announce(" ".join(lines), is_private=True)

    def on_table_dialog(self, name: str) -> None:
        app, table, flow = self.app, self.table, self.table.flow
        makers = {
            "menu": lambda: dialogs.MenuDialog(
                app, flow.game, lambda: table.policy.menu(dialogs.menu_entries(table.flow))
            ),
            "text": lambda: dialogs.TextDialog(app, table.drawing, table.scene),
            "resign": lambda: dialogs.ResignDialog(app, table.active),
            "rules": lambda: RulesDialog(app, flow.game.name, flow.game),
            "take_over": lambda: TakeOverDialog(app, table.active, len(flow.game.history)),
            **table.policy.dialogs,
        }
        app.open_dialog(makers[name]())
