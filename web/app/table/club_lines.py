"""What screens outside a club show of it: its line, and its members' scores in the game of the day."""

from collections.abc import Sequence

from app.games import game_name, games_with
from app.platform.html import Child, Html, classes, h
from app.platform.i18n import _, isolated, ngettext
from app.platform.storage import Store
from app.play.club import notes
from app.play.club.notes import ClubLine
from app.play.library.streaks import Days
from app.play.library.summary import Summary
from app.play.start import daily
from app.ui.widgets import button, icon, line_button, number
from keltis_core.rules import GAMES


def club_name(name: str, founder: str) -> str:
    if name:
        return isolated(name)
    return _("{name}’s club", name=isolated(founder)) if founder else _("Our club")


def _shown(name: str) -> str:
    return isolated(name) if name else _("A member")


def champions_text(names: Sequence[str]) -> str:
    if len(names) == 1:
        return _("{name} is the champion!", name=names[0])
    return _("{names} share the title!", names=", ".join(names))


def all_of(store: Store) -> list[Html]:
    return [_line(club) for club in notes.lines_of(store)]


def _line(club: ClubLine) -> Html:
    names = ", ".join(map(_shown, club.about))
    news = {
        "challenged": _("Ready to play you: {names}", names=names),
        "season": _("A new season has begun"),
        "champion": champions_text([_shown(name) for name in club.about]),
        "said": _("A message from {name}", name=names),
        "out": _("You are not in this club"),
    }.get(club.news)
    if club.to_play:
        state = ngettext("{n} game to play", "{n} games to play", club.to_play)
    else:
        state = _("Standings") if club.season else ngettext("{n} member", "{n} members", club.members)
    what, address = club_name(club.name, club.founder), f"/club/{club.id}"
    style = "mine" * bool(news)
    return line_button(
        "i-crown",
        what,
        news or state,
        "go",
        address,
        style,
        data_news=club.news or None,
        id=f"club-{club.id}",
    )


def _scores(own: int | None, others: Sequence[tuple[str, int]]) -> Html:
    rows = [(_shown(name), score, False) for name, score in others]
    rows += [] if own is None else [(_("You"), own, True)]
    best_first = sorted(rows, key=lambda row: -row[1])
    return h(
        "dl.daily-scores",
        (
            h(f"div{classes(own=is_own)}", h("dt", name), h("dd", number(score)))
            for name, score, is_own in best_first
        ),
    )


def daily_scores(store: Store, game: str, day: str, own: int | None) -> Child:
    """For a player who has finished that game."""
    name = Days.name(game, day)
    return [
        h("div.stack.club-daily", h("h3", club_name(club.name, club.founder)), _scores(own, club.daily[name]))
        for club in notes.lines_of(store)
        if name in club.daily
    ]


def daily_note(store: Store, game: str, day: str) -> Child:
    """The same in one sentence, for a result."""
    name = Days.name(game, day)
    others = {(-score, who) for club in notes.lines_of(store) for who, score in club.daily.get(name, ())}
    scores = [f"{_shown(who)} {number(-negated)}" for negated, who in sorted(others)]
    said = _("In your club: {scores}", scores=", ".join(scores[:4]) + ", …" * (len(scores) > 4))
    return h("div.coach-note", h("p", icon("i-crown"), h("span", said), id="club-scores")) if scores else None


def daily_section(store: Store, club_id: str) -> Html:
    """Today's scores would give something away, so they are shown once the player has their own."""
    own, today = Summary.of(store).days.scores, daily.today()
    theirs = next((club.daily for club in notes.lines_of(store) if club.id == club_id), {})

    def of(game: str) -> Child:
        name = Days.name(game, today)
        if name in own:
            return h("h3", game_name(game)), _scores(own[name], theirs.get(name, ()))
        count = len(theirs.get(name, ()))
        about = ngettext(
            "{n} member has played. Play it to see the score.",
            "{n} members have played. Play it to see their scores.",
            count,
        )
        return line_button("i-day", game_name(game), about, "go", f"/days/{game}") if count else None

    played = list(filter(None, map(of, GAMES)))
    nobody = (
        h("p.muted", _("Nobody has played it today.")),
        button((icon("i-day"), _("Play")), "go", f"/days/{games_with('coach')[0]}"),
    )
    note = h("p.muted", _("These scores are just for fun, and stay out of the standings."))
    return h(
        "section.panel.stack", h("h2", _("Game of the day")), (played, note) if played else nobody, id="daily"
    )
