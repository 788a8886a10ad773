"""Spans of time in words."""

from math import ceil

from app.platform.i18n import _, ngettext

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600


def duration(seconds: float) -> str:
    if seconds >= DAY:
        return ngettext("{n} day", "{n} days", int(seconds // DAY))
    if seconds >= HOUR:
        return ngettext("{n} hour", "{n} hours", int(seconds // HOUR))
    return ngettext("{n} minute", "{n} minutes", ceil(seconds / MINUTE))


def time_left(seconds: float) -> str:
    return _("{time} left", time=duration(seconds)) if seconds > 0 else _("time is up")
