"""The table of a game with distant friends. With no seat here, it is the shared board."""

from typing import Any

from app.games import has_extra
from app.games.kit import words as pieces_words
from app.platform.html import Child, Html, h, join
from app.platform.i18n import _
from app.play.game import people
from app.play.game.table_info import TableInfo
from app.play.online import news
from app.play.online.game import OnlineGame
from app.play.online.steps import LATE, Ruling
from app.play.online.table import OnlineTable
from app.screens.online import dialogs, links, shown, status, words
from app.screens.online.participants import Participants
from app.screens.online.shown import ShownGame
from app.screens.online.talk import Talk, TalkDialog
from app.table import notices
from app.table.coach_summary import CoachSummary
from app.table.dialogs import MenuItem
from app.table.frame import Frame, Tool
from app.table.policy import Policy
from app.table.results import Result
from app.table.screen import TableScreen
from app.table.share import ShareDialog
from app.table.table import Table
from app.ui.screen import Dialog, Shell
from app.ui.widgets import button, icon
from keltis_core import Game

LIVE_PAUSE = 0.3  # seconds between the moves of a turn that has just arrived


class OnlineScreen(TableScreen):
    style = "at-table.with-friends"

    def __init__(self, app: Shell, online: OnlineTable, number: int) -> None:
        super().__init__(app)
        self.online, self.table_id, self.number = online, online.id, number
        self.shown = ShownGame(app.store, online, online.games[number])
        self._is_live = False  # moves that are caught up with have only just been made
        self._known = self.game.dealing.to_json()
        self._crossings, self._abilities = online.crossings, self._present_abilities()
        self.participants = Participants(online, number, lambda: self.table.flow)
        self.talk = Talk(app, online, number, lambda: self.table.active)
        self._summary = CoachSummary(self)
        policy = Policy(
            address=self._address,
            sources=lambda _active: shown.sources_of(app.host, self.shown),
            accept=self._accept,
            pause=lambda usual: (
                min(usual, LIVE_PAUSE) if self._is_live and self.table.flow.catching_up else usual
            ),
            changed=self._changed,
            saved=self._follow_result,
            frame=self._frame,
            menu=self._menu,
            dialogs={
                "talk": lambda: TalkDialog(self.talk),
                "share": lambda: ShareDialog(app, self.table.flow),
                "resign": lambda: dialogs.ResignOnlineDialog(app, self.game),
                "claim": self._claim_dialog,
                "watch": lambda: links.watch_dialog(app, online),
            },
        )
        self.table = Table(self, self.shown, policy)
        self.fragment = policy.address()

    @property
    def game(self) -> OnlineGame:
        return self.shown.online

    @property
    def _is_present(self) -> bool:
        return self.game is self.online.game

    def opened(self) -> None:
        active = self.table.active
        people.remember(
            self.app.store, {active.game.players[s]: active.info.figures[s] for s in active.info.people}
        )
        if self.table.pause and self._is_present and self.online.state == "mine":
            self.table.flow.catch_up()
        super().opened()
        self.talk.follow()
        self._mark_seen()

    def _address(self) -> str:
        """A game's link exists only once its deal is open."""
        is_open = self.shown.is_over and self.shown.allows_copies and not self.game.may_be_overtaken
        return self.shown.link if is_open else self.online.invitation().fragment

    def _mark_seen(self) -> None:
        if not self.app.host.attention().is_hidden():
            self.online.mark_seen(2 * self.number + self.table.active.is_over)

    def _follow_result(self) -> None:
        if self.game.stored.fact:
            self._summary.follow(self.shown)

    # Moves out

    def _unsent(self) -> list[str]:
        """The moves that were made here and are not in the line."""
        return [played.move for played in self.shown.game.history[len(self.game.moves) :]]

    def _accept(self, move: str, _then: str) -> bool:
        """A move that brings a flip or a roll is sent first, and made here once a relay has it."""
        flow, game = self.table.flow, self.shown.game
        if flow.past:
            return True
        if not self.shown.may_move:
            return False
        view = game.view(game.to_move or 0)
        if view.hand or not view.preview(move).reveals:
            return True
        self.online.play([*self._unsent(), move])
        if len(self.game.shown_moves) <= len(game.history):
            flow.look_again()
            return False
        self._amend(self.game.record())
        return True

    def _changed(self) -> None:
        """A turn leaves before it is drawn here, so that both screens draw it at the same time."""
        game = self.shown.game
        if not self.shown.may_move or len(game.history) < len(self.game.moves):
            return
        made = game.history[len(self.game.moves) :]
        ends_turn = bool(made) and game.to_move != made[0].seat
        if ends_turn or any(event.reveals for played in made for event in played.events):
            self.online.play(self._unsent())
            self._abilities = self._present_abilities()
            self.table.flow.look_again()
        else:
            self.online.keep_draft(self._unsent())

    # Moves in

    def table_changed(self) -> None:
        online, game = self.online, self.online.games.get(self.number)
        watches_on = game is not online.game and online.player is None and not self.table.flow.past
        if online.is_closed or online.state == "left":
            self.app.go("", push=False)
            return
        if not game or watches_on or (game.header, game.seat) != (self.game.header, self.shown.seat):
            self.app.go(f"/table/{self.table_id}", push=False)
            return
        self.shown.online = game
        self.talk.follow()
        self._follow(shown.record_to_show(game))
        if self._crossings != online.crossings:
            self._crossings = online.crossings
            self.app.toast(_("A move crossed the claim. The move counts, and the game goes on."))
        self._mark_seen()
        self._follow_result()
        if self.shown.is_over and self.fragment != self._address():
            self.fragment = self._address()
            self.app.host.set_fragment(self.fragment, push=False)

    def _follow(self, record: dict[str, Any]) -> None:
        before, info = self.shown.game.record(), TableInfo.of(record)
        known = len(before["moves"])
        is_forked = record["moves"][:known] != before["moves"]
        if (
            is_forked
            or info.replaced != self.shown.info.replaced
            or (self.shown.info.forfeited and not info.forfeited)
        ):
            self._restart()
            if is_forked and known <= len(record["moves"]) and not self.game.has_ended:
                self.app.toast(_("A move was made on two devices at once. This is the one that counts."))
            return
        is_amended = self._amend(record)
        if (moves := record["moves"][known:]) or info.forfeited != self.shown.info.forfeited:
            self._go_on(record, moves, is_plain=record["table"] == before["table"])
        elif record["table"] != before["table"]:  # a mark: what is picked or hinted stays
            self.shown.become(Game.from_record(record))
            self.table.flow.look_again()
        elif self._abilities != self._present_abilities():
            self._turn_over()
            self.table.changed()
        elif is_amended:
            self._turn_over()
        if self.table.flow.is_due:  # a move that was awaited before this look is dropped
            self.app.after_paint(self.table.go_on)
        self._abilities = self._present_abilities()

    def _present_abilities(self) -> tuple[bool, bool]:
        return self.shown.may_move, bool(self.online.deals.pending)

    def _restart(self) -> None:
        self.shown = ShownGame(self.app.store, self.online, self.game)
        self._abilities = self._present_abilities()
        self.table.restart(self.shown)

    def _amend(self, record: dict[str, Any]) -> bool:
        """Take in what has come to light of the deal. Returns whether anything has."""
        setup, game = record.get("setup", {}), self.shown.game
        known = self.game.dealing.to_json()
        is_new, self._known = known != self._known or setup != game.record().get("setup", {}), known
        if is_new:
            for each in filter(None, (game, self.table.flow.past)):
                each.amend(setup)
            self.shown.become(game)
        return is_new

    def _turn_over(self) -> None:
        for card in self.table.flow.look_again():
            self.app.host.announce(_("You drew {card}.", card=pieces_words.card_name(card)), is_private=True)

    def _go_on(self, record: dict[str, Any], moves: list[str], is_plain: bool) -> None:
        table, flow = self.table, self.table.flow
        is_watching, is_own = not flow.past, len(moves) == 1 and flow.to_move in flow.local
        self._turn_over()
        if is_watching and is_plain and (is_own or not table.pause):
            for move in moves:
                table.show_move(flow.play(move))
        else:
            self._is_live = True
            flow.take(Game.from_record(record))
            if is_watching and moves:
                table.show_move(flow.play(moves[0]))
        table.changed()

    # The picture

    def render(self) -> Html:
        banner = self.participants.banner(self.game.course.seating)
        return join(banner, super().render(), self.talk.bubbles())

    def _frame(self, frame: Frame) -> Frame:
        active, is_watching = self.table.active, self.online.player is None
        has_unread = bool(self.online.entry.unread)
        label = _("Read the new messages") if has_unread else _("Say something")
        chat = Tool("chat", label, "table_dialog", "talk", "g", has_news=has_unread)
        return frame._replace(
            tag=join(
                status.time_tag(self.game, self.online.network.clock()),
                h("span.watching", icon("i-eye"), _("You are watching"), id="watching")
                if is_watching
                else None,
                words.connection(self.online),
                (f" · {tag}" for tag in notices.tags(active.info)),
            ),
            levels=shown.levels_of(active.info),
            badges=self.participants.badges(),
            status=self._status(frame.status),
            buttons=self._buttons(frame.buttons),
            tools=(chat, *frame.tools) if self.table.flow.local else frame.without_tools("hint", "undo"),
            result=frame.result and self._result(frame.result),
        )

    @property
    def _awaited(self) -> int | None:
        """The seat of the friend whom the game waits for."""
        wait = self.game.outlook.wait
        if not wait or wait.player == self.game.me or self.table.flow.past or self.shown.is_over:
            return None
        return self.game.seating.seat(wait.player)

    def _status(self, usual: Child) -> Child:
        flow, seat, trouble = self.table.flow, self._awaited, words.trouble(self.online)
        if flow.past or self.shown.is_over or self.shown.may_move:
            return usual
        name = "" if seat is None else self.shown.names[seat]
        lead = status.lead(self.game, name)
        if seat is None:
            held_back = _("What comes next is shown once your move has been sent.")
            note = f"{trouble} {held_back}" if trouble else ""
            lead = lead or _("Sending…")
        else:
            note = trouble or self._note(seat)
            if not (lead or self.participants.is_here(seat)):
                lead = _("It is {name}’s turn.", name=name)
        return h("p", h("b", lead)) if lead else usual, h("p.note", note) if note else None

    def _note(self, seat: int) -> str:
        name, view = self.shown.names[seat], self.table.flow.view
        if self.online.may_claim:
            return _("{name}’s time is up. You may claim, or go on waiting.", name=name)
        if self.participants.is_here(seat):
            return ""
        if view.hand and len(view.hand) < view.tableau.hand_sizes[view.seat]:
            return _("Your new card turns over when {name} is back. You may close this page.", name=name)
        return _("{name} is away. The game waits, and you may close this page.", name=name)

    def _buttons(self, usual: Child) -> Child:
        seat, name = self._awaited, "" if self._awaited is None else self.shown.names[self._awaited]
        if seat is None or self.online.state != "theirs":
            return usual
        if self.online.may_claim:
            nudge = button(
                icon("i-share"), "nudge", "", "round", id="nudge", aria_label=_("Remind"), title=_("Remind")
            )
            return nudge, button(
                dialogs.claim_label(self._claim_ends_game),
                "table_dialog",
                "claim",
                id="claim",
                data_claim=True,
            )
        if self.participants.is_here(seat) or self.online.channel.trouble:
            return usual
        return button((icon("i-share"), h("span", _("Remind {name}", name=name))), "nudge", id="nudge")

    @property
    def _claim_ends_game(self) -> bool:
        wait = self.game.outlook.wait
        return not wait or self.game.seating.after(Ruling(LATE, wait.player)).is_forfeited

    def _claim_dialog(self) -> Dialog:
        name = self.shown.names[self._awaited or 0]
        return dialogs.ClaimDialog(self.app, self.online, name, self._claim_ends_game)

    def _result(self, result: Result) -> Result:
        active, online = self.table.active, self.online
        again = _("Play again") if self._is_present else _("Join the next game")
        label = _("Next game") if news.series_goes_on(self.game) else again
        gone = {seat for key in online.roster.left if (seat := self.participants.seat_of(key)) is not None}
        can_go_on = online.may_go_on if self._is_present else active.seat is not None
        notes = [
            *(_("{name} has left the game.", name=active.names[seat]) for seat in sorted(gone)),
            words.trouble(online) if self._is_present else _("The next game has begun."),
        ]
        analysis, link = (icon("i-chart"), _("Analysis")), f"/analysis/{active.link}"
        club = online.entry.club
        buttons = [
            button(label, "rematch", style="primary", id="rematch") if can_go_on else None,
            button(_("To the club"), "go", f"/club/{club}", "primary", id="to-club") if club else None,
            button(
                analysis,
                "go",
                link if active.allows_copies else "",
                id="analyse",
                disabled=not active.allows_copies,
            )
            if has_extra(active.game.name, "coach")
            else None,
            button(
                (icon("i-share"), _("Share")),
                "table_dialog",
                "share",
                id="share",
                disabled=not active.allows_copies,
            ),
            button((icon("i-home"), _("Start screen")), "go"),
        ]
        note = h("p.result", " ".join(filter(None, notes))) if any(notes) else None
        return result._replace(
            note=(note, status.checked(self.game, active.names), self._summary.note()), buttons=buttons
        )

    def _menu(self, entries: list[MenuItem]) -> list[MenuItem]:
        active = self.table.active
        own = [MenuItem("i-eye", _("Let others watch"), "table_dialog", "watch", is_rare=True)]
        if active.allows_copies:
            own.append(MenuItem("i-share", _("Share"), "table_dialog", "share"))
        own += [
            MenuItem("i-bell", _("Tell me when it is my turn"), "dialog", "online"),
            MenuItem("i-chart", _("Analysis"), "go", f"/analysis/{active.link}")
            if active.allows_copies and has_extra(active.game.name, "coach")
            else MenuItem("i-replay", _("Step through the moves"), "show", str(len(active.game.history))),
        ]
        return own + entries

    # Actions

    def on_rematch(self, _value: str) -> None:
        self.online.mark_seen(2 * self.number + 1)
        self.online.begin_next(self.number)
        self.app.go(f"/table/{self.table_id}")

    async def on_nudge(self, _value: str) -> None:
        address = links.address_of(self.app, self.online.invitation())
        await links.pass_on(self.app, _("It is your turn in our game of Keltis: {link}", link=address))

    def on_noted(self, player: str) -> None:
        self.participants.told.add(int(player))
