"""Lines of text at a table."""

import json

from app.play.online import talk
from app.play.online.talk import Remark
from tests.online.evening import may_move, news


def say(evening, page, text):
    page.click(id="chat")
    page.host.forms["talk"] = {"text": text}
    evening.click(page, id="say")


def test_line_appears_at_once_and_stays_text(evening):
    ann, ben = evening.table()
    say(evening, ann, "<b>Hello</b> &amp;\n=1")
    assert "Ann <b>Hello</b> &amp; =1" in ben.text and not ben.find(data_unread=True)
    evening.wait(10)
    assert "Hello" not in ben.text


def test_lines_wait_for_a_friend_who_is_away_and_outlast_later_moves(evening):
    ann, ben = evening.table(game="tiles")
    evening.close(ben)
    say(evening, ann, "One")
    evening.turn(ann)
    say(evening, ann, "Two")
    evening.close(ann)
    evening.skip(3600)
    ben = evening.open(evening.invitation, ben.memory)
    assert ben.find(id="chat", data_unread=True)
    ben = evening.reload(ben)
    ben.click(id="chat")
    assert "Ann OneAnn Two" in ben.text and not ben.find(data_unread=True)


def test_line_without_a_move_shows_on_the_start_screen(evening):
    ann, ben = evening.table()
    evening.go("", ann)
    evening.go("", ben)
    evening.go(evening.invitation, ann)
    say(evening, ann, "I am thinking")
    assert news(ben) == ["said"]
    evening.click(ben, data_news="said")
    evening.go("", ben)
    assert not news(ben)


def test_line_arrives_although_its_move_gives_way_to_one_from_another_device(evening):
    ann, ben = evening.table(game="base")
    phone = evening.pair(evening.pairing_link(ann))
    evening.go(evening.invitation, ann, phone)
    ann.host.network().go_offline()
    ann.move([move for move in ann.app.screen.table.flow.offered if move.startswith("discard")][-1])
    if may_move(ann):
        evening.turn(ann)
    say(evening, ann, "On the train")
    evening.turn(phone)
    evening.reload(ann)
    assert "On the train" in ben.text


def test_muted_friend_is_not_heard_until_unmuted(evening):
    ann, ben = evening.table()
    ben.click(id="chat")
    ben.host.forms["mutes"] = {ben.find(id="mute-0")[0]["name"]: "on"}
    ben.app.dispatch("mute", "on")
    say(evening, ann, "Psst")
    assert "Psst" not in ben.text and not ben.find(data_unread=True)
    ben.host.forms["mutes"] = {}
    ben.app.dispatch("mute", "")
    assert "Psst" in ben.text


def test_watcher_is_shown_no_talk(evening):
    ann, _ben = evening.table()
    watcher = evening.open(evening.invitation)
    evening.click(watcher, id="watch")
    say(evening, ann, "Between us")
    assert "Between us" not in watcher.text


def test_long_line_is_cut_and_an_empty_one_is_not_sent(evening):
    ann, ben = evening.table()
    say(evening, ann, "x" * 300)
    say(evening, ann, " \n")
    assert [said.remark.text for said in talk.conversation(ben.app.screen.online.entry.talk)] == ["x" * 200]


def test_much_talk_never_crowds_out_a_move(evening):
    ann, ben = evening.table()
    for number in range(25):
        say(evening, ann, f"{number} " + "🍀" * 197)
    evening.turn(ann)
    assert may_move(ben) and len(ben.app.screen.online.entry.talk) == 25
    assert all(len(json.dumps(entry.data)) < 8000 for entry in ben.app.screen.online.channel.entries)


def test_malformed_remarks_are_left_out():
    junk = [[1, "x" * 201, False], [1, "no such phrase", True], ["now", "x", False], [1, "\ud800", False], 7]
    assert talk.remarks_of([*junk, [2, "fine", False]]) == (Remark(2, "fine"),)
