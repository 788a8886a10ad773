"""The start screen's behaviour."""

from collections.abc import Callable, Sequence

from app.games import ENTRIES
from app.platform.html import Html
from app.play.boards.own_boards import saved_boards
from app.play.coach import puzzles
from app.play.game import people
from app.play.library import listing, streaks
from app.play.online import Summary
from app.play.start import setup
from app.screens.home.render import Extras, render
from app.ui.screen import Screen, Shell


class HomeScreen(Screen):
    def __init__(self, app: Shell, tables: Callable[[], Sequence[Summary]]) -> None:
        """The form is as it was left, or as it was filled in while Python loaded."""
        super().__init__(app)
        stored, typed = setup.stored_form(app.store), app.host.form("setup")
        self.form = setup.DEFAULTS | typed if typed else stored
        self.form["colours"] = stored["colours"]
        # Edited boards are not listed before Python is up.
        for name in (f"board-{game}" for game in ENTRIES if ENTRIES[game].boards):
            if self.form[name] == setup.DEFAULTS[name] and stored[name].startswith(setup.OWN):
                self.form[name] = stored[name]
        self.own_boards = {name: list(saved_boards(app.store, name)) for name in ENTRIES}
        self.people = people.remembered(app.store)
        self._tables, self.tables = tables, tables()
        self.due = [card.game for card in puzzles.cards(app.store) if card.is_due]
        self.streak = streaks.streak(app.store)

    def title(self) -> str:
        return "Keltis"

    def render(self) -> Html:
        host, resume = self.app.host, listing.to_continue(self.app.store)
        extras = Extras(self.own_boards, resume, list(self.people), host.status().offline, host.licences)
        return render(self.form, extras._replace(tables=self.tables, due=len(self.due), streak=self.streak))

    def storage_changed(self, key: str) -> None:
        self.tables = self._tables()

    def on_setup(self, _value: str = "") -> None:
        """A name that has played here before brings its colour along."""
        before = self.form
        if typed := self.app.host.form("setup"):
            self.form = setup.DEFAULTS | {"colours": before["colours"]} | typed
        for seat in setup.SEATS:
            name = self.form[f"name{seat}"].strip()
            if name != before[f"name{seat}"].strip() and name in self.people:
                self.form = setup.recoloured(self.form, seat, self.people[name])
        self.app.store.set_object(setup.KEY, self.form)

    def on_colour(self, seat: str) -> None:
        following = (setup.colours_of(self.form)[int(seat)] + 1) % len(setup.SEATS)
        self.form = setup.recoloured(self.form, int(seat), following)
        self.app.store.set_object(setup.KEY, self.form)

    def on_start(self, _value: str) -> None:
        self.on_setup()
        self.app.go(setup.start(self.app.store, self.form))

    def on_invite(self, _value: str) -> None:
        self.on_setup()
        self.app.go("/invite")

    def on_learn(self, _value: str) -> None:
        self.app.go(f"/learn/{self.form['game']}")

    def on_daily(self, _value: str) -> None:
        self.app.go(f"/daily/{self.form['game']}")

    def on_days(self, _value: str) -> None:
        self.app.go(f"/days/{self.form['game']}")

    def on_puzzles(self, _value: str) -> None:
        """Those of the chosen game, unless only another has some waiting."""
        game = self.form["game"]
        self.app.go(f"/puzzles/{game if game in self.due or not self.due else self.due[0]}")

    def on_rules(self, _value: str) -> None:
        self.app.open_dialog(f"rules {self.form['game']}")
