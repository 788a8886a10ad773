"""The screen "My games"."""

import json
import time
from collections.abc import Iterable

from app.platform.html import Html, h
from app.platform.i18n import _, ngettext
from app.play import online
from app.play.game import results, saves
from app.play.library import listing, transfer
from app.play.online import stored
from app.screens.library import rows
from app.ui.screen import Screen, Shell
from app.ui.widgets import button, file_button, icon, icon_button, page

PAGE_SIZE = 12
SECONDS_BETWEEN_FRAMES = 0.15


class GamesScreen(Screen):
    fragment = "/games"

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.library = listing.read_library(app.store)
        self.shown = dict.fromkeys(("running", "finished", "damaged"), PAGE_SIZE)
        self.deleted: dict[str, listing.Removed] = {}  # by id; its row stays, with Undo
        self._tables: dict[str, stored.StoredTable] = {}  # of those games
        self.progress: float | None = None  # of an import
        self._find_repeats()

    def _find_repeats(self) -> None:
        games = self.library.entries
        self._repeats = results.repeats(games, results.firsts_among(games, results.stored(self.app.store)))

    def title(self) -> str:
        return _("My games")

    def storage_changed(self, key: str) -> None:
        if key.startswith(saves.PREFIX):
            game_id = key.removeprefix(saves.PREFIX)
            self.deleted.pop(game_id, None)
            self.library = self.library.reread(self.app.store, game_id)
            self._find_repeats()

    def render(self) -> Html:
        library = self.library
        lists = [
            self._list("running", _("Not finished"), [entry.id for entry in library.running]),
            self._list("finished", _("Finished"), [entry.id for entry in library.finished]),
            self._list("damaged", _("Damaged"), list(library.damaged)),
        ]
        empty = h(
            "div.nothing-yet",
            icon("knot", "art"),
            h("p", _("No games yet. Every game you start is saved here, move by move.")),
            button(_("Start a game"), "go", style="primary"),
        )
        stats = icon_button("i-chart", _("Statistics"), "go", "/stats", id="go-stats")
        return page(self.title(), self._tools(), lists if any(lists) else empty, tools=stats, style="library")

    def _tools(self) -> Html:
        importing = self.progress is not None
        return h(
            "div.library-tools",
            button((icon("i-download"), _("Export all")), "export_all", id="export-all"),
            file_button((icon("i-upload"), _("Import")), "import"),
            h("progress", value=f"{self.progress:.2f}", aria_label=_("Importing")) if importing else None,
            h(
                "p.muted",
                _(
                    "Your games are kept only in this browser. “Export all” saves them in a file. "
                    "“Import” adds the games from such a file, also on another device."
                ),
            ),
            h(
                "p.muted",
                _("Keep that file to yourself: whoever has it can play in your place against your friends."),
            )
            if self.app.store.get(online.PREFERENCES) is not None
            else None,
        )

    def _list(self, name: str, heading: str, ids: list[str]) -> Html | None:
        if not ids:
            return None
        count = h("span", len(set(ids) - self.deleted.keys()))
        more = (
            button(_("Show more"), "more", name, id=f"more-{name}") if len(ids) > self.shown[name] else None
        )
        listed = h("ul.saved-list", self._rows(ids[: self.shown[name]], name == "running"))
        return h("section.saved-group", h("h2", heading, " ", count), listed, more, id=f"list-{name}")

    def _rows(self, ids: list[str], is_running: bool) -> Iterable[Html]:
        entries = {entry.id: entry for entry in self.library.entries}
        for game_id in ids:
            if game_id in self.deleted:
                yield rows.deleted_row(game_id)
            else:
                yield (
                    rows.game_row(entries[game_id], is_running, game_id in self._repeats)
                    if game_id in entries
                    else rows.damaged_row(game_id)
                )

    def on_more(self, name: str) -> None:
        self.app.focus(f"#list-{name} .saved:nth-child({self.shown[name] + 1}) button")
        self.shown[name] += 2 * PAGE_SIZE

    def on_delete(self, game_id: str) -> None:
        """A game goes with its table. Where friends would wait for this player, they are told."""
        store = self.app.store
        table, save = stored.of_save(store, game_id), saves.load(store, game_id)
        if (
            table
            and table.seat is not None
            and (table.state != "over" or (save and (save.has_sequel or save.unconfirmed)))
        ):
            self.app.open_dialog(f"leave {table.id}")
            return
        if table:
            self._tables[game_id] = table
            store.remove(stored.PREFIX + table.id)
        self.deleted[game_id] = listing.delete(store, game_id)
        self.app.host.announce(_("Game deleted."))
        self.app.focus(f"[id={json.dumps(f'restore-{game_id}')}]")

    def on_restore(self, game_id: str) -> None:
        if game_id in self.deleted:
            listing.restore(self.app.store, game_id, self.deleted.pop(game_id))
            if table := self._tables.pop(game_id, None):
                stored.write(self.app.store, table)
        self.app.focus(f"[id={json.dumps(f'delete-{game_id}')}]")

    def on_export(self, game_id: str) -> None:
        self.app.host.download(*transfer.export_game(self.app.store, game_id))

    def on_export_all(self, _value: str) -> None:
        name = transfer.file_name(time.strftime("%Y-%m-%d"))
        self.app.host.download(name, transfer.export_all(self.app.store))

    async def on_import(self, data: bytes) -> None:
        job, last_frame = transfer.Import(self.app.store), time.monotonic()
        try:
            for done in job.read(data):
                self.progress = done
                if time.monotonic() - last_frame > SECONDS_BETWEEN_FRAMES:
                    self.app.refresh()
                    await self.app.host.pause(0)
                    last_frame = time.monotonic()
        finally:
            self.progress = None
        if isinstance(shown := self.app.screen, GamesScreen):  # the player may have left, and come back
            shown.library, shown.deleted = listing.read_library(self.app.store), {}
        shown.storage_changed(saves.PREFIX)
        problem = self.app.store.problem
        (self.app.report if job.refusals or job.is_foreign or problem else self.app.toast)(
            _outcome(job, problem)
        )


def _outcome(job: transfer.Import, storage_problem: str) -> str:
    if job.is_foreign:
        return _("This file is not from Keltis: it holds no game and no board.")
    if storage_problem and job.added + job.results + job.boards + job.damaged:
        return _(
            "The import could not be saved whole, as the browser’s storage is full or off. "
            "What did not fit is here only until this tab is closed, so keep the file."
        )
    counted = [
        (job.added, ngettext("{n} game imported.", "{n} games imported.", job.added)),
        (job.known, ngettext("{n} game was already here.", "{n} games were already here.", job.known)),
        (
            job.results,
            ngettext(
                "{n} result of a deleted game imported.",
                "{n} results of deleted games imported.",
                job.results,
            ),
        ),
        (job.boards, ngettext("{n} board imported.", "{n} boards imported.", job.boards)),
        (job.damaged, ngettext("{n} damaged game was kept.", "{n} damaged games were kept.", job.damaged)),
    ]
    sentences = [sentence for count, sentence in counted if count]
    if job.refusals:
        refused = ngettext(
            "{n} part of the file could not be read:",
            "{n} parts of the file could not be read. The first:",
            len(job.refusals),
        )
        sentences += [refused, job.refusals[0].describe(_)]
    return " ".join(sentences) or _("The file holds no games and no boards.")
