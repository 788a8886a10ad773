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
            wins=22,
            link="klt1-001t0Ela3xrzbzhZHzUtFooBA9FhjDmtcTksSoEUyn0TCffyhPMZii8fnZGAqV793GLIw1TEUEI4FewSxLtjeV1zLFbFny4OA6z2x1vEC0aVz7fe2BmvZIvbc3aLzbg",
        ),
        Lesson(
            title=_("Plan your ways by the stones"),
            text=_(
                "Stones score for different colours and for three of a kind, and no figure can turn back."
                " Send a fresh figure for a colour that the others have passed."
            ),
            picture=tuple(map(pieces.stone, "rgb")),
            habit=_("A bot that pays no heed to wishing stones"),
            wins=32,
            link="klt1-001O0F6wdByHXKDZtebRVR7YwvnRAeIUcpaS6orjj9DxUsx4KrRJ3wJtFJv59rAqNkDCO7My7Z0KJN3KQtkWq38kGW31Hvug",
        ),
        Lesson(
            title=_("Chain the clovers"),
            text=_(
                "A clover gives any of your figures a free step, and stays where it is. Use that step to "
                "reach another clover, and one card makes three moves."
            ),
            picture=(pieces.token("clover"), pieces.token("clover")),
            habit=_("A bot that pays no heed to clovers"),
            wins=42,
            link="klt1-001l0GNHNh0fvXRc7kenlMvyAT7n7stNXc7sjft5Jrr2zhx6BewQO1vHBQrMcsBzrl9QrmE4RVsbKiiso5ab536B502ODV9O8LppS4wGGLuQqWLMe0h57aC",
        ),
    )
