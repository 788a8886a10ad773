"""The start screen's behaviour."""

from collections.abc import Callable, Sequence

from app.games import ENTRIES
from app.platform.html import Html
from app.play.boards.own_boards import saved_boards
from app.play.coach import puzzles
from app.play.game import people, saves
from app.play.library import listing, streaks
from app.play.library.rating import PlayerRating
from app.play.online import Summary
from app.play.start import daily, setup, tutorials
from app.screens.home import summary
from app.screens.home.dialogs import HomeMenu, OpponentsDialog
from app.screens.home.render import Extras, render
from app.screens.home.waiting import Waiting, puzzle_game
from app.ui.screen import Screen, Shell
from keltis_core.bots.ladder import RATINGS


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
        self._tables, self.ratings, self.played = tables, dict[str, PlayerRating](), set[str]()
        if app.store.get(saves.LAST):  # until the results are read
            self.played = set(ENTRIES)
        self._look_for_news()
        if not app.is_starting:
            self._read_results()

    def _look_for_news(self) -> None:
        store = self.app.store
        self.tables, self.resume, self.tutorial = (
            self._tables(),
            listing.to_continue(store),
            tutorials.unfinished(store),
        )
        self.due = [card.game for card in puzzles.cards(store) if card.is_due]
        self.days = streaks.first_attempts(store)
        self.streak, _longest = streaks.streaks(self.days.values())

    def _read_results(self) -> None:
        results = listing.counted(self.app.store)
        self.ratings = {game: PlayerRating.of(game, results) for game in ENTRIES if game in RATINGS}
        self.played = {save.game for save in (*results, self.resume) if save}
        self.form |= {f"even-{game}": rating.even_opponent for game, rating in self.ratings.items()}

    def opened(self) -> None:
        """A long list of results does not hold up the start, and an early tap plays whom the button named."""

        async def catch_up() -> None:
            if self.app.screen is self:
                if not self.ratings:
                    self._read_results()
                if self.app.store.get(setup.KEY):
                    self._remember()

        self.app.spawn(catch_up())

    def title(self) -> str:
        return "Keltis"

    def render(self) -> Html:
        host, game = self.app.host, self.form["game"]
        is_new = game not in self.played and not tutorials.is_finished(self.app.store, game)
        today, rating = self.days.get((game, daily.today())), self.ratings.get(game)
        tutorial = "" if self.tutorial in self.played else self.tutorial
        waiting = Waiting(self.tables, self.resume, is_new, tutorial, today, self.streak, self.due)
        suggested = rating.even_opponent if rating and rating.games else ""
        extras = Extras(waiting, self.own_boards, list(self.people), suggested, host.status().offline)
        return render(self.form, extras)

    def storage_changed(self, key: str) -> None:
        if key != setup.KEY:
            self._look_for_news()
        if key.startswith(saves.PREFIX) and not (self.resume and key == saves.PREFIX + self.resume.id):
            self._read_results()

    def _remember(self) -> None:
        self.app.store.set_object(setup.KEY, self.form | summary.texts(self.form))

    def on_setup(self, _value: str = "") -> None:
        """A name that has played here before brings its colour along."""
        before = self.form
        if typed := self.app.host.form("setup"):
            self.form = setup.DEFAULTS | {"colours": before["colours"]} | typed
        for seat in setup.SEATS:
            name = self.form[f"name{seat}"].strip()
            if name != before[f"name{seat}"].strip() and name in self.people:
                self.form = setup.recoloured(self.form, seat, self.people[name])
        self._remember()

    def on_colour(self, seat: str) -> None:
        following = (setup.colours_of(self.form)[int(seat)] + 1) % len(setup.SEATS)
        self.form = setup.recoloured(self.form, int(seat), following)
        self._remember()

    def on_start(self, _value: str) -> None:
        self.on_setup()
        self.app.go(setup.start(self.app.store, self.form))

    def on_invite(self, _value: str) -> None:
        self.on_setup()
        self.app.go("/invite")

    def on_menu(self, _value: str) -> None:
        self.app.open_dialog(HomeMenu(self.app, self.form["game"]))

    def on_opponents(self, _value: str) -> None:
        def choose(kind: str) -> None:
            self.form = setup.against(self.form, kind)
            self._remember()

        if not self.ratings:  # an early tap
            self._read_results()
        rating, chosen = self.ratings.get(self.form["game"]), summary.only_opponent(self.form)
        self.app.open_dialog(OpponentsDialog(self.app, rating, chosen, choose))

    def on_learn(self, game: str) -> None:
        self.app.go(f"/learn/{game or self.form['game']}")

    def on_days(self, _value: str) -> None:
        self.app.go(f"/days/{self.form['game']}")

    def on_puzzles(self, _value: str) -> None:
        self.app.go(f"/puzzles/{puzzle_game(self.form['game'], self.due)}")
