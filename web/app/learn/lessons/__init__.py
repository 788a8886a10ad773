"""One lesson a game."""

from app.learn.lessons import base, dice, new_ways, tiles

LESSONS = {"base": base.LESSON, "new-ways": new_ways.LESSON, "tiles": tiles.LESSON, "dice": dice.LESSON}
