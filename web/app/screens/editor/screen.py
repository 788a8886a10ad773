"""The board editor's screen."""

import json
from functools import partial
from typing import NamedTuple

from app.games import ENTRIES, canvas_of, games_with, rules_of
from app.games.kit import words
from app.games.kit.canvas import Canvas
from app.games.tabs import game_tabs
from app.platform.html import Child, Html, h
from app.platform.i18n import _, isolated
from app.play.boards import own_boards
from app.play.boards.draft import PREFIX, SAVED, Draft, DraftEditor
from app.play.library.transfer import file_name
from app.play.start import setup
from app.screens.editor import tables
from app.ui.screen import Screen, Shell
from app.ui.widgets import button, field, file_button, icon, icon_button, page, select
from keltis_core import KeltisError, checks
from keltis_core.boards import current
from keltis_core.files import read_json
from keltis_core.record import parse_board

KEY = "editor"


class Refused(NamedTuple):
    typed: dict[str, str]
    error: KeltisError


class EditorScreen(Screen):
    fragment = "/editor"

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self._canvases = {game: canvas_of(game)(app.store, game) for game in games_with("editor")}
        last = app.store.get_object(KEY).get("game")
        self.game = last if last in list(self._canvases) else next(iter(self._canvases))
        self._refused: Refused | None = None

    @property
    def canvas(self) -> Canvas:
        return self._canvases[self.game]

    @property
    def editor(self) -> DraftEditor:
        return self.canvas.editor

    def title(self) -> str:
        return _("Design a board to play on")

    def explain(self, topic: str) -> str:
        kind, _space, name = topic.partition(" ")
        return words.sentence(self.canvas.describe(name)) if kind == "field" else ""

    def storage_changed(self, key: str) -> None:
        if key.startswith(PREFIX) and (game := key.removeprefix(PREFIX)) in self._canvases:
            self._canvases[game].editor = DraftEditor(self.app.store, game, self._canvases[game])

    def render(self) -> Html:
        note = _("If the board in your box differs, enter it here.")
        origin = rules_of(self.game, parse_board(self.game, current(self.game))).origin
        about = h("p.provenance", icon("i-info"), h("span", origin, " ", note))
        side = h("div.editor-side", self._filing(), h("section.panel", self._tables()), about)
        body = h("div.editor", self._easel(), side)
        return page(self.title(), game_tabs(self._canvases, self.game), body, style="editor-page")

    def _tables(self) -> Html:
        return tables.render(self.canvas, self._refused.typed if self._refused else {})

    def _check_values(self) -> None:
        if self._refused:
            raise self._refused.error

    def _easel(self) -> Html:
        canvas = self.canvas
        brushes = [
            h(
                "button.brush",
                brush.picture,
                type="button",
                id=f"brush-{place}",
                data_action="brush",
                data_value=name,
                aria_pressed=name == canvas.brush,
                aria_label=words.sentence(brush.label),
                title=words.sentence(brush.label),
            )
            for place, (name, brush) in enumerate(canvas.brushes().items())
        ]
        return h(
            "section.easel",
            h("div.brushes", brushes, canvas.extras(), role="group", aria_label=_("Tools"))
            if brushes
            else None,
            h("p.editor-hint", canvas.hint(), h("span.sr-only", " ", _("Arrow keys move on the board."))),
            h("div.canvas", canvas.draw(), data_grid=True, id=f"canvas-{self.game}"),
            self._verdict(),
            id="easel",
        )

    def _verdict(self) -> Html:
        fault = self._refused.error if self._refused else self.editor.fault
        text = fault.describe(_) if fault else _("This board can be played.")
        undo = icon_button(
            "i-undo",
            _("Undo"),
            "undo",
            id="undo",
            aria_disabled=not (self._refused or self.editor.can_undo),
            aria_keyshortcuts="u",
        )
        return h(
            "div.verdict.bad" if fault else "div.verdict",
            icon("i-warning" if fault else "i-check"),
            h("p", text, id="verdict", role="status"),
            undo,
        )

    def _filing(self) -> Html:
        editor, sources = self.editor, self.editor.sources()
        unchanged = sources.get(editor.origin) == editor.board
        is_saved = editor.origin.startswith(SAVED) and editor.origin in sources
        options = {} if unchanged else {"": _("Draft, not saved")}
        options |= {origin: _source_name(self.game, origin) for origin in sources}
        chooser = select(options, editor.origin if unchanged else "", id="origin", data_change="origin")
        name = h(
            "input",
            type="text",
            value=editor.name,
            placeholder=_("My board"),
            maxlength=checks.MAX_NAME,
            autocomplete="off",
            id="board-name",
            data_change="name",
        )
        actions: list[Child] = [
            button((icon("i-play"), _("Play on this board")), "play", style="primary", id="play-board"),
            button((icon("i-check"), _("Save")), "save", id="save-board"),
            button((icon("i-download"), _("Export")), "export", id="export-board"),
            file_button((icon("i-upload"), _("Import")), "import"),
            button((icon("i-trash"), _("Delete")), "delete", style="danger", id="delete-board")
            if is_saved
            else None,
        ]
        fields = field(_("Start from"), chooser), field(_("Name"), name)
        return h("section.panel.filing", fields, h("div.buttons", actions))

    def on_game(self, game: str) -> None:
        self.game, self._refused = game, None
        self.app.store.set_object(KEY, {"game": game})

    def on_brush(self, brush: str) -> None:
        self.canvas.take(brush)
        self.app.host.announce(self.canvas.hint())

    def on_tap(self, name: str) -> None:
        self.canvas.cursor = name
        self.canvas.tap(name)
        self.app.host.announce(f"{self.canvas.describe(name)}. {self.canvas.hint()}")

    def on_escape(self, _value: str) -> None:
        self.canvas.take(self.canvas.brush)

    def on_undo(self, _value: str) -> None:
        if self._refused:
            self._refused = None
        else:
            self.editor.undo()

    def on_extra(self, typed: str) -> None:
        self.canvas.set_extra(typed)

    def on_values(self, _value: str) -> None:
        """A value that is refused stays in its field, and the board goes nowhere until it is mended."""
        typed = self.app.host.form(tables.FORM)
        try:
            self.editor.edit(tables.read, typed)
        except KeltisError as error:
            self._refused = Refused(typed, error)
            raise
        self._refused = None

    def on_resize(self, change: str) -> None:
        self._check_values()
        if change:
            name, size = change.split()
            self.canvas.resize(name, int(size))

    def on_name(self, typed: str) -> None:
        name = checks.name(checks.json_copy(typed.strip(), "board.name"), "board.name")
        self.editor.replace(self.editor.board | {"name": name}, self.editor.origin)

    def on_origin(self, origin: str) -> None:
        if board := self.editor.sources().get(origin):
            self._open(board, origin)

    def on_import(self, data: bytes) -> None:
        board = own_boards.checked_board(read_json(data))
        self.on_game(board["game"])
        self._open(self.editor.tidied(board), "")

    def _open(self, board: Draft, origin: str) -> None:
        self._refused = None
        if board == self.editor.board and not origin:
            self.app.toast(_("This board is open already."))
        else:
            self.editor.replace(board, origin)
            self.app.toast(_("The board is open."), _("Undo"), self.editor.undo)

    def on_save(self, _value: str) -> None:
        self._check_values()
        renamed, store = self.editor.save(), self.app.store
        if renamed and not store.problem:
            setup.follow_board(store, self.game, renamed["name"], self.editor.name)
        name = isolated(self.editor.name)
        if store.problem:
            self.app.report(_("The browser could not keep “{name}”. Export it to have a copy.", name=name))
        elif renamed:
            keep_both = partial(own_boards.add_board, store, renamed)
            self.app.toast(
                _("Saved under the new name “{name}”.", name=name), _("Keep the old one too"), keep_both
            )
        else:
            self.app.toast(_("Saved as “{name}”.", name=name))

    def on_play(self, _value: str) -> None:
        self._check_values()
        self.editor.save()
        store, board = self.app.store, {f"board-{self.game}": setup.OWN + self.editor.name}
        form = setup.in_game(setup.stored_form(store), self.game) | board
        store.set_object(setup.KEY, form)
        self.app.go(setup.start(store, form))

    def on_export(self, _value: str) -> None:
        self._check_values()
        board = own_boards.checked_board(self.editor.board)
        self.app.host.download(file_name("board", self.game, self.editor.name), _readable(board))

    def on_delete(self, _value: str) -> None:
        """The draft stays, and so do the games that were played on the board."""
        name = self.editor.origin.removeprefix(SAVED)
        if board := self.editor.sources().get(self.editor.origin):
            self.app.store.remove(own_boards.key_of(self.game, name))
            setup.follow_board(self.app.store, self.game, name, "")
            restore = partial(own_boards.add_board, self.app.store, board)
            self.app.toast(_("Deleted “{name}”.", name=name), _("Undo"), restore)
            self.app.focus("#toast-act")


def _source_name(game: str, origin: str) -> str:
    if origin.startswith(SAVED):
        return origin.removeprefix(SAVED)
    return _(ENTRIES[game].boards[origin])


def _readable(board: Draft) -> str:
    """JSON with one line for each table, path or field."""
    line = partial(json.dumps, ensure_ascii=False)

    def part(value: object) -> str:
        if not isinstance(value, dict) or not value:
            return line(value)
        return "{\n" + ",\n".join(f"    {line(key)}: {line(inner)}" for key, inner in value.items()) + "\n  }"

    return "{\n" + ",\n".join(f"  {line(key)}: {part(value)}" for key, value in board.items()) + "\n}\n"
