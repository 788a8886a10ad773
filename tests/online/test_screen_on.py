"""A device that shows the board to the room keeps its screen on while there is something to show."""

from tests.online.evening import finish


def is_awake(page):
    return page.host.attention().is_awake


def board_and_players(evening, **form):
    board, invitation = evening.invite(game="dice", as_board=True, **form)
    return board, evening.join(invitation, "Ann"), evening.join(invitation, "Ben")


def test_screen_may_sleep_once_the_game_is_over(evening):
    board, ann, _ben = board_and_players(evening)
    assert is_awake(board)
    evening.resign(ann)
    assert not is_awake(board)


def test_screen_stays_on_again_for_a_rematch(evening):
    board, ann, _ben = board_and_players(evening)
    evening.resign(ann)
    evening.click(ann, id="rematch")
    assert is_awake(board)


def test_screen_stays_on_between_the_games_of_a_series(evening):
    board, ann, ben = board_and_players(evening, then1="tiles")
    finish(evening, ann, ben)
    assert is_awake(board)


def test_screen_may_sleep_once_a_series_is_resigned(evening):
    board, ann, _ben = board_and_players(evening, then1="tiles")
    evening.resign(ann)
    assert not is_awake(board)


def test_screen_may_sleep_once_the_game_is_called_off(evening):
    ann, invitation = evening.invite()
    board = evening.open(invitation)
    evening.click(board, id="watch")
    assert is_awake(board)
    evening.click(ann, id="leave")
    evening.click(ann, id="confirm")
    assert not is_awake(board)
