"""A screen in parts, each drawn again only when what it is drawn from has changed.

    slot("div.hand", "hand")                        # in the screen's frame, or in an earlier region
    Region("hand", draw_hand, (cards, picked))      # among the screen's `regions`

`draw` must be a plain function that reads nothing but its inputs and the language, and the inputs must
not be changed in place. A slot's own attributes belong to the markup that holds it.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from app.platform.html import Child, Html, h, join
from app.platform.i18n import language


class Region(NamedTuple):
    id: str
    draw: Callable[..., Child]
    inputs: tuple[Any, ...] = ()


def slot(selector: str, region: str, **attributes: Any) -> Html:
    """The element that a region fills."""
    return h(selector, id=region, **attributes, data_region=region)


class RegionCache:
    """Remembers what each region was last drawn from."""

    def __init__(self) -> None:
        self._drawn: dict[str, tuple[Region, Html]] = {}
        self._language = ""

    def changes(self, regions: Iterable[Region]) -> dict[str, Html]:
        """By id, the markup that differs from the last call's. A region that has gone is empty."""
        before, is_same_language = self._drawn, self._language == language()
        self._drawn, self._language, changed = {}, language(), {}
        for region in regions:
            old, markup = before.pop(region.id, (None, Html()))
            if old != region or not is_same_language:
                shown, markup = markup, join(region.draw(*region.inputs))
                if markup != shown or not old:
                    changed[region.id] = markup
            self._drawn[region.id] = region, markup
        return changed | dict.fromkeys(before, Html())

    def differences(self, regions: Iterable[Region]) -> dict[str, Html]:
        """By id, the markup that would differ if these were drawn. Unlike `changes`, it remembers nothing."""
        differing = {}
        for region in regions:
            old, shown = self._drawn.get(region.id, (None, None))
            if old != region and (markup := join(region.draw(*region.inputs))) != shown:
                differing[region.id] = markup
        return differing
