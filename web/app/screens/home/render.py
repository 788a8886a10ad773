"""The start screen's markup. It is a plain form that works by CSS alone, before Python has loaded."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from app.games import ENTRIES, game_name
from app.games.ladder import portrait
from app.platform.html import Child, Html, h, join
from app.platform.i18n import _
from app.play.library.rating import PlayerRating
from app.play.start.setup import DEFAULTS, Form
from app.screens.home import options, summary, waiting
from app.screens.home.waiting import Waiting
from app.ui.widgets import button, icon


class Extras(NamedTuple):
    """What only the running app knows."""

    waiting: Waiting = Waiting()
    own_boards: Mapping[str, Sequence[str]] = {}
    people: Sequence[str] = ()  # who has played here before
    rating: PlayerRating | None = None  # in the chosen game
    offline: str = "unavailable"
    friends: Mapping[str, str] = {}  # the latest ones' names, by id


def prerender() -> str:
    """The page as the build writes it, in the present language."""
    return h("div", render(DEFAULTS, Extras()), id="screen")


def render(form: Form, extras: Extras) -> Html:
    """What Python adds comes below Play, so that nothing moves under a finger."""
    return h(
        "div.home",
        h(
            "header.hero",
            icon("knot", "emblem"),
            h("h1.game-name", "Keltis", tabindex=-1),
            _rating(form["game"], extras.rating)
            if extras.rating
            else h("p", _("Five family games by Reiner Knizia")),
            button((icon("i-menu"), _("Menu")), "menu", style="quiet", id="menu"),
        ),
        h(
            "main",
            _form(form, extras),
            waiting.render(form["game"], extras.waiting),
            h(
                "nav.more",
                button((icon("i-games"), _("My games")), "go", "/games"),
                button((icon("i-chart"), _("Statistics")), "go", "/stats"),
                aria_label=_("Your results"),
            ),
        ),
        _footer(extras),
        id="home",
    )


def _rating(game: str, rating: PlayerRating) -> Html:
    value = str(round(rating.value))
    words = _("Your rating in {game}:", game=game_name(game))
    return h("p.own", words, " ", h("b", value, data_rating=value), id="own-rating")


def _form(form: Form, extras: Extras) -> Html:
    texts, rung = summary.texts(form), summary.only_opponent(form)

    def for_each_game(name: str) -> Child:
        return [
            h(f"output.{options.only(game)}", texts[key := f"{name}-{game}"], name=key, role="none")
            for game in ENTRIES
        ]

    play = portrait(rung) if rung else None, h("span", h("b", _("Play")), " ", for_each_game("whom"))
    return h(
        "form.setup",
        h("fieldset.games", h("legend.sr-only", _("Game")), (_game(game, form) for game in ENTRIES)),
        h(
            "div.go",
            button(play, "start", style="primary", type="submit", id="start"),
            button(_("Change opponent"), "opponents", id="opponents"),
            button((icon("i-invite"), _("Invite a friend")), "invite", id="invite"),
        ),
        _friends(extras.friends) if extras.friends else None,
        h(
            "details.fold",
            h(
                "summary",
                h("span", h("b", _("Players and options")), " ", for_each_game("changes")),
                id="unfold",
            ),
            h("div", options.players(form, extras.people), options.options(form, extras.own_boards)),
        ),
        id="setup",
        data_change="setup",
    )


def _friends(names: Mapping[str, str]) -> Html:
    def invite(friend_id: str, name: str) -> Html:
        spoken = _("Invite {name}", name=name)
        label = icon("i-invite"), h("span", spoken if len(names) == 1 else name)
        return button(
            label, "invite_friend", friend_id, data_friend=friend_id, aria_label=spoken, title=spoken
        )

    everybody = button(_("Friends"), "go", "/friends", "quiet", id="friends")
    return h(
        "div.friends",
        map(invite, names, names.values()),
        everybody,
        role="group",
        aria_label=_("Friends"),
        id="latest-friends",
    )


def _game(game: str, form: Form) -> Html:
    title = ENTRIES[game]
    return h(
        "label.game-card",
        h("input", type="radio", name="game", value=game, id=f"game-{game}", checked=form["game"] == game),
        h(f"span.picture.of-{game}", title.picture, aria_hidden=True),
        h("b.game-name", _(title.name)),
        h("small", _(title.blurb), " ", h("span", _("{n} min", n=title.minutes))),
    )


def _footer(extras: Extras) -> Html:
    offline = {
        "ready": join(icon("i-check"), _("Ready to play offline")),
        "preparing": _("Getting ready to play offline…"),
        "failed": _("The game could not be stored for offline play. It will try again at your next visit."),
        "outdated": _("A new version could not be downloaded. You can play on with this one."),
    }
    notice = _("An unofficial, non-commercial implementation of Reiner Knizia’s games, published by Kosmos.")
    return h(
        "footer",
        h("p.offline", offline.get(extras.offline), id="offline", role="status"),
        h("p", notice),
    )
