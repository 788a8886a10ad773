"""The hint, and the coach's words."""

import re
from typing import get_args

from app.table.phrases import REASONS, advice_text, move_text
from keltis_core import Game
from keltis_core.bots import Rating
from keltis_core.coach.advice import Advice, advise
from keltis_core.coach.reasons import Code, reason
from tests.page.tables import dealt, opened
from tests.playing import deck, every_coached_game, positions, record


@every_coached_game
def test_every_legal_move_has_its_own_words_and_a_reason(name):
    for game in positions(name, 3, True, seeds=[0], every=17):
        view = game.view(game.to_move or 0)
        texts = [move_text(view, move) for move in view.legal_moves()]
        assert len(set(texts)) == len(texts)
        for move in view.legal_moves()[-1:]:
            said = advice_text(view, advise(view, move, settled=False), game.players)
            assert said.endswith(".") and "{" not in said


def test_every_reason_has_words():
    assert set(REASONS) == set(get_args(Code))


def test_every_reason_names_a_move_or_a_card():
    unnamed = {code for code, text in REASONS.items() if not re.search(r"\{(this|that|card)\}", str(text))}
    assert unnamed == {"only_move", "close"}


def test_a_hint_names_the_move_and_why():
    page = opened(dealt("tiles"))
    page.click(data_action="hint")
    assert "Flip a tile. There is no other move." in page.text


def test_a_hint_calls_the_other_move_worse_before_it_speaks_of_it():
    view = Game.from_record(record(setup={"deck": deck("g0 g1 g2 r5 r6 y1 y2 b10")})).view(0)
    best, other = (
        Rating(f"play {card}", chance, ("enter small",)) for card, chance in (("g0", 0.5), ("b10", 0.4))
    )
    said = advice_text(view, Advice((best, other), other, reason(view, best, other), 0, best), ["", ""])
    assert "Playing blue 10 would be worse. Playing green 0 lets more cards" in said
