"""What somebody sees of a club who is not, or no longer, one of its members."""

from app.games import game_name
from app.platform.html import Child, h
from app.platform.i18n import _, ngettext
from app.play.club.club import Club
from app.play.club.members import MAX_MEMBERS
from app.screens.online import words
from app.screens.online.clubs.frame import names_in, section
from app.ui.widgets import button, more


def render(club: Club, own_name: str) -> Child:
    if refusal := _refusal(club):
        away = button(_("Take it off my start screen"), "forget", id="forget") if club.is_joined else None
        return h("section.panel.stack", h("p", h("b", refusal), role="status", id="refusal"), away)
    if club.is_joined:
        return section(
            h("span.thinking", _("Joining the club")),
            _not_found(club),
            button(_("Not now"), "forget", id="forget"),
        )
    join = button(_("Join the club"), "join", style="primary", type="submit", data_join=True, id="join")
    welcome = section(
        _("You are invited to a club"),
        h("p", _("Everybody plays everybody when it suits them, and the standings keep themselves.")),
        h("form.stack", words.name_field(own_name), join, id="guest"),
        h("div.stack", _about(club) if club.register.present else _not_found(club), id="about-club"),
    )
    return welcome, privacy(club)


def _refusal(club: Club) -> str:
    return {
        "full": ngettext(
            "This club is full: it has {n} member.", "This club is full: it has {n} members.", MAX_MEMBERS
        ),
        "old_link": _("This link no longer works. Ask a member of the club for the new one."),
        "removed": _("The organiser has removed you from this club."),
    }.get(club.register.admission, "")


def _about(club: Club) -> Child:
    names, league = names_in(club), club.league
    members = ", ".join(names[member.key] for member in club.register.present)
    return (
        h("p", _("Members: {names}", names=members)),
        h(
            "p",
            _(
                "A season of {game} is running, and you can still take part.",
                game=game_name(league.terms.game),
            ),
        )
        if league and not league.is_closed
        else None,
    )


def _not_found(club: Club) -> Child:
    if club.register.charter or not club.register.charters.is_caught_up:
        return h("p.muted", _("Opening the club"))
    return h(
        "p",
        _("This club cannot be found just now. It appears as soon as one of its members has Keltis open."),
    )


def privacy(club: Club) -> Child:
    hosts = ", ".join(address.partition("//")[2] for address in club.grounds.relays)
    text = _(
        "A club lives on its members’ devices and on Nostr relays: open message servers that other people "
        "run. A server sees your internet address, but no names, messages or moves. Whoever has the link "
        "sees your name, your results and your messages."
    )
    return more(h("p.muted", text), h("p.muted", hosts), label=_("More: who can see this club?"))
