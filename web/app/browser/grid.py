"""Arrow keys inside a `data-grid`: the focus goes to the next `data-cell="column,row"` that way."""

from typing import Any

from app.browser.dom import attribute, closest

STEPS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, 1), "ArrowDown": (0, -1)}


def move_focus(event: Any, key: str) -> bool:
    """Whether the key was an arrow inside a grid. Rows count from the bottom."""
    if key not in STEPS or not (here := closest(event, "[data-grid] [data-cell]")):
        return False
    event.preventDefault()
    grid = here.closest("[data-grid]")
    column, row = map(int, attribute(here, "data-cell").split(","))
    across, up = STEPS[key]
    # A row may have a single cell, which then stands for all its columns.
    for place in (f"{column + across},{row + up}", *([f"0,{row + up}"] if up else [])):
        if there := grid.querySelector(f'[data-cell="{place}"]'):
            here.tabIndex, there.tabIndex = -1, 0
            there.focus()
            break
    return True
