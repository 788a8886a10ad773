"""What a club's entries add up to, without a network."""

import csv
import io
import json
import random
from itertools import permutations

import pytest

from app.play.channel.events import MAX_QUOTABLE
from app.play.club import cards, charter, export, fixtures, memberships, sheets
from app.play.club.cards import CARDS, MemberCard, Moment
from app.play.club.charter import CHARTERS, Charter, Door
from app.play.club.link import ClubLink
from app.play.club.members import MAX_FORMER, MAX_MEMBERS, Member, members_of
from app.play.club.memberships import Membership
from app.play.club.sheets import BEGUN, ENDED, SHEETS, FixtureEnding, FixtureStage, SeasonTerms, Sheet
from app.play.club.standings import OVERTIME, League
from app.play.online.clock import DAY, HOUR
from app.play.online.talk import Remark
from app.play.person.alerts import AlertAddress
from app.play.person.identity import Credential
from app.play.person.profile import PlayerProfile
from tests.fake_page import new_store
from tests.online.club_cheats import JUNK

TERMS = SeasonTerms("base", "base-box", DAY, 1, 1000, 1000 + 28 * DAY)
DOOR = Door("d" * 64, 0, "e" * 64)


def key(name):
    return name.encode().hex().rjust(64, "0")


def member(name, joined=0, gone=None):
    return Member(key(name), name, Moment(1, joined), gone and Moment(1, gone))


def league(members, *games, terms=TERMS, now=2000):
    """A game is two names, their scores unless it is running, and perhaps how the second lost."""
    members = [member(each) if isinstance(each, str) else each for each in members]
    listed, written = list(fixtures.fixtures_of(terms, tuple(each.key for each in members))), {}
    for one, other, *result in games:
        listed.remove(fixture := next(each for each in listed if {key(one), key(other)} == set(each.players)))
        sheet = Sheet(frozenset([terms]), {fixture.id: FixtureStage(ENDED if result else BEGUN, 1500)})
        if result:
            seat, (ahead, behind, *how) = fixture.players.index(key(one)), result
            winners = (0, 1) if ahead == behind and not how else (seat,)
            ending = FixtureEnding(*how or ["points"], winners, (behind, ahead) if seat else (ahead, behind))
            sheet = sheet._replace(results=frozenset([(fixture.id, ending)]))
        written |= {player: sheet.merged(written.get(player, sheet)) for player in fixture.players}
    return League.of(1, terms, members, written, {}, now)


def table(found):
    return [(row.rank, row.member.name, row.points) for row in found.standings]


def champions(found):
    return [each.name for each in found.champions]


def test_a_win_gives_two_points_and_a_shared_win_one():
    assert table(league("ABC", ("A", "B", 9, 1), ("B", "C", 5, 5))) == [(1, "A", 2), (2, "C", 1), (3, "B", 1)]


def test_the_direct_result_comes_before_the_difference_in_score():
    found = league("ABCD", ("B", "A", 2, 1), ("A", "C", 90, 0))
    assert table(found)[:2] == [(1, "B", 2), (2, "A", 2)]


def test_in_a_circle_of_wins_the_difference_in_score_decides():
    found = league("ABC", ("A", "B", 2, 1), ("B", "C", 30, 0), ("C", "A", 9, 0))
    assert [name for _rank, name, _points in table(found)] == ["B", "A", "C"] and champions(found) == ["B"]


def test_players_whom_nothing_parts_share_the_title():
    assert champions(league("AB", ("A", "B", 5, 5))) == ["A", "B"]


@pytest.mark.parametrize("how", ["resigned", "timed_out"])
def test_giving_up_while_ahead_is_a_loss_and_adds_nothing_to_the_difference(how):
    winner, loser = league("AB", ("A", "B", 0, 40, how)).standings
    assert (winner.member.name, winner.points, loser.lost, loser.difference) == ("A", 2, 1, 0)


def test_a_game_that_was_never_begun_counts_for_nobody():
    found = league("ABC", ("A", "B", 9, 1), now=TERMS.ends)
    assert [(row.points, row.lost, row.not_begun) for row in found.standings] == [
        (2, 0, 1),
        (0, 0, 2),
        (0, 1, 1),
    ]
    assert champions(found) == ["A"] and not any(map(found.may_begin, found.matches))


def test_twice_means_with_the_start_swapped():
    found = fixtures.fixtures_of(TERMS._replace(rounds=2), tuple(map(key, "ABCD")))
    assert sorted(each.players for each in found) == sorted(permutations(map(key, "ABCD"), 2))


def test_a_late_joiner_gets_fixtures_and_changes_nobody_elses():
    before, after = (set(fixtures.fixtures_of(TERMS, tuple(map(key, names)))) for names in ("BDF", "BDFC"))
    assert before < after and len(after) == 6


def test_with_under_half_played_a_leavers_games_leave_the_standings():
    found = league(["A", "B", "C", member("D", gone=1800)], ("A", "D", 9, 1))
    assert table(found) == [(1, "A", 0), (1, "B", 0), (1, "C", 0)] and len(found.matches) == 3


def test_with_half_played_they_stay_and_a_running_game_is_lost():
    found = league(["A", "B", "C", "D", member("E", gone=1800)], ("E", "A", 9, 1), ("B", "E"))
    assert {name: points for _rank, name, points in table(found)} == {"A": 0, "B": 2, "C": 0, "D": 0, "E": 2}
    assert not any(found.may_begin(match) for match in found.matches if key("E") in match.fixture.players)


def test_those_who_join_after_a_leaver_do_not_count_towards_the_half():
    late = [member(name, joined=1900) for name in "CDE"]
    assert table(league(["A", member("B", gone=1800), *late], ("A", "B", 9, 1)))[0] == (1, "A", 2)


def test_leaving_after_the_season_changes_nothing_in_it():
    after = member("D")._replace(gone=Moment(2, TERMS.ends + 1))
    assert table(league(["A", "B", "C", after], ("A", "D", 9, 1)))[0] == (1, "A", 2)


def test_a_loser_cannot_get_out_by_saying_that_they_never_took_part():
    absent = member("B")._replace(joined=Moment(7, 0))
    assert table(league(["A", absent], ("A", "B", 9, 1))) == [(1, "A", 2), (2, "B", 0)]


@pytest.mark.parametrize(("after", "named"), [(0, []), (OVERTIME, ["A"])])
def test_the_champion_waits_for_a_running_game_that_could_matter_but_not_for_ever(after, named):
    assert champions(league("ABC", ("A", "B", 9, 1), ("C", "B"), now=TERMS.ends + after)) == named


def test_the_champion_waits_for_no_game_that_cannot_matter():
    games = ("A", "B", 9, 1), ("A", "C", 9, 1), ("C", "B")
    assert champions(league("ABC", *games, now=TERMS.ends)) == ["A"]


def test_of_two_seasons_begun_at_once_the_one_with_more_signers_holds():
    rival = TERMS._replace(began=1)
    signed = [Sheet(frozenset([TERMS])), Sheet(frozenset([TERMS, rival]))]
    assert fixtures.terms_in_force(signed, now=2000) == TERMS


def test_a_season_that_nobody_else_saw_is_void_once_its_time_is_up():
    alone = [Sheet(frozenset([TERMS]))]
    assert [fixtures.terms_in_force(alone, now) for now in (2000, TERMS.ends)] == [TERMS, None]


def test_the_earliest_get_the_places():
    written = {key(f"m{n}"): MemberCard(Moment(1, n)) for n in range(MAX_MEMBERS + 1)}
    assert list(members_of((), written, (), now=100)) == list(written)[:MAX_MEMBERS]


def test_backdated_newcomers_push_no_known_member_out():
    known = {key(f"m{n}"): MemberCard(Moment(1, 100)) for n in range(4)}
    flood = {key(f"x{n}"): MemberCard(Moment(1, 0)) for n in range(40)}
    found = members_of((), known | flood, known, now=2 * HOUR)
    assert len(found) == MAX_MEMBERS and known.keys() <= found.keys()


def test_a_role_that_was_handed_on_cannot_be_taken_back():
    handing = Charter(key("A"), 0, 1, DOOR, successor=key("B"))
    regret, word = Charter(key("A"), 0, 5, DOOR), Charter(key("B"), 1, 2, DOOR)
    assert charter.line_of([regret, word, handing], key("A")) == [handing, word] and not regret.replaces(
        handing
    )


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "＝1", " =1", "a;=1", 'a",=1', "a,=1"])
@pytest.mark.parametrize("separator", ",;")
def test_a_name_is_never_a_formula(name, separator):
    text = export.standings_csv(league("A"), {key("A"): name})
    _head, row = csv.reader(io.StringIO(text), delimiter=separator)
    assert not any(cell.strip()[:1] in "=+-@＝" for cell in row) and name[-1] in text


def test_the_export_has_the_standings():
    text = export.standings_csv(league("AB", ("B", "A", 9, 1)), {key("A"): "Änne", key("B"): "Ben, jr."})
    assert text.splitlines()[1:] == ['1,"Ben, jr.",2,1,1,0,0,0,0,8', "2,Änne,0,1,0,0,1,0,0,-8"]


def fullest():
    """Of each kind of entry, the longest that a device writes."""
    name, at, ids = "😀" * 40, 1_800_000_000.123, [f"{n:012}" for n in range(sheets.MAX_RESULTS)]
    moment = Moment(9999, at)
    card = MemberCard(
        moment,
        moment,
        PlayerProfile(name, AlertAddress("keltis-" + "0" * 24, "https://" + "x" * 192, *["ä" * 80] * 3), at),
        (at, Credential("a" * 64, "b" * 128)),
        9999,
        tuple(Remark(at + n, "x" * 200) for n in range(20)),
        {f"2027-01-{n:02} card-game": -100 for n in range(20)},
        frozenset(f"{n:016}" for n in range(99)),
        tuple(Moment(n, at) for n in range(20)),
    )
    sheet = Sheet(
        frozenset(TERMS._replace(began=n) for n in range(sheets.MAX_TERMS)),
        dict.fromkeys(ids[: sheets.MAX_FIXTURES], FixtureStage(ENDED, int(at))),
        frozenset((each, FixtureEnding("timed_out", (0, 1), (-100, -100))) for each in ids),
        dict.fromkeys(ids[: sheets.MAX_LINKS], "x" * sheets.MAX_LINK),
    )
    roll = [Member(key(str(n)), name, moment, moment).for_roll() for n in range(MAX_MEMBERS + MAX_FORMER)]
    door = DOOR._replace(sealed={f"{n:016}": "x" * 132 for n in range(MAX_MEMBERS)})
    return [
        (CARDS, card.merged(card)),
        (SHEETS, sheet),
        (CHARTERS, Charter("", 0, at, door, name, tuple(roll))),
    ]


@pytest.mark.parametrize(("rules", "content"), fullest())
def test_the_longest_entries_fit_and_are_read_back(rules, content):
    text = json.dumps(content.to_json(), separators=(",", ":"))
    padded = 2 ** (len(text) + 100).bit_length() // 8  # NIP-44 rounds up to a multiple of this
    assert (-(-(len(text) + 100) // padded) * padded + 67) * 4 / 3 <= min(rules.longest, MAX_QUOTABLE)
    assert rules.parse("", json.loads(text)) == rules.parse("", content.to_json()) == content


def spoiled(data, chance):
    if not isinstance(data, dict | list) or not data or chance.random() < 0.3:
        return chance.choice(JUNK)
    place = chance.choice(list(data) if isinstance(data, dict) else range(len(data)))
    copy = data.copy()
    copy[place] = spoiled(data[place], chance)
    return copy


@pytest.mark.parametrize(("rules", "content"), fullest())
def test_junk_anywhere_in_an_entry_is_left_out_or_merges(rules, content):
    chance, sound = random.Random(1), json.loads(json.dumps(content.to_json()))
    for _ in range(150):
        name = chance.choice(sorted(sound))
        if found := rules.parse("", sound | {name: spoiled(sound[name], chance)}):
            assert (
                rules.replaces(found, found)
                and rules.parse("", json.loads(json.dumps(found.to_json()))) == found
            )
            assert rules is CHARTERS or found.merged(content) == content.merged(found)


def test_a_later_card_cannot_take_back_a_leaving():
    left, back = MemberCard(Moment(1, 0), Moment(1, 5)), MemberCard(Moment(1, 0))
    assert not CARDS.replaces(back, left) and cards.whole([back, left]).left


def test_memberships_merge_in_any_order_and_leaving_wins():
    joined = Membership(ClubLink("a" * 32, "b" * 64, "c" * 32, ("wss://relay.test",)), "d" * 64, at=9)
    left, back = joined._replace(at=5, has_left=True), joined._replace(key="e" * 64, attempt=1)
    for versions, kept in (([joined, left], left), ([joined, left, back], back)):
        for order in permutations(versions):
            store = new_store()
            for data in (*(json.loads(json.dumps(each._asdict())) for each in order), *JUNK):
                memberships.add(store, data)
            assert memberships.load_all(store) == [kept]


def test_a_game_that_a_removed_member_wins_afterwards_is_still_their_loss():
    assert table(league(["A", member("B", gone=1400)], ("B", "A", 9, 1, "timed_out"))) == [
        (1, "A", 2),
        (2, "B", 0),
    ]
