"""How a club stands for its player, in the words that the start screen goes by."""

from app.play.club.company import ClubCompany
from app.play.club.fixtures import ClubMatch
from app.play.club.members import Member
from app.play.club.notes import ClubLine, ClubNotes
from app.play.club.register import Register
from app.play.club.standings import League


def progress_of(league: League | None) -> int:
    """It changes when a season begins, and when its champion is known."""
    return 2 * league.number + bool(league.champions) if league else 0


def to_play(league: League, me: str) -> list[ClubMatch]:
    return [match for match in league.matches if me in match.fixture.players and league.may_begin(match)]


def waiting_for(league: League, me: str) -> list[Member]:
    """Those who have opened a fixture that the player has not."""
    keys = (key for match in to_play(league, me) if me not in match.opened_by for key in match.opened_by)
    return [league.players[key] for key in dict.fromkeys(keys)]


def line_of(
    club_id: str, me: str, register: Register, league: League | None, notes: ClubNotes, company: ClubCompany
) -> ClubLine:
    founder = register.members.get(register.link.founder)
    line = ClubLine(
        club_id, register.charter.name if register.charter else "", founder.name if founder else ""
    )
    if register.admission in ("removed", "full", "old_link"):
        return line._replace(news="out")
    news, about = _news(me, league, notes, company)
    return line._replace(
        news=news,
        about=about,
        members=len(register.present),
        season=league.number if league and not league.is_over else 0,
        to_play=len(to_play(league, me)) if league else 0,
        daily=company.daily_scores(),
    )


def _news(me: str, league: League | None, notes: ClubNotes, company: ClubCompany) -> tuple[str, list[str]]:
    if league:
        if ready := waiting_for(league, me):
            return "challenged", [member.name for member in ready]
        if notes.seen < progress_of(league) and league.champions:
            return "champion", [member.name for member in league.champions]
        if notes.seen < progress_of(league) and not league.is_over:
            return "season", []
    return ("said", [unread[-1].member.name]) if (unread := company.unread) else ("", [])
