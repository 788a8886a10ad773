"""The list of friends, and each friend's page."""

from collections import Counter

from app.games import ENTRIES, game_name
from app.platform.html import Child, Html, h
from app.platform.i18n import _, without_controls
from app.platform.storage import FILED
from app.play.game import shelves
from app.play.game.people import typed_name
from app.play.game.saves import Save
from app.play.game.shelves import Choice
from app.play.library import head_to_head
from app.play.library.head_to_head import Verdict
from app.play.library.listing import Listing
from app.play.online import overview
from app.play.person import friends, profile
from app.play.person.friends import Friend
from app.play.person.profile import PlayerProfile
from app.screens.online import words
from app.screens.online.service import OnlineService
from app.table import table_lines
from app.ui.durations import ago
from app.ui.question import QuestionDialog
from app.ui.screen import Screen, Shell
from app.ui.widgets import button, field, icon, line_button, number, page, switch
from keltis_core.checks import MAX_NAME

PAGE_SIZE = 10  # past games


def _section(heading: str, *content: Child) -> Html:
    return h("section.stack", h("h2", heading), content)


class FriendsScreen(Screen):
    fragment = "/friends"

    def title(self) -> str:
        return _("Friends")

    def render(self) -> Html:
        store = self.app.store
        everybody = friends.listed(store)
        tables = overview.listed(store, everybody)
        nobody = h(
            "p.muted", _("Whoever you have played by invitation appears here, and is then one tap away.")
        )
        listed = [
            line_button(
                "i-invite",
                friend.name,
                _last_game(friend),
                "go",
                f"/friend/{friend.id}",
                id=f"friend-{friend.id}",
            )
            for friend in everybody
        ]
        return page(
            self.title(),
            _section(_("Games"), h("div.lines", map(table_lines.render, tables))) if tables else None,
            _section(_("People"), h("div.lines", listed) if listed else nobody),
            _section(
                _("You"),
                h("form", words.name_field(PlayerProfile.of(store).name), id="guest", data_change="rename"),
                button((icon("i-bell"), _("Tell me when it is my turn")), "dialog", "online"),
                button((icon("i-device"), _("My devices")), "go", "/devices"),
            ),
            style="people",
        )

    def on_rename(self, _value: str) -> None:
        profile.change(self.app.store, name=words.typed_name(self.app))
        OnlineService.of(self.app).listen()


def _last_game(friend: Friend) -> str:
    return _("Last played: {time}", time=ago(friend.friendships[0].played))


class FriendScreen(Screen):
    def __init__(self, app: Shell, friend: Friend) -> None:
        super().__init__(app)
        self.fragment, self._friend = f"/friend/{friend.id}", friend
        self._record: dict[str, Counter[Verdict]] = {}
        self._past: list[Save] = []
        self._shown = PAGE_SIZE

    async def read(self) -> None:
        store, ids, past = self.app.store, self._friend.ids, []
        self._record = await head_to_head.read(store, ids)
        for friend_id in ids:
            past += (
                await Listing.read(store, Choice("", shelves.FRIEND + friend_id), self._shown + 1)
            ).finished
        self._past = sorted(past, key=lambda save: -save.updated)

    def storage_changed(self, key: str) -> None:
        self._friend = friends.find(self.app.store, self._friend.id) or self._friend
        if key == FILED:
            self.app.spawn(self.read())

    def title(self) -> str:
        return without_controls(self._friend.name)

    def render(self) -> Html:
        friend = self._friend
        running = [
            line for line in overview.listed(self.app.store, [friend]) if friend.ids.intersection(line.people)
        ]
        past = map(self._past_game, self._past[: self._shown])
        more = button(_("Show more"), "more", id="more") if len(self._past) > self._shown else None
        return page(
            self.title(),
            _section(_("Running games"), h("div.lines", map(table_lines.render, running)))
            if running
            else None,
            _section(_("Your record"), self._record_table()),
            _section(_("Past games"), h("div.lines", past), more) if self._past else None,
            self._choices(),
            style="people",
        )

    def _record_table(self) -> Html:
        def row(game: str) -> Html:
            counts, name = self._record.get(game, Counter()), game_name(game)
            invite = button(
                _("Invite"),
                "go",
                f"/invite/{game}/{self._friend.id}",
                aria_label=_("Invite to {game}", game=name),
            )
            cells = (h("td", counts[verdict] if counts else "–") for verdict in ("won", "shared", "lost"))
            return h("tr", h("th", name, scope="row"), cells, h("td", invite), id=f"record-{game}")

        heads = (h("th", text, scope="col") for text in (_("Game"), _("Won"), _("Tied"), _("Lost")))
        return h("table.record", h("thead", h("tr", heads, h("td"))), h("tbody", map(row, ENTRIES)))

    def _past_game(self, save: Save) -> Html:
        winners = ", ".join(save.names[seat] for seat in save.winners)
        what = _("You won") if save.winners == [save.seat] else _("Won by {names}", names=winners)
        own_first = sorted(range(len(save.scores)), key=lambda seat: seat != save.seat)
        scores = " : ".join(number(save.scores[seat]) for seat in own_first)
        about = " · ".join([game_name(save.game), scores, ago(save.updated)])
        return line_button("i-crown" if save.is_won else "i-flag", what, about, "go", f"/game/{save.id}")

    def _choices(self) -> Html:
        friend = self._friend
        box = h(
            "input",
            name="name",
            id="nickname",
            value=friend.choices.nickname,
            placeholder=typed_name(friend.heard.profile.name),
            maxlength=MAX_NAME,
            autocomplete="off",
            data_change="nickname",
        )
        return _section(
            _("Settings"),
            field(_("Your own name for this friend"), box),
            switch(
                _("Mute {name}", name=friend.name), friend.choices.is_muted, id="mute", data_change="mute"
            ),
            button(_("Remove this friend"), "remove", style="danger", id="remove"),
        )

    def _choose(self, **changes: object) -> None:
        self.storage_changed("")
        friends.choose(self.app.store, self._friend, **changes)
        self.storage_changed("")

    def on_nickname(self, name: str) -> None:
        self._choose(nickname=without_controls(name).strip()[:MAX_NAME])

    def on_mute(self, value: str) -> None:
        self._choose(is_muted=bool(value))

    async def on_more(self, _value: str) -> None:
        self._shown += 2 * PAGE_SIZE
        await self.read()

    def on_remove(self, _value: str) -> None:
        title = _("Remove this friend")
        text = _(
            "{name} can then no longer invite you, alert you or write to you. Running games go on, and "
            "past ones stay. If you play each other again, you are friends again.",
            name=self._friend.name,
        )
        self.app.open_dialog(QuestionDialog(self.app, title, text, title, self._remove))

    def _remove(self) -> None:
        service, ids = OnlineService.of(self.app), self._friend.ids
        for table_id in self._friend.invited_to:
            self.storage_changed("")
            friends.invite(self.app.store, self._friend, table_id, "")
        self._choose(is_removed=True)
        service.when_loaded(lambda has_come: service.manager.part_from(ids) if has_come else None)
        self.app.go("/friends", push=False)
