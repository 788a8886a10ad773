"""The standings as CSV."""

import csv
import io
from collections.abc import Mapping

from app.platform.i18n import _
from app.play.club.standings import League

_SIGNS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")  # also in full width
_BYTE_ORDER_MARK = "\ufeff"  # without it, Excel misreads letters such as ä


def as_text(name: str) -> str:
    """A spreadsheet knows a formula by its first sign, and some begin a new cell after a semicolon."""
    return ";".join(
        f"'{part}" if part.replace('"', "").strip().startswith(_SIGNS) else part for part in name.split(";")
    )


def standings_csv(league: League, names: Mapping[str, str]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    counts = [_("Points"), _("Played"), _("Won"), _("Tied"), _("Lost"), _("Running"), _("Not played")]
    writer.writerow([_("Place"), _("Name"), *counts, _("Difference in score")])
    for row in league.standings:
        games = [row.played, row.won, row.shared, row.lost, row.running, row.not_begun]
        writer.writerow([row.rank, as_text(names[row.member.key]), row.points, *games, row.difference])
    return _BYTE_ORDER_MARK + text.getvalue()
