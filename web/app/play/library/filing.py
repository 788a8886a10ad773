"""Moving what is finished from local storage to the archive, together with the summary that follows.

The archive takes all of a batch or none, and only then does local storage let go. A batch that is filed a
second time changes nothing, so a tab may be closed at any moment. Of two tabs that file at once, one finds
that the summary has changed under it, and begins again.
"""

import time
from collections.abc import Collection, Mapping
from contextlib import suppress

from app.platform.storage import DELETED, FILED, Row, StorageError, Store, parse_object
from app.play import club
from app.play.coach import positions, puzzles
from app.play.coach.puzzles import PuzzleState
from app.play.game import facts, saves, shelves, standing
from app.play.game.facts import Facts
from app.play.game.saves import Save
from app.play.library import summary
from app.play.library.batch import Batch
from app.play.library.summary import Summary
from app.play.online.lines import SHELVED

ARCHIVED = (
    saves.PREFIX,
    facts.PREFIX,
    positions.PREFIX,
    SHELVED,
    club.KEPT,
)  # how the keys of the archive's entries start
MAX_ANALYSES = 30  # an older game is analysed again when it is opened
MANY = 100  # from so many entries on, it is quicker to read all of a kind
_ANALYSED = "analysed:"

Entries = Mapping[str, str]


async def file_all(store: Store, imported: Entries | None = None) -> None:
    """`imported` entries go straight to the archive."""
    try:
        while not await _file(store, imported or {}):
            pass
        store.archive_problem = ""
    except StorageError as error:
        store.archive_problem = str(error)
        await _go_on_without(store, imported or {})


async def reread(store: Store, key: str) -> bool:
    """Another tab has written a local key. If it may have gone to the archive, it is fetched from there."""
    is_archived = key.startswith(ARCHIVED) and store.local(key) is None
    if is_archived or key == FILED:
        await store.fetch(key if is_archived else summary.KEY)
    return is_archived or key == FILED


async def _file(store: Store, imported: Entries) -> bool:
    """False if another tab was quicker."""
    stored = (await store.archive.find([summary.KEY])).get(summary.KEY)
    batch, before = Batch.of(store), Summary.parse(stored or "")
    archived = await _as_archived(store, [*batch.keys(), *imported])
    entries = {**imported, **batch.entries(archived)}
    changed = {key: text for key, text in entries.items() if text != archived.get(key, DELETED)}
    if changed or (stored and not before):
        after = await _summary_with(store, before, changed)
        after.revision = before.revision + 1 if before else int(time.time())
        rows = [*map(row_of, changed.items()), Row(summary.KEY, after.text())]
        if not await store.archive.write(rows, {summary.KEY: stored}):
            return False
        stored = after.text()
    store.forget(entries)
    store.keep_at_hand({**(entries if len(entries) < MANY else {}), summary.KEY: stored or DELETED})
    store.remove(*(key for key, text in batch.leaving.items() if store.local(key) == text))
    if changed:
        store.set(FILED, str(after.revision))
    if any(key.startswith(positions.ANALYSIS) for key in changed):
        await _drop_old_analyses(store)
    return True


async def _as_archived(store: Store, keys: Collection[str]) -> dict[str, str]:
    return await store.archive.find(ARCHIVED if len(keys) >= MANY else list(keys)) if keys else {}


async def _summary_with(store: Store, before: Summary | None, changed: Entries) -> Summary:
    """A new result is added to the summary. Whatever changes the past has it made anew from all facts."""
    new = {key: text for key, text in changed.items() if key.startswith(facts.PREFIX)}
    deals = {key.split(":")[1] for key in new}
    if before and not new:
        return before
    if before and len(deals) < MANY and not deals & {"afresh", ""}:
        old = await store.archive.find([facts.AFRESH, *map(facts.prefix_of, deals)])
        was, now = standing.judged(Facts.of(old)), standing.judged(Facts.of(old | new))
        kept, added = now[: len(was)], now[len(was) :]
        if kept == was and all(each.result.updated > before.latest for each in added):
            before.add(added)
            return before
    return _summary_of(await store.archive.find([facts.PREFIX]) | new)


def _summary_of(entries: Entries) -> Summary:
    whole = Summary()
    whole.add(standing.judged(Facts.of(entries)))
    return whole


def row_of(entry: tuple[str, str]) -> Row:
    key, text = entry
    if text == DELETED:
        return Row(key, text)
    stored = parse_object(text)
    if key.startswith(facts.PREFIX):
        if result := Save.parse("", stored):
            return Row(key, text, shelves.labels_of_result(result))
        is_help = not key.startswith(facts.AFRESH) and saves.is_time(stored.get("at"))
        return Row(key, text, [shelves.HELPED + shelves.latest_first(stored["at"])] if is_help else [])
    if key.startswith(saves.PREFIX):
        save = Save.parse(key.removeprefix(saves.PREFIX), stored)
        return Row(key, text, shelves.labels_of(save) if save else [shelves.DAMAGED])
    if key.startswith(puzzles.PREFIX) and (puzzle := PuzzleState.parse(stored)):
        return Row(key, text, puzzle.labels)
    if key.startswith(positions.ANALYSIS):
        made = stored["at"] if saves.is_time(stored.get("at")) else 0
        return Row(key, text, [f"{_ANALYSED}{made:016.3f}"])
    return Row(key, text)


async def _drop_old_analyses(store: Store) -> None:
    if (surplus := await store.archive.count(_ANALYSED, f"{_ANALYSED}a") - MAX_ANALYSES) > 0:
        oldest = await store.archive.find([_ANALYSED], surplus)
        await store.archive.write([Row(key, DELETED) for key in oldest], {})


async def _go_on_without(store: Store, imported: Entries) -> None:
    """The archive is full or off. Entries stay where they are, and the summary is for this tab alone."""
    store.hold(imported)
    batch = Batch.of(store)
    deleted = [Row(key, DELETED) for key, text in batch.leaving.items() if text == DELETED]
    if deleted and store.archive_problem == "full":
        with suppress(StorageError):  # it makes room for the next try
            await store.archive.write(deleted, {})
            store.forget(row.key for row in deleted)
            store.remove(*(row.key for row in deleted if store.local(row.key) == DELETED))
            store.wants_filing()
    store.keep_at_hand({summary.KEY: _summary_of(await all_facts(store)).text()})


async def all_facts(store: Store) -> dict[str, str]:
    """With those of the games that are not filed yet."""
    archived = await store.read_all(facts.PREFIX)
    unfiled = Batch.of(store).entries({})
    return archived | {key: text for key, text in unfiled.items() if key.startswith(facts.PREFIX)}
