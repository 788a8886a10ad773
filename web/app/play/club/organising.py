"""What only the organiser can do. Each act is a new charter, with the roll as it is now."""

from typing import Any

from app.platform.i18n import _
from app.play.channel.addresses import RefusedError
from app.play.channel.secret import Secret
from app.play.club.charter import MAX_TERMS, Charter, Door
from app.play.club.club import Club
from app.play.club.members import Member, clean_name
from app.play.game.saves import moment_after


def found(club: Club) -> None:
    """The founder is a member from the start, also while no relay answers."""
    now, register = moment_after(0), club.register
    door = Door.to(club.membership.link.door, now, club.network, club.membership.key, ())
    register.write_charter(Charter(club.me, 0, now, door, roll=(Member(club.me, "", club.now),)))


def rename(club: Club, name: str) -> None:
    if club.register.charter and clean_name(name) != club.register.charter.name:
        _decree(club, name=clean_name(name))


def remove(club: Club, key: str) -> None:
    members = dict(club.register.members)
    if key != club.me and key in members and not members[key].gone:
        members[key] = members[key]._replace(gone=club.now, is_removed=True)
        _decree(club, roll=members.values())


def renew_link(club: Club) -> None:
    """The members move to another channel, whose secret is sealed for each of them."""
    keys = [member.key for member in club.register.present]
    _decree(
        club, door=Door.to(Secret.new().text, club.network.clock(), club.network, club.membership.key, keys)
    )


def hand_on(club: Club, key: str) -> None:
    if club.register.term + 1 >= MAX_TERMS:
        raise RefusedError(_("This club has changed its organiser as often as it can."))
    if key != club.me and any(member.key == key for member in club.register.present):
        _decree(club, successor=key)


def end_season(club: Club) -> None:
    _decree(club, closed=club.number)


def leave(club: Club) -> None:
    """An organiser first hands the role to the member who has been there longest."""
    others = [member.key for member in club.register.present if member.key != club.me]
    if club.is_organiser and others and club.register.term + 1 < MAX_TERMS:
        hand_on(club, others[0])
    club.leave()


def _decree(club: Club, **changes: Any) -> None:
    """A device that has not read the charter could undo what the organiser did on another."""
    register = club.register
    if not register.charters.pending:
        club.check_connection()
    if club.is_organiser and (before := register.charter):
        roll = tuple(member.for_roll() for member in changes.pop("roll", register.members.values()))
        same = before._replace(key=club.me, term=register.term, at=moment_after(before.at), successor="")
        register.write_charter(same._replace(roll=roll, season=club.number, **changes))
