"""Spans of time in words."""

import time
from datetime import date
from math import ceil

from app.platform.i18n import N_, _, language, ngettext

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600
_DATE_FORMATS = {"de": "%d.%m.%Y", "nl": "%d-%m-%Y"}
MONTHS = (
    N_("January"),
    N_("February"),
    N_("March"),
    N_("April"),
    N_("May"),
    N_("June"),
    N_("July"),
    N_("August"),
    N_("September"),
    N_("October"),
    N_("November"),
    N_("December"),
)


def duration(seconds: float) -> str:
    if seconds >= DAY:
        return ngettext("{n} day", "{n} days", int(seconds // DAY))
    if seconds >= HOUR:
        return ngettext("{n} hour", "{n} hours", int(seconds // HOUR))
    return ngettext("{n} minute", "{n} minutes", ceil(seconds / MINUTE))


def time_left(seconds: float) -> str:
    return _("{time} left", time=duration(seconds)) if seconds > 0 else _("time is up")


def ago(moment: float) -> str:
    hours, minutes = divmod(max(int(time.time() - moment), 0) // 60, 60)
    if not hours:
        return ngettext("{n} minute ago", "{n} minutes ago", minutes) if minutes else _("just now")
    if hours < 24:
        return ngettext("{n} hour ago", "{n} hours ago", hours)
    if hours < 24 * 14:
        return ngettext("{n} day ago", "{n} days ago", hours // 24)
    return time.strftime(_DATE_FORMATS.get(language(), "%Y-%m-%d"), time.localtime(moment))


def month_name(day: date) -> str:
    return _(MONTHS[day.month - 1])


def day_name(day: date) -> str:
    return _("{day} {month}", day=day.day, month=month_name(day))
