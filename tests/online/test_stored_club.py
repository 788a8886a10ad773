"""A sample of a club's link and entries, in which Ben has beaten Ann. It has to stay readable."""

import json
from pathlib import Path

from app.play.channel.secret import Secret
from app.play.club import charter, fixtures, tables
from app.play.club.cards import CARDS
from app.play.club.charter import CHARTERS
from app.play.club.link import ClubLink
from app.play.club.members import members_of
from app.play.club.memberships import Membership
from app.play.club.sheets import SHEETS
from app.play.club.standings import League
from tests.fake_relays import START

SAMPLE = json.loads((Path(__file__).parents[1] / "formats/samples/club-3.json").read_text(encoding="utf-8"))
LINK = ClubLink.read(SAMPLE["link"], is_loopback=False)


def parsed(rules, name):
    return {key: rules.parse(key, data) for key, data in SAMPLE[name]}


def test_the_link_and_the_membership_lead_to_the_charter():
    [in_force] = charter.line_of(list(parsed(CHARTERS, "charters").values()), LINK.founder)
    assert Membership.parse(SAMPLE["membership"]).link == LINK
    assert in_force.name == "The Millers" and in_force.door.opens_with(LINK.door)


def test_the_entries_give_the_same_standings_and_the_same_table():
    members, sheets = members_of((), parsed(CARDS, "cards"), (), START), parsed(SHEETS, "sheets")
    terms = fixtures.terms_in_force(sheets.values(), START)
    league = League.of(1, terms, members.values(), sheets, {}, START)
    assert {row.member.name: row.points for row in league.standings} == {"Ben": 2, "Ann": 0, "Cas": 0}
    season = Secret(LINK.secret).beside("season 1")
    assert tables.secret_of(season, league.results[0].fixture).id == SAMPLE["table"]
