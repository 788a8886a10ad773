"""lichess's board as the yardstick for a tap. It is fetched for the benchmark alone, and never shipped."""

from keltis_tools.cache import cached
from keltis_tools.site import node

PACKAGE = "chessground@9.2.1"
BUTTON = (180, 390)  # the middle of `#move`
PAGE = b"""<!doctype html><html data-state="loading">
<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
<link rel="stylesheet" href="board.css">
<body style="margin: 0"><div id="board" style="width: 360px; height: 360px"></div>
<button id="move" data-move style="width: 360px; height: 60px"></button>
<script type="module" src="main.js"></script>"""
MAIN = b"""import { Chessground } from "./chessground.js";
const board = Chessground(document.getElementById("board"));
const moves = ["g1 f3", "g8 f6", "b1 c3", "b8 c6", "f3 g1", "f6 g8", "c3 b1", "c6 b8"];
let made = 0;
document.getElementById("move").onclick = () => board.move(...moves[made++ % moves.length].split(" "));
document.documentElement.dataset.state = "ready";"""


def site():
    """A page on which each tap of `#move` moves a piece, with chessground's own animation."""

    def fetch(folder):
        options = "--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund"
        node.run("npm", "install", PACKAGE, *options, cwd=folder, failure=f"npm could not fetch {PACKAGE}.")

    package = cached("chessground", PACKAGE, fetch) / "node_modules/chessground"
    return {
        "index.html": PAGE,
        "main.js": MAIN,
        "chessground.js": (package / "dist/chessground.min.js").read_bytes(),
        "board.css": b"".join(path.read_bytes() for path in sorted((package / "assets").glob("*.css"))),
    }
