"""Using a club through its pages, without a browser."""

from tests.online.evening import may_move
from tests.page.tables import fragment

NAMES = "Ann", "Ben", "Cas", "Dora"


def found(evening, name="Ann", game="tiles"):
    page = evening.open()
    page.app.store.set_object("setup", {"game": game})
    evening.go("/clubs/new", page)
    evening.wait(1)
    page.host.forms["guest"] = {"name": name, "club": "The Millers"}
    page.app.dispatch("name")
    evening.wait(1)
    return page


def link_of(page):
    return fragment(page.find(data_invitation=True)[0]["data-invitation"])


def join(evening, link, name, memory=None):
    page = evening.open(link, memory)
    page.host.forms["guest"] = {"name": name}
    evening.click(page, data_join=True)
    evening.wait(1)
    return page


def club_for(evening, count, game="tiles", **season):
    """With a season running."""
    ann = found(evening, game=game)
    pages = [ann, *(join(evening, link_of(ann), name) for name in NAMES[1:count])]
    begin_season(evening, ann, **season)
    return pages


def begin_season(evening, page, **form):
    page.host.forms["season"] = form
    evening.click(page, data_season=True)
    evening.wait(1)


def club_of(page):
    return next(iter(page.app.service.clubs.clubs.values()))


def to_club(evening, *pages):
    for page in pages:
        page.open(f"/club/{club_of(page).id}")
    evening.wait(1)


def fixture_of(page, other):
    """Their first that has not ended."""
    pair = {club_of(page).me, club_of(other).me}
    return next(
        m.fixture for m in club_of(page).league.matches if set(m.fixture.players) == pair and not m.ending
    )


def sit_down(evening, *pair):
    """Gives the two, the one who starts first."""
    to_club(evening, *pair)
    fixture = fixture_of(*pair)
    for page in pair:
        evening.click(page, data_fixture=fixture.id)
    evening.wait(2)
    host, guest = sorted(pair, key=lambda page: club_of(page).me != fixture.host)
    assert may_move(host)
    return host, guest


def win(evening, winner, loser):
    sit_down(evening, winner, loser)
    evening.resign(loser)
    to_club(evening, winner, loser)


def points(page):
    """By name, in the order of the standings on the page."""
    names = [row.member.name for row in club_of(page).league.standings]
    return dict(zip(names, (int(row["data-standing"]) for row in page.find(data_standing=True)), strict=True))


def on_member(evening, page, other, control):
    evening.go(f"/club/{club_of(page).id}/members", page)
    page.click(id=f"member-{club_of(other).me[:8]}")
    evening.click(page, id=control)
    if page.find(id="confirm"):
        evening.click(page, id="confirm")
    evening.wait(1)


def in_settings(evening, page, control):
    evening.go(f"/club/{club_of(page).id}/members", page)
    page.click(id=control)
    evening.click(page, id="confirm")
    evening.wait(1)
