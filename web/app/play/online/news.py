"""How a table stands for its player, in the words that lists and screens go by."""

from app.play.game.table_info import TableInfo
from app.play.online.game import OnlineGame
from app.play.online.messages import OPEN
from app.play.online.steps import LATE
from app.play.online.stored import StoredTable
from app.play.online.table_state import TableState
from keltis_core.link import link_of


def state_of(table: TableState, me: str, host: str) -> str:
    game = table.game
    if me in table.roster.left:
        return "left"
    if not game:
        return "closed" if host in table.roster.left else "waiting"
    if game.is_over:
        return "over"
    if game.me not in game.seating.people:
        return "watching"
    return "mine" if game.is_my_turn else "theirs"


def progress_of(table: TableState) -> int:
    """It rises when a game ends, and when the next begins."""
    return 2 * table.game.number + table.game.is_over if table.game else 0


def notices_of(table: TableState, me: str, host: str) -> list[str]:
    game = table.game
    found = {
        "closed": state_of(table, me, host) == "closed",
        "no_seat": me in table.roster.requests and table.roster.is_full,
        "replaced": game and game.me is not None and game.course.seating.out.get(game.me) == LATE,
    }
    return [name for name, is_so in found.items() if is_so]


def awaited(table: TableState, me: str, host: str) -> set[int]:
    """The players who should come to the table."""
    game, roster = table.game, table.roster
    if not game:
        is_last = me in roster.requests and OPEN not in roster.admit(table.header)[0]
        return {roster.players[host]} if is_last and host in roster.players else set()
    if game.is_over:
        return {*game.seating.people, *game.outlook.accused}
    return {game.outlook.wait.player} if game.outlook.wait else set()


def series_goes_on(game: OnlineGame) -> bool:
    series = TableInfo.of(game.header).series
    return bool(series and series.goes_on and not (game.seating.is_forfeited or game.cheats))


def deadline_of(game: OnlineGame) -> float | None:
    """For a player who waits, when they may claim. For any other, when a claim would be honoured here."""
    wait = game.outlook.wait
    if not wait or game.is_over:
        return None
    if game.me in game.seating.people and wait.player != game.me:
        return game.clock.claimable_at(game.outlook.wait_name)
    return game.due_at(game.outlook.wait_name)


def next_change(game: OnlineGame) -> float | None:
    """When time alone may change the game: a claim falls due, or an ending becomes final."""
    if game.is_over:
        is_open = game.stored.ended and game.clock.limit and not game.stored.is_final
        return game.stored.ended + game.clock.limit if is_open else None
    is_claimed = any(len(message.line) > len(game.outlook.line) for message in game.messages)
    return game.due_at(game.outlook.wait_name) if is_claimed else None


def sum_up(entry: StoredTable, table: TableState, me: str, now: float) -> None:
    """Bring the stored entry up to date."""
    game, before = table.game, (entry.state, entry.keys, [each.game for each in entry.games])
    entry.keys, entry.games = list(table.roster.keys), [each.to_store() for each in table.games]
    entry.kept = [table.roster.kept.get(player, "") for player in range(len(entry.keys))] if not game else []
    entry.lobby = link_of(table.lobby | {"moves": []}) if table.lobby and not game else ""
    entry.state = state_of(table, me, entry.host)
    entry.seat = game.seat if game else table.roster.players.get(me)
    entry.news = "" if entry.state == "left" else _news(entry, table, me)
    entry.is_settled = entry.state == "closed" or bool(game and _is_settled(game))
    entry.deadline = (deadline_of(game) if game else None) or 0.0
    entry.wakes = min(filter(None, map(next_change, table.games)), default=0.0)
    if before != (entry.state, entry.keys, [each.game for each in entry.games]) or not entry.updated:
        entry.updated = round(now, 3)


def _is_settled(game: OnlineGame) -> bool:
    """A loser's secret may still come, but it only opens the analysis."""
    return game.stored.is_final and not game.unchecked_winners and not series_goes_on(game)


def _news(entry: StoredTable, table: TableState, me: str) -> str:
    """What waits for the player, other than a turn."""
    progress, seen = progress_of(table), entry.seen
    if entry.seat is not None and seen < progress:
        return "result" if progress > seen + seen % 2 else "begun"
    return next((notice for notice in notices_of(table, me, entry.host) if notice not in entry.told), "")
