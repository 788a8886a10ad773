"""The screen "My games"."""

import json
import time
from functools import partial
from typing import NamedTuple

from app.games import ENTRIES, game_name
from app.platform import settings
from app.platform.html import Html, h
from app.platform.i18n import _, ngettext
from app.platform.storage import FILED
from app.play import online
from app.play.game import people, saves, shelves
from app.play.game.opponents import OPPONENTS
from app.play.game.saves import Save
from app.play.game.shelves import Choice
from app.play.game.standing import Standing
from app.play.library import listing, transfer
from app.play.library.listing import Listing
from app.play.library.merge import Merge
from app.play.online import stored
from app.screens.library import rows
from app.ui import keeping
from app.ui.question import QuestionDialog
from app.ui.screen import Screen, Shell
from app.ui.widgets import button, file_button, icon, icon_button, page, select

PAGE_SIZE = 12
WORTH_A_LINK = 10  # finished games
SECONDS_BETWEEN_FRAMES = 0.15


class DeletedGame(NamedTuple):
    """Its row stays where it was, with Undo."""

    entry: str
    group: str
    place: int


class GamesScreen(Screen):
    fragment = "/games"

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.choice, self.listing = Choice(), Listing()
        self.shown = dict.fromkeys(("running", "finished", "damaged"), PAGE_SIZE)
        self.deleted: dict[str, DeletedGame] = {}  # by id
        self.progress: float | None = None  # of an import
        self._standings: dict[str, Standing] = {}
        self._readings = 0
        self._offer: Html | None = None

    async def read(self) -> None:
        store, reading = self.app.store, self._readings + 1
        self._readings = reading
        found = await Listing.read(store, self.choice, max(self.shown.values()))
        in_sight = [*found.running[: self.shown["running"]], *found.finished[: self.shown["finished"]]]
        standings = await listing.standings(store, in_sight)
        if reading == self._readings:
            self.listing, self._standings = found, standings
            self.deleted = {
                name: gone for name, gone in self.deleted.items() if not saves.is_taken(store, name)
            }

    def opened(self) -> None:
        if len(self.listing.finished) >= WORTH_A_LINK:
            self._offer = keeping.offer(self.app.store)

    def title(self) -> str:
        return _("My games")

    def storage_changed(self, key: str) -> None:
        if key == FILED or key.startswith(saves.PREFIX):
            self.app.spawn(self.read())

    def _ids(self) -> dict[str, list[str]]:
        """By group, without the deleted games."""
        found = self.listing
        groups = {
            "running": [save.id for save in found.running],
            "finished": [save.id for save in found.finished],
            "damaged": found.damaged if self.choice == Choice() else [],
        }
        return {group: [name for name in ids if name not in self.deleted] for group, ids in groups.items()}

    def render(self) -> Html:
        ids, found = self._ids(), self.listing
        lists = [
            self._list("running", _("Not finished"), ids["running"], 0),
            self._list("finished", _("Finished"), ids["finished"], found.unread_finished),
            self._list("damaged", _("Damaged"), ids["damaged"], found.unread_damaged),
        ]
        empty = h(
            "div.nothing-yet",
            icon("knot", "art"),
            h("p", _("No games yet. Every game you start is saved here, move by move.")),
            button(_("Start a game"), "go", style="primary"),
        )
        stats = icon_button("i-chart", _("Statistics"), "go", "/stats", id="go-stats")
        no_match = h("p.muted", _("None of your games fits this choice."), id="no-match")
        has_games = any(lists) or self.choice != Choice()
        content = (self._choices(), lists if any(lists) else no_match) if has_games else empty
        return page(self.title(), self._offer, self._tools(), content, tools=stats, style="library")

    def _choices(self) -> Html:
        games = {"": _("All games")} | {game: game_name(game) for game in ENTRIES}
        opponents = {"": _("All opponents")} | {rung: each.name for rung, each in OPPONENTS.items()}
        opponents[shelves.PEOPLE] = _("Friends")
        opponents |= {shelves.NAMED + name: name for name in people.remembered(self.app.store)}
        return h(
            "div.library-choices",
            select(games, self.choice.game, data_change="game", id="which-game", aria_label=_("Game")),
            select(
                opponents,
                self.choice.opponent,
                data_change="opponent",
                id="which-opponent",
                aria_label=_("Against"),
            ),
        )

    def _tools(self) -> Html:
        importing = self.progress is not None
        return h(
            "div.library-tools",
            button((icon("i-download"), _("Export all")), "export_all", id="export-all"),
            file_button((icon("i-upload"), _("Import")), "import"),
            button((icon("i-device"), _("My devices")), "go", "/devices", id="devices"),
            h("progress", value=f"{self.progress:.2f}", aria_label=_("Importing")) if importing else None,
            h(
                "p.muted",
                _(
                    "Your games are kept in this browser. “Export all” saves them in a file. "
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

    def _list(self, group: str, heading: str, ids: list[str], unread: int) -> Html | None:
        games = {save.id: save for save in (*self.listing.running, *self.listing.finished)}
        listed = [self._row(name, games.get(name), group) for name in ids[: self.shown[group]]]
        for name, gone in sorted(self.deleted.items(), key=lambda item: item[1].place):
            if gone.group == group:
                listed.insert(gone.place, rows.deleted_row(name))
        if not listed:
            return None
        total = len(ids) + unread
        more = (
            button(_("Show more"), "more", group, id=f"more-{group}") if total > self.shown[group] else None
        )
        title = h("h2", heading, " ", h("span", total))
        return h("section.saved-group", title, h("ul.saved-list", listed), more, id=f"list-{group}")

    def _row(self, game_id: str, save: Save | None, group: str) -> Html:
        if not save:
            return rows.damaged_row(game_id)
        return rows.game_row(save, group == "running", self._standings.get(game_id, Standing("unrated")))

    async def on_game(self, game: str) -> None:
        self.choice, self.deleted = self.choice._replace(game=game), {}
        await self.read()

    async def on_opponent(self, opponent: str) -> None:
        self.choice, self.deleted = self.choice._replace(opponent=opponent), {}
        await self.read()

    async def on_more(self, group: str) -> None:
        first_new = self.shown[group] + 1
        self.shown[group] += 2 * PAGE_SIZE
        await self.read()
        self.app.focus(f"#list-{group} .saved:nth-child({first_new}) button")

    def on_delete(self, game_id: str) -> None:
        """Friends who would wait for this player are told. A finished game's seat stays, for a rematch."""
        store = self.app.store
        save = saves.load(store, game_id)
        table = stored.of_save(store, game_id) if not save or save.kind == online.KIND else None
        has_more_to_come = bool(save and save.has_sequel) or bool(table and table.is_pending)
        if table and table.seat is not None and (table.state != "over" or has_more_to_come):
            self.app.open_dialog(f"leave {table.id}")
        elif listing.deleting_resigns(store, game_id):
            title = _("Resign and delete")
            text = _(
                "This game is under way. Deleting it resigns it, which counts as a loss for your rating."
            )
            self.app.open_dialog(QuestionDialog(self.app, title, text, title, partial(self._delete, game_id)))
        else:
            self._delete(game_id)
            if table and table.seat is None:  # it was only watched
                stored.remove(store, table)

    def _delete(self, game_id: str) -> None:
        for group, ids in self._ids().items():
            if game_id in ids:
                place = ids.index(game_id)
                for gone in sorted(self.deleted.values(), key=lambda gone: gone.place):
                    place += gone.group == group and gone.place <= place
                self.deleted[game_id] = DeletedGame(listing.delete(self.app.store, game_id), group, place)
        self.app.host.announce(_("Game deleted."))
        self.app.focus(f"[id={json.dumps(f'restore-{game_id}')}]")

    async def on_restore(self, game_id: str) -> None:
        if gone := self.deleted.get(game_id):
            listing.restore(self.app.store, game_id, gone.entry)
            await self.read()
        self.app.focus(f"[id={json.dumps(f'delete-{game_id}')}]")

    def on_export(self, game_id: str) -> None:
        self.app.host.download(*transfer.export_game(self.app.store, game_id))

    async def on_export_all(self, _value: str) -> None:
        name = transfer.file_name(time.strftime("%Y-%m-%d"))
        self.app.host.download(name, await transfer.export_all(self.app.store))
        if self.app.store.archive_problem == "off":
            self.app.report(_("The browser’s storage could not be read, so the file may lack earlier games."))

    async def on_import(self, data: bytes) -> None:
        app, self.progress = self.app, 0.0
        try:
            job = transfer.Import(app.store, await Merge.begin(app.store))
            await self._read_file(job, data)
            await job.merge.commit()
        finally:
            self.progress = None
        app.storage_changed(settings.KEY)
        app.storage_changed(FILED)
        await app.screen.read()  # the player may have left, and come back
        problem = app.store.problem
        say = app.report if job.refusals or job.is_foreign or problem else app.toast
        say(_outcome(job, problem))

    async def _read_file(self, job: transfer.Import, data: bytes) -> None:
        last_frame = time.monotonic()
        for done in job.read(data):
            self.progress = done
            if time.monotonic() - last_frame > SECONDS_BETWEEN_FRAMES:
                self.app.refresh()
                await self.app.host.pause(0)
                last_frame = time.monotonic()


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
    if job.has_preferences:
        sentences.append(_("Your settings were imported."))
    if job.refusals:
        refused = ngettext(
            "{n} part of the file could not be read:",
            "{n} parts of the file could not be read. The first:",
            len(job.refusals),
        )
        sentences += [refused, job.refusals[0].describe(_)]
    return " ".join(sentences) or _("The file holds no games and no boards.")
