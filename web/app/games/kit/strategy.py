"""What a game's strategy page is made of: lessons, each with its evidence and a position to play."""

from typing import NamedTuple

from app.platform.html import Child


class Lesson(NamedTuple):
    """A piece of advice on how to play."""

    title: str
    text: str
    picture: Child
    habit: str  # how a bot played that ignored the lesson
    wins: int  # the percentage of games that it then won, from `python -m benchmarks.habits`
    link: str  # a mined puzzle in which the lesson decides
