"""All that lists show of distant friends: a line for each table and each invitation. It needs no library."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from app.platform.storage import Store
from app.play.online import lines
from app.play.online.lines import TableLine
from app.play.online.ticket import read_ticket
from app.play.person.friends import Friend
from app.play.person.letters import Invitation
from keltis_core import KeltisError
from keltis_core.rules import GAMES


def listed(store: Store, friends: Sequence[Friend]) -> list[TableLine]:
    renamed = [friend for friend in friends if friend.choices.nickname]
    nicknames = {friend_id: friend.choices.nickname for friend in renamed for friend_id in friend.ids}
    stored = {line.id: _renamed(line, nicknames) for line in lines.read_all(store)}
    for friend in friends:
        for table_id, invitation in friend.invitations.items():
            stored.setdefault(table_id, _line(table_id, "invited", friend, invitation))
        for table_id in friend.declined:
            if table_id not in stored or stored[table_id].state == "waiting":
                stored[table_id] = _line(table_id, "declined", friend, friend.invited_to[table_id])
    return lines.in_order(line for line in stored.values() if line.is_listed or line.state == "invitation")


def _renamed(line: TableLine, nicknames: Mapping[str, str]) -> TableLine:
    return line._replace(players=list(map(nicknames.get, line.people, line.players)))


def _line(table_id: str, news: str, friend: Friend, invitation: Invitation) -> TableLine:
    game = ""
    with suppress(KeltisError):  # whoever opens it is told what is wrong
        game = read_ticket(invitation.ticket, is_loopback=True).game
    return TableLine(
        id=table_id,
        state="invitation",
        news=news,
        is_pending=False,
        is_settled=False,
        updated=invitation.at,
        deadline=0,
        game=game if game in GAMES else "",
        players=[friend.name],
        colours=[0],
        other_seats=[0],
        people=[friend.id],
    )
