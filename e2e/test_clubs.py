"""A club in separate browser profiles, through a real relay on loopback, by the page's hooks."""

from e2e.harness import axe_violations, go, visit
from e2e.test_friends import device, relay  # noqa: F401


def test_a_club_is_founded_and_joined_and_a_fixture_reaches_its_standings(device):  # noqa: F811
    ann, ben = device(), device()
    visit(ann, "#/clubs/new")
    visit(ben, ann.get_attribute("[data-invitation]", "data-invitation")).click("[data-join]")
    ben.click("[data-season]")
    club = ann.evaluate("location.hash")
    for page in (ann, ben):
        page.click("[data-fixture]")
    ben.click("#menu")
    ben.click("[data-value=resign]")
    ben.click("[data-action=resign]")
    ann.wait_for_selector("#to-club")
    go(ann, club)
    ann.wait_for_selector("#champion")
    assert ann.get_attribute(".own[data-standing]", "data-standing") == "2" and not axe_violations(ann)
    with ann.expect_download() as download:
        ann.click("#all-games")
        ann.click("#export")
    assert download.value.path().read_text(encoding="utf-8").splitlines()[1].startswith("1,Member 1,2,")
