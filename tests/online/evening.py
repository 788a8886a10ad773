"""Several devices' pages without a browser, and relays in memory."""

import re
from itertools import count

from app.play.start.setup import DEFAULTS
from keltis_core import choose_move, from_link
from tests.fake_page import FakePage
from tests.fake_relays import FakeNetwork, World
from tests.page.tables import fragment, open_dialog

FEWEST_EXCHANGES = 6  # between the pages and the relays, in one wait


class Evening:
    """Several devices' pages, and the relay between them."""

    def __init__(self, relays=1):
        self.world, self.pages = World(relays), []

    def open(self, address="", memory=None, **options):
        page = FakePage(address, memory, network=FakeNetwork(self.world), **options)
        self.pages.append(page)
        self.wait()
        return page

    def close(self, page):
        page.host.network().shut()
        for task in page.host.tasks:
            task.close()
        self.pages.remove(page)

    def reload(self, page, address=None):
        self.close(page)
        return self.open(page.host.fragment if address is None else address, page.memory)

    def wait(self, seconds=0):
        """Let the seconds pass, then let the pages and the relays answer each other until nothing is sent.

        A bot's turn can take many exchanges, as each of its flips and rerolls goes to a relay and back.
        """
        self.world.run(seconds)
        for exchange in count(1):
            sent_before = self._messages_sent()
            for page in self.pages:
                page.settle()
            self.world.run(0.1)
            is_quiet = self._messages_sent() == sent_before
            if is_quiet and exchange >= FEWEST_EXCHANGES:
                return

    def _messages_sent(self):
        return sum(len(relay.offered) for relay in self.world.relays.values())

    def click(self, page, **control):
        page.click(**control)
        self.wait()

    def invite(self, as_board=False, **form):
        host = self.open()
        host.host.forms["setup"] = DEFAULTS | {"seat1": "person", "name0": "Ann"} | form
        self.click(host, id="invite")
        host.host.forms.clear()
        if as_board:
            self.click(host, id="as-board")
        return host, fragment(host.find(data_invitation=True)[0]["data-invitation"])

    def join(self, invitation, name="Ben", **options):
        page = self.open(invitation, **options)
        page.host.forms["guest"] = {"name": name}
        self.click(page, data_join=True)
        return page

    def table(self, **form):
        ann, self.invitation = self.invite(**form)
        names = ("Ben", "Cas") if form.get("seat2") == form.get("seat1", "person") else ("Ben",)
        return ann, *(self.join(self.invitation, name) for name in names)

    def friends(self, **form):
        """Ann and Ben on their start screens, after a game that Ben has resigned."""
        ann, ben = self.table(**{"game": "tiles"} | form)
        self.resign(ben)
        self.go("", ann, ben)
        return ann, ben

    def go(self, address, *pages):
        for page in pages:
            page.open(address)
        self.wait()

    def pairing_link(self, page):
        self.go("/devices", page)
        self.click(page, data_pair=True)
        self.wait(2)
        link = fragment(page.find(data_invitation=True)[0]["data-invitation"])
        self.go("", page)
        return link

    def pair(self, link, page=None):
        """The page, or a new device, on its start screen."""
        page = page or self.open()
        self.go(link, page)
        self.click(page, data_join=True)
        self.sync()
        self.go("", page)
        return page

    def sync(self):
        """Long enough for paired devices to tell each other everything."""
        for seconds in (1, 2, 10, 2):
            self.wait(seconds)

    def accept(self, page):
        self.click(page, data_news="invited")
        self.click(page, data_join=True)

    def turn(self, page):
        assert page.app.screen.table.flow.offered
        seat = page.app.screen.table.flow.to_move
        while (flow := page.app.screen.table.flow).offered and flow.to_move == seat:
            page.move(choose_move(flow.view, "easy", None))
            if not flow.offered:
                self.wait()

    def skip(self, seconds):
        self.world.skip(seconds)
        self.wait(6)

    def link(self, page, dialog):
        open_dialog(page, dialog) if page.find(id="menu") else page.click(data_action=dialog)
        page.click(data_action="copy")
        page.click(id="dialog-close")
        return fragment(page.host.copied[-1])

    def resign(self, page):
        open_dialog(page, "resign")
        self.click(page, data_action="resign")


def moves(page):
    return int(page.host.page_data["moves"])


def connection(page):
    return page.find(id="connection")[0]["data-connection"]


def may_move(page):
    return bool(page.find(data_pick=True) or page.find(data_move=True))


def finish(evening, *pages):
    for _ in range(400):
        if not (movers := list(filter(may_move, pages))):
            break
        evening.turn(movers[0])
    first, *others = (from_link(page.host.fragment) for page in pages)
    assert first.is_over and all(game.record() == first.record() for game in others)
    return first


def record(page):
    return page.app.screen.game.record()


def hand(page):
    return page.app.screen.table.flow.view.hand


def news(page):
    return [line["data-news"] for line in page.find(data_news=True)]


def with_alerts(evening, page):
    """Switch them on. Gives the topic."""
    page.app.dispatch("dialog", "online")
    page.app.dispatch("alerts", "on")
    topic = re.search(r"keltis-[0-9a-f]{24}", page.text)[0]
    evening.click(page, id="dialog-close")
    return topic
