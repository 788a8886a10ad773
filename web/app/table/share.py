"""Links to send: this position, my turn, a challenge, or the daily result."""

from app.games import game_name, has_extra
from app.platform.html import Child, h
from app.platform.i18n import _
from app.play import online
from app.play.coach import expert_game
from app.play.game.flow import Flow
from app.play.game.opponents import OPPONENTS
from app.play.game.people import stored_name, typed_name
from app.play.game.table_info import ScoreToBeat, TableInfo
from app.play.library.summary import Summary
from app.play.start import daily, launch, spoilers, study
from app.table.coach_summary import expert_text, streak_text
from app.ui.screen import Dialog, Shell
from app.ui.sending import by_link_text, warning_text
from app.ui.widgets import button, field, icon, number
from keltis_core.bots import BOTS_VERSION
from keltis_core.link import link_of


class ShareDialog(Dialog):
    def __init__(self, app: Shell, flow: Flow) -> None:
        super().__init__(app)
        self.flow, self.active = flow, flow.active
        self.kind = next(iter(self.kinds()))
        self.shows_qr = False
        self.outcome = ""
        record, info = self.active.game.record(), self.active.info
        self._shared_as, self._standing = spoilers.shared_as(record), self.active.standing()
        self._attempt = info.attempt or (2 if self._standing.reason == "repeat" else 0)
        you = self.active.you
        self.name = "" if you is None else typed_name(self.active.game.players[you])

    def kinds(self) -> dict[str, str]:
        info, kinds = self.active.info, {}
        if info.mode.is_apart and info.kind != online.KIND:
            kinds["turn"] = _("My turn")
        if info.day:
            kinds["daily"] = _("My result") if self.active.is_over else _("Game of the day")
        if self.active.allows_copies:
            is_whole = self.flow.is_over or info.mode.counts_attempts
            kinds["position"] = _("The whole game") if is_whole else _("The game so far")
        if len(info.people) == 1 and not info.day and not info.practice:
            kinds["challenge"] = _("Challenge a friend")
        if not (info.mode.is_contest or self.active.is_over):
            kinds["by_link"] = _("Turn by turn by link")
        return kinds or {"turn": _("The game so far")}

    def mark(self) -> ScoreToBeat | None:
        """The score that a challenge carries: this game's, if it is a fair one, or the one it had to beat."""
        active, info = self.active, self.active.info
        if active.is_over and not (info.resigned or self._attempt or self._standing.had_help):
            score = active.game.scores()[info.people[0]]
            return ScoreToBeat(stored_name(self.name), score, info.has_other_bots)
        return info.stamped().beat

    def title(self) -> str:
        return _("Send the link") if self.kind == "turn" else _("Share")

    def body(self) -> Child:
        host, kinds, text = self.app.host, self.kinds(), self.text()
        tabs = (
            button(label, "kind", kind, id=f"kind-{kind}", aria_pressed=kind == self.kind)
            for kind, label in kinds.items()
        )
        if self.kind == "by_link":
            return h("div.stack", h("div.tabs", tabs), self._by_link())
        name = h(
            "input",
            value=self.name,
            maxlength=40,
            data_change="name",
            id="challenger",
            autocomplete="nickname",
        )
        code = host.qr(self.address()) if self.shows_qr else None
        return h(
            "div.stack",
            h("div.tabs", tabs) if len(kinds) > 1 else None,
            h("p", self._purpose()),
            h("p.problem", warning_text(self._shared_as), id="gives-away")
            if self.kind == "position" and self._shared_as
            else None,
            field(_("Your name"), name, "inline")
            if self.kind == "challenge" and self.mark() not in (None, self.active.info.stamped().beat)
            else None,
            h(
                "textarea.link.words" if self.kind == "daily" else "textarea.link",
                text,
                readonly=True,
                rows=6 if self.kind == "daily" and self.active.is_over else 3,
                id="share-text",
                aria_label=_("The text to send"),
            ),
            h(
                "div.buttons",
                button((icon("i-share"), _("Send…")), "send", style="primary", data_focus=True)
                if host.can_share
                else None,
                button(
                    (icon("i-copy"), _("Copy")),
                    "copy",
                    style="" if host.can_share else "primary",
                    data_focus=True,
                ),
                button(_("QR code"), "qr", aria_pressed=self.shows_qr),
            ),
            h("p.outcome", self.outcome, role="status"),
            h("div.qr", code, role="img", aria_label=_("QR code")) if code else None,
            h("p.problem", _("This game is too long for a QR code.")) if code == "" else None,
            None
            if host.address
            else h(
                "p.muted",
                _("This copy has no public address, so your friend pastes the code into “Open a link”."),
            ),
        )

    def _by_link(self) -> Child:
        is_shared = len(self.active.info.people) > 1
        label = _("Go on with this game by link") if is_shared else _("Begin a game with a friend by link")
        return h("p", by_link_text()), button(label, "by_link", style="primary", id="by-link")

    def on_by_link(self, _value: str) -> None:
        """A game against the computer stays as it is. A new one for two people begins on its board."""
        active, record, seat = self.active, self.active.game.record(), None
        if len(active.info.people) < 2:
            names = [stored_name(self.name), ""]
            record = launch.new_record(
                record["game"], names, board=record.get("board"), options=record.get("options")
            )
            seat = 0
        self.app.go(launch.by_link(self.app.store, record, seat))

    def _purpose(self) -> str:
        if self.kind == "turn":
            return _(
                "Send this to the next player. They see only their own hand, move, and send a link back. "
                "The link holds all hidden cards, so play with people you trust."
            )
        if self.kind == "challenge" and (mark := self.mark()):
            if mark.other_bots:
                return _(
                    "Your friend plays this game from the start, and tries to beat a score of {score}. "
                    "The computer may play differently by now, and the link says so.",
                    score=number(mark.score),
                )
            return _(
                "Your friend plays this game from the start, with the same luck and the same opponents, "
                "and tries to beat a score of {score}.",
                score=number(mark.score),
            )
        if self.kind == "challenge":
            return _(
                "Your friend plays this game from the start, with the same luck and the same opponents. "
                "There is no score to beat yet."
            )
        if self.kind == "daily":
            return _("With this link your friend plays the same game. The text gives nothing of it away.")
        return _("Your friend sees every move and everybody’s hand, and can play on from any move.")

    def address(self) -> str:
        fragment, site = self._fragment(), self.app.host.address
        return f"{site}#{fragment}" if site or fragment.startswith("/") else fragment

    def text(self) -> str:
        return f"{self._daily_result()}\n{self.address()}" if self.kind == "daily" else self.address()

    def _fragment(self) -> str:
        game, info = self.active.game, self.active.info
        if self.kind == "turn":
            return self.active.link
        if self.kind == "daily":
            return f"/daily/{game.name}/{info.day}"
        if self.kind == "position" and info.mode.counts_attempts and has_extra(game.name, "coach"):
            return f"/analysis/{study.link_for_others(game)}"  # it says what it is, so that it can warn
        if self.kind == "position":
            plain = TableInfo((None,) * len(info.bots), colours=info.colours).to_json()
            record = {key: value for key, value in self.flow.game.record().items() if key != "table"}
            return link_of(record | {"table": plain} if plain else record)
        players = game.players
        players[info.people[0]] = ""
        challenge = TableInfo(
            info.bots,
            kind="challenge",
            bots_version=BOTS_VERSION,
            beat=self.mark(),
            counting=info.counting,
        )
        return link_of(game.record() | {"players": players, "moves": [], "table": challenge.to_json()})

    def _daily_result(self) -> str:
        game, info = self.active.game, self.active.info
        head = _("Keltis game of the day {day} · {game}", day=info.day, game=game_name(game.name))
        if not self.active.is_over:
            return head
        if self._attempt:
            head += " · " + _("Attempt {n}", n=self._attempt)
        elif self._standing.had_help:
            head += " · " + _("With help")
        own, other = map(number, game.scores()[:2])
        said = {"own": own, "other": other, "name": OPPONENTS[daily.LEVEL].name}
        mark = "🍀" if 0 in self.active.winners else "🪨"
        if info.resigned:
            result = _("Resigned at {own} to {other} against {name}", **said)
        else:
            result = _("{own} to {other} against {name}", **said)
        lines, store = [head, f"{mark} {result}"], self.app.store
        if expert := expert_game.scores(store, game.name, info.day):
            lines.append(f"🎓 {expert_text(expert)}")
        if streak := Summary.of(store).days.streak:
            lines.append(f"🔥 {streak_text(streak)}")
        return "\n".join(lines)

    def on_kind(self, kind: str) -> None:
        self.kind, self.outcome = kind, ""

    def on_name(self, name: str) -> None:
        self.name = name.strip()

    def on_qr(self, _value: str) -> None:
        self.shows_qr = not self.shows_qr

    async def on_copy(self, _value: str) -> None:
        copied = await self.app.host.copy(self.text())
        self.outcome = (
            _("Copied.") if copied else _("The browser refused. Select the text and copy it yourself.")
        )

    async def on_send(self, _value: str) -> None:
        if not await self.app.host.share(self.text()):
            await self.on_copy("")
