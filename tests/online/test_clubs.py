"""Clubs as their members use them."""

from urllib.parse import quote

from app.play.club import memberships
from app.play.online.clock import DAY
from keltis_core import choose_move
from tests.online.clubs import (
    begin_season,
    club_for,
    club_of,
    found,
    in_settings,
    join,
    link_of,
    on_member,
    points,
    sit_down,
    to_club,
    win,
)
from tests.online.evening import finish, may_move, news, with_alerts
from tests.page.library import upload


def test_a_player_who_is_in_no_club_sees_one_entry_in_a_menu(evening):
    page = evening.open()
    assert "club" not in page.text.lower()
    page.click(data_action="menu")
    assert page.text.lower().count("club") == 1 and not page.host.network().loads


def test_a_game_played_to_its_end_reaches_a_third_member_with_its_analysis(evening):
    ann, ben, cas = club_for(evening, 3)
    host, guest = sit_down(evening, ben, cas)
    ended = finish(evening, host, guest)
    evening.wait(2)
    worth = [(seat in ended.winners()) * (3 - len(ended.winners())) for seat in (0, 1)]
    assert points(ann) == {"Ann": 0} | dict(zip(ended.players, worth, strict=True))
    assert ann.find(data_value=f"/analysis/{host.host.fragment}")
    assert host.find(id="to-club") and not host.find(id="rematch")


def test_whoever_opens_the_link_sees_the_club_and_leaves_nothing_behind(evening):
    [ann] = club_for(evening, 1)
    visitor = evening.open(link_of(ann))
    evening.wait(1)
    assert all(word in visitor.text for word in ("The Millers", "Members: Ann", "Tile game"))
    assert not [key for key in visitor.memory.everything() if key.startswith(("club", "channel", "identity"))]


def test_a_link_is_opened_also_when_it_is_pasted_wrapped_or_encoded(evening):
    link, page = link_of(found(evening)), evening.open()
    for text in (
        f"Join us: https://example.org/#{link[:60]}\n> {link[60:]}",
        quote(f"https://example.org/#{link}", safe=""),
    ):
        evening.go("", page)
        page.app.dispatch("dialog", "open")
        page.host.forms["open-link"] = {"text": text}
        evening.click(page, data_action="open_pasted")
        assert page.find(data_join=True)


def test_a_cut_link_is_refused_with_its_cause(evening):
    assert "cut" in evening.open(link_of(found(evening))[:-9]).app.message.text


def test_names_are_optional_and_a_reload_founds_no_second_club(evening):
    ann = evening.reload(evening.open("/clubs/new"))
    evening.wait(1)
    ben = join(evening, link_of(ann), "")
    begin_season(evening, ben)
    assert len(memberships.load_all(ann.app.store)) == 1 and "Against Member 2" in ann.text


def test_opening_a_fixture_alerts_the_other_and_the_alert_leads_to_it(evening):
    ann, ben = club_for(evening, 2)
    topic = with_alerts(evening, ben)
    evening.go("", ben)
    evening.click(ann, data_fixture=True)
    evening.wait(3)
    [(address, _text)] = evening.world.alerts
    assert topic in address and news(ben) == ["challenged"] and "Ready to play you: Ann" in ben.text
    evening.go(f"/table/{address.rpartition('%2F')[2]}", ben)
    evening.click(ben, data_fixture=True)
    evening.wait(2)
    assert may_move(ann) != may_move(ben)


def test_fixtures_wait_on_the_start_screen_in_one_line(evening):
    ann, *_others = club_for(evening, 4, rounds="2")
    evening.click(ann, data_fixture=True)
    ann = evening.reload(ann, "")
    assert "6 games to play" in ann.text and len(ann.find(id=f"club-{club_of(ann).id}")) == 1
    assert "Waiting for players" not in ann.text


def test_a_season_runs_to_its_champion_and_on_without_the_organiser(evening):
    ann, ben, cas = club_for(evening, 3)
    link = link_of(ann)
    evening.close(ann)
    dora = join(evening, link, "Dora")
    win(evening, dora, ben)
    evening.skip(30 * DAY)
    evening.wait(60)
    assert "Dora is the champion!" in cas.text and not cas.find(data_fixture=True)
    begin_season(evening, cas, game="dice")
    evening.click(ben, id="season-1")
    assert ben.text.count("Not played") == 5 and "Season 2 · Dice game" in dora.text
    ben.click(id="export")
    assert ben.host.downloads[0][1].splitlines()[1].startswith("1,Dora,2,")


def test_an_end_date_in_the_past_is_refused(evening):
    [ann] = club_for(evening, 1, ends="2020-01-01")
    assert "must end in the future" in ann.app.message.text and ann.find(data_season=True)


def test_a_season_is_not_begun_without_a_connection(evening):
    ann = found(evening)
    ann.host.network().go_offline()
    evening.wait()
    begin_season(evening, ann)
    assert "Check the connection" in ann.app.message.text and "No connection" in ann.text


def test_a_message_waits_for_one_who_is_away_and_stays_text(evening):
    ann, ben = club_for(evening, 2)
    assert "Here now: Ben" in ann.text
    evening.go("", ben)
    ann.host.forms["talk"] = {"text": "<b>Tonight?</b>"}
    evening.click(ann, id="say")
    assert "<b>Tonight?</b>" in ann.text
    assert news(ben) == ["said"] and "Nobody else is here now." in ann.text
    evening.click(ben, data_news=True)
    assert "&lt;b&gt;Tonight?" in ben.host.html
    evening.go("", ben)
    assert not news(ben)


def test_members_who_have_never_played_invite_each_other_as_friends_do(evening):
    ann, ben = club_for(evening, 2)
    evening.go("", ben)
    on_member(evening, ann, ben, "invite-member")
    evening.wait(2)
    evening.accept(ben)
    evening.wait(1)
    evening.resign(ben)
    to_club(evening, ann)
    assert points(ann) == {"Ann": 0, "Ben": 0}


def test_scores_of_the_day_are_shown_once_i_have_played(evening):
    ann, ben = club_for(evening, 2)
    evening.go("/daily/dice", ben)
    while not ben.find(data_final_score=True):
        ben.take_device()
        ben.move(choose_move(ben.app.screen.table.flow.view, "easy", None))
    evening.wait(2)
    score = str(ben.app.screen.table.active.game.scores()[0]).replace("-", "−")
    assert "1 member has played" in ann.text and not ann.find(class_="daily-scores")
    evening.go("/daily/dice", ann)
    evening.resign(ann)
    assert f"In your club: Ben {score}" in ann.text
    for address in ("/days/dice", f"/club/{club_of(ann).id}"):
        evening.go(address, ann)
        assert f"Ben{score}" in ann.text
    assert points(ann) == {"Ann": 0, "Ben": 0}


def test_a_new_link_stops_the_old_one_and_keeps_the_members(evening):
    ann, ben = club_for(evening, 2)
    old = link_of(ann)
    in_settings(evening, ann, "renew")
    assert link_of(ann) == link_of(ben) != old
    late = evening.open(old)
    evening.wait(1)
    assert "no longer works" in late.text and not late.find(data_join=True)
    assert list(points(join(evening, link_of(ben), "Cas", late.memory))) == ["Ann", "Ben", "Cas"]


def test_a_removed_member_is_told_loses_a_running_game_and_stays_out(evening):
    ann, ben, cas = club_for(evening, 3)
    link = link_of(ann)
    sit_down(evening, ben, cas)
    on_member(evening, ann, cas, "remove")
    to_club(evening, ben, cas)
    assert points(ben) == {"Ben": 2, "Ann": 0, "Cas": 0} and "has removed you" in cas.text
    evening.click(cas, id="forget")
    evening.close(cas)
    assert "has removed you" in join(evening, link, "Cas", cas.memory).text


def test_the_role_is_handed_on_and_the_link_lasts_through_a_new_name(evening):
    ann, ben = club_for(evening, 2)
    link = link_of(ann)
    on_member(evening, ann, ben, "hand-on")
    assert not ann.find(id="renew")
    evening.go(f"/club/{club_of(ben).id}/members", ben)
    ben.host.forms["guest"] = {"name": "Ben", "club": "Tuesdays"}
    ben.app.dispatch("name")
    to_club(evening, ann)
    assert ann.host.title == "Tuesdays" and link_of(ann) == link


def test_an_organiser_who_leaves_hands_on_and_keeps_nothing_of_the_club(evening):
    ann, ben, _cas = club_for(evening, 3)
    in_settings(evening, ann, "leave")
    assert club_of(ben).is_organiser and list(points(ben)) == ["Ben", "Cas"]
    assert [key.partition(":")[0] for key in ann.memory if key.startswith(("club", "channel"))] == ["club"]


def test_leaving_and_coming_back_gives_no_second_try_at_a_lost_game(evening):
    ann, ben, _cas, _dora = club_for(evening, 4)
    win(evening, ann, ben)
    in_settings(evening, ben, "leave")
    evening.close(ben)
    ben = join(evening, link_of(ann), "Ben", ben.memory)
    assert "from the next season on" in ben.text and not ben.find(data_fixture=True)


def test_a_ninth_club_is_refused(evening):
    page = evening.open()
    for _club in range(memberships.MAX_CLUBS + 1):
        evening.go("/clubs/new", page)
    assert "at most 8 clubs" in page.text and len(memberships.load_all(page.app.store)) == 8


def test_a_club_follows_its_member_to_a_paired_device_which_plays_the_fixture(evening):
    ann, ben = club_for(evening, 2)
    tablet = evening.pair(evening.pairing_link(ben))
    evening.wait(2)
    assert "The Millers" in tablet.text
    win(evening, tablet, ann)
    to_club(evening, ben)
    assert points(ben) == points(ann) == {"Ben": 2, "Ann": 0}
    in_settings(evening, tablet, "leave")
    evening.sync()
    assert not memberships.present(ben.app.store) and "The Millers" not in ben.text


def test_an_export_brings_the_club_back(evening):
    ann, ben = club_for(evening, 2)
    win(evening, ben, ann)
    evening.go("/games", ben)
    evening.click(ben, id="export-all")
    evening.close(ben)
    fresh = evening.open()
    upload(fresh, ben.host.downloads[0][1])
    evening.go("", fresh)
    evening.wait(2)
    evening.click(fresh, id=f"club-{club_of(ann).id}")
    assert points(fresh) == {"Ben": 2, "Ann": 0} and club_of(fresh).me == club_of(ben).me


def test_two_tabs_of_one_member_settle_down(evening):
    ann, ben = club_for(evening, 2)
    second = evening.open(ben.host.fragment, ben.memory)
    win(evening, ben, ann)
    for page in (ben, second):
        page.host.forms["talk"] = {"text": "Well played"}
        evening.click(page, id="say")
    evening.wait(5)
    written = sum(event["kind"] > 30000 for event in evening.world.relay.offered)
    evening.wait(130)
    assert points(second) == points(ben) and written == sum(
        event["kind"] > 30000 for event in evening.world.relay.offered
    )
