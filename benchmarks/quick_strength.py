"""`benchmarks.strength` without the look-ahead of the card games' expert, which takes most of its time.

python -m benchmarks.quick_strength SUITE [GAME ...] [--games N] [--jobs N]
"""

from benchmarks import strength
from keltis_core.bots.cards import lookahead

# At import, so that it holds in the arena's worker processes too.
lookahead.WORLDS = 0

if __name__ == "__main__":
    strength.main()
