"""How a result reaches every member, whatever its players' programs say and the relays forget."""

import time

import pytest

from app.play.channel import kept
from app.play.club import organising
from app.play.club.members import MAX_MEMBERS
from app.play.online import headers
from app.play.online.stored import StoredTable
from tests.fake_relays import World
from tests.online import club_cheats
from tests.online.club_devices import (
    ClubDevice,
    Seat,
    beat,
    club_of,
    come_back,
    forget_everything,
    on_turn,
    sit_down,
)
from tests.online.devices import play_out


@pytest.fixture
def world(monkeypatch):
    world = World()
    monkeypatch.setattr(time, "time", lambda: world.now)
    return world


@pytest.fixture
def members(world):
    return club_of(world, "Ann", "Ben", "Cas")


def newcomer(world, member):
    joined = ClubDevice(world, "Dora").join(member.club.register.link)
    world.run(10)
    return joined


def topics_read(world):
    return {
        topic
        for socket in world.relay.sockets
        for filters in socket.subscriptions.values()
        for each in filters
        for topic in each.get("#t", ())
    }


@pytest.mark.parametrize("game", ["card-game", "dice"])
def test_a_silent_losers_game_is_worked_out_from_its_signed_moves(world, game):
    ann, ben, cas = club_of(world, "Ann", "Ben", "Cas", game=game)
    for member in (ben, cas):
        club_cheats.keeps_silent(member)
    seats = sit_down(ben, cas)
    play_out(world, *seats)
    club_cheats.reports(cas, cas.match(ben), cas, "resigned")
    world.run(5)
    ended, ending = seats[0].game.course.game, ann.season.match(cas.match(ben).fixture.id).ending
    assert ending == ("points", tuple(ended.winners()), tuple(ended.scores()))


def test_a_result_that_both_have_signed_costs_the_others_no_download(world, members):
    ann, ben, cas = members
    ann.stop()
    beat(ben, cas)
    ben.stop(), cas.stop(), ann.start()
    world.run(3)
    assert ann.points()["Ben"] == 2 and Seat(
        ben, ben.season.table_id(ben.match(cas))
    ).table.secret.topic not in topics_read(world)


def test_nobody_can_enter_a_result(world, members):
    ann, ben, cas = members
    on_turn(world, *sit_down(ben, cas))
    for other in (ann, ben):
        club_cheats.reports(cas, cas.match(other), cas)
    world.run(5)
    assert ann.points() == ben.points() == {"Ann": 0, "Ben": 0, "Cas": 0}


def test_a_loss_outlasts_another_report_overwritten_moves_and_relays_that_forget(world, members):
    ann, ben, cas = members
    club_cheats.keeps_silent(cas)
    _winner, loser = seats = sit_down(ben, cas)
    on_turn(world, *seats)
    loser.table.note("resigned")
    world.run(5)
    ben.stop()
    forget_everything(world)
    club_cheats.reports(cas, cas.match(ben), cas)
    world.run(2)
    club_cheats.overwrites(loser.table.channel)
    cas.stop()
    come_back(world, 2, ann)
    assert newcomer(world, ann).standings() == ann.standings() and ann.points()["Ben"] == 2


def test_a_loser_cannot_take_a_signed_result_back(world, members):
    ann, ben, cas = members
    beat(ben, cas)
    club_cheats.overwrites(cas.season.channel)
    world.run(5)
    dora = newcomer(world, ann)
    assert dora.season.match(ben.match(cas).fixture.id).is_agreed and dora.points()["Ben"] == 2


def test_a_win_counts_only_once_the_winners_part_in_the_deal_is_checked(world):
    ann, ben, cas = club_of(world, "Ann", "Ben", "Cas", game="card-game")
    seats = sit_down(ben, cas)
    for seat in seats:
        write = seat.table.channel.write
        seat.table.channel.write = lambda data, write=write: "secret" in data or write(data)
    play_out(world, *seats)
    assert seats[0].game.is_over and sum(ann.points().values()) == 0
    come_back(world, 0, ben, cas)
    assert sum(ann.points().values()) == 2


def claim(world, seat):
    table = seat.table
    world.run(2)
    table.claim()
    world.run(5)


def claimed_on_time(world, ben, cas):
    waiting, late = seats = sit_down(ben, cas)
    on_turn(world, *seats)
    cas.stop()
    come_back(world, 1.1, ben)
    claim(world, waiting)
    return waiting, late


def test_a_game_lost_on_time_counts_although_the_loser_never_comes_back(world, members):
    ann, ben, cas = members
    claimed_on_time(world, ben, cas)
    assert ann.points() == ben.points() == {"Ben": 2, "Ann": 0, "Cas": 0}


def test_a_claim_that_a_third_member_saw_stand_is_not_undone_by_a_later_move(world, members):
    ann, ben, cas = members
    _waiting, late = claimed_on_time(world, ben, cas)
    come_back(world, 1.1, ann, ben)
    cas.start()
    cas.network.go_offline()
    late.turn()
    for event in late.table.channel.events():
        world.relay.store(event)
    cas.stop()
    world.run(5)
    assert newcomer(world, ann).points()["Ben"] == ann.points()["Ben"] == 2


def test_a_claim_from_a_clock_that_was_set_forward_counts_for_no_other_member(world, members):
    ann, ben, cas = members
    waiting, _other = seats = sit_down(ben, cas)
    on_turn(world, *seats)
    ben.network.clock_error = 2 * waiting.game.clock.limit
    world.run(30)
    waiting.table.claim()
    world.run(30)
    assert waiting.game.is_over and ann.points() == cas.points() == {"Ann": 0, "Ben": 0, "Cas": 0}


def test_the_accused_cannot_put_the_time_off_by_dating_the_turn_ahead(world, members):
    ann, ben, cas = members
    waiting, late = seats = sit_down(ben, cas)
    on_turn(world, *seats)
    late.sign(since={late.game.outlook.wait_name: world.now * 2})
    world.run(2)
    cas.stop()
    come_back(world, 1.1, ben)
    claim(world, waiting)
    come_back(world, 1.1, ann)
    assert ann.points()["Ben"] == 2


def host_and_guest(one, other):
    return sorted((one, other), key=lambda member: member.me != one.match(other).fixture.host)


def test_no_time_runs_until_both_have_opened_the_fixture(world, members):
    host, guest = host_and_guest(*members[1:])
    host.club.open_fixture(host.match(guest))
    world.run(3)
    come_back(world, 5, host, guest)
    assert not Seat(host, host.season.table_id(host.match(guest))).game and not host.match(guest).is_begun


def test_the_two_need_never_be_online_together(world, members):
    host, guest = host_and_guest(*members[1:])
    for member in members:
        member.stop()
    for visit, member in enumerate([guest, host, guest, host]):
        member.start(is_looking=visit < 2)
        world.run(3)
        member.club.open_fixture(member.match(host if member is guest else guest))
        world.run(3)
        member.stop()
    assert Seat(host, host.season.table_id(host.match(guest))).table.state == "mine"


def test_a_third_member_cannot_take_the_seat(world, members):
    ann, (host, guest) = members[0], host_and_guest(*members[1:])
    host.club.open_fixture(host.match(guest))
    world.run(3)
    table = Seat(host, host.season.table_id(host.match(guest))).table
    intruding = ann.tables.open(StoredTable(table.secret.text, host.me, list(world.relays), "ab" * 32))
    world.run(2)
    intruding.room.take_seat("Ann")
    world.run(3)
    assert intruding.me in intruding.roster.requests and sit_down(host, guest)[0].table.roster.keys == (
        host.me,
        guest.me,
    )


def test_the_guest_sits_down_only_under_the_seasons_rules(world, members):
    host, guest = host_and_guest(*members[1:])
    host.club.open_fixture(host.match(guest))
    world.run(3)
    table = Seat(host, host.season.table_id(host.match(guest))).table
    table.room.propose(headers.with_limit(table.header, 300))
    world.run(2)
    assert not any(seat.game for seat in sit_down(host, guest))


def test_a_game_that_outlasts_its_season_counts_for_it(world, members):
    ann, ben, cas = members
    _winner, loser = sit_down(ben, cas)
    organising.end_season(ann.club)
    world.run(2)
    ann.begin_season()
    come_back(world, 0.5, ben, cas)
    loser.table.note("resigned")
    world.run(5)
    assert ann.club.number == 2 and (ann.points(1)["Ben"], ann.points(2)["Ben"]) == (2, 0)


def test_past_seasons_are_neither_read_nor_in_local_storage_until_asked_for(world):
    ann, ben = club_of(world, "Ann", "Ben")
    for _season in range(3):
        beat(ann, ben)
        ben.begin_season()
    past = [ann.club.seasons[number].secret for number in (1, 2, 3)]
    ben.stop()
    come_back(world, 15, ann)
    come_back(world, 0, ann)
    assert list(ann.club.seasons) == [4] and topics_read(world).isdisjoint(each.topic for each in past)
    assert not any(kept.PREFIX + each.id in ann.memory for each in past)


def test_any_members_device_gives_a_past_season_back_to_whoever_asks(world, members):
    ann, ben, cas = members
    beat(ben, cas)
    come_back(world, 29, *members)
    cas.begin_season()
    ben.stop(), cas.stop()
    forget_everything(world)
    come_back(world, 1, ann)
    dora = newcomer(world, ann)
    dora.club.season(1), dora.club.wants.ask_for(1)
    world.run(10)
    assert dora.club.number == 2 and dora.points(1) == {"Ben": 2, "Ann": 0, "Cas": 0}


@pytest.mark.parametrize(
    "trick",
    [club_cheats.begins_a_rival_season, club_cheats.skips_seasons, club_cheats.usurps, club_cheats.floods],
)
def test_junk_from_one_member_spoils_nothing(world, members, trick):
    ann, ben, cas = members
    beat(ann, ben)
    trick(cas)
    world.run(5)
    beat(dora := newcomer(world, ann), ben)
    assert dora.points() == ann.points() == {"Ann": 2, "Dora": 2, "Ben": 0, "Cas": 0}
    assert (dora.club.number, dora.club.register.charter.name) == (1, "")


def test_one_member_cannot_begin_the_next_season_while_this_one_runs(world, members):
    ann, _ben, cas = members
    cas.club.season(2).begin(cas.club.league.terms)
    cas.club.register.write_card(cas.club.register.own._replace(season=2))
    world.run(5)
    assert ann.club.number == newcomer(world, ann).club.number == 1


def test_a_member_who_is_away_finds_the_new_link_and_a_removed_one_does_not(world, members):
    ann, ben, cas = members
    ben.stop()
    organising.remove(ann.club, cas.me)
    organising.renew_link(ann.club)
    world.run(1)
    ann.club.company.say("Now we can talk")
    world.run(3)
    come_back(world, 1, ben)
    assert [each.remark.text for each in ben.club.company.postings] == ["Now we can talk"]
    assert ben.club.register.link == ann.club.register.link and not cas.club.register.channel


def test_of_two_who_take_the_last_place_at_once_one_gets_it_everywhere(world):
    ann = ClubDevice(world, "Ann").found()
    for number in range(MAX_MEMBERS - 2):
        ClubDevice(world, f"Member {number}").join(ann.club.register.link).stop()
    rivals = [ClubDevice(world, name) for name in ("Yan", "Zoe")]
    for rival in rivals:
        rival.clubs.join(ann.club.register.link)
    world.run(5)
    assert sorted(rival.club.register.admission for rival in rivals) == ["full", "member"]
    assert all(rival.club.register.members == ann.club.register.members for rival in rivals)


def test_saying_that_a_game_has_begun_does_not_hold_up_the_champion(world, members):
    ann, ben, cas = members
    beat(ann, ben)
    club_cheats.reports(cas, cas.match(ben), cas)
    world.run(1)
    cas.stop()
    ben.club.open_fixture(ben.match(cas))
    organising.end_season(ann.club)
    world.run(5)
    assert [member.name for member in ann.club.league.champions] == ["Ann"]
