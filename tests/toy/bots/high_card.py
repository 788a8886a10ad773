"""One heuristic, for every level."""


class HighestFirst:
    def choose(self, view, level, effort, chance):
        return max(view.legal_moves(), key=lambda move: int(move.split()[1][1:]))


BOTS = HighestFirst()
