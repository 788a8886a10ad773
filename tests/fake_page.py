"""The app in CPython: a fake browser, and a page that is used by its markup's controls."""

import re
from bisect import bisect_left
from functools import lru_cache
from html import unescape
from html.parser import HTMLParser

from app import routes
from app.games.kit.hand import cards_in
from app.platform import i18n
from app.platform.host import Status
from app.platform.html import Html, join
from app.platform.storage import LAST_LETTER, StorageError, Store
from app.ui.shell import App
from tests.fake_relays import FakeNetwork

SLOT = re.compile(r' data-region="([^"]*)">')
MAX_MENU = 7  # entries


class Memory(dict):
    """A browser profile's local storage, with its archive. Set `failure` to "off" or "full"."""

    failure, is_persistent = "", False
    room = None  # characters

    def __init__(self, *entries, **more):
        super().__init__(*entries, **more)
        self.archive = FakeArchive(self)

    def everything(self, prefix=""):
        """What is stored in either place."""
        archived = {key: row.text for key, row in self.archive.rows.items() if key.startswith(prefix)}
        return {key: text for key, text in (archived | self.items(prefix)).items() if text}

    def set(self, key, text):
        if self.failure:
            raise StorageError(self.failure)
        if self.room is not None and sum(map(len, (self | {key: text}).values())) > self.room:
            raise StorageError("full")
        self[key] = text

    def persist(self):
        self.is_persistent = True

    def remove(self, key):
        self.pop(key, None)

    def items(self, prefix=""):
        return {key: self[key] for key in self if key.startswith(prefix)}


class _Wait:
    def __await__(self):
        yield


class FakeArchive:
    """Each call waits before and after its work, as IndexedDB's do. It fails with its profile, or alone."""

    def __init__(self, memory):
        self.rows, self.failure, self.rows_read, self._memory = {}, "", 0, memory

    async def _call(self, work, writes=False):
        await _Wait()
        failure = self.failure or self._memory.failure
        if failure == "off" or (failure and writes):
            raise StorageError(failure)
        answer = work()
        await _Wait()
        return answer

    def _index(self):
        return sorted((name, row.key) for row in self.rows.values() for name in {row.key, *row.labels})

    async def find(self, prefixes, limit=None):
        def found():
            index, keys = self._index(), []
            for prefix in prefixes:
                first, last = bisect_left(index, (prefix,)), bisect_left(index, (prefix + LAST_LETTER,))
                keys += [key for _name, key in index[first:last][:limit]]
            self.rows_read += len(keys)
            return {key: self.rows[key].text for key in keys}

        return await self._call(found)

    async def count(self, first, last):
        return await self._call(lambda: sum(first <= name <= last for name, _key in self._index()))

    async def write(self, rows, expected):
        def written():
            if any(getattr(self.rows.get(key), "text", None) != text for key, text in expected.items()):
                return False
            self.rows = {
                key: row for key, row in (self.rows | {row.key: row for row in rows}).items() if row.text
            }
            return True

        return await self._call(written, writes=any(row.text for row in rows))


def new_store(memory=None):
    memory = Memory() if memory is None else memory
    return Store(memory, memory.archive)


def run(work):
    """The result of a coroutine that waits only for fakes."""
    try:
        while True:
            work.send(None)
    except StopIteration as stop:
        return stop.value


class FakeAttention:
    def __init__(self):
        self.hidden, self.allowed, self.games, self.notes, self.is_awake = False, "default", 0, [], False
        self.open_notes, self.is_installed_on_iphone = set(), False

    def is_hidden(self):
        return self.hidden

    def follow(self, changed, closing):
        self.changed, self.closing = changed, closing

    def beckon(self, games):
        self.games = games

    def permission(self):
        return self.allowed

    async def ask_permission(self):
        self.allowed = "granted"

    def notify(self, title, text, tag):
        self.notes.append((title, text))
        self.open_notes.add(tag)

    def dismiss(self, tag):
        self.open_notes.discard(tag)

    def is_iphone_app(self):
        return self.is_installed_on_iphone

    def keep_awake(self, is_wanted):
        self.is_awake = is_wanted


class FakeHost:
    address, can_share, licences = "https://example.org/keltis/", False, "licences.txt"

    def __init__(self, network=None):
        self._network, self._attention = network or FakeNetwork(), FakeAttention()
        self.html, self.page_data, self.fragment, self.regions = "", {}, "", {}
        self.reduced_motion, self.wide = True, False
        self.private = set()
        self.forms = {}  # what `form` answers, by id
        self.tasks, self.spoken, self.effects, self.sounds, self.downloads, self.copied = (
            [],
            [],
            [],
            [],
            [],
            [],
        )

    def show(self, regions, marks, title):
        def filled(name):
            return SLOT.sub(lambda slot: slot[0] + filled(slot[1]), self.regions.get(name, ""))

        self.regions = self.regions | regions
        self.html, self.page_data = filled("app"), marks
        self.title = title

    def after_paint(self, work):
        def painted():
            work()
            yield from ()

        self.spawn(painted())

    def hold_back(self):
        pass

    def hush(self):
        self.spoken = [line for line in self.spoken if line not in self.private]

    def focus(self, selectors, always=False):
        pass

    def focused(self):
        return ""

    def announce(self, text, is_private=False):
        self.spoken.append(_text(join(text)))
        if is_private:
            self.private.add(self.spoken[-1])

    def animate(self, effects):
        self.effects += effects

    def sound(self, name):
        self.sounds.append(name)

    def prefers_reduced_motion(self):
        return self.reduced_motion

    def is_wide(self):
        return self.wide

    def apply_look(self, language, theme):
        pass

    def set_fragment(self, fragment, push):
        self.fragment = fragment

    def status(self):
        return Status()

    def restart(self, fragment):
        """The test has to open the page again."""
        self.fragment = fragment
        self._network.shut()

    def form(self, form_id):
        return dict(self.forms.get(form_id, {}))

    def download(self, filename, text):
        self.downloads.append((filename, text))

    def qr(self, text):
        return Html("<svg></svg>")

    async def copy(self, text):
        self.copied.append(text)
        return True

    def network(self):
        return self._network

    def attention(self):
        return self._attention

    def spawn(self, work):
        self.tasks.append(work)

    async def pause(self, seconds):
        await _Wait()

    def warm_up(self):
        pass

    async def think(self, function, *args, brief=None):
        await _Wait()
        return function(*args)


class _Tag(HTMLParser):
    def handle_starttag(self, tag, attrs):
        self.element = {"tag": tag, **dict(attrs)}


@lru_cache(maxsize=8192)
def _element(tag):
    """Parsing is most of a page test's time, and few tags change from one screen to the next."""
    parser = _Tag()
    parser.feed(tag)
    return parser.element


def _text(html):
    return unescape(re.sub(r"<[^>]*>", "", html))


class FakePage:
    """One tab. Tabs that are given the same `memory` share a browser profile."""

    def __init__(self, fragment="", memory=None, reduced_motion=True, network=None):
        i18n.use("en")
        self.memory = Memory() if memory is None else memory
        self.host = FakeHost(network)
        self.host.reduced_motion = reduced_motion
        self.app = App(self.host, new_store(self.memory), routes)
        run(self.app.start(fragment))
        self.settle()

    def open(self, fragment):
        self.app.arrive(fragment)
        self.settle()

    def reloaded(self):
        return FakePage(self.host.fragment, self.memory)

    def step(self):
        """Let each piece of background work run up to its next wait."""
        for task in list(self.host.tasks):
            try:
                task.send(None)
            except StopIteration:
                self.host.tasks.remove(task)

    def arrive(self):
        """Wait only until the screen that was asked for is shown."""
        while "busy" in self.host.page_data:
            self.step()

    def settle(self):
        while self.host.tasks:
            self.step()
        actions = set(re.findall(r' data-(?:action|change)="(\w+)"', self.host.html))
        assert not [action for action in actions if not self.app.handles(action)]
        assert self.host.html.partition('<div class="menu">')[2].count('class="button"') <= MAX_MENU

    @property
    def text(self):
        return _text(self.host.html)

    def find(self, **wanted):
        """The attributes of the elements that match: `find(data_move="flip")`; True matches any value."""
        wanted = {name.rstrip("_").replace("_", "-"): value for name, value in wanted.items()}
        return [
            element
            for element in map(_element, re.findall(r"<\w[^>]*>", self.host.html))
            if all(name in element and value in (True, element[name]) for name, value in wanted.items())
        ]

    def click(self, settle=True, **wanted):
        control = self.find(**wanted)[0]
        assert "disabled" not in control
        if "data-move" in control:
            self.app.dispatch("move", control["data-move"])
        else:
            self.app.dispatch(control["data-action"], control.get("data-value", ""))
        if settle:
            self.settle()

    def take_device(self):
        """Go past the last player's new card and the curtain, and throw the dice."""
        for step in ("pass-on", "curtain", "throw"):
            if f'id="{step}"' in self.host.html:
                self.click(id=step)

    def move(self, move, settle=True):
        """Lift the curtain, pick what the move needs, and make it."""
        self.take_device()
        verb, *words = move.split()
        picks = "".join(words) if verb == "reroll" else cards_in(move)
        for pick in [" ".join(words[:2])] if verb == "move" and len(words) == 3 else picks:
            self.click(data_pick=pick, aria_pressed="false")
        self.click(settle, data_move=move)
