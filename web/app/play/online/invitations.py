"""Keeps the invitations that friends find on their start screens in step with the player's tables."""

from app.platform.storage import Store
from app.play.online import stored
from app.play.online.table import OnlineTable
from app.play.person import friends


def awaited_friends(table: OnlineTable) -> frozenset[str]:
    """Those whose seat is kept. Also those who have not come to a rematch: they may have lost the table."""
    game, roster = table.game, table.roster
    if table.state == "waiting":
        return frozenset(roster.kept.values()) if table.me == table.host else frozenset()
    if not game or not game.number or table.state not in ("mine", "theirs"):
        return frozenset()
    heard = {roster.players.get(key) for key in (*roster.left, *(message.key for message in game.messages))}
    return frozenset(
        person for player, person in enumerate(table.entry.people) if person and player not in heard
    )


class Invitations:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._awaited: dict[str, frozenset[str]] = {}  # by table, when the friends were last gone through

    def follow(self, table: OnlineTable) -> bool:
        """Returns whether there is something to send."""
        is_gone = table.is_closed and not stored.load(self._store, table.id)
        if not (is_gone or (table.is_published and table.channel.is_read)):
            return False
        awaited = frozenset() if is_gone else awaited_friends(table)
        unsent = awaited.intersection(table.take_uninvited())
        if not unsent and self._awaited.get(table.id) == awaited:
            return False
        self._awaited[table.id], has_written = awaited, False
        for friend in friends.listed(self._store):
            if friend.ids & unsent:
                friends.invite(
                    self._store, friend, table.id, table.invitation().fragment, alerts=not table.game
                )
            elif table.id in friend.invited_to and not friend.ids & awaited:
                friends.invite(self._store, friend, table.id, "")
            else:
                continue
            has_written = True
        return has_written
