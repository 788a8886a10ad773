from itertools import count

import pytest

from app.platform import i18n
from app.play.start import launch


@pytest.fixture(autouse=True)
def seeded_deals(monkeypatch):
    """New games get the seeds 1, 2, 3 and so on, so that every run plays the same games."""
    monkeypatch.setattr(launch, "random_seed", count(1).__next__)


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    i18n.use("en")


@pytest.fixture(autouse=True)
def coach_summary(monkeypatch):
    """The coach does not go through each game that a test finishes, unless its module overrides this."""

    async def rest(_self, _game):
        pass

    monkeypatch.setattr("app.table.coach_summary.CoachSummary.work", rest)
