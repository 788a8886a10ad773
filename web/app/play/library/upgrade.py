"""Bringing local storage up to date at a start. `migrations` knows the old formats; this applies it."""

from app.platform.storage import Store, parse_object
from app.play.game import migrations, saves
from app.play.game.saves import Save
from app.play.library import batch, filing


async def open_library(store: Store) -> None:
    """Filing takes care of all that belongs in the archive. The rest is rewritten where it is."""
    await filing.file_all(store)
    await _upgrade_games(store)


async def _upgrade_games(store: Store) -> None:
    """A tab of an earlier release may have played on in a game that has ended here. Both are kept."""
    old = {key: text for key, text in store.local_items(saves.PREFIX).items() if '"device":' not in text}
    if not old or store.archive_problem:
        return
    archived = set(await store.fetch(*old))
    for key, text in old.items():
        game_id = key.removeprefix(saves.PREFIX)
        save = Save.parse(game_id, migrations.save(game_id, parse_object(text)))
        if not save or store.local(key) != text:
            continue
        if not save.is_over:
            save = save._replace(device=saves.this_device(store))
        if key in archived and not (save.is_over or save.practice or save.mode.is_apart):
            saves.keep(store, copy := batch.as_copy(save))
            if not store.is_unsaved(saves.PREFIX + copy.id):
                store.remove(key)
        elif save.to_json() != parse_object(text):
            store.set_object(key, save.to_json())
