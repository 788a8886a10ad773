"""My devices: the link that pairs another one, and the question that it asks there."""

from app.platform.html import Child, Html, h
from app.platform.i18n import _
from app.play.devices import gathering, pairing
from app.play.devices.pairing import Pairing, PairingLink
from app.play.person.identity import Identity
from app.screens.online import links, words
from app.screens.online.service import OnlineService
from app.ui import keeping
from app.ui.question import QuestionDialog
from app.ui.screen import Screen, Shell
from app.ui.widgets import button, icon, more, page

ADDRESS = "/devices"


def route(app: Shell, text: str) -> Screen:
    if not text:
        return DevicesScreen(app)
    link, own = PairingLink.read(text, app.host.network().is_loopback), Identity.find(app.store)
    is_known = own and own.secret.text == link.identity.secret.text and Pairing.of(app.store)
    return DevicesScreen(app) if is_known else PairingScreen(app, link)


def _what_travels() -> Child:
    whole = _("Your seats, friends and clubs all travel. Of the rest, the latest do, up to these numbers:")
    amounts = {
        _("Running games against the computer"): gathering.RUNNING,
        _("Finished games with their moves"): gathering.FINISHED,
        _("Results in each game"): gathering.RESULTS,
        _("Results of the game of the day"): gathering.DAILY_RESULTS,
        _("Puzzles in each game"): gathering.PUZZLES,
    }
    return more(
        h("p", whole),
        h("dl.amounts", ((h("dt", what), h("dd", amount)) for what, amount in amounts.items())),
        h("p", _("To bring everything older along, use “Export all” and “Import” under “My games”.")),
        h("p.muted", _("It all travels encrypted, through open message servers that other people run.")),
        label=_("More: what travels?"),
    )


class DevicesScreen(Screen):
    fragment = ADDRESS

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self._service = OnlineService.of(app)
        self._wants_link = False
        self._box: links.LinkBox | None = None

    def title(self) -> str:
        return _("My devices")

    def render(self) -> Html:
        is_paired = Pairing.of(self.app.store) is not None
        about = _(
            "Have your games, friends, rating and puzzles on your phone and your computer. "
            "It needs no account."
        )
        label = _("Show my link") if is_paired else _("Pair another device")
        panel = h(
            "section.panel.stack",
            h("p", about),
            h("p", self._state(), role="status", id="sync-state") if is_paired else None,
            self._link()
            if self._wants_link
            else button((icon("i-device"), label), "pair", style="primary", id="pair", data_pair=True),
        )
        forget = button(_("Make this device forget me"), "forget", style="danger", id="forget")
        return page(self.title(), panel, _what_travels(), forget if is_paired else None, style="lobby")

    def _state(self) -> Child:
        sync = self._service.sync
        if sync and not sync.relays:
            return h("span.problem", _("No server is set for games with friends."))
        if sync and sync.trouble:
            return h("span.problem", words.about_trouble(sync.trouble))
        if sync and sync.is_in_step:
            return h("b.connection", icon("i-check"), _("This device is up to date."), data_in_step=True)
        return h("b.thinking", _("Bringing this device up to date"))

    def _link(self) -> Child:
        """It is shown once the other device would find something there, or cannot."""
        sync = self._service.sync
        if sync and not self._box and (sync.is_in_step or sync.trouble):
            link = PairingLink(sync.identity, tuple(sync.relays))
            self._box = links.LinkBox(self.app, links.address_of(self.app, link))
        if not self._box:
            return None
        warning = _(
            "This link is the key to all of it. Whoever has it can see your cards, move for you and write to "
            "your friends, and it cannot be taken back. Send it to nobody else."
        )
        advice = _(
            "Keep it in a safe place too. Safari clears a site’s storage after a week without a visit. "
            "The link then brings back what the servers, your friends or your other devices still hold. "
            "Servers may forget after 30 days."
        )
        return (
            h("p", h("b", _("Open this link once on your other device."))),
            h("p.problem", warning),
            self._box.render(is_invitation=True),
            h("p", advice),
        )

    def on_pair(self, _value: str) -> None:
        if not Pairing.of(self.app.store):
            pairing.begin(self.app.store, self._service.manager.relays())
        keeping.note_offered(self.app.store)
        self._wants_link = True
        self._service.listen()

    async def on_send_invitation(self, _value: str) -> None:
        if self._box:
            await links.pass_on(self.app, self._box.text)

    async def on_copy_invitation(self, _value: str) -> None:
        if self._box:
            await links.pass_on(self.app, self._box.text, by_sheet=False)

    def on_forget(self, _value: str) -> None:
        known, sync, title = Pairing.of(self.app.store), self._service.sync, _("Make this device forget me")
        texts = [
            _("This device goes back to what it held before it was paired.")
            if known and known.has_before
            else _("All games, results and friends are deleted from this device."),
            _(
                "Your other devices keep theirs, and your link stays valid. "
                "What has not travelled is lost, unless you export it first."
            ),
            "" if sync and sync.is_in_step else _("Your latest games have not been sent yet."),
        ]
        question = QuestionDialog(
            self.app, title, " ".join(texts), title, lambda: self.app.spawn(self._forget())
        )
        self.app.open_dialog(question)

    async def _forget(self) -> None:
        self._service.stop_syncing()
        await pairing.forget(self.app.store)
        self.app.host.restart("")


class PairingScreen(Screen):
    def __init__(self, app: Shell, link: PairingLink) -> None:
        super().__init__(app)
        self.fragment, self._link, self._is_pairing = link.fragment, link, False

    def title(self) -> str:
        return _("Pair this device")

    def render(self) -> Html:
        has_own = pairing.has_something_to_lose(self.app.store)
        borrowing = (
            h("p", _("Is this somebody else’s device? Then their games are put away until it forgets you.")),
            button(_("I only borrow this device"), "borrow", id="borrow", disabled=self._is_pairing),
        )
        panel = h(
            "section.panel.stack.about",
            h("p", _("Your games, friends, rating and puzzles will then be here too.")),
            h("p", _("What is on this device already is kept, and goes to your other devices."))
            if has_own
            else None,
            h(
                "p.problem",
                _("Go on only if the link is your own. Whoever else has it would share all your games."),
            ),
            button(
                _("Pair this device"),
                "join",
                style="primary",
                id="join",
                data_join=True,
                disabled=self._is_pairing,
            ),
            borrowing if has_own else None,
        )
        return page(self.title(), panel, _what_travels(), style="lobby")

    async def _accept(self, is_borrowed: bool) -> bool:
        if self._is_pairing:
            return False
        self._is_pairing = True
        try:
            OnlineService.of(self.app).stop_syncing()
            await pairing.accept(self.app.store, self._link, is_borrowed)
            keeping.note_offered(self.app.store)
        finally:
            self._is_pairing = False
        return True

    async def on_join(self, _value: str) -> None:
        if await self._accept(is_borrowed=False):
            self.app.go(ADDRESS, push=False)

    async def on_borrow(self, _value: str) -> None:
        if await self._accept(is_borrowed=True):
            self.app.host.restart(ADDRESS)
