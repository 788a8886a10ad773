"""How to play Neue Wege well."""

from app.games.kit import pieces
from app.games.kit.strategy import Lesson
from app.platform.i18n import _


def strategy() -> tuple[Lesson, ...]:
    return (
        Lesson(
            title=_("Keep your rows open"),
            text=_(
                "Any figure may use a card, but only if its row takes it. A row that you close early "
                "leaves every field of that colour out of reach."
            ),
            picture=tuple(map(pieces.card, ("g0", "g1", "g2"))),
            habit=_("A bot that pays no heed to gaps"),
            wins=25,
            link="klt1-001r0GXxfJ3ot9vFauhX4rTFDaDMGHqEqubCQ2bCcnwW9Z9a5Bo5eUf6k6NJLwnFXyASCcusYisDF0aqAtWHZksfop0hbEyGurwgCBXeoHLmUw0V6147Q6y0mE8vc",
        ),
        Lesson(
            title=_("Plan your ways by the stones"),
            text=_(
                "Stones score for different colours and for three of a kind, and no figure can turn back."
                " Send a fresh figure for a colour that the others have passed."
            ),
            picture=tuple(map(pieces.stone, "rgb")),
            habit=_("A bot that pays no heed to wishing stones"),
            wins=34,
            link="klt1-001E0Fk70RUTjO3EB27Z5La2XirBnaseNthW16nWKU1Zcyz1RfA9Hf5YWhm23uPdvoJ5mXtgyARb5JrM1C691F",
        ),
        Lesson(
            title=_("Chain the clovers"),
            text=_(
                "A clover gives any of your figures a free step, and stays where it is. Use that step to "
                "reach another clover, and one card makes three moves."
            ),
            picture=(pieces.token("clover"), pieces.token("clover")),
            habit=_("A bot that pays no heed to clovers"),
            wins=35,
            link="klt1-000d0DVkNC2q7kTuaykNpg9ssktUXyJDtUzbeIfpnIe3L06oi",
        ),
    )
