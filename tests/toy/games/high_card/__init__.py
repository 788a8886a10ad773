from app.games.kit import pieces
from app.games.kit.entry import GameEntry

ENTRY = GameEntry(__name__, "High card", "Lay your highest card.", minutes=1, picture=pieces.card("r10"))
