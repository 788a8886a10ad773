"""What the players say to each other: the dialog with all of it, and the bubbles over the table."""

from collections.abc import Callable
from functools import partial

from app.games.kit import pieces
from app.platform.html import Child, Html, h
from app.platform.i18n import _, isolated
from app.play.game.active import ActiveGame
from app.play.online import talk
from app.play.online.table import OnlineTable
from app.play.online.talk import MAX_LENGTH, PHRASES, Said
from app.play.person import friends
from app.ui.screen import Dialog, Shell
from app.ui.widgets import button, switch

BUBBLE_LASTS, MAX_BUBBLES = 7, 3  # seconds; at once
LIVE = 120  # seconds; an older remark was made while the player was away, and stays unread after its bubble


class Talk:
    def __init__(
        self, app: Shell, online: OnlineTable, number: int, active: Callable[[], ActiveGame]
    ) -> None:
        self.app, self.online, self._number, self._active = app, online, number, active
        self._shown: set[Said] = set()
        self._bubbles: list[Said] = []

    def seat_of(self, player: int) -> int:
        return (player - self._number) % len(self.online.roster.keys)

    def name_of(self, player: int) -> str:
        return self._active().names[self.seat_of(player)]

    def follow(self) -> None:
        """Show what is new, if the player is looking."""
        unread, network = self.online.entry.unread, self.online.network
        if not unread or self.app.host.attention().is_hidden():
            return
        for said in [said for said in unread if said not in self._shown][-MAX_BUBBLES:]:
            self.pop_up(said)
            self.app.host.announce(f"{self.name_of(said.player)}: {isolated(said.remark.words)}")
        self._shown.update(unread)
        if all(abs(network.clock() - said.remark.at) < LIVE for said in unread):
            self.online.mark_read()

    def pop_up(self, said: Said) -> None:
        self._bubbles.append(said)
        self.online.network.later(BUBBLE_LASTS, partial(self._fade, said))

    def _fade(self, said: Said) -> None:
        self._bubbles.remove(said)
        self.app.refresh()

    def bubbles(self) -> Html:
        shown = (self.line(said, "p") for said in self._bubbles[-MAX_BUBBLES:])
        return h("div.bubbles", shown, id="bubbles", aria_hidden=True)

    def line(self, said: Said, tag: str) -> Html:
        figure = pieces.figure(self._active().info.figures[self.seat_of(said.player)])
        words = said.remark.words if said.remark.is_phrase else isolated(said.remark.words)
        return h(tag, figure, h("span", h("b", self.name_of(said.player)), " ", words))


class TalkDialog(Dialog):
    def __init__(self, source: Talk) -> None:
        super().__init__(source.app)
        self._talk, self._online = source, source.online
        self._online.mark_read()

    def title(self) -> str:
        return _("Say something")

    def body(self) -> Child:
        online, entry = self._online, self._online.entry
        others = {player: online.company.friend_at(entry, player) for player in online.roster.people}
        heard = {
            online.player,
            *(player for player, friend in others.items() if friend and not friend.is_silenced),
        }
        said = [each for each in talk.conversation(entry.talk) if each.player in heard]
        box = h(
            "input",
            name="text",
            id="remark",
            maxlength=MAX_LENGTH,
            autocomplete="off",
            enterkeyhint="send",
            placeholder=_("Write a line"),
            aria_label=_("Write a line"),
        )
        phrases = (button(_(text), "phrase", key, id=f"say-{key}") for key, text in PHRASES.items())
        mutes = (
            switch(
                _("Mute {name}", name=self._talk.name_of(player)),
                friend.choices.is_muted,
                name=friend.id,
                id=f"mute-{player}",
            )
            for player, friend in others.items()
            if friend and not friend.choices.is_removed
        )
        history = (self._talk.line(each, "li") for each in said)
        return h(
            "div.stack.talk",
            h("div.history", h("ol", history), tabindex=0, role="log", aria_label=_("What was said"))
            if said
            else None,
            h("form", box, button(_("Send"), "remark", style="primary", type="submit", id="say"), id="talk"),
            h("div.phrases", phrases),
            h("form.stack", mutes, id="mutes", data_change="mute"),
        )

    def _say(self, text: str, is_phrase: bool) -> None:
        before = self._online.entry.talk
        self._online.say(text, is_phrase)
        if self._online.entry.talk is not before:
            self.app.close_dialog()
            self._talk.pop_up(talk.conversation(self._online.entry.talk)[-1])

    def on_remark(self, _value: str) -> None:
        self._say(self.app.host.form("talk").get("text", ""), is_phrase=False)

    def on_phrase(self, key: str) -> None:
        self._say(key, is_phrase=True)

    def on_mute(self, _value: str) -> None:
        muted = self.app.host.form("mutes")
        for player in self._online.roster.people:
            friend = self._online.company.friend_at(self._online.entry, player)
            if friend and friend.choices.is_muted != (friend.id in muted):
                friends.choose(self.app.store, friend, is_muted=friend.id in muted)
