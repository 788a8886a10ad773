"""What a player tells their friends about themselves. It belongs to the person, not to a table or device."""

from typing import Any, NamedTuple, Self

from app.platform.i18n import language
from app.platform.storage import Store
from app.play.game.saves import is_time, moment_after
from app.play.person.alerts import AlertAddress
from keltis_core.checks import MAX_NAME

KEY = "profile"
WORDED = "alert-language"  # in the store: this device's language when the alerts' words were last looked at


class PlayerProfile(NamedTuple):
    name: str = ""
    alert: AlertAddress | None = None
    at: float = 0.0  # of two, the later one holds
    alert_at: float = 0.0  # when the alerts were last changed

    @classmethod
    def of(cls, store: Store) -> Self:
        return cls.parse(store.get_object(KEY))

    @classmethod
    def parse(cls, data: object) -> Self:
        match data:
            case {"name": name, "alert": alert, "at": at, **rest} if is_time(at):
                alert_at = changed if is_time(changed := rest.get("alert_at")) else 0.0
                return cls(sound_text(name, MAX_NAME), AlertAddress.of(alert), at, alert_at)
        return cls()

    def to_json(self) -> dict[str, Any]:
        return self._asdict()

    def merged(self, other: Self) -> Self:
        return max(
            self, other, key=lambda profile: (profile.at, profile.name, profile.alert or (), profile.alert_at)
        )


def sound_text(value: object, most: int) -> str:
    """A text from another device, cut to its limit, and without halves of characters."""
    return value[:most].encode(errors="ignore").decode() if isinstance(value, str) else ""


def change(store: Store, **changes: Any) -> None:
    before = PlayerProfile.of(store)
    if (after := before._replace(**changes)) != before:
        at = moment_after(before.at)
        alert_at = before.alert_at if after.alert == before.alert else at
        store.set_object(KEY, after._replace(at=at, alert_at=alert_at).to_json())


def exported(store: Store) -> dict[str, Any]:
    own = PlayerProfile.of(store)
    return {KEY: own.to_json()} if own.at else {}


def add(store: Store, data: object) -> None:
    """From another of the player's devices, or from an export. A later name leaves the alerts alone."""
    before, other = PlayerProfile.of(store), PlayerProfile.parse(data)
    later = before.merged(other)
    chosen = max(before, other, key=lambda each: (each.alert_at, each.alert or ()))
    after = later._replace(alert=chosen.alert, alert_at=chosen.alert_at)
    if after != later:  # friends take only a later one
        after = after._replace(at=round(later.at + 0.001, 3))
    if after != before:
        store.set_object(KEY, after.to_json())


def follow_language(store: Store) -> None:
    """Alerts take the language that was chosen last, on whichever device."""
    before, alert = store.get(WORDED), PlayerProfile.of(store).alert
    if before != language():
        store.set(WORDED, language())
        if before and alert:
            change(store, alert=AlertAddress.worded(alert.topic, alert.page))
