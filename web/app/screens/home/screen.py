"""The start screen's behaviour."""

from app.games import ENTRIES
from app.platform.html import Html
from app.platform.storage import FILED
from app.play import online
from app.play.boards.own_boards import saved_boards
from app.play.coach import puzzles
from app.play.game import people, saves
from app.play.game.deals import daily_id
from app.play.library import listing
from app.play.library.summary import Summary
from app.play.online.lines import TableLine
from app.play.start import daily, setup, tutorials
from app.screens.home import summary
from app.screens.home.dialogs import HomeMenu, OpponentsDialog
from app.screens.home.render import Extras, render
from app.screens.home.waiting import Waiting, puzzle_game
from app.ui import keeping
from app.ui.screen import Screen, Shell

LATEST_FRIENDS = 3


class HomeScreen(Screen):
    def __init__(self, app: Shell) -> None:
        """The form is as it was left, or as it was filled in while Python loaded."""
        super().__init__(app)
        stored, typed = setup.stored_form(app.store), app.host.form("setup")
        self.form = _with_typed(stored, typed) if typed else stored
        # Edited boards are not listed before Python is up.
        for name in (f"board-{game}" for game in ENTRIES if ENTRIES[game].boards):
            if self.form[name] == setup.DEFAULTS[name] and stored[name].startswith(setup.OWN):
                self.form[name] = stored[name]
        self.own_boards = {name: list(saved_boards(app.store, name)) for name in ENTRIES}
        self.people = people.remembered(app.store)
        self.due: dict[str, int] = {}
        self.tables: list[TableLine] = []
        self.clubs: list[Html] = []
        self.friends: dict[str, str] = {}
        self.offer: Html | None = None
        self._look_for_news()

    def _look_for_news(self) -> None:
        store = self.app.store
        self.resume = listing.to_continue(store)
        if store.get(online.PREFERENCES) is not None:  # only then is this code worth loading
            from app.play.online import overview  # noqa: PLC0415
            from app.play.person import friends  # noqa: PLC0415
            from app.table import club_lines  # noqa: PLC0415

            self.clubs = club_lines.all_of(store)
            everybody = friends.listed(store)
            self.tables = overview.listed(store, everybody)
            self.friends = {friend.id: friend.name for friend in everybody[:LATEST_FRIENDS]}
        self.tutorial, self.results = tutorials.unfinished(store), Summary.of(store)
        self.form |= {f"even-{game}": rung for game in ENTRIES if (rung := self.results.suggested(game))}

    def opened(self) -> None:
        self.app.spawn(self._count_puzzles())
        self.offer = keeping.offer(self.app.store) if self.friends else None
        if self.app.store.get(setup.KEY):
            self.app.after_paint(self._remember)

    async def _count_puzzles(self) -> None:
        self.due = await puzzles.count_due(self.app.store)

    def title(self) -> str:
        return "Keltis"

    def render(self) -> Html:
        host, store, game = self.app.host, self.app.store, self.form["game"]
        played = {*self.results.played, *([self.resume.game] if self.resume else [])}
        waiting = Waiting(
            tables=self.tables,
            clubs=self.clubs,
            resume=self.resume,
            is_new=game not in played and not tutorials.is_finished(store, game),
            tutorial="" if self.tutorial in played else self.tutorial,
            days=self.results.days,
            has_begun_today=saves.is_taken(store, daily_id(game, daily.today())),
            due=self.due,
            offer=self.offer,
        )
        rating = self.results.ratings.get(game)
        extras = Extras(
            waiting, self.own_boards, list(self.people), rating, host.status().offline, self.friends
        )
        return render(self.form, extras)

    def storage_changed(self, key: str) -> None:
        if key != setup.KEY:
            self._look_for_news()
        if key == FILED:
            self.app.spawn(self._count_puzzles())

    def _remember(self) -> None:
        self.app.store.set_object(setup.KEY, self.form | summary.texts(self.form))

    def on_setup(self, _value: str = "") -> None:
        """A name that has played here before brings its colour along."""
        before = self.form
        if typed := self.app.host.form("setup"):
            self.form = _with_typed(before, typed)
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

    def on_invite_friend(self, friend_id: str) -> None:
        self.on_setup()
        self.app.go(f"/invite/{self.form['game']}/{friend_id}")

    def on_menu(self, _value: str) -> None:
        self.app.open_dialog(HomeMenu(self.app, self.form["game"]))

    def on_opponents(self, _value: str) -> None:
        def choose(kind: str) -> None:
            self.form = setup.against(self.form, kind)
            self._remember()

        game, chosen = self.form["game"], summary.only_opponent(self.form)
        rating, suggested = self.results.rating(game), self.results.suggested(game)
        self.app.open_dialog(OpponentsDialog(self.app, rating, suggested, chosen, choose))

    def on_learn(self, game: str) -> None:
        self.app.go(f"/learn/{game or self.form['game']}")

    def on_days(self, _value: str) -> None:
        self.app.go(f"/days/{self.form['game']}")

    def on_puzzles(self, _value: str) -> None:
        self.app.go(f"/puzzles/{puzzle_game(self.form['game'], self.due)}")


def _with_typed(before: setup.Form, typed: setup.Form) -> dict[str, str]:
    """The form's fields, and what it keeps beside them. Each game has its own opponent."""
    kept = {name: value for name, value in before.items() if name.startswith(("opponent-", "even-"))}
    form = setup.DEFAULTS | {"colours": before["colours"]} | dict(typed) | kept
    is_same_opponent = form["seat1"] == before["seat1"]
    return setup.in_game(form | {"game": before["game"]}, form["game"]) if is_same_opponent else form
