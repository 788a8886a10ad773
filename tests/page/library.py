"""Looking into a browser profile's library, and carrying it to another."""

from app.play.game import standing
from app.play.game.facts import Facts
from app.play.game.shelves import Choice
from app.play.library import filing, transfer, upgrade
from app.play.library.listing import Listing
from app.play.library.summary import Summary
from tests.fake_page import Memory, new_store, run


def killed(work, steps):
    """Run a coroutine for so many waits, as a tab does that is then closed. Returns whether it was done."""
    try:
        for _ in range(steps):
            work.send(None)
    except StopIteration:
        return True
    work.close()
    return False


def opened_store(memory):
    run(upgrade.open_library(store := new_store(memory)))
    return store


def with_all_at_hand(memory):
    run((store := opened_store(memory)).fetch(""))
    return store


def copy_of(memory):
    twin = Memory(memory)
    twin.archive.rows = dict(memory.archive.rows)
    return twin


def library_in(memory):
    return run(Listing.read(opened_store(memory), Choice(), 100_000))


def saves_in(memory):
    """The latest first."""
    library = library_in(memory)
    return sorted([*library.running, *library.finished], key=lambda save: -save.updated)


def summary_in(memory):
    return Summary.of(opened_store(memory))


def judged_in(memory):
    return standing.judged(Facts.of(run(filing.all_facts(opened_store(memory)))))


def counted_in(memory):
    return [each.result for each in judged_in(memory) if each.standing.counts]


def export_of(memory):
    return run(transfer.export_all(opened_store(memory)))


def download(page, **control):
    page.click(**control)
    return page.host.downloads.pop()[1].encode()


def upload(page, data):
    """Returns what the page says to it."""
    page.open("/games")
    page.app.dispatch("import", data if isinstance(data, bytes) else data.encode())
    page.settle()
    return page.app.message.text


def carry(source, target):
    return upload(target, export_of(source.memory))


def delete(page, game_id):
    page.open("/games")
    page.click(id=f"delete-{game_id}")
    if page.app.dialog:
        page.click(id="confirm")


def delete_all(page):
    page.open("/games")
    while page.find(data_action="delete"):
        page.click(data_action="delete")
        if page.app.dialog:
            page.click(id="confirm")
