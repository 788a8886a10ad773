"""A pick is shown before Python hears of it, and a piece keeps its node."""

from e2e.driver import current_game, make_move, show
from keltis_core import Game

GAME = Game.from_record(
    Game.new("base", ["Ann", "Ben"], seed=7).record() | {"table": {"bots": [None, "easy"]}}
)
CARD = GAME.view(0).hand[0]
# Taps a card once its pick is prepared. Until then it is put back at once, by a click such as a key makes.
TAP_AHEAD = """async (card) => {
  const control = document.querySelector(`[data-pick=${card}]`);
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, 200));
    control.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 }));
    if (!keltis.isSettled()) return;
    control.click();
  }
}"""


def at_first_turn(page):
    show(page, GAME)
    current_game(page)
    return page


def test_a_move_can_follow_a_pick_that_python_has_not_heard_of(running):
    page = at_first_turn(running("phone"))
    pressed = page.evaluate(
        f"""async (card) => {{
          await ({TAP_AHEAD})(card);
          const pressed = document.querySelector("[aria-pressed=true]").dataset.pick;
          document.querySelector(`[data-move="discard ${{card}}"]`).click();
          return pressed;
        }}""",
        CARD,
    )
    assert pressed == CARD
    assert current_game(page).history[0].move == f"discard {CARD}"


def test_escape_takes_back_a_pick_that_python_has_not_heard_of(running):
    page = at_first_turn(running("phone"))
    escape = "document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape', bubbles: true }))"
    page.evaluate(f"async (card) => {{ await ({TAP_AHEAD})(card); {escape} }}", CARD)
    assert page.locator("[aria-pressed=true], [data-move]").count() == 0


def test_a_figure_keeps_its_node_as_it_walks(running):
    page = at_first_turn(running("phone"))
    make_move(page, f"play {CARD}")
    figure = page.wait_for_selector("#figure-0-large-start-0", state="attached")
    make_move(page, "enter large")
    current_game(page)
    assert figure.evaluate("node => node.isConnected && node.id") == f"figure-0-large-{CARD[0]}1-0"
